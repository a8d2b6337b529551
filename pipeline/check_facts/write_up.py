"""From what was decided to the fact that the reader sees, with its evidence and notes."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache
from importlib.resources import files

from moatcheck.kb.figures.evidence import shown, value_evidence
from moatcheck.kb.figures.series import Value
from moatcheck.kb.figures.slots import as_period, as_slot, period_name
from moatcheck.kb.figures.table import fact_table
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.pipeline.check_facts.attempts import Attempt
from moatcheck.pipeline.check_facts.diagnosis import Finding
from moatcheck.pipeline.check_facts.precision import is_near_miss
from moatcheck.pipeline.check_facts.restatements import as_of
from moatcheck.pipeline.check_facts.trends import Trend
from moatcheck.pipeline.check_facts.verdict import Verdict
from moatcheck.reading.fiscal import Slot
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
# Many attempts lead to one cell, so more are looked at than are shown.
MOST_CONSIDERED = 12
_CHANGES = ("growth", "change", "points", "cagr", "direction")
# The reasons for which the claims that rest on a fact lose points.
_COSTLY = ("not_disclosed", "other_company")


@dataclass(frozen=True, slots=True)
class _Result:
    status: Status
    evidence: list[Evidence]
    reason: UnverifiableReason | None = None
    notes: list[str] = field(default_factory=list)
    diagnosis: Diagnosis | None = None
    filed_value: str | None = None
    near_miss: bool = False


@cache
def _phrases(language: Language) -> dict[str, str]:
    phrases: dict[str, str] = tomllib.loads(
        files(__package__).joinpath("wording.toml").read_text("utf-8")
    )[language]
    return phrases


class WriteUp:
    def __init__(
        self, filings: CompanyKnowledge, day: date, language: Language, settings: Settings
    ) -> None:
        self._filings, self._day, self._settings = filings, day, settings
        self._phrases = _phrases(language)

    def of_figure(self, fact: ExtractedFact, verdict: Verdict, question: Question) -> Fact:
        if verdict.attempt and fact.reading:
            reading = fact.reading.model_copy(update={"period": period_name(verdict.attempt.slot)})
            fact = fact.model_copy(update={"reading": reading})
        verdict, revision = as_of(verdict, question, self._day)
        as_change = question.measure in _CHANGES
        if not verdict.attempt:
            candidates = _candidates(verdict.considered[:MOST_CONSIDERED], as_change)
            return self._finished(fact, _Result("unverifiable", candidates, verdict.reason))
        evidence = [value_evidence(verdict.attempt.value, as_change=as_change)]
        notes = self._notes(verdict.status, verdict.attempt, question, revision)
        result = _Result(verdict.status, evidence, notes=notes)
        if verdict.finding:
            result = self._diagnosed(result, verdict.attempt, verdict.finding, as_change)
        return self._finished(fact, result)

    def of_trend(self, fact: ExtractedFact, trend: Trend, question: Question) -> Fact:
        as_change = question.measure == "direction" or bool(question.quarters_back)
        evidence = [
            value_evidence(value, "candidate" if trend.reason else "decides", as_change)
            for value in trend.values
        ]
        result = _Result(trend.status, evidence, trend.reason)
        if trend.leader:
            why = self._say("wrong_rank", label=trend.leader)
            diagnosis = Diagnosis(slip="wrong_segment", explanation=why)
            result = replace(result, diagnosis=diagnosis, filed_value=trend.leader)
        elif trend.status == "contradicted":
            why = self._say("opposite_direction")
            diagnosis = Diagnosis(slip="wrong_direction", explanation=why)
            moves = ", ".join(f"{each.period}: {each.value}" for each in evidence)
            result = replace(result, diagnosis=diagnosis, filed_value=moves)
        return self._finished(fact, result)

    def of_statement(self, fact: ExtractedFact, passages: list[Evidence]) -> Fact:
        if any(passage.role == "decides" for passage in passages):
            return self._finished(fact, _Result("verified", passages))
        return self._finished(fact, _Result("unverifiable", passages, "ambiguous"))

    def _notes(
        self,
        status: Status,
        attempt: Attempt,
        question: Question,
        revision: tuple[str, Value] | None,
    ) -> list[str]:
        notes = []
        if revision and revision[1].entry:
            filing = revision[1].entry.filing.name
            notes.append(self._say(revision[0], filing=filing, value=shown(revision[1])))
        is_as_read = as_period(attempt.slot) in question.periods
        if not question.period_stated and (status == "contradicted" or not is_as_read):
            notes.append(self._say("assumed_period", period=period_name(attempt.slot)))
        if not attempt.fit.exact and not attempt.in_prose:
            notes.append(self._say("read_as", label=attempt.binding.series.label))
        return notes

    def _diagnosed(
        self, result: _Result, attempt: Attempt, finding: Finding, as_change: bool
    ) -> _Result:
        result = replace(result, diagnosis=self._diagnosis(finding))
        if finding.source is attempt.value:
            # The figure is another period's, and no filing gives the right one.
            return result
        taken = [value_evidence(finding.source, "explains", as_change)] if finding.source else []
        return replace(
            result,
            evidence=[*result.evidence, *taken],
            filed_value=result.evidence[0].value,
            near_miss=is_near_miss(attempt.typed, attempt.value),
        )

    def _finished(self, fact: ExtractedFact, result: _Result) -> Fact:
        reading, reason = fact.reading or Reading(), result.reason
        if self._filings.failed and reason in ("not_disclosed", "period_not_covered"):
            reason = "source_failed"
        if reason != "other_company":
            reading = reading.model_copy(update={"subject": None})
        is_spared = result.near_miss and self._settings.spare_near_misses
        is_critical = result.status == "contradicted" and not is_spared
        names = ", ".join(filing.name for filing in self._filings.filings)
        tried = self._say("tried_nothing" if reason == "forecast" else "tried", filings=names)
        extracted = {name: getattr(fact, name) for name in ExtractedFact.model_fields}
        return Fact(
            **extracted | {"reading": reading},
            verification_status=result.status,
            evidence=result.evidence,
            notes=result.notes,
            diagnosis=result.diagnosis,
            filed_value=result.filed_value,
            near_miss=result.near_miss,
            unverifiable_reason=reason,
            verification_attempted=[tried],
            what_would_verify=reason and self._needs(reason, reading),
            confidence_impact="critical"
            if is_critical
            else "moderate"
            if reason in _COSTLY
            else "none",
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

    def _needs(self, reason: UnverifiableReason, reading: Reading) -> str:
        if reason == "other_company" and not reading.subject:
            return self._say("needs_any_company")
        lacking = self._lacking_period(reading.question) if reading.question else None
        is_annual = lacking and lacking.quarter == 4
        return self._say(
            f"needs_{reason}",
            subject=reading.subject,
            sources=", ".join(self._filings.failed),
            form="10-K" if is_annual else "10-Q",
            period=period_name(lacking.lasting(4 if is_annual else 1)) if lacking else "",
        )

    def _lacking_period(self, question: Question) -> Slot | None:
        table = fact_table(self._filings.ticker, self._filings.filings)
        slots = [as_slot(period) for period in (*question.periods[:1], question.base) if period]
        uncovered = [slot for slot in slots if not table.covers(slot)]
        # Where the period itself is loaded, it is the year before that is lacking.
        return next(iter(uncovered or [slot.shifted(-4) for slot in slots]), None)

    def _say(self, key: str, **values: object) -> str:
        return self._phrases[key].format(**values)


def _candidates(considered: Iterable[Attempt], as_change: bool) -> list[Evidence]:
    found = (value_evidence(attempt.value, "candidate", as_change) for attempt in considered)
    distinct = {(each.filing, each.passage, each.value): each for each in found}
    return list(distinct.values())[:MOST_CANDIDATES]
