import pytest

from moatcheck.kb.search.lexical import BM25, tokenize


def test_words_are_stemmed_and_paired_within_a_clause():
    assert tokenize("Net sales of stores. Margins") == [
        *("net", "sale", "net sale", "store", "sale store", "margin")
    ]


@pytest.mark.parametrize("typed", ["1,200.50", "1200.5", "１，２００．５"])
def test_a_number_is_one_term_however_it_is_typed(typed):
    assert tokenize(typed) == ["1200.5"]


def test_japanese_is_cut_into_bigrams_without_its_particles():
    assert tokenize("競争優位") == ["競争", "争優", "優位"]
    assert tokenize("それでは") == []


def test_a_rare_term_counts_for_more_than_a_common_one():
    scores = BM25(["sales rose", "sales fell", "patents expired", "sales held"]).scores(
        "sales patents"
    )
    assert scores.argmax() == 2
    assert scores.min() > 0
    assert scores.max() <= 1


def test_a_japanese_query_finds_japanese_text():
    assert BM25(["価格決定力が強い", "規模の経済が働く"]).scores("規模の経済").argmax() == 1


@pytest.mark.parametrize("texts", [[], [""], ["the", "of"], ["unrelated"]])
def test_without_a_shared_term_every_score_is_zero(texts):
    assert list(BM25(texts).scores("sales")) == [0] * len(texts)
