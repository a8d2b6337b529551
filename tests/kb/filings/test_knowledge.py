from dataclasses import replace
from datetime import date

import pytest

from moatcheck.kb.filings.knowledge import CompanyKnowledge, discard_cached
from moatcheck.kb.filings.model import Filing, Passage
from moatcheck.kb.filings.parse import parse_filing, parse_parts
from moatcheck.kb.filings.ranking import business
from moatcheck.kb.filings.ranking.chunks import CHUNK_CHARACTERS, chunks_of
from moatcheck.kb.filings.ranking.terms import without_filer
from moatcheck.kb.search import retriever
from moatcheck.kb.search.vectors import VectorCollection
from moatcheck.reading.fiscal import Period
from moatcheck.settings import Settings

TEN_K = """# Annual report pursuant to Section 13, Form 10-K

For the fiscal year ended December 31, 2024

## Item 1. Business

### Distribution

Our twelve warehouses and our own trucks bring orders to each workshop the next morning.

### Intellectual property

We hold patents on the way that we harden steel, and the last of them does not expire until 2041.

### People

Our apprentices train for four years, and most of our employees stay with us for their whole career.

## Item 7. Management's Discussion and Analysis

### Results

Research and development spending declined as the forge project ended.

The following table shows our results (in millions):

| | 2024 | 2023 |
|---|---|---|
| Net sales | 4,213 | 3,870 |
| Operating income | 611 | 540 |

### Liquidity

We repaid the term loan in June and have no borrowings under our credit facility.
"""


@pytest.fixture
def filing():
    return replace(parse_filing("10-K.md", TEN_K.encode()), company="Acme Anvil Corp")


def knowledge_of(*filings):
    return CompanyKnowledge("ACME", filings, Settings())


def prose(*texts, **fields):
    passages = tuple(Passage(number, text) for number, text in enumerate(texts))
    return Filing(
        **{"id": "p", "name": "p", "form": "10-K", "figures": ()} | fields, passages=passages
    )


def stored_vectors():
    return VectorCollection("filings ACME", Settings()).count()


def test_constructing_it_and_shortlisting_touch_no_file(filing, home):
    knowledge = CompanyKnowledge("ACME", [filing], Settings(embedder="absent"), failed=["10-Q"])
    assert (knowledge.company, knowledge.failed) == ("Acme Anvil Corp", ("10-Q",))
    assert knowledge.shortlist("term loan", 1)
    assert not home.exists()


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("The top line was $4.2 billion", "4,213"),
        ("It took in 4,213,000,000", "4,213"),
        ("売上高は42億ドル", "4,213"),
        ("R&D fell", "Research and development"),
        ("Acme Anvil Corp's patents", "harden steel"),
    ],
)
def test_words_find_a_passage_through_scales_shorthand_and_synonyms(filing, query, expected):
    assert expected in knowledge_of(filing).shortlist(query, 1)[0].text


@pytest.mark.parametrize(
    ("query", "heading"),
    [
        ("自社の物流網による翌日配送が強み", "Distribution"),
        ("特許で技術を守っている", "Intellectual property"),
        ("Staff turnover is very low", "People"),
    ],
)
def test_meaning_finds_the_business_section_without_a_shared_word(filing, query, heading):
    hit = knowledge_of(filing).search(query, 3)[0]
    assert (hit.passage.item, hit.passage.headings[-1]) == ("Item 1", heading)


RISKS = """
## Item 1A. Risk Factors

If competitors open warehouses near ours, we could lose the orders that next-day delivery wins.

Our patents may be challenged, and rivals could then copy the way that we harden steel.
"""


def test_an_advantage_finds_what_the_filer_says_for_and_against_it_and_nothing_else():
    text = TEN_K.replace("\n## Item 7", f"{RISKS}\n## Item 7")
    knowledge = knowledge_of(parse_filing("10-K.md", text.encode()))
    advantages = ["鋼の焼入れの特許を持つ", "Its warehouses give next-day delivery", "知名度が高い"]
    patents, delivery, brand = (
        {stance: [hit.text[:20] for hit in hits] for stance, hits in found.items()}
        for found in knowledge.for_and_against(advantages, 2)
    )
    assert patents == {"for": ["We hold patents on t"], "against": ["Our patents may be c"]}
    assert delivery == {"for": ["Our twelve warehouse"], "against": ["If competitors open "]}
    assert brand == {"for": [], "against": []}


def test_hits_are_distinct_verbatim_and_in_order_of_score(filing):
    knowledge = knowledge_of(filing)
    for search in (knowledge.search, knowledge.shortlist):
        hits = search("Net sales, patents, trucks, and the term loan", 3)
        scores = [hit.score for hit in hits]
        assert len({hit.passage.id for hit in hits}) == 3
        assert 1 >= scores[0] >= scores[1] >= scores[2] > 0
        assert all(line in hit.passage.text for hit in hits for line in hit.text.split("\n"))


def test_the_best_few_cover_both_halves_of_a_claim():
    repeated = ["Anvil exports increased to Norway."] * 3
    others = [f"Unrelated note {letter}." for letter in "bcdefghjklmn"]
    filing = prose(*(text for one in repeated for text in (one, *others)), "Hammer recalls.")
    hits = knowledge_of(filing).shortlist("Anvil exports increased despite hammer recalls", 2)
    assert {hit.text for hit in hits} == {repeated[0], "Hammer recalls."}


def test_a_long_claim_that_quotes_a_passage_is_not_taken_for_a_paraphrase(filing):
    claim = (
        "Despite stubborn inflation, fickle weather, port strikes, scarce nickel, tariffs, angry "
        "regulators, cheap imports, lawsuits, floods and boycotts, Acme repaid the term loan in "
        "June and has no borrowings under its credit facility, which helps liquidity"
    )
    knowledge = knowledge_of(filing)
    assert "term loan" in knowledge.search(claim, 1)[0].text
    assert stored_vectors() == len(knowledge.shortlist(claim, 4))


def test_a_search_embeds_only_its_shortlist_and_a_complete_index_changes_nothing(monkeypatch):
    monkeypatch.setattr(business, "BUSINESS_CHUNKS", 4)
    filing = prose(*(f"Store {n} sells anvils, tongs and hammers. " * 3 for n in range(30)))
    queries = ["Store 17 sells anvils", "工具の販売"]
    before = knowledge_of(filing).search_many(queries, 2)
    assert 0 < stored_vectors() <= 4 + 5

    steps = []
    knowledge_of(filing).complete_index(lambda done, total: steps.append((done, total)))
    assert stored_vectors() == knowledge_of(filing).chunk_count == 30
    assert steps[-1] == (30, 30)
    assert [knowledge_of(filing).search(query, 2) for query in queries] == before

    discard_cached("ACME", filing.id, Settings())
    assert stored_vectors() == 0


def test_indexing_that_is_interrupted_while_it_writes_goes_on_from_there(monkeypatch, caplog):
    filing = prose(*(f"Store {n} sells anvils." for n in range(6)))
    monkeypatch.setattr("moatcheck.kb.filings.knowledge.INDEX_BATCH", 2)
    add_nodes = retriever.add

    def interrupt_the_second(collection, records):
        if collection.count():
            raise KeyboardInterrupt
        add_nodes(collection, records)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(retriever, "add", interrupt_the_second)
        knowledge_of(filing).complete_index()
    assert "The filings of ACME are stored" in caplog.text

    steps = []
    knowledge_of(filing).complete_index(lambda done, total: steps.append(done))
    assert (steps, stored_vectors()) == ([2, 4, 6], 6)


def test_of_equal_passages_the_newest_filings_comes_first_in_either_order():
    old, new = (
        prose("We make anvils.", id=name, period=Period(date(year, 12, 31), 12))
        for name, year in (("z", 2023), ("a", 2024))
    )
    for filings in ((old, new), (new, old)):
        assert [hit.filing for hit in knowledge_of(*filings).shortlist("anvils", 5)] == [new, old]


def test_a_10qs_item_1_is_not_taken_for_the_business_section(filing):
    note = Passage(0, "Freight and warehouse costs are included in cost of sales. " * 2, "Item 1")
    quarter = Filing("q", "10-Q", "10-Q", (note,), (), period=Period(date(2025, 3, 31), 3))
    assert {hit.filing.id for hit in knowledge_of(filing, quarter).search("物流", 3)} == {filing.id}


@pytest.mark.parametrize("filings", [(), (prose(),), (prose("", " "),)])
def test_no_text_gives_no_hits(filings):
    knowledge = knowledge_of(*filings)
    knowledge.complete_index()
    assert knowledge.search("sales", 3) == knowledge.shortlist("sales", 3) == []
    assert knowledge.for_and_against(["brand"], 1) == [{"for": [], "against": []}]


def test_odd_queries_are_answered(filing):
    knowledge = knowledge_of(filing)
    assert knowledge.search_many(["", " \n"], 3) == [[], []]
    assert knowledge.search("sales", 0) == knowledge.shortlist("sales", 0) == []
    for query in ("\ud800\0", "9" * 50_000, "Net Sales " * 20_000, "#42", "²٣"):
        assert len(knowledge.search(query, 1)) == 1


@pytest.mark.parametrize(
    ("query", "left"),
    [
        ("Despite Anvil's debt", "; debt"),
        ("ACME ANVIL CORP. grew sales", "; grew sales"),
        ("Anvil prices rose", "Anvil prices rose"),
        ("Sales to Hammer Inc. rose", "Sales to Hammer Inc. rose"),
        ("Acme Anvil", "Acme Anvil"),
    ],
)
def test_only_the_filers_own_name_is_left_out_of_a_query(query, left):
    assert without_filer(query, ["The Acme Anvil Corp"]) == left


def test_every_chunk_of_a_long_table_has_its_title_unit_and_headers():
    rows = "".join(f"| Product line {n} | {n},100 | {n},200 |\n" for n in range(1, 61))
    text = TEN_K.replace("| Net sales |", f"{rows}| Net sales |")
    (table,) = (passage for passage in parse_filing("t.md", text.encode()).passages if passage.rows)
    chunks = chunks_of(table)
    assert len(chunks) > 2
    for chunk in chunks:
        assert all(part in chunk.header for part in ("our results", "in millions", "2024 | 2023"))
    assert table.text == "\n".join([chunks[0].header, *(chunk.body for chunk in chunks)])


def test_prose_above_a_table_in_the_same_passage_is_not_repeated_with_its_rows():
    story = "The forge ran day and night for most of the year. " * 30
    table = "| | 2024 |\n| Net sales | 4,213 |\n| Operating income | 611 |"
    (passage,) = parse_parts("parts", [f"{story}\n\nResults were:\n\n{table}"]).passages
    *above, rows = chunks_of(passage)
    assert sum(chunk.text.count("forge") for chunk in above) == 30
    assert "4,213" in rows.text
    assert "forge" not in rows.text


@pytest.mark.parametrize("text", ["Sales rose in the U.S. by 5%. " * 90, "word " * 500, "x" * 2000])
def test_long_prose_is_cut_into_substrings_and_nothing_is_lost(text):
    pieces = [chunk.text for chunk in chunks_of(Passage(0, text))]
    assert all(piece in text and len(piece) <= CHUNK_CHARACTERS for piece in pieces)
    assert "".join(pieces).replace(" ", "") == text.replace(" ", "")
