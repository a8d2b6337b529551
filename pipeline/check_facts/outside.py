"""Take the facts that the company's filings cannot decide to a rival's filings, then to research.

A verdict from the filings is never looked at again.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from moatcheck.pipeline.check_facts.node import with_verdicts
from moatcheck.pipeline.check_facts.other_sources import judge_quote, recheck
from moatcheck.research.conflicts import figures_in
from moatcheck.research.data import say
from moatcheck.research.lookup import Lookup, speaks_only_of
from moatcheck.research.results import Finding
from moatcheck.research.sources import Company
from moatcheck.research.subject import Subject
from moatcheck.research.words import content_words
from moatcheck.schemas.claims import Fact
from moatcheck.schemas.figures import Diagnosis, Evidence
from moatcheck.schemas.run import FilingUsed, QuerySent, Run
from moatcheck.schemas.stages import CheckedClaims
from moatcheck.settings import Settings

OPEN_REASONS = ("other_company", "not_disclosed")
# The report shows three quotes for a fact, and both sides must be among them.
QUOTES_PER_SIDE = 2


@dataclass(frozen=True)
class Outside:
    companies: Sequence[Company]
    """Those whose filings are at hand."""
    lookup: Lookup


def check_outside(claims: CheckedClaims, outside: Outside, settings: Settings) -> CheckedClaims:
    if claims.run is None:
        return claims
    inquiry = _Inquiry(claims, claims.run, outside, settings)
    facts = {fact.id: fact for fact in claims.facts}
    # Searches are limited, so the facts that a score rests on go first.
    for fact in sorted(claims.facts, key=lambda fact: not fact.affected_claims):
        # A name that might be anybody's is a rival's if that company's filings are at hand.
        is_named = fact.reading and fact.reading.subject and fact.unverifiable_reason == "ambiguous"
        if fact.unverifiable_reason in OPEN_REASONS or is_named:
            facts[fact.id] = inquiry.settle(fact)
    return with_verdicts(claims, facts).model_copy(update={"run": inquiry.record()})


class _Inquiry:
    def __init__(
        self, claims: CheckedClaims, run: Run, outside: Outside, settings: Settings
    ) -> None:
        self._run, self._outside, self._settings = run, outside, settings
        self._own = Subject.company(claims.company or claims.ticker, [claims.ticker])
        self._rivals = [c for c in outside.companies if claims.ticker not in c.tickers]
        self._filings = {filing.id: filing for filing in run.filings}

    def record(self) -> Run:
        lookup = self._outside.lookup
        queries = [
            QuerySent(query=search.query, source=search.source, status=search.status)
            for search in lookup.searches
            if search.left_the_machine
        ]
        warnings = [*self._run.warnings, *lookup.warnings(self._run.language)]
        return self._run.model_copy(
            update={
                "filings": list(self._filings.values()),
                "queries": [*self._run.queries, *queries],
                "warnings": warnings,
            }
        )

    def settle(self, fact: Fact) -> Fact:
        written = fact.reading.subject if fact.reading else None
        if not written:
            # Under `other_company`, it may belong to a rival that the report does not name.
            is_own = fact.unverifiable_reason == "not_disclosed" or self._own.named_in(fact.claim)
            return self._by_research(fact, self._own) if is_own else fact
        rivals = [company for company in self._rivals if company.is_called(written)]
        if len({company.name.casefold() for company in rivals}) != 1:
            is_sure = fact.unverifiable_reason in OPEN_REASONS
            return self._by_research(fact, Subject(name=written)) if is_sure else fact
        checked = self._by_filings(fact, rivals[0])
        tried = [*fact.verification_attempted, *checked.verification_attempted]
        if checked.verification_status != "unverifiable":
            note = self._say("rival_checked", company=rivals[0].name)
            update = {"verification_attempted": tried, "notes": [note, *checked.notes]}
            return checked.model_copy(update=update)
        kept = {"evidence": checked.evidence, "what_would_verify": checked.what_would_verify}
        fact = fact.model_copy(update={**kept, "verification_attempted": tried})
        # Where the rival's filing may hold the figure, no lesser source decides in its place.
        is_open = checked.unverifiable_reason != "ambiguous"
        return self._by_research(fact, rivals[0].subject) if is_open else fact

    def _by_filings(self, fact: Fact, rival: Company) -> Fact:
        for filing in rival.knowledge.filings:
            ends = filing.period.end if filing.period else None
            used = FilingUsed(id=filing.id, name=filing.name, form=filing.form, period_end=ends)
            self._filings.setdefault(filing.id, used)
        return recheck(fact, rival.knowledge, self._run, self._settings)

    def _by_research(self, fact: Fact, subject: Subject) -> Fact:
        topic = _topic(fact, subject)
        findings = self._outside.lookup.find(subject, topic) if topic else None
        if findings is None:
            return fact
        sides: dict[str, list[Finding]] = {"agrees": [], "conflicts": [], "silent": []}
        for finding in sorted(findings, key=lambda finding: -finding.source.credibility):
            if speaks_only_of(finding, subject, fact.claim):
                sides[judge_quote(fact, " ".join(finding.quote.split()), subject.name)].append(
                    finding
                )
        tried = [
            *fact.verification_attempted,
            self._say("researched", topic=f"{subject.name} {topic}"),
        ]
        outcome = self._weigh(fact, sides["agrees"], sides["conflicts"])
        return fact.model_copy(update={**outcome, "verification_attempted": tried})

    def _weigh(self, fact: Fact, agree: list[Finding], conflict: list[Finding]) -> dict[str, Any]:
        """A forum settles nothing, and estimates differ, so only a primary source contradicts."""
        if not agree and not conflict:
            return {}
        vouched = [finding for finding in agree if finding.source.tier != "tertiary"]
        doubted = [finding for finding in conflict if finding.source.tier != "tertiary"]
        primary = [finding for finding in conflict if finding.source.tier == "primary"]
        refuted = [f for f in primary if _is_dated(f, fact) and _figure_in(f, fact)]
        settled = {"unverifiable_reason": None, "what_would_verify": None}
        deciding: Finding | None = None
        outcome: dict[str, Any] = {}
        if vouched and not doubted:
            deciding, note = vouched[0], "source_agrees"
            outcome = {**settled, "verification_status": "verified", "confidence_impact": "none"}
        elif refuted and not vouched:
            deciding, note = refuted[0], "source_refutes"
            outcome = {
                **settled,
                "verification_status": "contradicted",
                "confidence_impact": "critical",
                "filed_value": _figure_in(deciding, fact),
                "diagnosis": Diagnosis(slip="wrong_value", explanation=self._say("source_value")),
            }
        else:
            note = (
                "source_weak"
                if not conflict
                else "source_differs"
                if not agree
                else "sources_split"
            )
        first = [*([deciding] if deciding else []), *agree[:1], *conflict[:1]]
        shown = {f.id: f for f in (*first, *agree[:QUOTES_PER_SIDE], *conflict[:QUOTES_PER_SIDE])}
        tier = self._say((deciding or first[0]).source.tier)
        notes = [self._say(note, tier=tier)]
        if deciding and agree and conflict:
            other = (conflict if deciding in agree else agree)[0]
            notes.append(self._say("other_side", source=other.source.title, quote=other.quote))
        evidence = [_evidence(finding, finding is deciding) for finding in shown.values()]
        evidence += [] if deciding else fact.evidence
        return {**outcome, "evidence": evidence, "notes": [*fact.notes, *notes]}

    def _say(self, key: str, **values: object) -> str:
        return say(self._run.language, key, **values)


def _topic(fact: Fact, subject: Subject) -> str:
    """The metric and its year. Neither the figure nor the report's sentence goes into a query."""
    reading = fact.reading
    if not (fact.stated and reading and reading.metric and reading.question):
        return ""
    question = reading.question
    named = subject.removed_from(f"{reading.scope or ''} {reading.metric}")
    words = [word for word in content_words(named) if not any(map(str.isdigit, word))]
    if question.measure == "share" and not question.terms:
        words.insert(0, "market share")
    year = [str(question.periods[0].year)] if question.periods and words else []
    return " ".join([*words, *year])


def _is_dated(finding: Finding, fact: Fact) -> bool:
    """A sentence that names no year may be about another one."""
    question = fact.reading.question if fact.reading else None
    if not (question and question.period_origins[:1] in (["stated"], ["sentence"])):
        return False
    return str(question.periods[0].year) in finding.quote


def _figure_in(finding: Finding, fact: Fact) -> str | None:
    """The quote's one figure of the fact's kind. None if it has several."""
    question = fact.reading.question if fact.reading else None
    alike = [
        typed for q, typed in figures_in(finding.quote) if question and q.unit == question.unit
    ]
    return alike[0] if len(alike) == 1 else None


def _evidence(finding: Finding, decides: bool) -> Evidence:
    return Evidence(
        filing=finding.source.title,
        section=finding.place,
        quote=finding.quote,
        link=finding.source.url,
        page=finding.page,
        role="decides" if decides else "candidate",
        tier=finding.source.tier,
    )
