"""Take the facts that the loaded filings cannot decide to other filings, then to research.

Every verdict is the fact check's own, on a filing or on a quote that is read as one. This module
only chooses what it may read. A verdict from the company's filings is never looked at again.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.kb.filings.model import Filing, Passage
from moatcheck.pipeline.check_facts.checker import FactChecker
from moatcheck.pipeline.check_facts.node import with_verdicts
from moatcheck.pipeline.check_facts.other_sources import recheck
from moatcheck.reading.fiscal import FiscalCalendar, Period, Slot
from moatcheck.research.data import say
from moatcheck.research.gather.sources.filings import Company
from moatcheck.research.lookup import Lookup, reports_on, stated_period
from moatcheck.research.results import CitedQuote
from moatcheck.research.subject import Entity
from moatcheck.schemas.claims import Fact
from moatcheck.schemas.figures import Evidence
from moatcheck.schemas.run import FilingUsed, QuerySent, Run
from moatcheck.schemas.stages import CheckedClaims
from moatcheck.settings import Settings

OPEN_REASONS = ("other_company", "not_disclosed", "period_not_covered")
# The report shows three quotes for a fact, and both sides must be among them.
QUOTES_PER_SIDE = 2


@dataclass(frozen=True)
class Outside:
    companies: Sequence[Company]
    """Those whose filings are at hand."""
    lookup: Lookup


class _Quoted(NamedTuple):
    finding: CitedQuote
    checked: Fact
    """The fact, checked against this quote alone."""


def check_outside(
    claims: CheckedClaims, filings: CompanyKnowledge, outside: Outside, settings: Settings
) -> CheckedClaims:
    if claims.run is None:
        return claims
    inquiry = _Inquiry(claims, claims.run, filings, outside, settings)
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
        self,
        claims: CheckedClaims,
        run: Run,
        filings: CompanyKnowledge,
        outside: Outside,
        settings: Settings,
    ) -> None:
        self._run, self._lookup, self._settings = run, outside.lookup, settings
        self._own = Entity.company(claims.company or claims.ticker, [claims.ticker])
        self._calendar = next((f.calendar for f in filings.filings if f.calendar), None)
        self._rivals = [c for c in outside.companies if claims.ticker not in c.tickers]
        self._filings = {filing.id: filing for filing in run.filings}
        self._own_sources = [c for c in self._lookup.companies if claims.ticker in c.tickers]

    def record(self) -> Run:
        queries = [
            QuerySent(query=search.query, source=search.source, status=search.status)
            for search in self._lookup.searches
            if search.left_the_machine
        ]
        warnings = [*self._run.warnings, *self._lookup.warnings(self._run.language)]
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
            is_own = fact.unverifiable_reason != "other_company" or self._own.named_in(fact.claim)
            companies = self._own_sources if fact.unverifiable_reason != "other_company" else []
            return self._by_company(fact, self._own, companies[:1]) if is_own else fact
        rivals = [company for company in self._rivals if company.is_called(written)]
        if len({company.name.casefold() for company in rivals}) == 1:
            return self._by_company(fact, rivals[0].subject, rivals[:1])
        is_sure = fact.unverifiable_reason in OPEN_REASONS
        return self._by_research(fact, Entity(name=written)) if is_sure else fact

    def _by_company(self, fact: Fact, subject: Entity, filers: Sequence[Company]) -> Fact:
        for filer in filers:
            for filing in filer.knowledge.filings:
                ends = filing.period.end if filing.period else None
                used = FilingUsed(id=filing.id, name=filing.name, form=filing.form, period_end=ends)
                self._filings.setdefault(filing.id, used)
            checked = self._check(fact, filer.knowledge)
            tried = [*fact.verification_attempted, *checked.verification_attempted]
            if checked.verification_status != "unverifiable":
                note = self._say("rival_checked", company=filer.name)
                update = {"verification_attempted": tried, "notes": [note, *checked.notes]}
                return checked.model_copy(update=update)
            kept = {"evidence": checked.evidence, "what_would_verify": checked.what_would_verify}
            fact = fact.model_copy(update={**kept, "verification_attempted": tried})
            # Where a filing may hold the figure, no lesser source decides in its place.
            if checked.unverifiable_reason == "ambiguous":
                return fact
        return self._by_research(fact, subject)

    def _check(self, fact: Fact, filings: CompanyKnowledge) -> Fact:
        if fact.unverifiable_reason == "other_company" or (fact.reading and fact.reading.subject):
            return recheck(fact, filings, self._run, self._settings)
        return FactChecker(filings, self._run.as_of, self._run.language, self._settings).check(fact)

    def _by_research(self, fact: Fact, subject: Entity) -> Fact:
        reading = fact.reading
        period = stated_period(reading.period or "") if reading else None
        if not (fact.stated and reading and reading.metric and period):
            return fact
        asked = self._lookup.find(subject, f"{reading.scope or ''} {reading.metric}", period)
        if asked is None:
            return fact
        quotes = [
            _Quoted(finding, self._check(fact, self._as_filing(finding, subject, period)))
            for finding in sorted(asked.findings, key=lambda f: -f.source.credibility)
            if reports_on(finding, subject, period, fact.claim)
        ]
        tried = [*fact.verification_attempted, self._say("researched", topic=asked.question)]
        return self._weigh(fact, quotes).model_copy(update={"verification_attempted": tried})

    def _as_filing(self, finding: CitedQuote, subject: Entity, period: Slot) -> CompanyKnowledge:
        calendar = self._calendar if subject is self._own else None
        calendar = calendar or FiscalCalendar(date(period.year, 12, 31), period.year)
        text = " ".join(finding.quote.split())
        filing = Filing(
            id=text,
            name=finding.source.title,
            form="other",
            passages=(Passage(0, text),),
            figures=(),
            company=subject.name,
            period=Period(calendar.end_of(period), 3 * period.length),
            calendar=calendar,
        )
        return CompanyKnowledge(subject.name, [filing], self._settings)

    def _weigh(self, fact: Fact, quotes: Sequence[_Quoted]) -> Fact:
        """A forum settles nothing, and estimates differ, so only a primary source contradicts."""
        agree = [q for q in quotes if q.checked.verification_status == "verified"]
        differ = [q for q in quotes if q.checked.verification_status == "contradicted"]
        if not agree and not differ:
            return fact
        vouching = [q for q in agree if q.finding.source.tier != "tertiary"]
        doubting = [q for q in differ if q.finding.source.tier != "tertiary"]
        deciding, note = None, "sources_split" if agree else "source_differs"
        if vouching and not doubting:
            deciding, note = vouching[0], "source_agrees"
        elif not vouching and (refuting := [q for q in differ if _may_refute(q.finding, fact)]):
            deciding, note = refuting[0], "source_refutes"
        elif not differ:
            note = "source_weak"
        first = [*([deciding] if deciding else []), *agree[:1], *differ[:1]]
        listed = (*first, *agree[:QUOTES_PER_SIDE], *differ[:QUOTES_PER_SIDE])
        shown = {q.finding.id: _evidence(q.finding, q is deciding) for q in listed}.values()
        notes = [*fact.notes, self._say(note, tier=self._say(first[0].finding.source.tier))]
        if deciding is None:
            return fact.model_copy(update={"evidence": [*shown, *fact.evidence], "notes": notes})
        for other, _ in (differ if deciding in agree else agree)[:1]:
            notes.append(self._say("other_side", source=other.source.title, quote=other.quote))
        return deciding.checked.model_copy(update={"evidence": list(shown), "notes": notes})

    def _say(self, key: str, **values: object) -> str:
        return say(self._run.language, key, **values)


def _may_refute(finding: CitedQuote, fact: Fact) -> bool:
    """Both sentences name the period. A call's bare "revenue was" is often a segment's."""
    reading = fact.reading
    if not (reading and reading.origins.get("period") in ("stated", "sentence")):
        return False
    is_dated = stated_period(finding.quote) == stated_period(reading.period or "")
    return is_dated and finding.source.tier == "primary"


def _evidence(finding: CitedQuote, decides: bool) -> Evidence:
    return Evidence(
        filing=finding.source.title,
        section=finding.place,
        quote=finding.quote,
        link=finding.source.url,
        page=finding.page,
        role="decides" if decides else "candidate",
        tier=finding.source.tier,
    )
