"""What the filed series adds: a figure's history, a newer value, or a forecast's outcome."""

from dataclasses import dataclass, field, replace

from moatcheck.kb.figures.evidence import value_evidence
from moatcheck.kb.figures.history import over_time
from moatcheck.kb.figures.measures import Ask, measured
from moatcheck.kb.figures.named import named
from moatcheck.kb.figures.series import Series
from moatcheck.kb.figures.slots import as_slot, period_name
from moatcheck.kb.figures.table import FactTable
from moatcheck.pipeline.check_facts.agreement import Typed, compare, in_scale_of
from moatcheck.pipeline.check_facts.readings import Reading
from moatcheck.pipeline.check_facts.subjects import suits
from moatcheck.pipeline.check_facts.words import own_terms
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.fiscal import Slot
from moatcheck.schemas.figures import Evidence, FiledPoint, Frame

FEWEST_POINTS = 3


@dataclass(frozen=True, slots=True)
class Hindsight:
    history: list[FiledPoint] = field(default_factory=list)
    overtaken_by: FiledPoint | None = None
    outcome: list[Evidence] = field(default_factory=list)
    missed: bool = False


def of_result(frame: Frame, reading: Reading, table: FactTable) -> Hindsight:
    is_latest = "latest" in frame.cues and "period_year" not in frame.cues
    is_plain = reading.slot.length in (0, 1, 4) and not reading.ask.base and frame.value is not None
    if not is_plain or not (is_latest or reading.match == "conflicts"):
        return Hindsight()
    points = _points(reading.subject.series, reading.ask, reading.slot, table)
    newer = [point for point in points if point.end > table.calendar.end_of(reading.slot)]
    return Hindsight(_worth_drawing(points), newer[-1] if newer and is_latest else None)


def of_forecast(frame: Frame, table: FactTable) -> Hindsight:
    """Only for an assumption whose words name a filed line exactly."""
    terms, cues = own_terms(frame), set(frame.cues)
    is_assumed = frame.value is not None and cues.isdisjoint(("cue_consensus", "cue_valuation"))
    if not (is_assumed and terms & glossary().metrics and frame.periods) or frame.over is not None:
        return Hindsight()
    is_growth = frame.measure in ("growth", "cagr")
    ask, slot = Ask("growth" if is_growth else frame.measure), as_slot(frame.periods[0])
    for series, settled in named(table, terms)[:1]:
        if settled and suits(series, frame):
            # "Sales 4%" in a build-up is a rate of growth.
            is_rate = frame.unit == "percent" and series.unit != "percent"
            ask = Ask("growth") if is_rate else ask
            history = _worth_drawing(_points(series, ask, slot.lasting(4), table))
            return replace(_outcome(frame, series, ask, slot), history=history)
    return Hindsight()


def _outcome(frame: Frame, series: Series, ask: Ask, slot: Slot) -> Hindsight:
    """A guess of the period, the segment or the basis is no ground for calling it missed."""
    is_dated = "period_to_come" in frame.cues and frame.period_origins[0] in ("stated", "heading")
    is_clear = not (frame.scopes or frame.bases or frame.base or "company" in frame.cautions)
    values = (
        measured(series, ask, slot) if is_dated and is_clear and frame.measure != "cagr" else []
    )
    if not values:
        return Hindsight()
    typed = Typed.of(frame)
    value = min(values, key=lambda each: each.filed)
    size = in_scale_of(typed, value).size * (-1 if frame.direction == "down" else 1)
    is_short = value.amount < size and compare(replace(typed, hedge="about"), value) == "conflicts"
    is_gain = not own_terms(frame) & glossary().lower_is_better
    evidence = value_evidence(value, "outcome", ask.measure != "level")
    return Hindsight(outcome=[evidence], missed=is_short and is_gain)


def _points(series: Series, ask: Ask, slot: Slot, table: FactTable) -> list[FiledPoint]:
    length = 4 if slot.length == 4 or (not slot.length and slot.quarter == 4) else 1
    return [
        FiledPoint(
            period=period_name(each),
            end=table.calendar.end_of(each),
            value=f"{round(amount, 4).normalize():f}",
        )
        for each, amount in over_time(table, series, ask, length, reaching=slot)
    ]


def _worth_drawing(points: list[FiledPoint]) -> list[FiledPoint]:
    return points if len(points) >= FEWEST_POINTS else []
