"""A claim as the judge sees it."""

import re
from dataclasses import dataclass

from moatcheck.kb.rulebook.model import Subject
from moatcheck.pipeline.judge.names import ordinary_openers
from moatcheck.reading.sentences.boundaries import sentence_spans
from moatcheck.schemas.claims import ExtractedAdvantage, ExtractedFact, ExtractedLink, Fact
from moatcheck.schemas.stages import CheckedClaims, ExtractedClaims


@dataclass(frozen=True, slots=True)
class ArguedClaim:
    subject: Subject
    statement: str
    support: tuple[str, ...] = ()
    """The other sentences offered for it."""
    own_names: tuple[str, ...] = ()
    openers: frozenset[str] = frozenset()
    """The report's words that are no names, though they open a sentence with a capital."""
    known: frozenset[str] = frozenset()
    """Signals that come from its place in the report and from the fact check."""


def _split_sentences(text: str) -> tuple[str, ...]:
    lines = re.split(r"\n(?![a-z])", text)
    return tuple(line[start:end] for line in lines for start, end in sentence_spans(line))


def cases_of(claims: ExtractedClaims | CheckedClaims) -> dict[int, ArguedClaim]:
    """For each advantage and link, by its id."""
    facts = {claim.id: claim for claim in claims.claims if isinstance(claim, ExtractedFact)}
    own_names = (claims.ticker, claims.company or "")
    passages = [c.evidence_from_report for c in claims.claims if isinstance(c, ExtractedAdvantage)]
    openers = ordinary_openers([*(claim.quote for claim in claims.claims), *passages])
    cases = {}
    for claim in claims.claims:
        if isinstance(claim, ExtractedFact):
            continue
        statement = claim.quote
        offered = [facts[number] for number in claim.supported_by_facts if number in facts]
        argued = claim.evidence_from_report if isinstance(claim, ExtractedAdvantage) else ""
        for said in (statement, claim.claim):
            argued = argued.replace(said, "\n") if said else argued
        # The facts' sentences come first, because they are verbatim.
        others = [*(fact.quote for fact in offered), *_split_sentences(argued)]
        cases[claim.id] = ArguedClaim(
            subject="link" if isinstance(claim, ExtractedLink) else "advantage",
            statement=statement,
            support=tuple(text for text in dict.fromkeys(others) if text != statement),
            own_names=own_names,
            openers=openers,
            known=_known(claim, [fact for fact in offered if isinstance(fact, Fact)]),
        )
    return cases


def _known(claim: ExtractedAdvantage | ExtractedLink, facts: list[Fact]) -> frozenset[str]:
    mentions = claim.mentions if isinstance(claim, ExtractedAdvantage) else []
    sources = mentions or ([claim.source] if claim.source else [])
    holds = {
        "later_review": sources and all(source.later_review for source in sources),
        "initial_report": any(s.section_date and not s.later_review for s in sources),
        "contradicted_fact": any(fact.confidence_impact == "critical" for fact in facts),
        "verified_fact": any(fact.verification_status == "verified" for fact in facts)
        and not any(fact.verification_status == "contradicted" for fact in facts),
    }
    return frozenset(signal for signal, present in holds.items() if present)
