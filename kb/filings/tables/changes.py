"""Columns and rows that give a change, and the periods they compare."""

import re
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from itertools import permutations
from typing import Literal, NamedTuple

from moatcheck.kb.filings.tables.captions import is_caption
from moatcheck.kb.filings.tables.cells import Printed
from moatcheck.kb.filings.tables.shape import Column, LineItem, NumberCell
from moatcheck.kb.filings.tables.vocabulary import Cue
from moatcheck.kb.filings.tables.wording import read_when
from moatcheck.reading.fiscal import Period

Kind = Literal["", "percent", "amount"]

_CHANGE = re.compile(
    r"\b(?:changes?|chg|increases?|decreases?|incr|decr|inc\W+dec|growth|variance|var"
    r"|difference|vs|versus"
    r"|compared (?:to|with)|better|worse|fav(?:orable)?|y/y|q/q|yoy|qoq"
    r"|(?:yr|year|quarter)\.?[- ](?:to|over|on)[- ](?:yr|year|quarter))\b|[Δ∆]|\bb ?/ ?\(?w\b",
    re.I,
)
_NO_COMPARISON = re.compile(
    r"changes? in (?:control|fair value|accounting|estimate|pension)|basis.point|\d ?(?:%|bps?) ",
    re.I,
)
_GROWTH_ROW = Cue(
    r"\bgrowth\b(?! (?:rates?|markets|funds?|capital|products))"
    r"|(?:%|percent(?:age)?) (?:change|increase|decrease)"
    r"|^\(?(?:changes?|increases?|decreases?)\W*(?:(?:in|de)creases?\W*)?"
    r"(?:$|from|over|vs|in (?:[\w-]+ ){0,3}(?:sales|revenues?)\b)"
    r"|\bchange$|\b(?:sales|revenues?|fees) \(?(?:change|increase|decrease)"
)
_AMOUNT_ROW = Cue(r"^(?:\$ ?|dollar )?change$|^(?:change|increase|decrease)\W+(?:from|over|vs)\b")
_SEQUENTIAL = re.compile(r"q/q|qoq|sequential|quarter.(?:over|on|to).quarter|linked", re.I)
# Every pair of columns is tried on every row, so these bound the work.
_MOST_COLUMNS = 14
_ROWS_TRIED = 12


class Comparison(NamedTuple):
    later: Column | None
    earlier: Column | None
    kind: Kind
    """What the column's numbers turned out to be; empty if arithmetic does not say."""


def is_change(column: Column) -> bool:
    headers = [text for text in column.headers if not is_caption(text) or _CHANGE.search(text)]
    changes = _CHANGE.search(" ".join(headers)) and not any(map(_NO_COMPARISON.search, headers))
    last = headers[-1] if headers else ""
    if changes and len(headers) > 1 and _is_one_period(last):
        # Under a banner such as "2024 compared with 2023", the column "2024" is no change.
        return not read_when(" ".join(headers[:-1])).compares
    return bool(changes) or read_when(last).compares


def _is_one_period(header: str) -> bool:
    return len(read_when(header).years) == 1 and not _CHANGE.search(header)


def row_change(line: LineItem, is_percent: bool) -> Kind:
    if not is_percent:
        return "amount" if _AMOUNT_ROW.search(line.label) else ""
    return "percent" if any(map(_GROWTH_ROW.search, (line.label, *line.groups[-1:]))) else ""


def kind_of(change: Printed, later: Printed, earlier: Printed) -> Kind:
    """Allows for the rounding of all three, and for either sign."""
    if not change.number or not earlier.number:
        return ""
    if change.suffix == "basis points":
        change = change._replace(number=change.number.scaleb(-2))
    step, input_step = Decimal(1).scaleb(-change.decimals), Decimal(1).scaleb(-later.decimals)
    difference, size = abs(later.number - earlier.number), abs(change.number)
    is_amount = abs(difference - size) <= (input_step if size > 20 * input_step else 0)
    percent = difference / abs(earlier.number) * 100
    slack = step / 2 + min(input_step / abs(earlier.number) * 100, step)
    is_percent = abs(percent - size) <= slack and not change.currency
    if change.suffix == "percent" and later.currency:
        is_amount = False
    if is_amount == is_percent:
        return ""
    return "amount" if is_amount else "percent"


def compare_columns(
    lines: list[LineItem], period_of: Callable[[LineItem, NumberCell], Period | None]
) -> dict[Column, Comparison]:
    """For each column of changes, the two columns that it compares."""
    cells: dict[Column, dict[int, Printed]] = {}
    periods: dict[Column, Period] = {}
    for line in lines:
        for value in line.values:
            if value.printed:
                if value.column not in cells and (period := period_of(line, value)):
                    periods[value.column] = period
                cells.setdefault(value.column, {})[line.row] = value.printed
    changes = sorted(filter(is_change, cells), key=lambda column: column.place)
    levels = {
        column: [c for c in periods if c.band is column.band and c not in changes]
        for column in changes
    }
    comparisons: dict[Column, Comparison] = {}
    for column in changes:
        first = sorted(levels[column], key=lambda level: level.place)[:_MOST_COLUMNS]
        if found := _by_arithmetic(column, first, cells, periods):
            comparisons[column] = found
    for column in changes:
        if column not in comparisons:
            comparisons[column] = _by_position(column, levels[column], periods, comparisons)
    return comparisons


def _by_arithmetic(
    column: Column,
    levels: list[Column],
    cells: dict[Column, dict[int, Printed]],
    periods: dict[Column, Period],
) -> Comparison | None:
    """The one pair of columns whose difference or growth gives at least half of the changes."""
    votes: Counter[Comparison] = Counter()
    rows = [(row, cell) for row, cell in cells[column].items() if cell.number][:_ROWS_TRIED]
    length = read_when(" ".join(column.headers)).months
    for later, earlier in permutations(levels, 2):
        new, old = periods[later], periods[earlier]
        if new.end <= old.end or new.months != old.months:
            continue
        if length and length > 0 and new.months and length != new.months:
            continue
        for row, change in rows:
            if row in cells[later] and row in cells[earlier]:
                kind = kind_of(change, cells[later][row], cells[earlier][row])
                votes[Comparison(later, earlier, kind)] += bool(kind)
    ranked = votes.most_common(2)
    if not ranked or ranked[0][1] * 2 < len(rows) or not ranked[0][1]:
        return None
    if len(ranked) > 1 and ranked[0][1] == ranked[1][1]:
        return None
    return ranked[0][0]


def _by_position(
    column: Column,
    levels: list[Column],
    periods: dict[Column, Period],
    solved: dict[Column, Comparison],
) -> Comparison:
    """For changes that the table's numbers do not give, such as those in constant currency."""
    unknown = Comparison(None, None, "")
    headers = " ".join(column.headers)
    when = read_when(headers)
    if when.year and not when.compares and re.search(r"\b(?:vs|versus|from|over)\b", headers, re.I):
        levels = [c for c in levels if (read_when(" ".join(c.headers)).year or 0) >= when.year]
    elif when.year:
        return unknown
    if when.months and when.months > 0:
        levels = [level for level in levels if periods[level].months == when.months]
    kin = [level for level in levels if level.headers[:1] == column.headers[:1]]
    before = sorted((c for c in kin or levels if c.place < column.place), key=lambda c: c.place)
    for group in (kin, levels, _last_run(before, solved, column)):
        distinct = {periods[level]: level for level in reversed(group)}
        if len({period.months for period in distinct}) != 1:
            continue
        ordered = [distinct[period] for period in sorted(distinct, key=lambda p: p.end)]
        if len(ordered) == 2:
            return Comparison(ordered[1], None if _SEQUENTIAL.search(headers) else ordered[0], "")
        if len(ordered) == 1 and (group is kin or group is levels):
            return Comparison(ordered[0], None, "")
    for other, comparison in solved.items():
        between = [c for c in levels if other.place < c.place < column.place]
        if other.band is column.band and other.place < column.place and not between:
            return Comparison(comparison.later, None, "") if comparison.kind else unknown
    return unknown


def _last_run(
    before: list[Column], solved: dict[Column, Comparison], column: Column
) -> list[Column]:
    """The levels between this change and the changes before them."""
    if not before:
        return []
    earlier = [c.place for c in solved if c.band is column.band and c.place < before[-1].place]
    return [level for level in before if level.place > max(earlier, default=-1)]
