"""What the finder found of the thesis, as the shapes of claims.json."""

from collections.abc import Sequence
from typing import Any

from moatcheck.kb.figures.evidence import passage_evidence
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.pipeline.extract.filed_rates import filed_rates
from moatcheck.pipeline.extract.theses import FoundAdvantage, Theses
from moatcheck.pipeline.extract.theses.model import FoundAssumption
from moatcheck.pipeline.sources import source_of
from moatcheck.reading.document import Sentence
from moatcheck.reading.sentences import plain
from moatcheck.schemas.source import Source
from moatcheck.schemas.thesis import Assumption, Call, Event, SetAside

# For each advantage, for it and against it. The second nearest is too often on another subject.
FILED_SENTENCES = 1


def thesis_fields(
    theses: Theses, read: Sequence[Sentence], filings: CompanyKnowledge
) -> dict[str, Any]:
    """Those that stand beside `claims`."""

    def source(found: tuple[str, int] | None) -> Source | None:
        return source_of(read[found[1]]) if found else None

    argued = {advantage.sentence for advantage in theses.advantages}
    return {
        "thesis_warnings": list(theses.warnings),
        "calls": [
            Call(
                date=day,
                rating=rating[0] if rating else None,
                rating_source=source(rating),
                cagr=cagr[0] if cagr else None,
                cagr_source=source(cagr),
            )
            for day, rating, cagr in theses.calls
        ],
        "assumptions": [assumption(each, read, filings) for each in theses.assumptions],
        "set_aside": [
            SetAside(source=source_of(read[sentence]), kind=kind, reason=reason, label=label)
            for sentence, kind, reason, label in theses.set_aside
            if sentence not in argued  # A language model may have brought it back.
        ],
    }


def advantage_fields(
    advantages: Sequence[FoundAdvantage], read: Sequence[Sentence], filings: CompanyKnowledge
) -> list[dict[str, Any]]:
    """For each advantage, where the note argues it and what the filings say of it."""
    queries = [f"{each.label}: {plain(read[each.sentence].text)}" for each in advantages]
    stances = filings.for_and_against(queries, FILED_SENTENCES)
    return [
        {
            "evidence_from_report": _argued({*each.support, *each.mentions}, read),
            "mentions": [source_of(read[n]) for n in each.mentions or (each.sentence,)],
            "history": [
                Event(kind=kind, date=read[n].section_date, source=source_of(read[n]))
                for kind, n in each.history
            ],
            "filing_for": [passage_evidence(hit) for hit in hits["for"]],
            "filing_against": [passage_evidence(hit) for hit in hits["against"]],
        }
        for each, hits in zip(advantages, stances, strict=True)
    ]


def _argued(positions: set[int], read: Sequence[Sentence]) -> str:
    """An entry that was pasted twice is no more evidence."""
    return " ".join(dict.fromkeys(plain(read[n].text) for n in sorted(positions)))


def assumption(
    found: FoundAssumption, read: Sequence[Sentence], filings: CompanyKnowledge | None
) -> Assumption:
    """With no `filings`, it has no filed rates."""
    return Assumption(
        driver=found.driver,
        stated=found.stated,
        source=None if found.sentence is None else source_of(read[found.sentence]),
        filed=filed_rates(found.driver, filings) if filings else [],
    )
