import io
import json
import zipfile

import pytest
from fastapi.testclient import TestClient

from moatcheck.schemas.trace import NODES
from moatcheck.service.checking import DEMO
from moatcheck.service.web import create_app
from moatcheck.service.web.dify.conditions import Conditions
from moatcheck.settings import Settings

REPORT, FILING = (DEMO / "report.md").read_bytes(), (DEMO / "10-K.htm").read_bytes()


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    """With a worker, and the demo's filing."""
    app = create_app(Settings(home=tmp_path_factory.mktemp("service")))
    with TestClient(app, base_url="http://localhost") as client:
        assert client.post("/api/filings", files={"files": ("10-K.htm", FILING)}).status_code == 201
        yield client


@pytest.fixture
def idle():
    """With no worker, so that jobs stay queued."""
    return TestClient(create_app(Settings(), worker=False), base_url="http://localhost")


def check(client, data, name="note.md", **fields):
    return client.post("/api/checks?wait=300", files={"report": (name, data)}, data=fields).json()


def dify_input(client, data, name="note.md"):
    reply = client.post("/v1/files/upload", files={"file": (name, data)}, data={"user": "u"})
    assert reply.status_code == 201
    assert (reply.json()["size"], reply.json()["created_by"]) == (len(data), "u")
    return {
        "type": "document",
        "transfer_method": "local_file",
        "upload_file_id": reply.json()["id"],
    }


def test_a_check_goes_from_upload_to_its_files_and_its_name_is_never_a_path(service, note):
    job = check(service, note("14.8"), "../../報告.md", ticker="", language="ja")
    assert (job["status"], job["name"]) == ("succeeded", "報告.md")
    base = f"/api/checks/{job['id']}"
    claims = service.get(f"{base}/claims.json").json()
    assert (claims["run"]["language"], job["verdicts"]) == ("ja", {"contradicted": 1})
    assert "14.8" in service.get(f"{base}/report.md").text
    assert "sandbox" in service.get(f"{base}/report.html").headers["Content-Security-Policy"]
    assert service.get(f"{base}/original").content == note("14.8")
    assert [trace["node"] for trace in service.get(f"{base}/traces").json()] == list(NODES)
    assert service.get("/api/checks").json()[0] == job


def test_a_failed_check_says_why_in_the_apis_words(service):
    job = check(service, b"Sales grew 5%.")
    assert (job["status"], "Give `ticker`" in job["error"]) == ("failed", True)
    reply = service.get(f"/api/checks/{job['id']}/report.md")
    assert (reply.status_code, job["error"] in reply.json()["message"]) == (409, True)


def test_no_route_takes_a_path(idle):
    path = str(DEMO / "report.md")
    replies = [
        idle.post("/api/checks", data={"report": path}),
        idle.post("/api/filings", data={"files": path}),
        idle.post("/api/research", json={"question": "Who sells parts?", "sources": [path]}),
        idle.post("/v1/workflows/run", json={"inputs": {"report": path}}),
        idle.post("/v1/workflows/run", json={"inputs": {"report": {"upload_file_id": path}}}),
    ]
    assert {(reply.status_code, reply.json()["code"]) for reply in replies} == {
        (400, "invalid_param")
    }


def test_a_slip_with_curl_is_named_and_queues_nothing(idle, note):
    report = {"report": ("a.md", note())}
    replies = {
        "filing: is no field": idle.post("/api/checks", files={**report, "filing": FILING}),
        "as `?wait=`": idle.post("/api/checks", files=report, data={"wait": "60"}),
        "write `@`": idle.post("/api/checks", files={"report": (None, "a.md")}),
        "application/json": idle.post("/api/verify", files={"claim": (None, "Sales grew.")}),
        "must be JSON": idle.post("/api/verify", data={'{"claim": "Sales grew."}': ""}),
    }
    for cause, reply in replies.items():
        assert (reply.status_code, cause in reply.json()["message"]) == (400, True), reply.text
    assert idle.get("/api/checks").json() == []


def test_a_filing_is_only_ever_downloaded_and_can_be_removed(idle):
    (added,) = idle.post("/api/filings", files={"files": ('a";b.htm', FILING)}).json()
    address = f"/api/filings/trnw/{added['filing']['id']}"
    reply = idle.get(address)
    assert (reply.content, reply.headers["Content-Type"]) == (FILING, "application/octet-stream")
    assert reply.headers["Content-Disposition"].startswith("attachment; filename*=UTF-8''a%")
    assert idle.delete(address).status_code == 200
    assert (idle.get(address).status_code, idle.get("/api/filings").json()) == (404, [])


def test_one_claim_is_verified_at_once(service):
    reply = service.post("/api/verify", json={"claim": "Net sales grew 10.3% in 2024."})
    assert [claim["verification_status"] for claim in reply.json()["claims"]] == ["verified"]


def test_approved_feedback_changes_the_next_check_until_it_is_revoked(service):
    def best_score():
        job = check(service, REPORT)
        claims = service.get(f"/api/checks/{job['id']}/claims.json").json()["claims"]
        first = next(claim for claim in claims if claim["claim_type"] == "competitive_advantage")
        return job["id"], first["id"], first["rule_evaluation"]["confidence_before_facts"]

    run_id, claim, before = best_score()
    wanted = 30 if before != 30 else 70
    answer = {"run_id": run_id, "claim": claim, "reviewer": "Y", "score": wanted}
    decision = {"ids": [service.post("/api/feedback", json=answer).json()["id"]], "by": "Y"}
    service.post("/api/feedback/approve", json=decision)
    assert best_score()[2] == wanted
    assert service.get("/api/feedback/themes").json()["tickers"] == 1
    service.post("/api/feedback/revoke", json=decision)
    assert best_score()[2] == before
    assert [entry["status"] for entry in service.get("/api/feedback").json()] == ["revoked"]


def test_research_runs_as_a_job_over_the_stored_filings(service):
    question = {"question": "How many branches does Tarnwick operate?", "route": "fallback"}
    job = service.post("/api/research?wait=300", json=question).json()
    assert job["status"] == "succeeded"
    base = f"/api/research/{job['id']}"
    findings = service.get(f"{base}/research.json").json()["findings"]
    assert any("312" in finding["quote"] for finding in findings)
    assert "312" in service.get(f"{base}/brief.md").text
    assert zipfile.is_zipfile(io.BytesIO(service.get(f"{base}/brief.docx").content))
    assert service.get(f"/api/checks/{job['id']}").status_code == 404


def test_research_on_the_web_needs_the_operators_consent(idle):
    reply = idle.post("/api/research", json={"question": "Who sells parts?", "web": True})
    assert (reply.status_code, "MOATCHECK_WEB_RESEARCH" in reply.text) == (400, True)


def test_a_batch_of_uploads_gives_what_the_command_writes(service, note, eventually):
    files = [("reports", ("a.md", note(remark="A."))), ("reports", ("b.md", b""))]
    base = service.post("/api/batches", files=files).headers["Location"]
    batch = eventually(lambda: (now := service.get(base).json())["finished"] and now)
    assert [row["status"] for row in batch["rows"]] == ["succeeded", "failed"]
    with zipfile.ZipFile(io.BytesIO(service.get(f"{base}/results.zip").content)) as results:
        assert results.read("comparison.csv") == service.get(f"{base}/comparison.csv").content
        assert json.loads(results.read("a/claims.json"))["ticker"] == "TRNW"


def test_a_batch_can_be_stopped(idle, note):
    base = idle.post("/api/batches", files={"reports": ("a.md", note())}).headers["Location"]
    assert idle.post(f"{base}/stop").json()["counts"]["cancelled"] == 1


def test_difys_blocking_run_and_its_detail_give_the_report_and_the_claims(service, note):
    inputs = {"report": [dify_input(service, note())], "ticker": "TRNW"}
    reply = service.post("/v1/workflows/run", json={"inputs": inputs, "user": "u"}).json()
    data = reply["data"]
    assert (data["status"], data["total_steps"], data["error"]) == ("succeeded", 6, None)
    assert "10.3%" in data["outputs"]["report"]
    assert [claim["verification_status"] for claim in data["outputs"]["claims"]] == ["verified"]
    detail = service.get(f"/v1/workflows/run/{reply['workflow_run_id']}").json()
    assert (detail.pop("inputs")["ticker"], detail) == ("TRNW", data)


def streamed(client, data):
    body = {"inputs": {"report": dify_input(client, data)}, "response_mode": "streaming"}
    reply = client.post("/v1/workflows/run", json=body)
    assert (reply.status_code, reply.text.startswith("event: ping\n\n")) == (200, True)
    assert reply.headers["Content-Type"].startswith("text/event-stream")
    return [json.loads(part[6:]) for part in reply.text.split("\n\n") if part.startswith("data: ")]


def test_difys_stream_tells_of_each_node_in_order(service, note):
    events = streamed(service, note())
    assert [(event["event"], event["data"].get("node_id")) for event in events] == [
        ("workflow_started", None),
        *((name, node) for node in NODES for name in ("node_started", "node_finished")),
        ("text_chunk", None),
        ("workflow_finished", None),
    ]
    assert events[-2]["data"]["text"] == events[-1]["data"]["outputs"]["report"]


def test_a_failure_within_difys_stream_is_its_last_event(service):
    last = streamed(service, b"Sales grew 5%.")[-1]
    assert (last["event"], last["data"]["status"]) == ("workflow_finished", "failed")


def test_difys_stop_stops_a_run(idle, note):
    id = idle.post("/api/checks", files={"report": ("a.md", note())}).json()["id"]
    assert idle.get(f"/v1/workflows/run/{id}").json()["status"] == "running"
    assert idle.post(f"/v1/workflows/tasks/{id}/stop", json={"user": "u"}).json() == {
        "result": "success"
    }
    assert idle.get(f"/v1/workflows/run/{id}").json()["status"] == "stopped"


def test_difys_error_codes(idle):
    replies = [
        idle.post("/v1/files/upload", files={"file": ("a.exe", b"MZ")}),
        idle.post("/v1/files/upload", files={"file": ("a.md", b"\x89PNG")}),
        idle.post("/v1/workflows/run", json={"inputs": {}}),
        idle.get("/v1/workflows/run/none"),
    ]
    assert [(r.status_code, r.json()["status"], r.json()["code"]) for r in replies] == [
        *[(415, 415, "unsupported_file_type")] * 2,
        (400, 400, "invalid_param"),
        (404, 404, "not_found"),
    ]


def retrieve(client, base, threshold=0.0, **more):
    setting = {"top_k": 2, "score_threshold": threshold}
    body = {"knowledge_id": base, "query": "branch network", "retrieval_setting": setting, **more}
    return client.post("/retrieval", json=body).json()


@pytest.mark.parametrize("base", ["rules", "patterns", "examples", "trnw"])
def test_dify_can_search_each_knowledge_base(service, base):
    first, second = retrieve(service, base)["records"]
    assert 1 >= first["score"] > second["score"] >= 0
    assert first["content"] and first["title"] and first["metadata"]
    assert retrieve(service, base, threshold=first["score"])["records"] == [first]


def test_retrieval_filters_by_metadata_and_names_unknown_knowledge(service):
    def of_form(form):
        wanted = {"conditions": [{"name": "form", "comparison_operator": "is", "value": form}]}
        return len(retrieve(service, "TRNW", metadata_condition=wanted)["records"])

    assert (of_form("10-K"), of_form("10-Q")) == (2, 0)
    assert retrieve(service, "NONE")["error_code"] == 2001
    assert service.post("/retrieval").json() == {"records": []}


@pytest.mark.parametrize(
    ("name", "operator", "value", "holds"),
    [
        ("form", "start with", "10-", True),
        (["url", "form"], "in", ["8-K", "10-K"], True),
        ("form", "not contains", "k", False),
        ("url", "empty", None, True),
        ("page", "≥", 12, True),
        ("page", "is", 12, True),
        ("form", ">", 1, False),
        ("filed", "after", "2025-01-01", True),
        ("filed", "before", 1_700_000_000, False),
    ],
)
def test_difys_conditions(name, operator, value, holds):
    wanted = Conditions(
        conditions=[{"name": name, "comparison_operator": operator, "value": value}]
    )
    assert wanted.hold({"form": "10-K", "page": 12, "filed": "2025-02-20"}) is holds
