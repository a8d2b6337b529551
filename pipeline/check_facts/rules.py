"""The rules of periods and of values. Those of words are `Wording.ruled_out`, and of units `suits`.

Each says whether a reading is one at all and, if so, which rule bars it from deciding.
"""

from datetime import date
from decimal import Decimal

from moatcheck.kb.figures.lines import Line, Terms
from moatcheck.kb.figures.named import named
from moatcheck.kb.figures.series import Filed, Series, Value
from moatcheck.kb.figures.slots import as_slot
from moatcheck.kb.figures.table import FactTable
from moatcheck.kb.figures.totals import is_slice
from moatcheck.pipeline.check_facts.subjects import Subject
from moatcheck.pipeline.check_facts.words import Wording
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.fiscal import Slot
from moatcheck.schemas.figures import Frame

Ruling = tuple[bool, str | None]
FREE: Ruling = (True, None)
EXCLUDED: Ruling = (False, None)
# Debt at face value is within this of its carrying amount.
NEARLY_ALL = Decimal("0.97")
# Told once a year, and true of the quarters after.
_STANDING = frozenset({"employees", "stores", "market_share", "market_size"})
_CASH, _SALES = frozenset({"cash"}), frozenset({"revenue"})
_TOTALS = (frozenset({"debt"}), frozenset({"share_count"}))


def bar_on_period(frame: Frame, subject: Subject, slot: Slot, table: FactTable) -> Ruling:
    """A period in hand holds until something ends it. A mere guess never takes its place."""
    origins = dict(zip(map(as_slot, frame.periods), frame.period_origins, strict=True))
    first, in_hand = as_slot(frame.periods[0]), frame.period_origins[0]
    origin = origins.get(slot, "unknown")
    is_result = frame.unit == "money" or subject.name.required & glossary().metrics - _STANDING
    if origin == in_hand or not (is_result or frame.unit == "points"):
        return FREE
    is_fresh = {"period_carried_next", "period_carried_near"}.intersection(frame.cues)
    is_amount = frame.measure == "level" and frame.unit != "percent" and slot == first.lasting(4)
    is_glanced_at = in_hand == "carried" and "carried_of_a_figure" in frame.cues
    if is_amount and is_glanced_at and first.quarter == 4 and not table.covers(first):
        # No quarter's amount equals its year's by chance, and the talk of one runs into the other.
        return FREE
    if in_hand == "heading" and not {"period_headed_far", "period_headed_old"} & set(frame.cues):
        # A review of the fourth quarter is also a review of the year, but must say so.
        is_its_year = slot.year == first.year and (slot.quarter, first.quarter) == (4, 4)
        return (True, "period") if is_its_year or origin == "entry_date" else EXCLUDED
    if origin in ("heading", "entry_date") and not frame.is_dated:
        return FREE if slot.length < 4 or origin == "heading" else (True, "period")
    if is_fresh and {"period_carried_next", "carried_year"} <= set(frame.cues):
        return (True, "period") if slot.year == first.year or first.length < 4 else EXCLUDED
    is_firm = (is_fresh and "carried_in_passing" not in frame.cues) or (
        is_fresh and first.length < 4
    )
    return (True, "period") if is_firm or in_hand in ("stated", "heading") else FREE


def bar_on_value(frame: Frame, wording: Wording, value: Value, table: FactTable) -> Ruling:
    if "doubt_denied" in frame.cues:
        return True, "negation"
    # No part is larger than its whole.
    if frame.measure == "share" and frame.size <= 100 < value.amount and wording.metrics == _SALES:
        return EXCLUDED
    lines = [each.line for each in _inputs(value) if each.line]
    is_parents = "cue_attributable" in frame.cues and "noncontrol" not in wording.own
    if (
        is_parents
        and any(line.concept == "ProfitLoss" for line in lines)
        and _files_net_income(table)
    ):
        return EXCLUDED
    is_continuing = any(line.concept.startswith("IncomeLossFromContinuingOp") for line in lines)
    if is_continuing and wording.own - {"per_share"} == {"net_income"} and _files_net_income(table):
        return FREE if _is_all_of_it(value, wording.own, table) else (True, "part")
    if wording.own.isdisjoint(("good", "product", "servic")) and is_slice(value, table):
        return EXCLUDED
    if wording.own == _CASH and "cue_cash_only" in frame.cues and len(set(lines)) > 1:
        return FREE if {"securities", "invest"}.intersection(frame.sentence) else EXCLUDED
    if {"dilut", "share_count"} <= wording.terms and not any(map(_is_diluted, lines)):
        return True, "basis"
    if wording.own in _TOTALS and _is_part_of_total(value, wording.own, table):
        return EXCLUDED if "total" in wording.all else (True, "part")
    return FREE


def moved_otherwise(frame: Frame, series: Series, value: Value, slot: Slot) -> bool:
    """It "fell to" a figure that is above last year's, and above last quarter's too."""
    way = ("rose_to" in frame.cues) - ("fell_to" in frame.cues)
    is_flow = value.slot and value.slot.length and value.amount > 0
    if not (way and is_flow) or frame.base or frame.quarters_back == 1:
        return False
    earlier = [series.levels(slot.shifted(-back)) for back in {4, slot.length}]
    return all(
        values and all(way * (each.amount - value.amount) > each.slack for each in values)
        for values in earlier
    )


def is_amended(value: Value, day: date) -> bool:
    """Whether it rests on a figure that an amendment had changed by that day."""
    return any(
        other.entry and other.entry.is_amendment and each.filed < other.filed <= day
        for each in _inputs(value)
        if each.line and _has_amendment(each.line)
        for other in later_versions(each)
    )


def _has_amendment(line: Line) -> bool:
    if "amended" not in line.memo:
        line.memo["amended"] = any(entry.is_amendment for entry in line.entries)
    return bool(line.memo["amended"])


def later_versions(value: Value) -> list[Value]:
    """The same line and period as recast or restated, oldest first."""
    if not (value.line and value.slot and value.entry and value.entry.kind == "level"):
        return []
    others = Filed([value.line]).printed("level", value.slot)
    changed = (
        other
        for other in others
        if abs(abs(other.amount) - abs(value.amount)) > other.slack + value.slack
        and other.slot == value.slot
        and other.filed > value.filed
    )
    return sorted(changed, key=lambda other: other.filed)


def _inputs(value: Value) -> list[Value]:
    return [leaf for each in value.inputs for leaf in _inputs(each)] or [value]


def _is_all_of_it(value: Value, terms: Terms, table: FactTable) -> bool:
    """As continuing operations are, where nothing of note was discontinued."""
    lines = (line for line in table.called(terms) if line.is_whole and line.is_standard)
    whole = Filed([line for line in lines if "Continuing" not in line.concept])
    return all(
        each.slot
        and any(other.amount == each.amount for other in whole.printed("level", each.slot))
        for each in _inputs(value)
    )


def _is_diluted(line: Line) -> bool:
    return any("dilut" in name.required | name.implied | name.sentence for name in line.names)


def _files_net_income(table: FactTable) -> bool:
    lines = table.called({"net_income"})
    return any(line.concept.startswith(("NetIncomeLoss", "ProfitLossAttrib")) for line in lines)


def _is_part_of_total(value: Value, metric: Terms, table: FactTable) -> bool:
    if value.unit not in ("money", "shares", "count") or not value.slot or value.inputs:
        return False
    sums = (each.series for each in named(table, metric) if not isinstance(each.series, Filed))
    whole = [total.amount for series in sums for total in series.levels(value.slot)]
    is_called_total = bool(value.line and value.line.label.lower() == "total debt")
    return bool(whole) and not is_called_total and value.amount < NEARLY_ALL * min(whole)
