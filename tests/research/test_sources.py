import gzip
import json
import sys
from itertools import pairwise

import pytest
from ddgs.engines import ENGINES
from ddgs.exceptions import DDGSException, TimeoutException

from moatcheck.research.gather.sources.addresses import classify_address
from moatcheck.research.gather.sources.library import open_library
from moatcheck.research.gather.sources.page import Page, Query, SourceError, tier_of_site
from moatcheck.settings import Settings

from .mock_web import SERVICES, MockWeb, Reply

every_service = pytest.mark.parametrize("name", SERVICES)


def source(name):
    return open_library(Settings(), web=True).sources["web" if name == "searxng" else name]


def limit(monkeypatch, web, **limits):
    for name, value in web.environment(**{"interval": 0, **limits}).items():
        monkeypatch.setenv(name, value)


def read(url, *allowed):
    fetcher = open_library(Settings(), web=True, allow_private=allowed).fetcher
    return fetcher.read(Page(url, "A page", "searxng", "tertiary", to_fetch=True))


@every_service
def test_a_search_gives_titled_results_and_an_empty_one_gives_none(name):
    assert [page.title for page in source(name).search(Query("fire"))] == ["Fire at a seal maker"]
    assert source(name).search(Query("zeppelin")) == []


@pytest.mark.parametrize("name", ["crossref", "arxiv", "pubmed", "openalex", "reporter"])
def test_an_abstract_can_be_quoted_without_its_markup(name):
    quotables = source(name).search(Query("fire"))[0].quotables
    assert [q.text for q in quotables[1:]] == [
        "Orvane Seals lost its only factory to a fire in March 2025."
    ]


@pytest.mark.parametrize("name", [name for name in SERVICES if name != "gdelt"])
def test_results_are_paged_until_there_are_enough(name, web):
    web.page_size = 2
    assert len({page.url for page in source(name).search(Query("Kestrel", limit=5))}) == 5


@every_service
@pytest.mark.parametrize(
    ("reply", "problem", "passing"),
    [
        (Reply(status=429, headers={"Retry-After": "7"}), "HTTP 429", True),
        (Reply(status=401), "HTTP 401", False),
        (Reply(b"<html>Busy</html>"), "malformed", True),
        (Reply(b'{"message": 3, "results": 3, "hits": [3]}'), "malformed", True),
        (Reply(b""), "malformed", True),
        (Reply(b"x" * 3000), "more than 2,000 bytes", False),
        (Reply(delay=5), "no answer", True),
    ],
    ids=["429", "401", "html", "shape", "blank", "large", "timeout"],
)
def test_a_failed_search_is_not_an_empty_one(name, reply, problem, passing, web, monkeypatch):
    limit(monkeypatch, web, most_bytes=2000, timeout=0.05 if reply.delay else 30)
    web.broken[name] = reply
    with pytest.raises(SourceError, match=problem) as caught:
        source(name).search(Query("fire"))
    assert (caught.value.passing, caught.value.wait) == (passing, 7 if reply.status == 429 else 0)


def test_searxng_with_dead_engines_has_failed(web):
    dead = {"results": [], "unresponsive_engines": [["one", "timeout"]]}
    web.broken["searxng"] = Reply(json.dumps(dead).encode())
    with pytest.raises(SourceError, match="did not respond"):
        source("searxng").search(Query("fire"))


def test_a_source_waits_its_turn(web, monkeypatch):
    limit(monkeypatch, web, interval=100)
    waits = []
    monkeypatch.setattr("moatcheck.research.gather.sources.http.time.sleep", waits.append)
    gdelt = source("gdelt")
    for _ in range(3):
        gdelt.search(Query("fire"))
    assert [round((later - earlier) / 100) for earlier, later in pairwise(waits)] == [1, 1]


@pytest.mark.parametrize(
    ("replies", "outcome"),
    [
        ([[{"title": "T", "href": "http://127.0.0.1/a", "body": "B"}]], 1),
        ([DDGSException("No results found."), [{"title": "T", "href": "h", "body": ""}]], 0),
        ([DDGSException("No results found.")] * 2, "blocking"),
        ([TimeoutException("timed out")], "TimeoutException"),
    ],
)
def test_duckduckgo_tells_blocked_from_empty(replies, outcome, monkeypatch):
    replies = list(replies)

    class Stub:
        def __init__(self, timeout):
            pass

        def text(self, query, backend, **_):
            assert backend == "duckduckgo"
            if isinstance(reply := replies.pop(0), Exception):
                raise reply
            return reply

    monkeypatch.setattr(sys.modules["ddgs"], "DDGS", Stub)
    monkeypatch.delenv("MOATCHECK_SEARXNG_URL")
    if isinstance(outcome, str):
        with pytest.raises(SourceError, match=outcome):
            source("searxng").search(Query("fire"))
    else:
        assert len(source("searxng").search(Query("fire"))) == outcome


@pytest.mark.parametrize(
    ("kind", "addresses"),
    [
        ("public", "93.184.216.34 2606:2800:220:1::1 ::ffff:93.184.216.34"),
        ("loopback", "127.0.0.1 127.9.9.9 ::1 ::ffff:127.0.0.1 2002:7f00:1::"),
        ("link-local", "169.254.7.7 fe80::1 ::ffff:169.254.7.7 64:ff9b::a9fe:707"),
        (
            "private",
            "10.1.2.3 172.16.0.1 192.168.1.1 100.64.0.1 0.0.0.0 :: fd00::1 fec0::1 224.0.0.1",
        ),
    ],
)
def test_addresses_are_classified_without_connecting(kind, addresses):
    assert {classify_address(address) for address in addresses.split()} == {kind}


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433"])
def test_a_private_page_is_refused_before_it_is_asked_for(web, host):
    with pytest.raises(SourceError, match="refused a loopback address"):
        read(f"{web.url.replace('127.0.0.1', host)}/page/4")
    assert not web.seen


def test_an_allowed_page_is_read_without_its_furniture(web):
    lines = [f"Seal plant number {number} reopened in the spring." for number in range(9)]
    web.texts = [("Seals", "\n".join(lines))]
    assert [q.text for q in read(f"{web.url}/page/0", web.host).quotables] == lines


def test_a_redirect_is_guarded_like_the_first_address(web):
    with MockWeb(web.texts) as other:
        web.broken["page"] = Reply(status=302, headers={"Location": f"{other.url}/page/4"})
        with pytest.raises(SourceError, match="refused a loopback address"):
            read(f"{web.url}/page/0", web.host)
        assert not other.seen
        assert read(f"{web.url}/page/0", web.host, other.host).url == f"{other.url}/page/4"


@pytest.mark.parametrize(
    ("reply", "problem"),
    [
        (Reply(status=302, headers={"Location": "/page/0"}), "more than 5 redirects"),
        (Reply(status=302, headers={"Location": "file:///no/such/file"}), "not a plain http"),
        (Reply(gzip.compress(b"0" * 6_000_000), headers={"Content-Encoding": "gzip"}), "bytes"),
        (Reply(b"\x89PNG", headers={"Content-Type": "image/png"}), "not a text"),
        (Reply(b"<html></html>"), "no readable text"),
        (Reply(b"%PDF-1.4 cut short"), "no readable text"),
    ],
    ids=["loop", "file", "swelling", "image", "blank", "pdf"],
)
def test_a_page_that_cannot_be_read_says_why(web, reply, problem):
    web.broken["page"] = reply
    with pytest.raises(SourceError, match=problem):
        read(f"{web.url}/page/0", web.host)


def test_only_the_sec_gets_the_identity_and_it_is_not_asked_without_one(web, monkeypatch):
    monkeypatch.setattr(
        "moatcheck.research.gather.sources.fetcher.permitted_addresses", lambda *_: ["127.0.0.1"]
    )
    at_the_sec = f"{web.url.replace('127.0.0.1', 'www.sec.gov')}/page/4"
    with pytest.raises(SourceError, match="MOATCHECK_EDGAR_IDENTITY"):
        read(at_the_sec)
    monkeypatch.setenv("MOATCHECK_EDGAR_IDENTITY", "Acme Fund desk@acme.example")
    read(at_the_sec)
    read(f"{web.url}/page/4")
    assert ["Acme Fund" in seen.headers["User-Agent"] for seen in web.seen] == [True, False]


def test_a_service_with_a_query_syntax_gets_such_names_in_quotes(web):
    for name in ("arxiv", "gdelt"):
        source(name).search(Query("3M lawsuit GLP-1"))
    assert web.seen[0].query["search_query"] == 'all:3M AND all:lawsuit AND all:"GLP-1"'
    assert web.seen[1].query["query"] == '"3M lawsuit" "GLP-1"'


def test_ddgs_is_not_left_to_choose_another_search_engine(monkeypatch):
    monkeypatch.delitem(ENGINES["text"], "duckduckgo")
    monkeypatch.delenv("MOATCHECK_SEARXNG_URL")
    with pytest.raises(SourceError, match="cannot search it"):
        source("searxng").search(Query("fire"))


def test_a_shift_jis_page_is_read(web):
    headers = {"Content-Type": "text/plain; charset=Shift_JIS"}
    web.broken["page"] = Reply("山川工業のシェアは3割である。".encode("cp932"), headers=headers)
    assert read(f"{web.url}/page/0", web.host).quotables[0].text == "山川工業のシェアは3割である。"


def test_a_tier_goes_by_the_host_and_not_by_what_the_address_mentions():
    assert tier_of_site("https://www.sec.gov/a") == "primary"
    assert tier_of_site("https://sec.gov.example/reuters.com") == "tertiary"
