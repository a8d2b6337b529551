"""Check a report's facts together: propose readings, weigh them, decide, and write up."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from moatcheck.kb.figures.evidence import passage_evidence
from moatcheck.kb.figures.table import fact_table
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.pipeline.check_facts.advised import Meaning, may_be_chosen, reframed, verdict_as
from moatcheck.pipeline.check_facts.decide import Verdict, decide
from moatcheck.pipeline.check_facts.exact import narrowed
from moatcheck.pipeline.check_facts.grounds import grounds
from moatcheck.pipeline.check_facts.look_up import WeighedFigure, sightings
from moatcheck.pipeline.check_facts.model import Model, shipped
from moatcheck.pipeline.check_facts.prominence import ranked
from moatcheck.pipeline.check_facts.readings import Reading, readings
from moatcheck.pipeline.check_facts.subjects import subjects
from moatcheck.pipeline.check_facts.weighing import (
    SILENCES,
    Case,
    alone,
    beside_neighbours,
    case_of,
)
from moatcheck.pipeline.check_facts.words import Wording
from moatcheck.pipeline.check_facts.write_up import MOST_CANDIDATES, WriteUp
from moatcheck.reading.sentences.boundaries import passage_spans
from moatcheck.schemas.base import Language
from moatcheck.schemas.claims import ExtractedFact, Fact
from moatcheck.schemas.figures import Evidence, Frame
from moatcheck.settings import Settings

# The others are too unlikely for any neighbour to save, and would only take memory.
MOST_READINGS = 30


@dataclass(frozen=True, slots=True)
class Proposal:
    frame: Frame
    day: date
    readings: list[Reading]
    case: Case


class FactChecker:
    def __init__(
        self, filings: CompanyKnowledge, day: date, language: Language, settings: Settings
    ) -> None:
        self._filings, self._day = filings, day
        self.table = fact_table(filings.ticker, filings.filings)
        self._write_up = WriteUp(filings, day, language, settings)

    def check(self, fact: ExtractedFact) -> Fact:
        return self.check_all([fact])[0]

    def check_all(self, facts: Sequence[ExtractedFact]) -> list[Fact]:
        """In reading order, since a figure is understood better beside its neighbours."""
        verdicts = self._verdicts([fact for fact in facts if frame_of(fact).measure != "text"])
        return [
            self._write_up.of_figure(fact, verdicts[fact.id], frame_of(fact))
            if fact.id in verdicts
            else self._write_up.of_statement(fact, self._passages(fact.claim))
            for fact in facts
        ]

    def lines_for(self, fact: ExtractedFact, meaning: Meaning) -> list[Reading]:
        """Those that a language model may choose among, likeliest first by their words alone."""
        assert fact.reading
        places: list[tuple[int, Reading]] = []
        for read in reframed(fact.reading, meaning, self.table):
            found = self.propose(fact.model_copy(update={"reading": read}))
            priors = zip(found.readings, alone(found.case, shipped()), strict=False)
            places += enumerate(
                reading
                for reading, _ in sorted(priors, key=_exact_first)
                if may_be_chosen(reading, fact.reading, self.table)
            )
        return [reading for _, reading in sorted(places, key=lambda pair: pair[0])]

    def check_as(self, fact: ExtractedFact, line: Reading | None) -> Fact:
        """In the frame that a language model gave it, with the line that it chose, if any."""
        frame = frame_of(fact)
        return self._write_up.of_figure(fact, verdict_as(frame, line, self.table), frame)

    def propose(self, fact: ExtractedFact) -> Proposal:
        frame, source = frame_of(fact), fact.source
        wording = Wording(frame, self.table)
        only = [] if frame.is_ruled else subjects(frame, wording, self.table)
        day = min((source and source.section_date) or self._day, self._day)
        found = list(readings(frame, wording, only, self.table, day))
        found = narrowed(frame, ranked(found, self.table))
        place = (source.offset, source.section_date) if source else (fact.id, None)
        return Proposal(frame, day, found, case_of(frame, wording, found, self.table, place))

    def weigh(
        self, proposals: Sequence[Proposal], model: Model, apart: bool = False
    ) -> list[WeighedFigure]:
        """Each beside its neighbours, unless they are held `apart`."""
        cases = [each.case for each in proposals]
        cases = cases if apart else beside_neighbours(cases, [alone(c, model) for c in cases])

        def weighed(each: Proposal, case: Case) -> WeighedFigure:
            found = grounds(each.frame, each.readings, case, alone(case, model), self.table)
            return WeighedFigure(each.frame, each.day, case, found)

        return list(map(weighed, proposals, cases))

    def _verdicts(self, facts: Sequence[ExtractedFact]) -> dict[int, Verdict]:
        proposals = [likeliest(self.propose(fact), shipped()) for fact in facts]
        figures = self.weigh(proposals, shipped())
        return {
            fact.id: decide(each.frame, each.case, each.grounds, sighting, self.table)
            for fact, each, sighting in zip(
                facts, figures, sightings(figures, self.table), strict=True
            )
        }

    def _passages(self, claim: str) -> list[Evidence]:
        """Prose is confirmed only by a filed sentence in the very same words."""
        hits = self._filings.search(claim, MOST_CANDIDATES)
        for hit in hits:
            for start, end in passage_spans(hit.passage.text):
                if _letters(quote := hit.passage.text[start:end]) == _letters(claim):
                    return [passage_evidence(hit, "decides").model_copy(update={"quote": quote})]
        return [passage_evidence(hit) for hit in hits]


def frame_of(fact: ExtractedFact) -> Frame:
    return (fact.reading and fact.reading.question) or Frame(measure="text")


def _exact_first(weighed: tuple[Reading, float]) -> tuple[bool, float]:
    return "exact" not in weighed[0].subject.clues, -weighed[1]


def likeliest(proposal: Proposal, model: Model) -> Proposal:
    count, case = len(proposal.readings), proposal.case
    if count <= MOST_READINGS:
        return proposal
    priors = alone(case, model)
    kept = sorted(sorted(range(count), key=lambda n: -priors[n])[:MOST_READINGS])
    rows = [*(case.rows[n] for n in kept), *case.rows[-len(SILENCES) :]]
    found = [proposal.readings[n] for n in kept]
    return replace(proposal, readings=found, case=replace(case, rows=rows))


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text).casefold()
