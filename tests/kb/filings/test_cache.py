import pytest

from moatcheck.errors import InputError
from moatcheck.kb.filings import cache, parse
from moatcheck.kb.filings.cache import load_filing
from moatcheck.service.checking import DEMO
from moatcheck.settings import Settings

TEN_K = (DEMO / "10-K.htm").read_bytes()


@pytest.fixture
def parses(monkeypatch):
    """The names that the parser was given."""
    names, real = [], parse.parse_filing
    monkeypatch.setattr(parse, "parse_filing", lambda n, d: names.append(n) or real(n, d))
    return names


def load_in_a_new_process(name="10-K.htm", data=TEN_K):
    cache._remembered.clear()
    return load_filing(name, data, Settings())


def cached_files(home):
    return [path for path in home.rglob("*") if path.is_file()]


def test_a_filing_is_parsed_once_and_comes_back_the_same(parses):
    first = load_in_a_new_process()
    assert load_filing("10-K.htm", TEN_K, Settings()) is first
    assert first.figures
    # Equal Decimals can differ in their digits, which carry a figure's precision.
    assert repr(load_in_a_new_process()) == repr(first)
    assert len(parses) == 1


def test_stored_figures_share_their_equal_values():
    load_in_a_new_process()
    periods = [figure.period for figure in load_in_a_new_process().figures]
    assert len(set(map(id, periods))) == len(set(periods)) < len(periods)


def test_other_bytes_another_name_or_a_new_parser_are_parsed_again(parses, monkeypatch):
    load_in_a_new_process()
    load_in_a_new_process(data=TEN_K + b" ")
    assert load_in_a_new_process("renamed.htm").name == "renamed.htm"
    monkeypatch.setattr(cache, "PARSER_VERSION", -1)
    load_in_a_new_process()
    assert len(parses) == 4


@pytest.mark.parametrize(
    "damage",
    [lambda b: b"", lambda b: b[:-9], lambda b: b[:900] + bytes([b[900] ^ 1]) + b[901:]],
    ids=["emptied", "cut short", "one bit changed"],
)
def test_a_damaged_entry_is_rebuilt(damage, parses, home):
    expected = load_in_a_new_process()
    (file,) = cached_files(home)
    file.write_bytes(damage(file.read_bytes()))
    assert load_in_a_new_process() == load_in_a_new_process() == expected
    assert len(parses) == 2


def test_a_cache_that_cannot_be_written_only_costs_time(home, caplog):
    home.touch()
    assert load_in_a_new_process().form == "10-K"
    assert "Cannot keep the parsed 10-K.htm" in caplog.text


def test_a_refused_file_leaves_nothing_behind(home):
    with pytest.raises(InputError):
        load_in_a_new_process(data=b"")
    assert not cached_files(home)
