"""Number the claims in reading order, and tie facts to the advantages and links that cite them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, partial

from moatcheck.errors import InputError
from moatcheck.kb.figures.slots import as_period
from moatcheck.kb.figures.table import fact_table
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.pipeline.arithmetic import find_inconsistencies
from moatcheck.pipeline.extract.facts import FoundFact, find_facts
from moatcheck.pipeline.extract.theses import Theses, find_theses
from moatcheck.pipeline.extract.thesis_shapes import advantage_fields, assumption, thesis_fields
from moatcheck.pipeline.sources import source_of
from moatcheck.reading.document import Document, Sentence
from moatcheck.reading.formats import read_document
from moatcheck.reading.limits import MAX_CLAIMS, refuse_over
from moatcheck.reading.sentences import plain, report_date, sentences
from moatcheck.schemas.claims import (
    ExtractedAdvantage,
    ExtractedFact,
    ExtractedLink,
)
from moatcheck.schemas.figures import Frame, Reading
from moatcheck.schemas.run import Run
from moatcheck.schemas.stages import ExtractedClaims, RuledClaims
from moatcheck.second_core import meanwhile
from moatcheck.settings import Settings

STATEMENT_SOURCE = "claim"
# The order in which the claims of one sentence are numbered.
_ADVANTAGE, _LINK, _FACT = range(3)


def extract_claims(
    report: Document,
    filings: CompanyKnowledge,
    run: Run,
    settings: Settings,
    review: Callable[[Sequence[Sentence], Theses], Theses] = lambda read, found: found,
) -> ExtractedClaims:
    """`review` is a language model's, of the advantages and links that were found."""
    read = sentences(report)
    table = fact_table(filings.ticker, filings.filings)
    facts = find_facts(read, table, run.as_of, report_date(report))
    facts = [_scanned(f) if read[f.sentence].page in report.scanned_pages else f for f in facts]
    refuse_over(MAX_CLAIMS, len(facts), report.name, "claims")
    past = {fact.sentence for fact in facts if not _is_forecast(fact)}
    theses = find_theses(read, past, settings, run.language, (filings.ticker, filings.company))
    theses = review(read, theses)
    slips = cache(partial(find_inconsistencies, read, (filings.ticker, filings.company)))
    meanwhile(slips)
    claims = list(linked_claims(read, facts, theses, filings))
    return ExtractedClaims(
        ticker=filings.ticker,
        company=filings.company or None,
        report_source=report.name,
        run=run,
        **thesis_fields(theses, read, filings),
        inconsistencies=slips(),
        claims=claims,
    )


def extract_figures(report: Document, filings: CompanyKnowledge, run: Run) -> RuledClaims:
    """The facts alone, which take no model to find."""
    read = sentences(report)
    table = fact_table(filings.ticker, filings.filings)
    facts = find_facts(read, table, run.as_of, report_date(report))
    refuse_over(MAX_CLAIMS, len(facts), report.name, "claims")
    return RuledClaims(
        ticker=filings.ticker,
        report_source=report.name,
        run=run,
        claims=[numbered_fact(number, fact, read) for number, fact in enumerate(facts, start=1)],
    )


def extract_statement(
    text: str, filings: CompanyKnowledge, run: Run, settings: Settings
) -> RuledClaims:
    """One claim typed by a user. A sentence that nothing can be computed from is a fact too."""
    if not text.strip():
        raise InputError('The claim is empty. Give one, such as "Revenue grew 5% in 2024".')
    read = sentences(read_document(f"{STATEMENT_SOURCE}.txt", text.encode("utf-8", "replace")))
    table = fact_table(filings.ticker, filings.filings)
    facts = find_facts(read, table, run.as_of)
    question = Frame(measure="text", periods=[as_period(table.timeline(run.as_of).year)])
    silent = sorted(set(range(len(read))) - {fact.sentence for fact in facts})
    facts += [FoundFact(position, None, None, Reading(question=question)) for position in silent]
    facts.sort(key=lambda fact: fact.sentence)
    return RuledClaims(
        ticker=filings.ticker,
        company=filings.company or None,
        report_source=STATEMENT_SOURCE,
        run=run,
        claims=[numbered_fact(number, fact, read) for number, fact in enumerate(facts, start=1)],
    )


def linked_claims(
    read: Sequence[Sentence], facts: Sequence[FoundFact], theses: Theses, filings: CompanyKnowledge
) -> list[ExtractedAdvantage | ExtractedLink | ExtractedFact]:
    places = (
        [advantage.sentence for advantage in theses.advantages],
        [link.sentence for link in theses.links],
        [fact.sentence for fact in facts],
    )
    order = sorted((at, kind, i) for kind, each in enumerate(places) for i, at in enumerate(each))
    ids = {(kind, i): number for number, (_, kind, i) in enumerate(order, start=1)}
    in_sentence: dict[int, list[int]] = {}
    for i, fact in enumerate(facts):
        in_sentence.setdefault(fact.sentence, []).append(ids[_FACT, i])

    def cited(support: Iterable[int]) -> list[int]:
        return sorted({number for position in support for number in in_sentence.get(position, ())})

    # The whole company's rates say nothing of one segment's.
    partial = {fact.sentence for fact in facts if fact.reading.scope}
    argued = advantage_fields(theses.advantages, read, filings)
    scored: list[ExtractedAdvantage | ExtractedLink] = [
        ExtractedAdvantage(
            id=ids[_ADVANTAGE, i],
            claim_type="competitive_advantage",
            claim=plain(read[advantage.sentence].text),
            descriptive_label=advantage.label,
            source=source_of(read[advantage.sentence]),
            supported_by_facts=cited(advantage.support),
            cagr_connections=[
                ids[_LINK, j] for j, link in enumerate(theses.links) if link.advantage == i
            ],
            **argued[i],
        )
        for i, advantage in enumerate(theses.advantages)
    ]
    scored += [
        ExtractedLink(
            id=ids[_LINK, i],
            claim_type="cagr_connection",
            claim=plain(read[link.sentence].text),
            descriptive_label=link.label,
            source=source_of(read[link.sentence]),
            source_advantage=None if link.advantage is None else ids[_ADVANTAGE, link.advantage],
            supported_by_facts=cited(link.support),
            assumption=link.assumption
            and assumption(link.assumption, read, None if link.sentence in partial else filings),
        )
        for i, link in enumerate(theses.links)
    ]
    affected: dict[int, list[int]] = {}
    for claim in scored:
        for number in claim.supported_by_facts:
            affected.setdefault(number, []).append(claim.id)
    found = [
        numbered_fact(ids[_FACT, i], fact, read, sorted(affected.get(ids[_FACT, i], [])))
        for i, fact in enumerate(facts)
    ]
    return sorted([*scored, *found], key=lambda claim: claim.id)


def _scanned(fact: FoundFact) -> FoundFact:
    question = fact.reading.question
    doubted = question and question.model_copy(update={"cautions": [*question.cautions, "scan"]})
    return replace(fact, reading=fact.reading.model_copy(update={"question": doubted}))


def _is_forecast(fact: FoundFact) -> bool:
    return bool(fact.reading.question and fact.reading.question.forecast)


def numbered_fact(
    number: int, fact: FoundFact, read: Sequence[Sentence], affected: Sequence[int] = ()
) -> ExtractedFact:
    reading = fact.reading
    # A segment that is only carried on may prove not to be meant.
    scope = None if reading.origins.get("scope") == "carried" else reading.scope
    label = " ".join(filter(None, (scope, reading.metric)))
    return ExtractedFact(
        id=number,
        claim_type="factual_claim",
        claim=plain(read[fact.sentence].text),
        descriptive_label=label or None,
        source=source_of(read[fact.sentence]),
        stated=fact.stated,
        stated_at=fact.stated_at,
        reading=reading,
        affected_claims=list(affected),
    )
