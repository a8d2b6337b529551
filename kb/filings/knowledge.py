"""KB4: search one company's filings.

    knowledge = CompanyKnowledge("ACME", [filing], settings)
    best = knowledge.search("Customers rarely switch", top_k=3)[0]

Words and the Business section choose a shortlist, and only that is embedded. So a search never
waits for a whole filing, and gives the same answer however much of it is already in Chroma.
"""

import logging
import shutil
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np

from moatcheck.kb.filings.cache import company_folder, discard_parsed
from moatcheck.kb.filings.model import COMPANY_FACTS, Filing, Passage
from moatcheck.kb.filings.ranking.business import business_chunks
from moatcheck.kb.filings.ranking.kept import kept_index
from moatcheck.kb.filings.ranking.stances import STANCES, FiledSentence, Stance, Statements
from moatcheck.kb.filings.ranking.terms import without_filer
from moatcheck.kb.filings.ranking.word_index import WordIndex, WordRanking
from moatcheck.kb.search.hybrid import best, blend, cosines
from moatcheck.kb.search.vectors import StoredText, VectorCollection, VectorSearch
from moatcheck.settings import Settings

# How many passages beyond `top_k` meaning may promote. Each costs an embedding.
SPARE_PASSAGES = 3
# A query that is in the filing's own words is ranked mostly by them. A paraphrase, or a query in
# another language, is ranked mostly by meaning. Between these coverages the weight moves evenly.
COVERAGES = (0.2, 0.45)
LEXICAL_WEIGHTS = (0.1, 0.85)
# Time and memory grow with a query's terms, and no claim is this long.
MAX_QUERY_CHARACTERS = 2_000
# A few seconds of embedding, which is all that an interruption loses.
INDEX_BATCH = 128
# How many of a filer's sentences are embedded for each advantage and stance.
STATEMENTS_READ = 3
# What shared subjects and words count for among those, beside meaning.
STATEMENT_WORDS = 0.4
# Under this score a statement is more often than not about something else.
ON_THE_SUBJECT = 0.41

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class PassageHit:
    filing: Filing
    passage: Passage
    text: str
    """The matching chunk. Prose: a substring of the passage. A table: its header and some rows."""
    score: float
    """From 0 to 1."""


class CompanyKnowledge:
    """Nothing is indexed, loaded or opened before the first search."""

    def __init__(
        self,
        ticker: str,
        filings: Sequence[Filing],
        settings: Settings,
        failed: Sequence[str] = (),
    ) -> None:
        self.ticker = ticker
        self.filings = tuple(filings)
        self.failed = tuple(failed)
        """The names of sources that could not be fetched or read."""
        self._settings = settings
        self._collection = filings_collection(ticker, settings)

    @property
    def company(self) -> str:
        """As the newest filing names it. Empty if none does."""
        return next((f.company for f in (*self._newest_first, *self.filings) if f.company), "")

    @property
    def chunk_count(self) -> int:
        return len(self._index.chunks)

    def shortlist(self, query: str, top_k: int) -> list[PassageHit]:
        """The best passages by their words alone. Loads no model and opens no database."""
        ranking = self._rank(query, top_k)
        return [self._hit(chunk, self._word_score(ranking, chunk)) for chunk in ranking.chunks]

    def search(self, query: str, top_k: int) -> list[PassageHit]:
        """The best passages by words and meaning, best first, each at most once."""
        return self.search_many([query], top_k)[0]

    def search_many(self, queries: Sequence[str], top_k: int) -> list[list[PassageHit]]:
        """What `search` gives for each query, with one visit to Chroma for all of them."""
        asked = [query for query in dict.fromkeys(queries) if query.strip() and top_k > 0]
        rankings = {query: self._rank(query, top_k + SPARE_PASSAGES) for query in asked}
        candidates = {query: self._candidates(ranking) for query, ranking in rankings.items()}
        asked = [query for query in asked if candidates[query]]
        among = [self._entries(candidates[query]) for query in asked]
        found = self._collection.nearest(
            [VectorSearch(query, each, len(each)) for query, each in zip(asked, among, strict=True)]
        )
        hits = {
            query: self._best(rankings[query], candidates[query], near)[:top_k]
            for query, near in zip(asked, found, strict=True)
        }
        return [list(hits.get(query, ())) for query in queries]

    def for_and_against(
        self, advantages: Sequence[str], top_k: int
    ) -> list[dict[Stance, list[PassageHit]]]:
        """For each advantage, where the filer claims that strength, and warns of a threat to it."""
        asked = [(advantage, stance) for advantage in advantages for stance in STANCES]
        matches = [
            self._statements.matching(self._words(advantage), stance, STATEMENTS_READ)
            for advantage, stance in asked
        ]
        searches = [
            VectorSearch(advantage, list(map(_entry, matched)), STATEMENTS_READ)
            for (advantage, _), matched in zip(asked, matches, strict=True)
        ]
        found = map(_best_statements, matches, self._collection.nearest(searches))
        return [{stance: next(found)[:top_k] for stance in STANCES} for _ in advantages]

    def index_words(self) -> None:
        """Now, and not at the first search."""
        kept_index(self.ticker, self._newest_first, self._settings)

    def complete_index(self, progress: Callable[[int, int], None] | None = None) -> None:
        """Embed every chunk, so that no search has to. `progress` gets (done, total) chunks.

        Each batch is kept as it is finished, and the next call goes on from there.
        """
        total = self.chunk_count
        try:
            missing = self._collection.missing(self._entries(range(total)))
            for start in range(0, len(missing), INDEX_BATCH):
                if progress:
                    progress(total - len(missing) + start, total)
                self._collection.vectors(missing[start : start + INDEX_BATCH])
        except KeyboardInterrupt:
            logger.warning(
                "Indexing was stopped. The filings of %s are stored, and checks give the same "
                "results without the index. Add one of them again to finish it.",
                self.ticker,
            )
            raise
        if progress and total:
            progress(total, total)

    @cached_property
    def _newest_first(self) -> list[Filing]:
        """Those with text to search. Of equal passages the newest wins, in any order of filings."""
        distinct = {f.id: f for f in self.filings if f.form != COMPANY_FACTS}.values()
        return sorted(
            distinct,
            key=lambda f: (f.period.end if f.period else date.min, f.filed or date.min, f.id),
            reverse=True,
        )

    @cached_property
    def _index(self) -> WordIndex:
        return kept_index(self.ticker, self._newest_first, self._settings)

    @cached_property
    def _business(self) -> list[int]:
        return business_chunks(self._index.chunks, self._newest_first)

    @cached_property
    def _statements(self) -> Statements:
        return Statements(self._newest_first)

    def _rank(self, query: str, count: int) -> WordRanking:
        return self._index.rank(self._words(query), count)

    def _words(self, query: str) -> str:
        companies = [filing.company for filing in self.filings]
        return without_filer(query[:MAX_QUERY_CHARACTERS], companies)

    def _candidates(self, ranking: WordRanking) -> list[int]:
        """Where words count for most, a passage that they did not find cannot win."""
        business = self._business if ranking.coverage < COVERAGES[1] else []
        return list(dict.fromkeys([*ranking.chunks, *business]))

    def _best(
        self, ranking: WordRanking, chunks: list[int], near: dict[StoredText, float]
    ) -> list[PassageHit]:
        scores = blend(
            np.array([self._word_score(ranking, chunk) for chunk in chunks]),
            cosines(near, self._entries(chunks)),
            float(np.interp(ranking.coverage, COVERAGES, LEXICAL_WEIGHTS)),
        )
        hits: dict[int, PassageHit] = {}
        for i in best(scores, len(chunks)):
            hits.setdefault(self._index.chunks[chunks[i]].passage, self._hit(chunks[i], scores[i]))
        return list(hits.values())

    def _word_score(self, ranking: WordRanking, chunk: int) -> float:
        return float(ranking.scores[self._index.chunks[chunk].passage])

    def _entries(self, chunks: Iterable[int]) -> list[StoredText]:
        placed = [self._index.chunks[chunk] for chunk in chunks]
        return [StoredText(self._newest_first[p.filing].id, p.chunk.embedded_text) for p in placed]

    def _hit(self, position: int, score: float) -> PassageHit:
        filing, _, chunk = self._index.chunks[position]
        return PassageHit(self._newest_first[filing], chunk.passage, chunk.text, float(score))


def discard_cached(ticker: str, filing_id: str, settings: Settings) -> None:
    """Delete what was parsed and embedded from a filing that has been removed."""
    discard_parsed(filing_id, settings)
    shutil.rmtree(company_folder(ticker, settings), ignore_errors=True)
    filings_collection(ticker, settings).drop(filing_id)


def _best_statements(
    matched: dict[FiledSentence, float], near: dict[StoredText, float]
) -> list[PassageHit]:
    listed = list(matched)
    meanings = cosines(near, list(map(_entry, listed)))
    scores = blend(np.array(list(matched.values())), meanings, STATEMENT_WORDS)
    return [
        PassageHit(listed[n].filing, listed[n].passage, listed[n].text, float(scores[n]))
        for n in best(scores, len(listed))
        if scores[n] >= ON_THE_SUBJECT
    ]


def _entry(statement: FiledSentence) -> StoredText:
    return StoredText(statement.filing.id, statement.text)


def filings_collection(ticker: str, settings: Settings) -> VectorCollection:
    return VectorCollection(f"filings {ticker}", settings)
