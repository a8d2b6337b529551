"""A table's totals, and the formula that most of a row or column follows."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice, permutations

from moatcheck.pipeline.arithmetic.breakdowns import whole_of
from moatcheck.pipeline.arithmetic.layout import MOST_PARTS, Cells, NoteTable
from moatcheck.pipeline.arithmetic.passage import NoteFigure, has, pattern
from moatcheck.pipeline.arithmetic.slips import Sum, slip
from moatcheck.pipeline.arithmetic.working import (
    Working,
    built_up,
    difference,
    growth,
    product,
    share_of,
    ways_to_add,
)
from moatcheck.reading.figures.periods import find_periods
from moatcheck.schemas.inconsistencies import SlipKind

Work = Callable[[NoteFigure, NoteFigure], Working]

# Every pair of lines is tried as a formula's inputs, so only the nearest are.
NEAREST_LINES = 8
# A formula that none of a line's first cells follows is not tried on the rest.
FIRST_CELLS = 3
# Rows that miss their total by more than this share of it are not its parts.
FURTHEST = 0.3
# What a line's label says that it is worked out by, and whether it then holds rates.
_DERIVED: tuple[tuple[str, bool, SlipKind, Work], ...] = (
    ("<change>|<yearly>|<quarterly>|CAGR", True, "growth", growth),
    ("<margin>|<mix>|mix|share|% of|ratio|シェア|率", True, "ratio", share_of),
    (r"^(?:<target>|株価|(?:implied |share )?(?:value|price))\b", False, "product", product),
    ("<fcf>", False, "sum", difference),
)


def table_formulas(grid: NoteTable) -> Iterator[Sum]:
    for each in (grid, grid.turned):
        for at, label in enumerate(each.labels):
            is_total = pattern("<total>|<whole>").fullmatch(pattern(r" ?\(.*\)").sub("", label))
            yield from _totals(each, at) if is_total else _followed(each, at)
            parts = [cell for cell in each.rows[at] if cell and cell.kind == "percent"]
            if has("<mix>|<odds>|% of (?:total|<sales>)", label) and all(each.headers):
                has_more = has("<total>|<cost>|<inside>", " ".join(each.headers))
                if len(parts) > 1 and not has_more and not any(map(find_periods, each.headers)):
                    yield from whole_of(parts, closed=False)


def _totals(grid: NoteTable, at: int) -> list[Sum]:
    """Its parts are the run of rows, above it or under a first row, that fits most columns."""
    above = [range(first, at) for first in range(max(0, at - MOST_PARTS), at - 1)]
    below = [range(1, last + 1) for last in range(2, len(grid.rows))][:MOST_PARTS]
    outer = {n for n, label in enumerate(grid.labels) if not has(r"^\W*(?:<inside>|内)", label)}
    options = [
        [each for n in range(len(grid.headers)) for each in _column(grid, at, outer & set(run), n)]
        for run in (above if at else below)
    ]
    best = max(filter(None, options), key=lambda sums: sum(map(_adds_up, sums)), default=[])
    is_whole = (
        pattern("<total>").fullmatch(grid.labels[at])
        or has("<rest>", grid.labels[at - 1])
        or has("<forecast>", " ".join((grid.corner, *grid.headers)))
    )
    columns = sum(bool(cell and cell.kind == "amount") for cell in grid.rows[at])
    held = sum(_adds_up(each) for each in best if each.stated.kind == "amount")
    # Where most columns miss, the table leaves out a row, such as eliminations.
    return best if (columns < 2 and is_whole) or held * 2 >= columns > 0 else []


def _adds_up(total: Sum) -> bool:
    return not slip(replace(total, workings=total.workings[:1]))


def _column(grid: NoteTable, at: int, run: set[int], column: int) -> Iterator[Sum]:
    total = grid.rows[at][column]
    cells = (grid.rows[n][column] for n in sorted(run))
    parts = [cell for cell in cells if cell and total and cell.is_rate == total.is_rate]
    if not total or len(parts) < 2 or total.kind == "multiple":
        return
    values, named = [part.value for part in parts], f"{grid.corner} {grid.headers[column]}"
    if total.is_rate and total.value != 100:
        is_mean = min(values) <= total.value <= max(values)
        if has("寄与|contribution|<assumed>|<mix>|mix|share", named) and not is_mean:
            yield Sum("total", total, list(built_up(parts, total, has("<assumed>", named))))
    elif (
        total.value not in values
        and abs(sum(values) - total.value) <= float(abs(total.value)) * FURTHEST
    ):
        yield Sum("shares" if total.is_rate else "total", total, ways_to_add(parts))


def _followed(grid: NoteTable, at: int) -> list[Sum]:
    """Where most of a line follows one formula, the rest of it should."""
    options = []
    for sums in _formulas(grid, at):
        first = list(islice(sums, FIRST_CELLS))
        if first and (len(first) < FIRST_CELLS or any(map(_holds, first))):
            options.append([*first, *sums])
    compounded = [option for option in options if option[0].kind == "cagr"]
    best = max(options, key=lambda option: sum(map(_holds, option)), default=[])
    held = [each for each in best if _holds(each)]
    if not held and len(compounded) == 1 and len(compounded[0]) == 1:
        return compounded[0]
    # One agreement is a formula only if it is to three digits, or no other line could be meant.
    digits = 100 if len(grid.rows) > 2 else 10
    is_formula = len(held) > 1 or any(
        abs(each.stated.value) >= max(each.stated.read.step, each.workings[0].slack / 2) * digits
        for each in held
    )
    return best if is_formula and len(held) * 2 >= len(best) else []


def _holds(claimed: Sum) -> bool:
    try:
        loose = claimed.workings[0].slack > abs(claimed.stated.value) / 3 + 1
    except ArithmeticError:
        return False
    return not loose and not slip(claimed)


def _formulas(grid: NoteTable, at: int) -> Iterator[Iterator[Sum]]:
    """The line as worked out from any two others, or from one and its neighbouring cells."""
    label, rows = grid.labels[at], grid.rows
    # Growth in constant currency is near that of the reported amounts, but does not follow them.
    if has("currency|\\bcc\\b|organic|為替|現地通貨|オーガニック", label):
        return
    of_rates = any(cell and cell.kind == "percent" for cell in rows[at])
    line = [c if c and c.kind == ("percent" if of_rates else "amount") else None for c in rows[at]]

    def worked(kind: SlipKind, work: Work, firsts: Cells, seconds: Cells) -> Iterator[Sum]:
        for cell, a, b in zip(line, firsts, seconds, strict=True):
            if cell and a and b and a.value > 0 < b.value and not (a.is_rate or b.is_rate):
                yield Sum(kind, cell, [work(a, b)], implied=work is share_of)

    for words, gives_rates, kind, work in _DERIVED:
        if gives_rates != of_rates or not has(words, label):
            continue
        near = sorted(set(range(len(rows))) - {at}, key=lambda n: (abs(n - at), n))[:NEAREST_LINES]
        years = {n: p.year for n in near for p in find_periods(grid.labels[n]) if p.year}
        for a, b in permutations(near, 2):
            span = years[b] - years[a] if has("<annual>", label) and {a, b} <= {*years} else 0
            if span > 1:
                yield worked("cagr", partial(growth, years=span), rows[a], rows[b])
            else:
                yield worked(kind, work, rows[a], rows[b])
        for row in (rows[n] for n in near if of_rates):
            if work is growth:
                yield from (
                    worked(kind, work, by, row) for by in ([None, *row[:-1]], [*row[1:], None])
                )
            else:
                yield from (worked(kind, work, row, [by] * len(row)) for by in (row[0], row[-1]))
        return
