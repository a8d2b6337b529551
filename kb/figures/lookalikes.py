"""Rows and sentences that have a headline's name and another value: a segment's, an investee's."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal

from moatcheck.kb.figures.lines import PART, Entry, Line, Terms
from moatcheck.kb.figures.naming import concept_terms
from moatcheck.kb.figures.series import Filed
from moatcheck.reading.figures.glossary import glossary

# Each has one meaning.
_HEADLINES = frozenset(
    {"revenue", "cost_of_revenue", "gross_profit", "operating_income", "pretax_income"}
    | {"net_income", "operating_cash_flow", "assets", "liabilities", "equity", "inventory"}
    | {"goodwill", "sga", "research_development", "income_tax", "tax_rate"}
)
# These are paid or declared, charged or spent, and so have several values that are close.
_LOOSER = frozenset(
    {"capex", "buybacks", "dividend", "stock_compensation", "depreciation_amortization"}
    | {"receivables", "operating_expenses", "interest_expense"}
)
_STAFF = frozenset({"employees"})
_HELD = frozenset({"assets", "liabilities", "equity", "inventory", "goodwill", "receivables"})
BALANCE_SHEET = re.compile("balance sheet|financial position|of financial condition", re.IGNORECASE)
# Not the statement of equity, which spreads each row over its columns.
_OF_FLOWS = re.compile(r"(?i)statements? of (?:\w+ )?(?:oper|income|earn|cash)|income statement")
# A filer may tag a slice of its revenue or its inventory as it tags the whole.
SLICE = Decimal("0.8")
# Sentences round, and say "about".
TOLERANCE, LOOSER_TOLERANCE = Decimal("0.01"), Decimal("0.25")


def mark_lookalikes(lines: Sequence[Line]) -> None:
    """Such a line keeps the name only as a part of what it is called."""
    by_name: dict[Terms, list[Line]] = {}
    for line in lines:
        for required in {name.required for name in line.names}:
            is_eps = required == {"net_income", "per_share"}
            if is_eps or (len(required) == 1 and required <= _HEADLINES | _LOOSER | _STAFF):
                by_name.setdefault(required, []).append(line)
    for required, named in by_name.items():
        stated = _stated(named, required)
        tolerance = LOOSER_TOLERANCE if required <= _LOOSER | _STAFF else TOLERANCE
        for line in named if stated else ():
            if line not in stated and _differs(line, stated, tolerance):
                line.names = [
                    replace(name, required=required | {PART}) if name.required == required else name
                    for name in line.names
                ]


def _stated(named: Sequence[Line], required: Terms) -> list[Line]:
    """The company's own: by their tags, or else by standing in one of its statements."""
    if required == _STAFF:
        # Of the sentences that count employees, the largest counts them all.
        counts = [ln for ln in named if ln.unit == "count" and "share" not in ln.names[0].implied]
        return [line for line in counts if not _is_slice(line, counts, max)]
    stated = [line for line in named if _is_standard(line, required)]
    statement = BALANCE_SHEET if required <= _HELD else _OF_FLOWS
    stated = stated or [ln for ln in named if ln.source == "table" and stands_in(ln, statement)]
    is_sliced = required <= {"revenue", "inventory"}
    return [line for line in stated if not (is_sliced and _is_slice(line, stated, min))]


def stands_in(line: Line, statement: re.Pattern[str]) -> bool:
    passages = (entry.filing.passages[entry.passage] for entry in line.entries)
    return any(passage.rows and statement.search(passage.title) for passage in passages)


def _is_standard(line: Line, required: Terms) -> bool:
    terms = concept_terms().get(line.concept)
    return line.is_whole and terms is not None and terms - glossary().light == required


def _is_slice(line: Line, stated: Sequence[Line], pick: Callable[..., Decimal]) -> bool:
    others = [other for other in stated if other is not line]
    slices = [
        entry.value < SLICE * pick(value.amount for value in wholes)
        for entry in line.entries
        if others and entry.slot and entry.kind == "level"
        if (wholes := Filed(others).printed("level", entry.slot))
    ]
    return bool(slices) and all(slices)


def _differs(line: Line, stated: Sequence[Line], tolerance: Decimal) -> bool:
    """More often than not, since one year may agree by chance. A tag is never misread."""
    alike = [other for other in stated if (other.unit == "shares") == (line.unit == "shares")]
    if not alike:
        return False
    filed = Filed(alike)
    verdicts = [_agrees(entry, line, filed, tolerance) for entry in line.entries]
    return verdicts.count(False) > (0 if line.source == "tagged" else verdicts.count(True))


def _agrees(entry: Entry, line: Line, stated: Filed, tolerance: Decimal) -> bool | None:
    """None where the statements do not say."""
    period, calendar = entry.filing.period, entry.filing.calendar
    slot = entry.slot or (period and calendar and calendar.nearest(period.end, 0))
    is_bound = entry.hedge in ("over", "under") and tolerance == TOLERANCE
    if not slot or not entry.scale_known or is_bound:
        return None
    now, before = (
        [value.amount for value in stated.printed("level", each) if value.scale_known]
        for each in (slot, slot.shifted(-(entry.quarters_back or 4)))
    )
    is_alike = (line.unit == "percent") == (stated.unit == "percent")
    if entry.kind == "level" and is_alike:
        filed = now
    elif entry.kind == "change" and is_alike:
        filed = [new - old for new in now for old in before]
    elif entry.kind == "growth":
        filed = [100 * (new / old - 1) for new in now for old in before if old > 0]
    else:
        return None
    size = abs(entry.value)
    reach = entry.step + size * tolerance
    return any(abs(abs(value) - size) <= reach for value in filed) if filed else None
