"""From what was decided to the fact that the reader sees, with its evidence and notes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from moatcheck.kb.figures.evidence import shown, value_evidence
from moatcheck.kb.figures.measures import is_split
from moatcheck.kb.figures.slots import as_slot, period_name
from moatcheck.kb.figures.table import fact_table
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.pipeline.check_facts import readings
from moatcheck.pipeline.check_facts.agreement import is_near_miss
from moatcheck.pipeline.check_facts.decide import Verdict
from moatcheck.pipeline.check_facts.diagnosis import Finding
from moatcheck.pipeline.check_facts.grounds import Weight
from moatcheck.pipeline.check_facts.hindsight import Hindsight, of_forecast, of_result
from moatcheck.pipeline.check_facts.reasons import lacking_period
from moatcheck.pipeline.check_facts.rules import later_versions
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.phrases import load_phrases
from moatcheck.schemas.base import Language
from moatcheck.schemas.claims import ExtractedFact, Fact
from moatcheck.schemas.figures import (
    Diagnosis,
    Evidence,
    Frame,
    Part,
    Reading,
    UnverifiableReason,
    Weighed,
)
from moatcheck.settings import Settings

MOST_CANDIDATES, MOST_WEIGHED = 3, 5
# A reading less likely than this, before and after the value is seen, is not worth showing.
LEAST_SHOWN = 0.02
_CHANGES = ("growth", "change", "points", "cagr")
# The reasons for which the claims that rest on a fact lose points.
_COSTLY = ("not_disclosed", "other_company")


@dataclass(frozen=True, slots=True)
class _Result:
    evidence: list[Evidence]
    hindsight: Hindsight = field(default_factory=Hindsight)
    notes: list[str] = field(default_factory=list)
    diagnosis: Diagnosis | None = None
    filed_value: str | None = None
    near_miss: bool = False


class WriteUp:
    def __init__(
        self, filings: CompanyKnowledge, day: date, language: Language, settings: Settings
    ) -> None:
        self._filings, self._day, self._settings = filings, day, settings
        self._table = fact_table(filings.ticker, filings.filings)
        self._phrases: dict[str, str] = load_phrases(__file__, "wording.toml")[language]

    def of_figure(self, fact: ExtractedFact, verdict: Verdict, frame: Frame) -> Fact:
        reading = verdict.reading
        if not (reading and reading.value):
            is_forecast = verdict.reason == "forecast"
            hindsight = of_forecast(frame, self._table) if is_forecast else Hindsight()
            evidence = hindsight.outcome if is_forecast else _candidates(verdict.weights)
            return self._finished(fact, verdict, _Result(evidence, hindsight))
        read = _as_decided(fact.reading or Reading(), reading)
        as_change = reading.ask.measure in _CHANGES
        result = _Result(
            [value_evidence(each, as_change=as_change) for each in (reading.value, *reading.also)],
            of_result(frame, reading, self._table),
            list(self._notes(verdict, reading, frame)),
        )
        if verdict.finding:
            result = self._diagnosed(result, reading, verdict.finding, frame)
        return self._finished(fact.model_copy(update={"reading": read}), verdict, result)

    def of_statement(self, fact: ExtractedFact, passages: list[Evidence]) -> Fact:
        verdict = Verdict("unverifiable", "rule: no figure", reason="ambiguous")
        if any(passage.role == "decides" for passage in passages):
            verdict = Verdict("verified", "rule: same words")
        return self._finished(fact, verdict, _Result(passages))

    def _notes(self, verdict: Verdict, reading: readings.Reading, frame: Frame) -> Iterator[str]:
        assert reading.value
        for newer in later_versions(reading.value)[-1:] if verdict.status == "verified" else ():
            entry = newer.entries[0]
            is_counted = newer.unit in ("per_share", "shares")
            key = "restated_later" if entry.is_amendment else "recast"
            key = "split" if is_counted and is_split(newer.amount, reading.value.amount) else key
            filing = entry.filing.passages[entry.passage]
            name = filing.title if filing.filed else entry.filing.name
            yield self._say(key, filing=name, value=shown(newer))
        is_as_read = reading.slot == as_slot(frame.periods[0])
        is_unnamed = not frame.is_dated
        if is_unnamed and (verdict.status == "contradicted" or not is_as_read):
            yield self._say("assumed_period", period=period_name(reading.slot))
        if verdict.is_looked_up:
            yield self._say("looked_up")
        if "exact" not in reading.subject.clues and "in_prose" not in reading.clues:
            yield self._say("read_as", label=reading.subject.series.label)

    def _diagnosed(
        self, result: _Result, reading: readings.Reading, finding: Finding, frame: Frame
    ) -> _Result:
        assert reading.value
        if frame.value is None:
            why = self._say(
                "wrong_rank" if finding.label else "opposite_direction", label=finding.label
            )
            moves = ", ".join(f"{each.period}: {each.value}" for each in result.evidence)
            diagnosis = Diagnosis(slip=finding.slip, explanation=why)
            return replace(result, diagnosis=diagnosis, filed_value=finding.label or moves)
        as_change = reading.ask.measure in _CHANGES
        taken = [value_evidence(finding.source, "explains", as_change)] if finding.source else []
        return replace(
            result,
            evidence=[*result.evidence, *taken],
            diagnosis=self._diagnosis(finding),
            filed_value=result.evidence[0].value,
            near_miss=is_near_miss(reading.typed, reading.value),
        )

    def _finished(self, fact: ExtractedFact, verdict: Verdict, result: _Result) -> Fact:
        reading, reason = fact.reading or Reading(), verdict.reason
        if self._filings.failed and reason in ("not_disclosed", "period_not_covered"):
            reason = "source_failed"
        is_suspected = reason == "ambiguous" and reading.origins.get("company") == "stated"
        if reason != "other_company" and not is_suspected:
            reading = reading.model_copy(update={"subject": None})
        is_spared = result.near_miss and self._settings.spare_near_misses
        is_critical = verdict.status == "contradicted" and not is_spared
        is_costly = reason in _COSTLY and bool(self._filings.filings)
        names = ", ".join(filing.name for filing in self._filings.filings)
        tried = "tried_nothing" if reason == "forecast" else "tried" if names else "tried_no_filing"
        extracted = {name: getattr(fact, name) for name in ExtractedFact.model_fields}
        return Fact(
            **extracted | {"reading": reading},
            verification_status=verdict.status,
            decided_by=verdict.decided_by,
            weighed=_weighed(verdict.weights),
            evidence=result.evidence,
            notes=result.notes,
            diagnosis=result.diagnosis,
            filed_value=result.filed_value,
            near_miss=result.near_miss,
            history=result.hindsight.history,
            overtaken_by=result.hindsight.overtaken_by,
            missed=result.hindsight.missed,
            unverifiable_reason=reason,
            verification_attempted=[self._say(tried, filings=names)],
            what_would_verify=reason and self._needs(reason, reading),
            confidence_impact="critical" if is_critical else "moderate" if is_costly else "none",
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
        lacking = lacking_period(reading.question, self._table) if reading.question else None
        is_last = bool(lacking and lacking.quarter == 4)
        # A fourth quarter has no filing of its own, and its year's may be loaded.
        is_released = lacking and is_last and self._table.covers(lacking.lasting(4))
        form = self._say("release") if is_released else "10-K" if is_last else "10-Q"
        return self._say(
            f"needs_{reason}",
            subject=reading.subject,
            sources=", ".join(self._filings.failed),
            form=form,
            period=period_name(lacking.lasting(4 if form == "10-K" else 1)) if lacking else "",
        )

    def _say(self, key: str, **values: object) -> str:
        return self._phrases[key].format(**values)


def _as_decided(read: Reading, reading: readings.Reading) -> Reading:
    """Without a segment or a basis that was in hand, and proved not to be meant."""
    name, origins = reading.subject.name, dict(read.origins)
    update: dict[str, object] = {"period": period_name(reading.slot), "origins": origins}
    has: dict[Part, object] = {"scope": name.scope, "basis": name.required & glossary().bases}
    for part, is_meant in has.items():
        if not is_meant and origins.get(part) != "stated":
            update[part], origins[part] = None, "unknown"
    return read.model_copy(update=update)


def _candidates(weights: Sequence[Weight]) -> list[Evidence]:
    found = (
        value_evidence(reading.value, "candidate", reading.ask.measure in _CHANGES)
        for weight in _worth_showing(weights)
        if isinstance(reading := weight.meaning, readings.Reading) and reading.value
    )
    distinct = {(each.filing, each.passage, each.value): each for each in found}
    return list(distinct.values())[:MOST_CANDIDATES]


def _worth_showing(weights: Sequence[Weight]) -> list[Weight]:
    return [w for w in weights if max(w.by_words, w.probability) >= LEAST_SHOWN]


def _weighed(weights: Sequence[Weight]) -> list[Weighed]:
    """Rows and sentences that say the same thing are one reading to the reader."""
    found: dict[tuple[str | None, ...], Weighed] = {}
    for weight in weights:
        if max(weight.by_words, weight.probability) < LEAST_SHOWN / 10:
            continue
        meaning = weight.meaning
        one = Weighed(
            meaning=str(meaning) if isinstance(meaning, str) else "", by_words=0, probability=0
        )
        if isinstance(meaning, readings.Reading):
            value = meaning.value and shown(meaning.value, meaning.ask.measure in _CHANGES)
            said = {"period": period_name(meaning.slot), "value": value, "match": meaning.match}
            label = meaning.subject.series.label
            one = one.model_copy(update={"meaning": label, "rule": meaning.bar, **said})
        key = (one.period, one.value, one.rule) if one.value else (one.meaning, one.period)
        one = found.get(key, one)
        found[key] = one.model_copy(
            update={
                "by_words": round(one.by_words + weight.by_words, 3),
                "probability": round(one.probability + weight.probability, 3),
            }
        )
    likely = (w for w in found.values() if max(w.by_words, w.probability) >= LEAST_SHOWN)
    return sorted(likely, key=lambda each: -max(each.by_words, each.probability))[:MOST_WEIGHED]
