"""Send each fact to the check for its kind: a figure, a trend or a statement."""

import re
from collections.abc import Sequence
from datetime import date

from moatcheck.kb.figures.binding import Binder
from moatcheck.kb.figures.evidence import passage_evidence
from moatcheck.kb.figures.prose import sentence_spans
from moatcheck.kb.figures.table import fact_table
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.pipeline.check_facts.rulings import Asked, Ruling, rule
from moatcheck.pipeline.check_facts.trends import check_trend
from moatcheck.pipeline.check_facts.verdict import Verdict
from moatcheck.pipeline.check_facts.write_up import MOST_CANDIDATES, WriteUp
from moatcheck.schemas.base import Language
from moatcheck.schemas.claims import ExtractedFact, Fact
from moatcheck.schemas.figures import (
    Evidence,
    Question,
)
from moatcheck.settings import Settings


class FactChecker:
    def __init__(
        self, filings: CompanyKnowledge, day: date, language: Language, settings: Settings
    ) -> None:
        self._filings, self._day = filings, day
        self._binder = Binder.shared(fact_table(filings.ticker, filings.filings))
        self._write_up = WriteUp(filings, day, language, settings)

    def check(self, fact: ExtractedFact) -> Fact:
        return self.check_all([fact])[0]

    def check_all(self, facts: Sequence[ExtractedFact]) -> list[Fact]:
        """In reading order, since a figure is understood better beside its neighbours."""
        verdicts = {number: ruling.verdict for number, ruling in self.rulings(facts).items()}
        return [self._check(fact, verdicts.get(fact.id)) for fact in facts]

    def rulings(self, facts: Sequence[ExtractedFact], weigh_all: bool = False) -> dict[int, Ruling]:
        """For each fact with a figure, by id."""
        asked = {
            fact.id: Asked(
                question,
                fact.source and (fact.source.offset, fact.source.quote),
                min((fact.source and fact.source.section_date) or self._day, self._day),
                bool(fact.reading.subject),
            )
            for fact in facts
            if fact.reading and (question := fact.reading.question) and question.value is not None
        }
        return dict(zip(asked, rule(self._binder, list(asked.values()), weigh_all), strict=True))

    def _check(self, fact: ExtractedFact, verdict: Verdict | None) -> Fact:
        question = (fact.reading and fact.reading.question) or Question(measure="text")
        if verdict:
            return self._write_up.of_figure(fact, verdict, question)
        if question.measure in ("direction", "rank"):
            return self._write_up.of_trend(fact, check_trend(self._binder, question), question)
        return self._write_up.of_statement(fact, self._passages(fact.claim))

    def _passages(self, claim: str) -> list[Evidence]:
        """Prose is confirmed only by a filed sentence in the very same words."""
        hits = self._filings.search(claim, MOST_CANDIDATES)
        for hit in hits:
            for start, end in sentence_spans(hit.passage.text):
                if _letters(quote := hit.passage.text[start:end]) == _letters(claim):
                    return [passage_evidence(hit, "decides").model_copy(update={"quote": quote})]
        return [passage_evidence(hit) for hit in hits]


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text).casefold()
