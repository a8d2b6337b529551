import pytest

from moatcheck.kb.filings import parse
from moatcheck.kb.filings.cache import is_parsed, load_filing
from moatcheck.service import api
from moatcheck.service.filings import supplied
from moatcheck.service.filings.supplied import LARGE_BYTES, parse_ahead
from moatcheck.service.progress import ignore_progress
from moatcheck.settings import Settings


@pytest.fixture
def large(demo_filing):
    return demo_filing.read_bytes().replace(b"</body>", b" " * LARGE_BYTES + b"</body>")


def test_another_process_parses_what_this_one_would_have(large, monkeypatch):
    expected = parse.parse_filing("a.htm", large)
    load_filing("b.htm", large, Settings())
    monkeypatch.setattr(supplied, "is_parsed", lambda *_: False)
    monkeypatch.delattr(parse, "parse_filing")
    ahead(large, "a.htm", "b.htm")
    assert load_filing("a.htm", large, Settings()) == expected


def test_no_process_is_started_where_it_would_save_nothing(large):
    ahead(large, "a.htm")
    assert not is_parsed("a.htm", large, Settings())


def ahead(data, *names):
    parse_ahead([api.Upload(name, data) for name in names], Settings(), ignore_progress)


def test_a_file_that_the_other_process_could_not_read_is_still_named(large):
    uploads = [
        api.Upload("broken.pdf", b"%PDF-1.7" + bytes(LARGE_BYTES)),
        api.Upload("a.htm", large),
    ]
    with pytest.raises(api.InputError, match=r"broken\.pdf"):
        api.add_filings(uploads, index=False)
    assert api.list_filings() == []
