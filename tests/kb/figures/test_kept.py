import pytest

from moatcheck.kb.figures import kept
from moatcheck.kb.figures.prose_figures import ProseReader
from moatcheck.kb.figures.table import FactTable, fact_table, table_memory
from moatcheck.kb.filings import cache
from moatcheck.kb.filings.parse import parse_filing
from moatcheck.kb.filings.ranking import kept as words
from moatcheck.service import api
from moatcheck.service.checking import DEMO
from moatcheck.service.filings.stored import company_knowledge
from moatcheck.settings import Settings

TEN_K = (DEMO / "10-K.htm").read_bytes()
NOTE = (DEMO / "report.md").read_text("utf-8")


@pytest.fixture
def built(monkeypatch):
    """How many filings each table was built from."""
    counts = []
    monkeypatch.setattr(kept, "FactTable", lambda t, f: counts.append(len(f)) or FactTable(t, f))
    return counts


@pytest.fixture
def ticker():
    return api.add_filings(api.Upload("10-K.htm", TEN_K), index=False)[0].filing.ticker


def in_a_new_process(claim=NOTE):
    table_memory.clear()
    cache._remembered.clear()
    return api.verify(claim).facts


def test_a_kept_table_gives_the_same_verdicts_and_evidence(ticker, built):
    fresh = in_a_new_process()
    assert {"verified", "contradicted"} <= {fact.verification_status for fact in fresh}
    assert in_a_new_process() == fresh
    assert built == [1]


def test_one_claim_unpacks_few_lines_and_no_filing_s_figures(ticker):
    claim = next(f.claim for f in in_a_new_process() if f.verification_status == "verified")
    assert in_a_new_process(claim)[0].verification_status == "verified"
    (filing,) = company_knowledge(ticker, Settings()).filings
    lines = fact_table(ticker, [filing]).lines
    assert 0 < len(lines._unpacked) < len(lines) / 2
    assert "_items" not in vars(filing.figures)


def test_another_filing_or_other_code_makes_it_again(ticker, built, monkeypatch):
    in_a_new_process()
    api.add_filings(api.Upload("again.htm", TEN_K + b" "), index=False)
    in_a_new_process()
    monkeypatch.setattr(cache, "_installation", lambda: "another")
    in_a_new_process()
    assert built == [1, 2, 2]


def test_a_damaged_table_is_made_again(ticker, built):
    fresh, file = in_a_new_process(), kept._path(ticker, Settings())
    file.write_bytes(file.read_bytes().replace(b"revenue", b"revenuf"))
    assert in_a_new_process() == fresh
    assert built == [1, 1]


def test_a_removed_filing_s_figures_leave_the_disk(ticker):
    in_a_new_process()
    assert kept._path(ticker, Settings()).exists()
    api.remove_filings(ticker)
    assert not kept._path(ticker, Settings()).exists()


def test_a_kept_word_index_finds_the_same_passages(ticker, monkeypatch):
    api.add_filings(api.Upload("again.htm", TEN_K + b" "), index=False)
    fresh = company_knowledge(ticker, Settings()).shortlist("revenue rose", 3)
    words.kept_index.cache_clear()
    monkeypatch.delattr(words.WordIndex, "__init__")
    assert company_knowledge(ticker, Settings()).shortlist("revenue rose", 3) == fresh != []


def lines_of(table):
    return [(line.label, line.names, [vars_of(e) for e in line.entries]) for line in table.lines]


def vars_of(entry):
    return entry.kind, entry.slot, entry.value, entry.filing.id, entry.passage, entry.sentence


def test_a_new_filing_has_only_the_paragraphs_that_it_bears_on_read_again(monkeypatch):
    def release(year, more=""):
        text = (
            f"Acme Corp reports results for the year ended December 31, {year}\n\n"
            f"Revenue was $1{year % 100} million in {year}.\n\n"
            f"In {year}, sales at Zenith rose 4%. Operating income was $7 million.\n\n{more}"
        )
        return parse_filing(f"{year}.md", text.encode())

    def kept_lines(filings):
        read.clear()
        kept.keep_table("ACME", filings, Settings())
        paragraphs = sorted(read)
        assert lines_of(fact_table("ACME", filings)) == lines_of(FactTable("ACME", filings)) != []
        return paragraphs

    read, paragraph = [], ProseReader._paragraph
    monkeypatch.setattr(
        ProseReader,
        "_paragraph",
        lambda self, f, n, unscaled: read.append((f.name, n)) or paragraph(self, f, n, unscaled),
    )
    filings = [release(2023), release(2024)]
    kept_lines(filings)
    filings.append(release(2022))
    assert {name for name, _ in kept_lines(filings)} == {"2022.md"}
    # Now that a row is called Zenith, it is no stranger.
    filings.append(release(2021, "| In millions | 2021 |\n|---|---|\n| Zenith | $50 |"))
    again = [place for place in kept_lines(filings) if place[0] != "2021.md"]
    assert again == [("2022.md", 2), ("2023.md", 2), ("2024.md", 2)]
    # A later year fixes the calendar anew.
    filings.append(release(2025))
    assert len({name for name, _ in kept_lines(filings)}) == 5
