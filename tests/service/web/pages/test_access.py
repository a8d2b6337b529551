import re

import pytest

from moatcheck.service import jobs
from moatcheck.service.web import pages
from moatcheck.service.web.pages import access

KEY = "a-key-for-the-tests"
ROUTES = [
    (method, re.sub(r"\{\w+\}", "1", route.path))
    for part in pages.PARTS
    for route in part.router.routes
    for method in route.methods
]
FORMS = [path for method, path in ROUTES if method == "POST"]


@pytest.fixture
def logged_in(visit):
    visitor = visit(api_key=KEY)
    assert visitor.submit("/login", key=KEY, next="/coverage").url.path == "/coverage"
    return visitor


def test_with_a_key_every_page_and_download_leads_to_the_login(visit):
    visitor = visit(api_key=KEY)
    token = visitor.token()
    ends = {visitor.request(*route, data={"token": token}).url.path for route in ROUTES}
    assert (ends, len(ROUTES) > 30) == ({"/login"}, True)
    assert visitor.get("/checks?page=2").url.params["next"] == "/checks?page=2"


def test_a_script_is_told_that_the_login_has_ended(visit):
    headers = {"X-Requested-With": "fetch", "Accept": "*/*"}
    reply = visit(api_key=KEY).get("/checks/1/claims/1", headers=headers)
    assert (reply.status_code, "no longer logged in" in reply.json()["message"]) == (403, True)


@pytest.mark.parametrize("key", ["", "wrong", KEY + "x", "鍵"])
def test_a_wrong_key_is_refused_and_not_repeated(visit, key):
    visitor = visit(api_key=KEY)
    reply = visitor.submit("/login", key=key)
    assert (reply.status_code, "That key is wrong." in reply.text) == (403, True)
    assert KEY not in reply.text
    assert visitor.get("/").url.path == "/login"


def test_a_login_holds_no_key_and_does_not_open_the_api(logged_in):
    assert KEY not in str(dict(logged_in.cookies))
    assert logged_in.get("/api/checks").status_code == 401


def test_no_earlier_cookie_works_after_logging_out_on_any_server(logged_in, visit):
    earlier = [dict(logged_in.cookies)]
    logged_in.submit("/login", key=KEY)
    earlier.append(dict(logged_in.cookies))
    colleague = visit(api_key=KEY)
    colleague.submit("/login", key=KEY)
    logged_in.submit("/logout")
    for cookies in earlier:
        elsewhere = visit(api_key=KEY)
        elsewhere.cookies = cookies
        assert elsewhere.get("/").url.path == "/login"
    assert colleague.get("/").url.path == "/"


def test_a_login_ends_when_its_time_is_up(visit, monkeypatch):
    visitor = visit(api_key=KEY)
    monkeypatch.setattr(access, "SESSION_SECONDS", 0)
    reply = visitor.post("/login", data={"key": KEY}, follow_redirects=False)
    visitor.cookies = {access.SESSION: reply.headers["set-cookie"].split(";")[0].split("=")[1]}
    assert visitor.get("/").url.path == "/login"


@pytest.mark.parametrize(("key", "path"), [(KEY, "/"), ("a-new-key", "/login")])
def test_a_login_outlives_a_restart_but_not_its_key(logged_in, visit, key, path):
    restarted = visit(api_key=key)
    restarted.cookies = logged_in.cookies
    assert restarted.get("/").url.path == path


@pytest.mark.parametrize("token", ["", "x" * 43, "鍵"])
def test_no_form_is_taken_without_the_browsers_token(visit, token):
    visitor = visit()
    visitor.token()
    replies = [visitor.post(path, data={"token": token}) for path in FORMS]
    assert ({reply.status_code for reply in replies}, len(FORMS) > 9) == ({403}, True)
    assert "This form is out of date" in replies[0].text
    assert jobs.list_jobs() == []


def test_a_form_from_another_site_is_refused_even_with_the_token(visit):
    visitor = visit()
    form, origin = {"token": visitor.token()}, {"Origin": "http://localhost:9"}
    assert visitor.post("/demo", data=form, headers=origin).status_code == 403
    assert jobs.list_jobs() == []


@pytest.mark.parametrize("back", ["//other.test", "/\\other.test", "https://other.test", "/\t/x"])
def test_a_redirect_never_leaves_the_service(visit, back):
    reply = visit().get("/language/ja", params={"next": back}, follow_redirects=False)
    assert reply.headers["location"] == "/"


def test_a_page_allows_only_our_own_scripts_and_no_frame(visit):
    for path in ("/", "/nowhere"):
        policy = visit().get(path).headers["content-security-policy"]
        assert "script-src 'self';" in policy and "frame-ancestors 'none'" in policy


def test_under_a_prefix_every_link_keeps_it(visit):
    links = re.findall(r'(?:href|src|action)="(/[^"]*)"', visit("/moat").get("/moat/").text)
    assert len(links) > 10 and all(link.startswith("/moat/") for link in links)
