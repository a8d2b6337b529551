import pytest

from moatcheck.kb.filings import parse
from moatcheck.kb.filings.cache import is_parsed, load_filing
from moatcheck.service import api
from moatcheck.service.filings.parse_ahead import LARGE_BYTES, parse_ahead
from moatcheck.settings import Settings


@pytest.fixture
def large(demo_filing):
    return demo_filing.read_bytes().replace(b"</body>", b" " * LARGE_BYTES + b"</body>")


def test_another_process_parses_what_this_one_would_have(large, monkeypatch):
    expected, done = parse.parse_filing("a.htm", large), []
    monkeypatch.delattr(parse, "parse_filing")
    parse_ahead([("a.htm", large)], Settings(), meanwhile=lambda: done.append(True))
    assert done
    assert load_filing("a.htm", large, Settings()) == expected


def test_no_process_is_started_where_it_would_save_nothing(large):
    parse_ahead([("a.htm", large)], Settings())
    assert not is_parsed("a.htm", large, Settings())


def test_a_file_that_the_other_process_could_not_read_is_still_named(large):
    uploads = [
        api.Upload("broken.pdf", b"%PDF-1.7" + bytes(LARGE_BYTES)),
        api.Upload("a.htm", large),
    ]
    with pytest.raises(api.InputError, match=r"broken\.pdf"):
        api.add_filings(uploads, index=False)
    assert api.list_filings() == []
