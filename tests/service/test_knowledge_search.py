"""What `kb search`, the Knowledge page and `/retrieval` all search with."""

import pytest

from moatcheck.service import api
from moatcheck.service.checking import DEMO


@pytest.fixture(autouse=True)
def filed():
    api.add_filings(DEMO / "10-K.htm", index=False)


@pytest.mark.parametrize(
    ("query", "words"), [("従業員数", "5,400 employees"), ("自社株買い", "96,000")]
)
def test_a_japanese_query_finds_the_english_passage(query, words):
    assert any(words in hit.text for hit in api.search_knowledge(query, "TRNW", top_k=2))


@pytest.mark.parametrize("base", ["rules", "patterns", "examples", "TRNW"])
@pytest.mark.parametrize("query", ["zeppelin", "今日の天気"])
def test_a_query_that_matches_nothing_gets_nothing(base, query):
    assert api.search_knowledge(query, base) == []
