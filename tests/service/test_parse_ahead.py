import os

import pytest

from moatcheck.kb.filings import parse
from moatcheck.kb.filings.cache import is_parsed, load_filing
from moatcheck.service import api
from moatcheck.service.filings.second_core import SecondCore
from moatcheck.service.filings.supplied import LARGE_BYTES, parse_ahead
from moatcheck.service.progress import ignore_progress
from moatcheck.settings import Settings


@pytest.fixture
def large(demo_filing):
    return demo_filing.read_bytes().replace(b"</body>", b" " * LARGE_BYTES + b"</body>")


def ahead(data, meanwhile=None):
    with SecondCore() as core:
        parse_ahead([api.Upload("a.htm", data)], Settings(), ignore_progress, core, meanwhile)


def test_a_second_process_that_has_died_holds_nothing_up():
    with SecondCore() as core:
        with core.running(os._exit, 1):
            pass
        with core.running(print, bytes(1_000_000)):
            pass
    assert core._process.returncode == 1


def test_another_process_parses_what_this_one_would_have(large, monkeypatch):
    expected, done = parse.parse_filing("a.htm", large), []
    monkeypatch.delattr(parse, "parse_filing")
    ahead(large, meanwhile=lambda: done.append(True))
    assert done
    assert load_filing("a.htm", large, Settings()) == expected


def test_no_process_is_started_where_it_would_save_nothing(large):
    ahead(large)
    assert not is_parsed("a.htm", large, Settings())


def test_a_file_that_the_other_process_could_not_read_is_still_named(large):
    uploads = [
        api.Upload("broken.pdf", b"%PDF-1.7" + bytes(LARGE_BYTES)),
        api.Upload("a.htm", large),
    ]
    with pytest.raises(api.InputError, match=r"broken\.pdf"):
        api.add_filings(uploads, index=False)
    assert api.list_filings() == []
