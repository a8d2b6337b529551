"""KB1, KB2 and KB3, searched by words and meaning."""

from collections.abc import Sequence
from typing import Literal, get_args

from moatcheck.kb.rulebook.cues import has_japanese
from moatcheck.kb.rulebook.files import starter_rulebook
from moatcheck.kb.rulebook.model import Rulebook
from moatcheck.kb.rulebook.passages import pattern_passage, rule_passage, ticker_passage
from moatcheck.kb.search.hybrid import Chunk, Hit, HybridIndex
from moatcheck.kb.search.vectors import StoredText, VectorCollection, VectorSearch
from moatcheck.schemas.base import Language
from moatcheck.settings import Settings

KnowledgeBase = Literal["rules", "patterns", "examples"]
KNOWLEDGE_BASES: tuple[KnowledgeBase, ...] = get_args(KnowledgeBase)
# One for all three, since each collection is a database that a new workspace has to create.
COLLECTION = "rulebook"


class RulebookIndex:
    """A chunk's id is its rule's, its pattern's or its ticker."""

    def __init__(self, rulebook: Rulebook, settings: Settings, *, every_rule: bool = False) -> None:
        """A check needs to retrieve no rule that is always applied. A reader wants `every_rule`."""
        self._every_rule = every_rule
        self.rulebook = rulebook
        self._settings = settings
        self._indexes: dict[tuple[KnowledgeBase, Language], HybridIndex] = {}
        self._texts = VectorCollection(COLLECTION, settings, shipped=rulebook is starter_rulebook())

    def search(self, kb: KnowledgeBase, query: str, top_k: int) -> list[Hit]:
        """The best chunks, best first, in the query's language."""
        return self.search_many(kb, [query], top_k, "ja" if has_japanese(query) else "en")[0]

    def search_many(
        self, kb: KnowledgeBase, queries: Sequence[str], top_k: int, language: Language
    ) -> list[list[Hit]]:
        if (kb, language) not in self._indexes:
            chunks = self.chunks(kb, language)
            self._indexes[kb, language] = HybridIndex(
                COLLECTION, chunks, self._settings, shipped=self.rulebook is starter_rulebook()
            )
        return self._indexes[kb, language].search_many(queries, top_k)

    def nearest_texts(
        self, queries: Sequence[tuple[str, Sequence[str]]], top_k: int
    ) -> list[dict[str, float]]:
        """For each query, the nearest in meaning of some of the rulebook's texts, with cosines."""
        searches = [
            VectorSearch(q, [StoredText("examples", t) for t in texts], top_k)
            for q, texts in queries
        ]
        found = self._texts.nearest(searches)
        return [{entry.text: cosine for entry, cosine in near.items()} for near in found]

    def chunks(self, kb: KnowledgeBase, language: Language = "en") -> list[Chunk]:
        book = self.rulebook
        if kb == "rules":
            return [
                Chunk(rule.id, rule_passage(rule, language), rule.title.say(language))
                for rule in book.rules
                if self._every_rule or not rule.always
            ]
        if kb == "patterns":
            return [
                Chunk(p.id, pattern_passage(p, language), p.title.say(language))
                for p in book.patterns
            ]
        tickers = {e.ticker for e in book.examples} | {e.ticker for e in book.feedback if e.score}
        return [
            Chunk(ticker, ticker_passage(book, ticker, language), ticker)
            for ticker in sorted(tickers)
        ]
