"""Dify's own Python client, and its check of a knowledge API, against a service on loopback.

The client's published release has no workflow class, so those calls use its `_send_request`.
"""

import socket
import threading

import pytest
import requests
import uvicorn
from dify_client import DifyClient

from moatcheck.service import jobs
from moatcheck.service.jobs.attempt import Attempt, take
from moatcheck.service.web import create_app
from moatcheck.settings import Settings

KEY = "a-key-for-the-tests"


@pytest.fixture
def dify(monkeypatch):
    """Its jobs wait until a test runs them."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    app = create_app(Settings(api_key=KEY), worker=False)
    config = uvicorn.Config(app, log_config=None, ws="none", timeout_graceful_shutdown=1)
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        client = DifyClient(KEY)
        client.base_url = f"http://127.0.0.1:{listener.getsockname()[1]}/v1"
        yield client
        server.should_exit = True
        thread.join()


def upload(dify, name, data):
    id = dify.file_upload("ann", {"file": (name, data)}).json()["id"]
    return {"type": "document", "transfer_method": "local_file", "upload_file_id": id}


def get(dify, path, **params):
    return dify._send_request("GET", path, params=params)


def give_up_on(dify, body):
    headers = {"Authorization": f"Bearer {KEY}"}
    with pytest.raises(requests.ReadTimeout):
        requests.post(f"{dify.base_url}/workflows/run", json=body, headers=headers, timeout=0.3)


def test_a_client_learns_what_the_application_is_and_gets_its_file_back(dify, note):
    assert get(dify, "/info").json()["mode"] == "workflow"
    assert get(dify, "/site").json()["title"] == "moatcheck"
    assert "file" in dify.get_application_parameters("ann").json()["user_input_form"][0]
    file = get(dify, f"/files/{upload(dify, 'a.html', note())['upload_file_id']}/preview")
    assert (file.content, file.headers["Content-Disposition"][:10]) == (note(), "attachment")
    assert get(dify, "/files/none/preview").json()["code"] == "not_found"


def test_retries_join_one_run_until_its_result_is_delivered(dify, note, demo_filing, eventually):
    filings = upload(dify, "10-K.htm", demo_filing.read_bytes())
    body = {"inputs": {"report": upload(dify, "a.md", note()), "filings": filings}, "user": "ann"}
    for _ in range(3):
        give_up_on(dify, body)
    (job,) = eventually(jobs.list_jobs)
    Attempt(take(job.id, "a worker", Settings()), Settings(), lambda: False).run()
    reply = dify._send_request("POST", "/workflows/run", body).json()
    assert (reply["workflow_run_id"], reply["data"]["status"]) == (job.id, "succeeded")
    assert len(jobs.list_jobs()) == 1

    for user in ("ann", "bob"):
        give_up_on(dify, {**body, "user": user})
    eventually(lambda: len(jobs.list_jobs()) == 3)

    def logged(**filters):
        logs = get(dify, "/workflows/logs", **filters).json()
        return logs["total"], logs["has_more"], [entry["workflow_run"] for entry in logs["data"]]

    assert logged(limit=2)[:2] == (3, True)
    assert [run["id"] for run in logged(limit=2, page=2)[2]] == [job.id]
    assert [run["total_steps"] for run in logged(status="succeeded", keyword="trnw")[2]] == [6]
    assert logged(created_by_end_user_session_id="bob")[0] == 1
    assert logged(created_at__before="2020-01-01T00:00:00")[0] == 0


@pytest.mark.parametrize(
    "body", [None, {"knowledge_id": "", "query": "", "retrieval_setting": {"top_k": 1}}]
)
def test_difys_check_of_a_knowledge_api_passes_only_with_the_key(dify, body):
    """Its earlier releases take only 403 as a wrong key, and all take 404 as a wrong address."""
    dify.base_url = dify.base_url.removesuffix("/v1")
    assert dify._send_request("POST", "/retrieval", body).status_code == 200
    dify.api_key = "wrong"
    assert dify._send_request("POST", "/retrieval", body).status_code == 403
