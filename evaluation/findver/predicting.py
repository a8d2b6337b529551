"""Check each claim as a user's claim is checked, then force a choice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.kb.filings.model import Filing, Passage
from moatcheck.pipeline.engine import Engine
from moatcheck.pipeline.statement import check_statement
from moatcheck.schemas.claims import Fact
from moatcheck.schemas.figures import Evidence
from moatcheck.schemas.run import Run
from moatcheck.settings import Settings

TOP_K = 10
# For a filing that is not signed: about when a 10-Q is due.
FILING_LAG = timedelta(days=45)


@dataclass(frozen=True, slots=True)
class CheckedStatement:
    """What the product itself says of a statement."""

    statement: str
    facts: list[Fact]
    passages: list[Passage]
    """The best first."""


@dataclass(frozen=True, slots=True)
class Prediction:
    example_id: str | int
    entailed: bool
    evidence: list[int]
    """Context ids, best first."""


def predict(
    statements: Sequence[str], filing: Filing, engine: Engine, settings: Settings
) -> list[tuple[bool, list[int]]]:
    """For each statement: whether it is entailed, and the positions of its best passages."""
    return [
        (is_entailed(one.facts), [passage.id for passage in one.passages])
        for one in check_statements(statements, filing, engine, settings)
    ]


def is_entailed(facts: Sequence[Fact]) -> bool:
    """FinDVer has no "unverifiable", so a claim that is not mostly verified counts as refuted."""
    statuses = [
        fact.verification_status for fact in facts if fact.unverifiable_reason != "forecast"
    ]
    is_mostly_verified = 0 < len(statuses) <= 2 * statuses.count("verified")
    return is_mostly_verified and "contradicted" not in statuses


def check_statements(
    statements: Sequence[str], filing: Filing, engine: Engine, settings: Settings
) -> list[CheckedStatement]:
    knowledge = CompanyKnowledge("FINDVER", [filing], settings)
    checks = []
    for text, hits in zip(statements, knowledge.search_many(statements, TOP_K), strict=True):
        facts = _facts(text, knowledge, engine, settings)
        checks.append(
            CheckedStatement(text, facts, _evidence(facts, [h.passage for h in hits], filing))
        )
    return checks


def _citations(fact: Fact) -> Iterator[Evidence]:
    """The rows and sentences on which a verdict rests."""
    pending = [citation for citation in fact.evidence if citation.role == "decides"]
    while pending:
        citation = pending.pop()
        pending += citation.inputs
        yield citation


def _evidence(facts: Sequence[Fact], found: Sequence[Passage], filing: Filing) -> list[Passage]:
    """What the search found, whose last places go to passages that a verdict rests on."""
    cited = [c.passage for fact in facts for c in _citations(fact) if c.passage is not None]
    ranked = dict.fromkeys([*(passage.id for passage in found), *cited])
    kept = set(sorted(ranked, key=lambda n: n not in cited)[:TOP_K])
    return [filing.passages[n] for n in ranked if n in kept]


def _facts(
    text: str, knowledge: CompanyKnowledge, engine: Engine, settings: Settings
) -> list[Fact]:
    """What `verify` says, as of the day of the filing."""
    filing = knowledge.filings[0]
    run = Run(
        id="findver",
        started_at=datetime.now(UTC),
        language="en",
        as_of=filing.filed or (filing.period.end + FILING_LAG if filing.period else date.today()),
        engine=engine.name,
        rulebook_version="",
    )
    return check_statement(text, knowledge, run, engine, settings).facts
