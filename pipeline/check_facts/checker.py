"""One fact, checked and written up for the reader."""

import re
import tomllib
from collections.abc import Sequence
from datetime import date
from functools import cache
from importlib.resources import files
from typing import Any

from moatcheck.kb.figures.binding import Binder
from moatcheck.kb.figures.evidence import passage_evidence, shown, value_evidence
from moatcheck.kb.figures.prose import sentence_spans
from moatcheck.kb.figures.questions import as_period, as_slot, period_name
from moatcheck.kb.figures.table import fact_table
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.pipeline.check_facts.diagnosis import Finding
from moatcheck.pipeline.check_facts.precision import is_near_miss
from moatcheck.pipeline.check_facts.restatements import as_of
from moatcheck.pipeline.check_facts.rulings import Asked, Ruling, rule
from moatcheck.pipeline.check_facts.trends import check_trend
from moatcheck.pipeline.check_facts.verdict import Verdict
from moatcheck.schemas.base import Language
from moatcheck.schemas.claims import ExtractedFact, Fact
from moatcheck.schemas.figures import (
    Diagnosis,
    Evidence,
    Question,
    Reading,
    Status,
    UnverifiableReason,
)
from moatcheck.settings import Settings

MOST_CANDIDATES = 3
_CHANGES = ("growth", "change", "points", "cagr", "direction")
Outcome = dict[str, Any]


@cache
def _phrases(language: Language) -> dict[str, str]:
    phrases: dict[str, str] = tomllib.loads(
        files(__package__).joinpath("wording.toml").read_text("utf-8")
    )[language]
    return phrases


class FactChecker:
    def __init__(
        self, filings: CompanyKnowledge, day: date, language: Language, settings: Settings
    ) -> None:
        self._filings, self._day, self._settings = filings, day, settings
        self._binder = Binder.shared(fact_table(filings.ticker, filings.filings))
        self._phrases = _phrases(language)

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
            outcome = self.written(verdict, question)
            if verdict.attempt and fact.reading:
                period = period_name(verdict.attempt.slot)
                reading = fact.reading.model_copy(update={"period": period})
                fact = fact.model_copy(update={"reading": reading})
        elif question.measure in ("direction", "rank"):
            outcome = self._by_trend(question)
        else:
            outcome = self._by_passages(fact.claim)
        return self.finished(fact, outcome)

    def finished(self, fact: ExtractedFact, outcome: Outcome) -> Fact:
        reading = fact.reading or Reading()
        status: Status = outcome["verification_status"]
        reason: UnverifiableReason | None = outcome.pop("unverifiable_reason", None)
        if self._filings.failed and reason in ("not_disclosed", "period_not_covered"):
            reason = "source_failed"
        if reason != "other_company":
            reading = reading.model_copy(update={"subject": None})
        spared = outcome.get("near_miss") and self._settings.spare_near_misses
        is_critical = status == "contradicted" and not spared
        names = ", ".join(filing.name for filing in self._filings.filings)
        return Fact(
            **{name: getattr(fact, name) for name in ExtractedFact.model_fields}
            | {"reading": reading},
            **outcome,
            unverifiable_reason=reason,
            verification_attempted=[
                self._say("tried_nothing" if reason == "forecast" else "tried", filings=names)
            ],
            what_would_verify=reason and self._needs(reason, reading),
            confidence_impact="critical"
            if is_critical
            else "moderate"
            if reason in ("not_disclosed", "other_company")
            else "none",
        )

    def written(self, verdict: Verdict, question: Question) -> Outcome:
        verdict, revision = as_of(verdict, question, self._day)
        attempt, finding = verdict.attempt, verdict.finding
        as_change = question.measure in _CHANGES
        if not attempt:
            candidates = [
                value_evidence(a.value, "candidate", as_change) for a in verdict.considered[:12]
            ]
            distinct = {(e.filing, e.passage, e.value): e for e in candidates}
            return _outcome(
                "unverifiable",
                list(distinct.values())[:MOST_CANDIDATES],
                unverifiable_reason=verdict.reason,
            )
        evidence, notes = [value_evidence(attempt.value, as_change=as_change)], []
        if revision and revision[1].entry:
            notes.append(
                self._say(
                    revision[0], filing=revision[1].entry.filing.name, value=shown(revision[1])
                )
            )
        is_as_read = as_period(attempt.slot) in question.periods
        if not question.period_stated and (verdict.status == "contradicted" or not is_as_read):
            notes.append(self._say("assumed_period", period=period_name(attempt.slot)))
        if not attempt.fit.exact and not attempt.in_prose:
            notes.append(self._say("read_as", label=attempt.binding.series.label))
        if not finding:
            return _outcome(verdict.status, evidence, notes=notes)
        if finding.source is attempt.value:
            return _outcome(
                verdict.status, evidence, notes=notes, diagnosis=self._diagnosis(finding)
            )
        if finding.source:
            evidence.append(value_evidence(finding.source, "explains", as_change))
        return _outcome(
            verdict.status,
            evidence,
            notes=notes,
            filed_value=evidence[0].value,
            diagnosis=self._diagnosis(finding),
            near_miss=is_near_miss(attempt.typed, attempt.value),
        )

    def _diagnosis(self, finding: Finding) -> Diagnosis:
        key: str = finding.slip
        if finding.slip == "wrong_scale":
            key += "_small" if finding.power > 0 else "_large"
        elif finding.slip == "wrong_value" and finding.source:
            key = "superseded"
        period = period_name(finding.source.slot) if finding.source and finding.source.slot else ""
        text = self._say(
            key, period=period, label=finding.label, times=f"{10 ** abs(finding.power):,}"
        )
        return Diagnosis(slip=finding.slip, explanation=text)

    def _by_trend(self, question: Question) -> Outcome:
        trend = check_trend(self._binder, question)
        as_change = question.measure == "direction" or bool(question.quarters_back)
        evidence = [
            value_evidence(v, "candidate" if trend.reason else "decides", as_change)
            for v in trend.values
        ]
        if trend.status != "contradicted":
            return _outcome(trend.status, evidence, unverifiable_reason=trend.reason)
        diagnosis = Diagnosis(
            slip="wrong_segment" if trend.leader else "wrong_direction",
            explanation=self._say(
                "wrong_rank" if trend.leader else "opposite_direction", label=trend.leader
            ),
        )
        filed = (
            ", ".join(f"{e.period}: {e.value}" for e in evidence)
            if not trend.leader
            else trend.leader
        )
        return _outcome("contradicted", evidence, filed_value=filed, diagnosis=diagnosis)

    def _by_passages(self, claim: str) -> Outcome:
        """Prose is confirmed only by a filed sentence in the very same words."""
        hits = self._filings.search(claim, MOST_CANDIDATES)
        for hit in hits:
            text = hit.passage.text
            for start, end in sentence_spans(text):
                if _letters(text[start:end]) == _letters(claim):
                    quoted = passage_evidence(hit, "decides").model_copy(
                        update={"quote": text[start:end]}
                    )
                    return _outcome("verified", [quoted])
        return _outcome(
            "unverifiable", [passage_evidence(hit) for hit in hits], unverifiable_reason="ambiguous"
        )

    def _needs(self, reason: UnverifiableReason, reading: Reading) -> str:
        if reason == "other_company" and not reading.subject:
            return self._say("needs_any_company")
        question, table = reading.question, self._binder.table
        periods = [*question.periods[:1], *filter(None, [question.base])] if question else []
        slots = [as_slot(period) for period in periods]
        # Where the period itself is loaded, it is the year before that is lacking.
        lacking = [slot for slot in slots if not table.covers(slot)] or [
            slot.shifted(-4) for slot in slots
        ]
        return self._say(
            f"needs_{reason}",
            subject=reading.subject,
            sources=", ".join(self._filings.failed),
            form="10-K" if lacking and lacking[0].quarter == 4 else "10-Q",
            period=period_name(lacking[0].lasting(4 if lacking[0].quarter == 4 else 1))
            if lacking
            else "",
        )

    def _say(self, key: str, **values: object) -> str:
        return self._phrases[key].format(**values)


def _outcome(status: Status, evidence: list[Evidence], **more: object) -> Outcome:
    return {"verification_status": status, "evidence": evidence, **more}


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text).casefold()
