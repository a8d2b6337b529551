"""Browse and search the four knowledge bases. KB4 is one base for each ticker."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from typing import Any

from moatcheck.errors import InputError
from moatcheck.kb.filings.knowledge import PassageHit
from moatcheck.kb.filings.questions import ask
from moatcheck.kb.rulebook import KNOWLEDGE_BASES, RulebookIndex
from moatcheck.kb.rulebook import KnowledgeBase as RulebookBase
from moatcheck.service.filings.stored import company_knowledge, known_companies
from moatcheck.service.filings.tickers import as_ticker
from moatcheck.service.knowledge.rulebook import current_rulebook
from moatcheck.service.options import parse_language, resolve_settings
from moatcheck.settings import Settings

FILINGS_NUMBER = 4
# Some entry is always nearest. Where the best scores under this, the query matches nothing.
LEAST_SCORE = 0.2
_NAMES = {
    "rules": r"(?:\brule|ルール)[\s_#]*([a-z0-9][a-z0-9_-]*)",
    "patterns": r"(?:\bpattern|パターン)[\s_#]*([a-z0-9][a-z0-9_-]*)",
}


@dataclass(frozen=True, slots=True)
class KnowledgeBase:
    number: int
    """From 1 to 4."""
    name: str
    """`rules`, `patterns`, `examples` or a ticker."""
    entries: int
    """How many rules, patterns, scored tickers or filings it holds."""
    source: str
    """The rulebook's version, or the company's name."""


@dataclass(frozen=True, slots=True)
class KnowledgeEntry:
    base: str
    id: str
    title: str
    text: str


@dataclass(frozen=True, slots=True)
class KnowledgeHit(KnowledgeEntry):
    score: float
    """From 0 to 1."""
    metadata: dict[str, Any]
    """For a filing: `filing_id`, `passage`, `page` and `url`."""


def list_knowledge_bases(*, settings: Settings | None = None) -> list[KnowledgeBase]:
    settings = resolve_settings(settings)
    index = RulebookIndex(current_rulebook(settings), settings)
    filings = known_companies(settings).filings
    names = {filing.ticker: filing.company for filing in filings if filing.company}
    return [
        *(
            KnowledgeBase(number, name, len(index.chunks(name)), index.rulebook.version)
            for number, name in enumerate(KNOWLEDGE_BASES, start=1)
        ),
        *(
            KnowledgeBase(FILINGS_NUMBER, ticker, count, names.get(ticker, ""))
            for ticker, count in Counter(filing.ticker for filing in filings).items()
        ),
    ]


def list_knowledge(
    base: str, *, language: str = "en", settings: Settings | None = None
) -> list[KnowledgeEntry]:
    """The chunks of `rules`, `patterns` or `examples`, or the filings of a ticker."""
    settings = resolve_settings(settings)
    if name := _rulebook_base(base):
        index = RulebookIndex(current_rulebook(settings), settings)
        chunks = index.chunks(name, parse_language(language) or "en")
        return [KnowledgeEntry(name, c.id, c.title, c.text) for c in chunks]
    ticker = _stored_ticker(base, settings)
    return [
        KnowledgeEntry(ticker, f.id, f.name, f"{f.company} {f.form} {f.period_end or ''}".strip())
        for f in known_companies(settings).of(ticker)
    ]


def search_knowledge(
    query: str, base: str | None = None, *, top_k: int = 5, settings: Settings | None = None
) -> list[KnowledgeHit]:
    """Best first. `base` is `rules`, `patterns`, `examples` or a ticker; unset, the first three."""
    settings = resolve_settings(settings)
    if not query.strip():
        raise InputError("The query is empty. Give some words to search for.")
    if top_k < 1:
        raise InputError(f"--top-k {top_k}: would show nothing. Give 1 or more.")
    name = _rulebook_base(base) if base else None
    if base and not name:
        ticker = _stored_ticker(base, settings)
        passages = ask(company_knowledge(ticker, settings), query, top_k, settings)
        return [_passage_hit(ticker, hit) for hit in passages]
    index = RulebookIndex(current_rulebook(settings), settings, every_rule=True)
    named, hits = _ids_named(query), []
    for kb in [name] if name else KNOWLEDGE_BASES:
        for hit in index.search(kb, query, len(index.chunks(kb))):
            chunk = hit.chunk
            score = 1.0 if (kb, chunk.id.casefold().removeprefix("rule_")) in named else hit.score
            hits.append(KnowledgeHit(kb, chunk.id, chunk.title, chunk.text, score, {}))
    hits.sort(key=lambda hit: -hit.score)
    return hits[:top_k] if hits and hits[0].score >= LEAST_SCORE else []


def _ids_named(query: str) -> set[tuple[str, str]]:
    """As in "rule 9", "パターンIV", or an id or a ticker alone. Neither is found by its meaning."""
    query = unicodedata.normalize("NFKC", query).casefold().strip()
    named = {(kb, id) for kb, pattern in _NAMES.items() for id in re.findall(pattern, query)}
    return named | {(kb, query) for kb in KNOWLEDGE_BASES}


def _rulebook_base(base: str) -> RulebookBase | None:
    for number, name in enumerate(KNOWLEDGE_BASES, start=1):
        if base.strip().lower() in (name, f"kb{number}"):
            return name
    return None


def _stored_ticker(base: str, settings: Settings) -> str:
    companies = known_companies(settings)
    if as_ticker(base) and companies.of(ticker := companies.resolve(base)):
        return ticker
    raise InputError(
        f"{base}: is no knowledge base. Use {', '.join(KNOWLEDGE_BASES)}, or a ticker whose "
        "filings you have added with `moatcheck filings add`."
    )


def _passage_hit(ticker: str, hit: PassageHit) -> KnowledgeHit:
    filing, passage = hit.filing, hit.passage
    return KnowledgeHit(
        base=ticker,
        id=f"{filing.id[:12]}:{passage.id}",
        title=" › ".join(filter(None, (filing.name, passage.section))),
        text=hit.text,
        score=hit.score,
        metadata={
            "filing_id": filing.id,
            "passage": passage.id,
            "page": passage.page,
            "url": filing.url,
        },
    )
