"""Rows and sentences that have a headline's name and another value: a segment's, an investee's."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from moatcheck.kb.figures.lines import PART, Entry, Line, Terms
from moatcheck.kb.figures.naming import concept_terms
from moatcheck.kb.figures.series import Filed
from moatcheck.reading.figures.glossary import glossary

# Each has one meaning. Buybacks, debt and cash have several, and all of them are right.
_HEADLINES = frozenset(
    {"revenue", "cost_of_revenue", "gross_profit", "operating_income", "pretax_income"}
    | {"net_income", "operating_cash_flow", "assets", "liabilities", "equity", "inventory"}
    | {"goodwill", "sga", "research_development", "income_tax"}
)
# A filer may tag a slice of its revenue as it tags the whole.
SLICE = Decimal("0.8")
# Sentences round, and say "about".
TOLERANCE = Decimal("0.01")


def mark_lookalikes(lines: Sequence[Line]) -> None:
    """Such a line keeps the name only as a part of what it is called."""
    by_name: dict[Terms, list[Line]] = {}
    for line in lines:
        for required in {name.required for name in line.names}:
            if len(core := required - {"per_share"}) == 1 and core <= _HEADLINES:
                by_name.setdefault(required, []).append(line)
    for required, named in by_name.items():
        stated = [line for line in named if _is_standard(line, required)]
        if required == {"revenue"}:
            stated = [line for line in stated if not _is_slice(line, stated)]
        for line in named if stated else ():
            if line not in stated and _differs(line, Filed(stated)):
                line.names = [
                    replace(name, required=required | {PART}) if name.required == required else name
                    for name in line.names
                ]


def _is_standard(line: Line, required: Terms) -> bool:
    terms = concept_terms().get(line.concept)
    return line.is_whole and terms is not None and terms - glossary().light == required


def _is_slice(line: Line, stated: Sequence[Line]) -> bool:
    others = [other for other in stated if other is not line]
    slices = [
        entry.value < SLICE * min(value.amount for value in wholes)
        for entry in line.entries
        if others and entry.slot and entry.kind == "level"
        if (wholes := Filed(others).printed("level", entry.slot))
    ]
    return bool(slices) and all(slices)


def _differs(line: Line, stated: Filed) -> bool:
    verdicts = [_agrees(entry, line, stated) for entry in line.entries]
    return False in verdicts and True not in verdicts


def _agrees(entry: Entry, line: Line, stated: Filed) -> bool | None:
    """None where the statements do not say."""
    if not entry.slot or not entry.scale_known or entry.hedge in ("over", "under"):
        return None
    now, before = (
        [value.amount for value in stated.printed("level", slot)]
        for slot in (entry.slot, entry.slot.shifted(-(entry.quarters_back or 4)))
    )
    if entry.kind == "level" and line.unit != "percent":
        filed = now
    elif entry.kind == "change" and line.unit != "percent":
        filed = [new - old for new in now for old in before]
    elif entry.kind == "growth":
        filed = [100 * (new / old - 1) for new in now for old in before if old > 0]
    else:
        return None
    size = abs(entry.value)
    reach = entry.step + size * TOLERANCE
    return any(abs(abs(value) - size) <= reach for value in filed) if filed else None
