import gc
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
import yaml

from moatcheck.schemas.stages import CheckedClaims

SHARED = Path(__file__).resolve().parents[2] / "shared"


def pytest_configure():
    """A developer's own settings would send the tests to a real database or service."""
    for name in list(os.environ):
        if name.startswith("MOATCHECK_") and name != "MOATCHECK_MODEL_CACHE":
            del os.environ[name]
    # Dozens of tests start a process, and each would compile all of moatcheck again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    gc.set_threshold(50_000)  # As the command line does, and for the same reason.


def pytest_runtest_setup(item):
    if item.get_closest_marker("shared_data") and not (SHARED / "data").is_dir():
        pytest.skip("../shared is absent")


@pytest.fixture(scope="session")
def shared():
    return SHARED


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets a workspace of its own."""
    monkeypatch.setenv("MOATCHECK_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def checked_claims():
    """Builds the sample's claims, after `edit` has changed them as plain data."""

    def build(language="en", edit=lambda data: None):
        sample = Path(__file__).with_name("samples") / "checked-claims.yaml"
        data = yaml.safe_load(sample.read_text("utf-8"))
        data["run"]["language"] = language
        edit(data)
        return CheckedClaims.model_validate(data)

    return build


@pytest.fixture(scope="session")
def postgres_server():
    """The address of a real PostgreSQL of the tests' own, on loopback."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or (debian and debian[-1])
    if not initdb:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL is not installed")
    user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *args):
            command = [Path(initdb).resolve().with_name(program), "-D", "data", *args]
            subprocess.run(command, cwd=folder, user=user, check=True, capture_output=True)

        options = f"-h 127.0.0.1 -p {port} -k '' -F"
        run("initdb", "--no-sync", "--auth=trust", "--username=moatcheck", "--encoding=UTF8")
        run("pg_ctl", "start", "--log=log", f"--options={options}")
        yield f"postgresql://moatcheck@127.0.0.1:{port}"
        run("pg_ctl", "stop", "--mode=immediate")


@pytest.fixture
def postgres_url(postgres_server):
    """An empty PostgreSQL database, for `MOATCHECK_DATABASE_URL`."""
    import psycopg

    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(f"{postgres_server}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{postgres_server}/{name}"


@pytest.fixture
def chroma_server(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [Path(sys.executable).with_name("chroma"), "run", "--path", tmp_path / "server"]
    command += ["--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=tmp_path) as server:
        url = f"http://127.0.0.1:{port}"
        while server.poll() is None:
            with suppress(httpx.TransportError):
                httpx.get(f"{url}/api/v2/heartbeat")
                break
            time.sleep(0.2)
        yield url, server
        server.kill()
