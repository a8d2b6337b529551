"""Every reading of a figure: a subject, a measure and a period, less those that a rule excludes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import product
from typing import Literal

from moatcheck.kb.figures.lines import NOTHING, PART, Line
from moatcheck.kb.figures.measures import Ask, measured
from moatcheck.kb.figures.series import Series, Value
from moatcheck.kb.figures.slots import as_slot
from moatcheck.kb.figures.table import FactTable
from moatcheck.pipeline.check_facts.agreement import (
    BEST_FIRST,
    Match,
    Typed,
    compare,
    evidence_of,
    miss,
    slipped_power,
)
from moatcheck.pipeline.check_facts.rules import (
    bar_on_period,
    bar_on_value,
    is_amended,
    moved_otherwise,
)
from moatcheck.pipeline.check_facts.subjects import Subject, may_be_recalled
from moatcheck.pipeline.check_facts.trends import trend
from moatcheck.pipeline.check_facts.words import Clues, Wording
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.fiscal import Slot
from moatcheck.schemas.figures import Frame, Measure

# So many of the best-named subjects stand as readings even in a period that is not filed.
MOST_UNFILED = 3
# Few slips are further off than this, as a share of the larger figure or in points of a rate.
FAR, FAR_POINTS = 0.45, 10
# The evidence at which the same digits, in another scale, are seldom chance.
SAME_DIGITS = 8
# In points. A ratio moves so little that it often equals another period's by chance.
DRIFT = 1.5
_ACROSS: tuple[Literal["sum", "mean"], ...] = ("sum", "mean")
_RESULTS = frozenset({"operating_income", "segment_profit", "net_income"})
_FLOWS = frozenset({"investing_cash_flow", "financing_cash_flow"})
# Such a row prints a gain in brackets, and a loss without.
_GAIN_LOSS = re.compile(r"\((?:income|gains?)\)[ /]+loss|loss(?:es)?[ /]+\((?:income|gain)", re.I)
# What else the grammar may have meant, by the measure as read and whether it is a percentage.
_OTHER_MEASURES: dict[tuple[Measure, bool], tuple[Measure, ...]] = {
    ("level", False): ("change",),
    ("change", False): ("level",),
    ("level", True): ("growth",),
    ("growth", True): ("level", "points"),
    ("multiple", False): ("level",),
    ("share", True): ("level", "growth"),
}


@dataclass(frozen=True, slots=True, eq=False)
class Reading:
    subject: Subject
    ask: Ask
    slot: Slot
    typed: Typed
    clues: Clues
    """Besides its subject's."""
    value: Value | None = None
    """None where the filings do not have it for this period."""
    match: Match | None = None
    evidence: float = 2.0
    """What its agreeing would say. A direction agrees by chance every other time."""
    bar: str | None = None
    """The rule by which it may explain the figure, but never decide it."""
    also: Sequence[Value] = ()
    """What else a direction or a rank rests on."""

    @property
    def is_as_measured(self) -> bool:
        """A level is not taken for a change, nor a share for growth."""
        return not any(clue.startswith("as_") for clue in self.clues)

    @property
    def is_as_read(self) -> bool:
        return "period_first" in self.clues and self.is_as_measured

    @property
    def is_named_exactly(self) -> bool:
        is_named = "exact" in self.subject.clues and self.subject.settled
        return bool(self.value) and self.is_as_read and is_named

    @property
    def fits(self) -> bool:
        """It is filed as the figure was read, under its words and all that is in hand."""
        return bool(self.value) and self.is_as_read and "fits_all_in_hand" in self.subject.clues

    @property
    def is_astray(self) -> bool:
        """So far from the filed value that the frame is likelier wrong than the figure."""
        if not self.value or self.match != "conflicts" or not self.typed.size:
            return False
        gap = abs(self.typed.size - abs(self.value.amount))
        if miss(self.typed, self.value) <= FAR or (self.typed.is_rate and gap < FAR_POINTS):
            return False
        return not (self.evidence >= SAME_DIGITS and slipped_power(self.typed, self.value))


def readings(
    frame: Frame, wording: Wording, subjects: Sequence[Subject], table: FactTable, day: date
) -> Iterator[Reading]:
    periods = list(_periods(frame))
    asks, unsigned, unfiled = _asks(frame), Typed.of(frame), MOST_UNFILED
    signed = {sign: replace(unsigned, sign=sign) for sign in (-1, 0, 1)}
    may_contribute = any("as_contribution" in clues for _, clues in asks)
    for subject in subjects:
        own = _own_period(subject.series.lines[0], frame, periods)
        fitting = [each for each in asks if _may_measure(subject.series, each[0], frame)]
        if may_contribute and (
            subject.lacks_a_word or subject.name.required.isdisjoint({PART, *glossary().drivers})
        ):
            fitting = [each for each in fitting if "as_contribution" not in each[1]]
        for (ask, ask_clues), (slot, period_clues) in product(fitting, own or periods):
            is_first = slot == periods[0][0] and ask is fitting[0][0]
            values = measured(subject.series, ask, slot)
            if not values and not (is_first and unfiled and _is_tabled(subject.series)):
                continue
            allowed, bar = bar_on_period(frame, subject, slot, table)
            if not allowed:
                continue
            typed = signed[_expected_sign(frame, subject, ask)]
            reading = Reading(subject, ask, slot, typed, ask_clues | period_clues, bar=bar)
            if not values:
                unfiled -= 1
                unknown = {"unfiled": 1.0, "unfiled_covered": float(table.covers(slot))}
                yield replace(reading, clues=reading.clues | unknown)
            elif frame.value is None:
                yield from trend(reading, frame, table)
            else:
                yield from _valued(reading, values, frame, wording, table, day)


def _valued(
    reading: Reading,
    values: list[Value],
    frame: Frame,
    wording: Wording,
    table: FactTable,
    day: date,
) -> Iterator[Reading]:
    """With the value that suits the figure best, or else the one that held on the report's date."""
    options = []
    for value in values:
        allowed, bar = bar_on_value(frame, wording, value, table)
        match = compare(reading.typed, value)
        # A part may explain a figure for the total, and is never its correction.
        if allowed and not is_amended(value, day) and (bar, match) != ("part", "conflicts"):
            is_far = match == "conflicts" and miss(reading.typed, value) > FAR
            rank = (BEST_FIRST.index(match), bool(bar), not value.settled, is_far)
            options.append(((*rank, value.filed > day, value.slack), value, match, bar))
    if options:
        _, value, match, bar = min(options, key=lambda option: option[0])
        clues = reading.clues | _source_clues(reading, [option[1] for option in options])
        evidence = evidence_of(reading.typed, value)
        is_of_a_count = all(line.unit == "count" for line in reading.subject.series.lines)
        is_now = "period_first" in clues or (is_of_a_count and "same_end" in clues)
        if reading.typed.is_rate and reading.ask.measure != "growth" and not is_now:
            evidence = min(evidence, max(1.5, DRIFT / float(reading.typed.width)))
        series, slot = reading.subject.series, reading.slot
        is_reversed = match == "agrees" and moved_otherwise(frame, series, value, slot)
        bar = reading.bar or bar or ("direction" if is_reversed else None)
        yield replace(reading, clues=clues, value=value, match=match, evidence=evidence, bar=bar)


def _periods(frame: Frame) -> Iterator[tuple[Slot, Clues]]:
    first = as_slot(frame.periods[0]) if frame.periods else None
    for place, (period, origin) in enumerate(zip(frame.periods, frame.period_origins, strict=True)):
        slot = as_slot(period)
        rank = "first" if not place else "second" if origin == frame.period_origins[0] else "other"
        clues = {
            f"period_{rank}": 1.0,
            f"period_{rank}_{origin}": 1.0,
            f"length_{slot.length}": 1.0,
        }
        if first and place:
            clues["same_end" if slot.ordinal == first.ordinal else "other_end"] = 1.0
        yield slot, clues


def _own_period(
    line: Line, frame: Frame, periods: list[tuple[Slot, Clues]]
) -> list[tuple[Slot, Clues]]:
    """That of an event which lies outside all of the figure's."""
    slot = line.entries[0].slot if may_be_recalled(line, frame) else None
    if not slot or any(each.ordinal in line.dates for each, _ in periods):
        return []
    return [(slot, {"period_other": 1.0, "period_other_unknown": 1.0})]


def _asks(frame: Frame) -> list[tuple[Ask, Clues]]:
    base = as_slot(frame.base) if frame.base else None
    is_trend = frame.measure == "direction" or (frame.measure == "rank" and frame.quarters_back)
    measure: Measure = (
        "growth" if is_trend else "level" if frame.measure == "rank" else frame.measure
    )
    # Debt over EBITDA is a ratio of its own, and no multiple of an earlier debt.
    is_ratio = glossary().metrics.intersection(frame.over or ()).difference(frame.terms)
    measure = "level" if measure == "multiple" and is_ratio and not base else measure
    as_read = Ask(measure, frame.quarters_back, base)
    asks: list[tuple[Ask, Clues]] = [(as_read, {})]
    if frame.value is None:
        return [*asks, (as_read._replace(measure="points"), {})] if is_trend else asks
    if base and (across := next((n for n in _ACROSS if f"cue_{n}" in frame.cues), None)):
        return [(as_read._replace(across=across), {}), (as_read, {"as_level": 1.0})]
    for other in _OTHER_MEASURES.get((measure, frame.unit == "percent"), ()):
        # "31% of revenue" is no growth of 31%.
        if other != "growth" or frame.over is None:
            asks.append((as_read._replace(measure=other), {f"as_{other}": 1.0}))
    if measure == "points" and ("doubt_part" in frame.cues or glossary().drivers & {*frame.terms}):
        # What speech calls points of growth, a filing calls percent.
        asks.append((as_read._replace(measure="growth"), {"as_contribution": 1.0}))
    is_move = measure in ("growth", "change", "points")
    if (
        is_move
        and not (base or frame.quarters_back)
        and any(p.length == 1 for p in frame.periods[:1])
    ):
        asks.append((as_read._replace(quarters_back=1), {"as_sequential": 1.0}))
    return asks


def _may_measure(series: Series, ask: Ask, frame: Frame) -> bool:
    is_percentage = series.unit == "percent"
    if ask.measure in ("level", "share"):
        # A sentence tells a share from a growth, where a table's row may leave it open.
        is_move = frame.measure == "growth" and frame.direction and frame.quarters_back
        if is_move and all(line.source == "prose" and not line.is_rate for line in series.lines):
            return False
        return (
            is_percentage == (frame.unit == "percent") or frame.unit == "plain" or not frame.value
        )
    if ask.measure == "growth" and is_percentage:
        return any(line.is_rate for line in series.lines)
    return is_percentage == (ask.measure == "points")


def _is_tabled(series: Series) -> bool:
    return all(line.source != "prose" for line in series.lines)


def _expected_sign(frame: Frame, subject: Subject, ask: Ask) -> int:
    """1 or −1 where the author's words fix the sign, else 0."""
    words, direction = glossary(), frame.direction
    # The rows under "Equity" have either sign, and writers give a deficit without one.
    terms = subject.name.required
    terms |= NOTHING if terms & words.metrics else subject.name.implied - {"equity"}
    is_rate = any(line.is_rate for line in subject.series.lines) or "comparable_sales" in terms
    if ask.measure in ("level", "share") or (is_rate and not direction):
        # A row of "other" items is tagged as income by one filer and as expense by the next.
        if "other" in subject.name.required and terms.isdisjoint(_RESULTS) and not is_rate:
            return 0
        if subject.series.lines[0].source == "table" and _GAIN_LOSS.search(subject.series.label):
            is_gain = not {"profit", "gain"}.isdisjoint(frame.terms)
            return 1 if "loss" in frame.terms else -1 if is_gain else 0
        if terms & _FLOWS:
            # Writers give these without a sign, unless they say which way the cash went.
            return -1 if direction == "down" else int("cue_inflow" in frame.cues)
        is_a_cost = not direction and not {"expens", "cost"}.isdisjoint(frame.terms)
        if direction == "either" or is_a_cost or not (terms & words.signed or is_rate):
            return 0
        return -1 if direction == "down" else 1
    if direction in ("better", "worse"):
        return 1 if (direction == "better") != bool(terms & words.lower_is_better) else -1
    return {"up": 1, "down": -1}.get(direction or "", 0)


def _source_clues(reading: Reading, values: list[Value]) -> Clues:
    """Of all its values alike, lest the one that was chosen give the figure away."""
    lines, first = reading.subject.series.lines, values[0]
    entries, slot = first.entries, first.slot
    clues = {
        "in_prose": any(line.source == "prose" for line in lines),
        "untagged": any(line.source == "table" for line in lines),
        "whole_company": all(line.is_whole for line in lines),
        "standard": all(line.is_standard for line in lines),
        "is_rate": any(line.is_rate for line in lines),
        "printed": any(not value.inputs for value in values),
        "added_up": any(
            entry.slot and slot and entry.slot.length > slot.length for entry in entries
        ),
        "unsettled": not (reading.subject.settled and first.settled),
        "period_inferred": not first.sure,
        "undated": not all(entry.dated and entry.slot for entry in entries),
        "scale_unknown": not first.scale_known,
        "filed_hedge": any(entry.hedge for entry in entries),
        "balance": bool(slot and not slot.length),
        "since_year_end": len(values) > 1 and bool(slot and not slot.length),
        "in_release": entries[0].filing.form == "earnings release",
        f"filed_{first.unit}": True,
    }
    return {clue: 1.0 for clue, is_so in clues.items() if is_so}
