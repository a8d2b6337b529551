import pytest
from fastapi.testclient import TestClient

from moatcheck.errors import InputError
from moatcheck.service import jobs
from moatcheck.service.web import create_app
from moatcheck.settings import Settings

KEY = "a-key-for-the-tests"
BEARER = {"Authorization": f"Bearer {KEY}"}


def client(address="http://127.0.0.1:8000", **settings):
    """Calls the application in this process: no socket is opened."""
    return TestClient(create_app(Settings(**settings), worker=False), base_url=address)


def test_every_api_route_needs_the_key_and_health_does_not():
    keyed = client(api_key=KEY)
    paths = keyed.get("/openapi.json").json()["paths"]
    open_routes = [
        path
        for path, methods in paths.items()
        for method in methods
        if keyed.request(method, path).status_code != (403 if path == "/retrieval" else 401)
    ]
    assert (open_routes, len(paths) > 30) == (["/health"], True)
    assert keyed.get("/api/checks", headers=BEARER).json() == []


@pytest.mark.parametrize(
    ("header", "code"), [("", 1001), (KEY, 1001), ("Bearer", 1001), (f"Bearer {KEY}x", 1002)]
)
def test_a_bad_key_gets_difys_error_bodies(header, code):
    keyed, headers = client(api_key=KEY), {"Authorization": header}
    assert keyed.post("/retrieval", headers=headers).json()["error_code"] == code
    reply = keyed.post("/v1/workflows/run", headers=headers)
    assert (reply.json()["code"], reply.json()["status"]) == ("unauthorized", 401)
    assert KEY not in reply.text


@pytest.mark.parametrize(
    ("host", "settings", "status"),
    [
        ("localhost:8000", {}, 200),
        ("[::1]:8000", {}, 200),
        ("rebound.test", {}, 400),
        ("localhost.rebound.test", {}, 400),
        ("localhost@rebound.test", {}, 400),
        ("192.0.2.7", {}, 400),
        ("192.0.2.7", {"api_key": KEY}, 200),
        ("rebound.test", {"api_key": KEY}, 400),
        ("moat.test", {"api_key": KEY, "allowed_hosts": "a.test, https://Moat.test:8443/"}, 200),
    ],
)
def test_only_our_own_names_are_answered(host, settings, status):
    assert client(**settings).get("/health", headers={"Host": host}).status_code == status


def test_without_a_key_a_connection_to_another_address_is_refused_whatever_its_host():
    reply = client("http://192.0.2.7").get("/health", headers={"Host": "localhost"})
    assert reply.status_code == 403


def test_other_names_cannot_be_allowed_without_a_key():
    with pytest.raises(InputError, match="Set MOATCHECK_API_KEY"):
        client(allowed_hosts="moat.test")


def test_serve_refuses_another_address_without_a_key(moatcheck):
    outcome = moatcheck("serve", "--host", "0.0.0.0")
    assert (outcome.status, "MOATCHECK_API_KEY" in outcome.err) == (2, True)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://127.0.0.1:8000"}, 202),
        ({"Origin": "http://127.0.0.1:9000"}, 403),
        ({"Origin": "https://other.test"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_another_sites_page_cannot_upload(headers, status):
    reply = client().post("/api/checks", files={"report": ("a.md", b"text")}, headers=headers)
    assert (reply.status_code, len(jobs.list_jobs())) == (status, status == 202)


def test_a_request_over_the_limit_is_refused_whether_or_not_it_states_its_length():
    small, large = client(max_upload_mb=1), b"x" * (3 * 2**20)
    stated = small.build_request("POST", "/api/checks", files={"report": ("a.md", large)})
    kind = {"Content-Type": stated.headers["Content-Type"]}
    replies = [
        small.send(stated),
        small.post("/api/checks", content=iter([stated.read()]), headers=kind),
        small.post("/api/verify", json={"claim": large.decode()}),
    ]
    assert [(r.status_code, r.json()["code"]) for r in replies] == [(413, "file_too_large")] * 3
    assert "1 MB" in replies[0].json()["message"]
    assert jobs.list_jobs() == []


def test_the_api_docs_load_nothing_from_elsewhere():
    local = client()
    page = local.get("/docs").text
    assert "://" not in page
    assert "/docs/static/swagger-ui-bundle.js" in page
    assert local.get("/docs/static/swagger-ui-bundle.js").status_code == 200
