import json

import pytest

from moatcheck.kb.search.vectors import VectorCollection
from moatcheck.service.filings.stored import company_knowledge
from moatcheck.settings import Settings


def listed(moatcheck, *args):
    return [row["ticker"] for row in json.loads(moatcheck("filings", "list", "--json", *args).out)]


def test_each_filing_goes_under_its_own_ticker_once(moatcheck, demo_filing, rival_filing):
    first = moatcheck("filings", "add", demo_filing, rival_filing, demo_filing, "--no-index")
    assert (first.status, first.out.count("Added")) == (0, 2)
    assert "Already had TRNW 10-K" in moatcheck("filings", "add", demo_filing, "--no-index").out
    assert listed(moatcheck) == ["CRV-B", "TRNW"]
    assert listed(moatcheck, "--ticker", "crv/b us") == ["CRV-B"]
    assert "2024-12-31  Tarnwick Supply, Inc." in moatcheck("filings", "list").out


def test_adding_completes_the_index_and_removing_empties_it(moatcheck, demo_filing):
    assert "Indexing TRNW" in moatcheck("filings", "add", demo_filing).err
    chunks = company_knowledge("TRNW", Settings()).chunk_count
    assert VectorCollection("filings TRNW", Settings()).count() > 0.9 * chunks  # Some repeat.
    moatcheck("filings", "remove", "TRNW")
    assert VectorCollection("filings TRNW", Settings()).count() == 0


def test_one_bad_file_adds_none(moatcheck, stored, demo_filing, rival_filing):
    before = stored()
    refused = moatcheck("filings", "add", demo_filing, rival_filing, "--ticker", "TRNW")
    assert (refused.status, refused.err.count("\n")) == (2, 1)
    assert "rival.htm: is a filing of Corvane Supply, Inc. (CRV-B), not of TRNW" in refused.err
    assert stored() == before


def test_a_filing_that_names_no_company_takes_the_ticker_given(moatcheck, tmp_path):
    table = "In millions\n\n| | 2024 | 2023 |\n|---|---|---|\n| Revenue | 120 | 100 |\n"
    (tmp_path / "release.md").write_text(table)
    refused = moatcheck("filings", "add", "release.md")
    assert (refused.status, "release.md: names no ticker" in refused.err) == (2, True)
    assert moatcheck("filings", "add", "release.md", "-t", "acme", "--no-index").status == 0
    assert listed(moatcheck) == ["ACME"]


@pytest.mark.parametrize("by", ["id", "name", "ticker", "option"])
def test_a_removed_filing_leaves_no_trace(moatcheck, stored, demo_filing, rival_filing, by):
    moatcheck("filings", "add", demo_filing, "--no-index")
    before = stored()
    added = json.loads(moatcheck("filings", "add", rival_filing, "--no-index", "--json").out)
    which = {
        "id": [added[0]["filing"]["id"][:8]],
        "name": [rival_filing],
        "ticker": ["crv.b"],
        "option": ["--ticker", "crv.b"],
    }
    assert "Removed CRV-B 10-K" in moatcheck("filings", "remove", *which[by]).out
    assert stored() == before


@pytest.mark.parametrize("which", [[], ["TRNW", "unknown.htm"], ["10-K.htm"]])
def test_an_unclear_removal_removes_nothing(moatcheck, demo_filing, rival_filing, which):
    same_name = rival_filing.rename(rival_filing.with_name("10-K.htm"))
    moatcheck("filings", "add", demo_filing, same_name, "--no-index")
    assert moatcheck("filings", "remove", *which).status == 2
    assert listed(moatcheck) == ["CRV-B", "TRNW"]


def test_a_file_name_is_never_markup_or_an_escape(moatcheck, tmp_path, demo_filing):
    odd = tmp_path / "[red]:smile:\x1b[2J\udcff.htm"
    odd.write_bytes(demo_filing.read_bytes())
    shown = moatcheck("filings", "add", odd, "--no-index").out + moatcheck("filings", "list").out
    assert shown.count("[red]:smile:\ufffd[2J\ufffd.htm") == 2
    assert "[/bold]\ufffd]0;x" in moatcheck("filings", "add", "[/bold]\x1b]0;x").err


def test_the_four_knowledge_bases_are_listed(moatcheck, demo_filing):
    moatcheck("filings", "add", demo_filing, "--no-index")
    bases = json.loads(moatcheck("kb", "list", "--json").out)
    assert [(base["number"], base["name"], base["entries"]) for base in bases] == [
        (1, "rules", 8),
        (2, "patterns", 12),
        (3, "examples", 5),
        (4, "TRNW", 1),
    ]
    assert "KB4  TRNW      1 filing " in moatcheck("kb", "list").out
    assert "rule_11" in moatcheck("kb", "list", "kb1").out
    assert "10-K.htm" in moatcheck("kb", "list", "trnw").out


def test_the_rulebook_and_a_companys_filings_can_be_searched(moatcheck, demo_filing):
    moatcheck("filings", "add", demo_filing, "--no-index")
    assert "312" in moatcheck("kb", "search", "how many branches", "-t", "trnw", "-k", 3).out
    hits = json.loads(moatcheck("kb", "search", "戦略は優位性ではない", "--json").out)
    assert len(hits) == 5
    assert "rule_8" in [hit["id"] for hit in hits]
    assert [hit["score"] for hit in hits] == sorted((hit["score"] for hit in hits), reverse=True)


@pytest.mark.parametrize(
    "args", [[" "], ["x", "--kb", "rule"], ["x", "-k", 0], ["x", "--kb", "rules", "-t", "A"]]
)
def test_a_bad_search_gets_one_line(moatcheck, args):
    refused = moatcheck("kb", "search", *args)
    assert (refused.status, refused.out, refused.err.count("\n")) == (2, "", 1)
