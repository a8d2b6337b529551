"""`moatcheck serve` as a real process, on a loopback port of its own."""

import re
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from moatcheck.kb.search.vectors import VectorCollection
from moatcheck.service import api
from moatcheck.service.filings.stored import company_knowledge
from moatcheck.settings import Settings

KEY = "a-key-for-the-tests"


@pytest.fixture
def served(spawn, eventually):
    server = spawn("serve", "--port", 0, api_key=KEY)
    address = eventually(lambda: re.search(r"Serving on (\S+)", server.log.read_text()))[1]
    headers = {"Authorization": f"Bearer {KEY}"}
    with httpx.Client(base_url=address, headers=headers, timeout=300, trust_env=False) as client:
        yield server, client


def test_the_command_line_and_the_service_use_one_workspace_at_once_and_lose_nothing(
    served, spawn, eventually, home, demo_report, demo_filing
):
    server, client = served
    command = spawn("check", demo_report, "--filing", demo_filing, "--out", "out")
    files = {"report": demo_report.read_bytes(), "filings": ("10-K.htm", demo_filing.read_bytes())}
    served_ids = []
    while command.poll() is None or not served_ids:
        served_ids.append(client.post("/api/checks?wait=300", files=files).json()["id"])
    assert command.returncode == 0

    listed = client.get("/api/checks?limit=500").json()
    assert [job["status"] for job in listed] == ["succeeded"] * (len(served_ids) + 1)
    results = [api.get_run(job["id"]).claims.claims for job in listed]
    assert results[0] and all(claims == results[0] for claims in results)
    assert len(client.get("/api/filings").json()) == 1

    eventually(lambda: "Indexed the filings of TRNW" in server.log.read_text())
    assert client.get("/health", params={"key": KEY}).json()["warm"]
    server.terminate()
    assert server.wait() == 0
    vectors = VectorCollection("filings TRNW", Settings())
    held = vectors.count()
    company_knowledge("TRNW", Settings()).complete_index()
    assert vectors.count() == held > 0

    kept = [server.log, *(path for path in home.rglob("*") if path.is_file())]
    assert [path for path in kept if KEY.encode() in path.read_bytes()] == []


def test_schemathesis_finds_no_server_error(served, tmp_path, note, demo_filing):
    server, client = served
    files = {"report": note(), "filings": ("10-K.htm", demo_filing.read_bytes())}
    assert client.post("/api/checks?wait=300", files=files).json()["status"] == "succeeded"
    command = [
        *(Path(sys.executable).with_name("schemathesis"), "run", f"{client.base_url}/openapi.json"),
        *("--header", f"Authorization: Bearer {KEY}", "--checks", "not_a_server_error"),
        *("--phases", "examples,fuzzing", "--max-examples", "10", "--generation-deterministic"),
        *("--request-timeout", "120", "--suppress-health-check", "all"),
    ]
    outcome = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert outcome.returncode == 0, outcome.stdout
    assert "Traceback" not in server.log.read_text()


def test_a_port_in_use_gets_one_line(moatcheck):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = moatcheck("serve", "--port", taken.getsockname()[1])
    assert (outcome.status, outcome.err.count("\n")) == (2, 1)
    assert "Choose another --port" in outcome.err
