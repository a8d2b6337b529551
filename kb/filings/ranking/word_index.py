"""Rank passages by their words, so that the best few together cover the whole of a claim."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from moatcheck.kb.filings.model import Passage
from moatcheck.kb.filings.ranking.chunks import FilingChunk, chunks_of
from moatcheck.kb.filings.ranking.covering import Matches, choose
from moatcheck.kb.filings.ranking.row_labels import RowLabels
from moatcheck.kb.filings.ranking.terms import filing_terms, is_compound, is_figure, query_terms
from moatcheck.kb.search.postings import Postings, Scores, TermIds, TermNumbers

# BM25's usual saturation. Length counts for less than usual, since evidence is often a long table.
K1, B = 1.2, 0.6

# The shares of a passage's score that are its own. With those in `covering`, they add up to 1.
CHUNK = 0.15  # BM25 of its best chunk, where the terms stand close together.
PHRASE = 0.15  # How well it answers any one part of the query.
OPENING = 0.17  # The terms in its headings and first words.
LABEL = 0.10  # The query names one of its rows.
AMOUNTS = 0.02  # Claims are checked against amounts, not against policies and risks.

# A passage's first line, and about one clause of a claim.
OPENING_CHARACTERS = 120
PHRASE_WORDS = 8
# A passage with this many dollar signs gets all of AMOUNTS.
MANY_AMOUNTS = 4
# A phrase counts in full only if its best passage scores this share of the query's best.
WEAK_PHRASE = 0.3
# A longer query joins several facts, so no one passage is expected to hold more of it than this.
ONE_PASSAGE_TERMS = 16


class PlacedChunk(NamedTuple):
    filing: int
    """A position among the filings that the index was given."""
    passage: int
    """A position among the passages of all of them."""
    chunk: FilingChunk


@dataclass(frozen=True, slots=True)
class WordRanking:
    chunks: list[int]
    """The best chunk of each of the best passages, best first."""
    scores: Scores
    """One for every passage, from 0 to 1."""
    coverage: float
    """How much of the query the best passage holds, from 0 to 1."""


class _PassageTerms(NamedTuple):
    of_chunks: list[TermIds]
    whole: TermIds
    opening: TermIds


class WordIndex:
    def __init__(self, filings: Sequence[Sequence[Passage]]) -> None:
        self.chunks: list[PlacedChunk] = []
        self._vocabulary = TermNumbers()
        # Headings and table headers come again with every passage under them.
        self._known_ids: dict[str, TermIds] = {}
        passages: list[Passage] = []
        starts: list[int] = []
        terms: list[_PassageTerms] = []
        for position, filing in enumerate(filings):
            for passage in filing:
                if chunks := chunks_of(passage):
                    starts.append(len(self.chunks))
                    self.chunks += [PlacedChunk(position, len(passages), c) for c in chunks]
                    passages.append(passage)
                    terms.append(self._terms(passage, chunks))
        self._by_chunk = Postings([chunk for each in terms for chunk in each.of_chunks], K1, B)
        self._by_passage = Postings([each.whole for each in terms], K1, B)
        self._by_opening = Postings([each.opening for each in terms], K1, b=0)
        self._known_ids.clear()
        self._row_labels = RowLabels(passages)
        self._starts = np.array([*starts, len(self.chunks)])
        self._filing = np.array([self.chunks[start].filing for start in starts])
        self._amounts = np.array([min(p.text.count("$") / MANY_AMOUNTS, 1) for p in passages])

    def rank(self, query: str, count: int) -> WordRanking:
        """Only passages that share a term with the query are ranked."""
        asked = query_terms(query)
        known = self._vocabulary.known(asked)
        ids = list(known.values())
        rarity = self._by_passage.rarity(ids)
        weights = np.array([asked[term] for term in known]) * rarity
        presence = self._by_passage.presence(ids)
        whole = weights @ presence
        if not whole.any():
            return WordRanking([], whole, 0.0)

        by_chunk = weights @ self._by_chunk.presence(ids)
        own_scores = (
            CHUNK * np.maximum.reduceat(by_chunk, self._starts[:-1]) / by_chunk.max()
            + PHRASE * _phrase_scores(query, list(known), weights, presence)
            + OPENING * np.minimum(weights @ self._by_opening.presence(ids) / whole.max(), 1)
            + LABEL * self._row_labels.scores(asked.keys())
            + AMOUNTS * self._amounts
        )
        figures = np.array([is_figure(term) for term in known]) * rarity / np.log1p(len(whole))
        chosen, scores = choose(
            Matches(weights, figures, presence), own_scores, self._filing, count
        )
        chunks = [
            int(self._starts[i] + by_chunk[self._starts[i] : self._starts[i + 1]].argmax())
            for i in chosen
        ]
        held = {term for term, row in zip(known, presence, strict=True) if row[whole.argmax()]}
        return WordRanking(chunks, scores, _coverage(asked, held))

    def _terms(self, passage: Passage, chunks: list[FilingChunk]) -> _PassageTerms:
        headings = self._ids("\n".join(passage.headings[-2:]))
        header = self._ids(chunks[-1].header)
        bodies = [self._ids(chunk.body) for chunk in chunks]
        return _PassageTerms(
            [
                np.concatenate([headings, header, body] if chunk.header else [headings, body])
                for chunk, body in zip(chunks, bodies, strict=True)
            ],
            np.concatenate([headings, header, *bodies]),
            np.union1d(headings, self._ids(passage.text[:OPENING_CHARACTERS])),
        )

    def _ids(self, text: str) -> TermIds:
        if text not in self._known_ids:
            self._known_ids[text] = self._vocabulary.add(filing_terms(text))
        return self._known_ids[text]


def _coverage(asked: dict[str, float], held: set[str]) -> float:
    simple = {term: weight for term, weight in asked.items() if not is_compound(term)}
    whole = min(sum(simple.values()), ONE_PASSAGE_TERMS) or 1
    return min(sum(w for term, w in simple.items() if term in held) / whole, 1.0)


def _phrase_scores(query: str, terms: list[str], weights: Scores, presence: Scores) -> Scores:
    """A claim often joins several facts, each of which is filed in a different place."""
    words = query.split()
    step = PHRASE_WORDS // 2
    phrases = [
        query_terms(" ".join(words[start : start + PHRASE_WORDS]))
        for start in range(0, max(len(words) - step, 1), step)
    ]
    scores = (
        np.array([[term in phrase for term in terms] for phrase in phrases]) * weights @ presence
    )
    full = np.maximum(scores.max(axis=1, keepdims=True), WEAK_PHRASE * (weights @ presence).max())
    return np.asarray((scores / full).max(axis=0) ** 2)
