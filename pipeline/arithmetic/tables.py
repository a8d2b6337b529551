"""A table's totals, and the formula that most of a row or column follows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property, partial
from itertools import groupby, islice, permutations

from moatcheck.pipeline.arithmetic.breakdowns import whole_of
from moatcheck.pipeline.arithmetic.passage import Figure, Passage, has, mark, pattern, read_passage
from moatcheck.pipeline.arithmetic.working import (
    Sum,
    Working,
    added,
    built_up,
    difference,
    growth,
    negated,
    product,
    share_of,
    slip,
)
from moatcheck.reading.document import Sentence
from moatcheck.reading.figures.folding import fold
from moatcheck.reading.figures.periods import find_periods
from moatcheck.schemas.inconsistencies import SlipKind

# Every pair of lines is tried as a formula's inputs, so only the nearest are.
NEAREST_LINES = 8
MOST_PARTS = 30
# A formula that none of a line's first cells follows is not tried on the rest.
FIRST_CELLS = 3
# Rows that miss their total by more than this share of it are not its parts.
FURTHEST = Decimal("0.3")
_CHANGE = r"<yearly>|<quarterly>|growth|change|chg|増減|増[収益]率|伸び|成長率"
_RATIO = r"<margin>|<mix>|mix|share|% of|ratio|比率|シェア|率"
_VALUE = r"(?:<target>|<quote>|(?:implied )?(?:value|price)(?: per share)?)(?: ?\(.*)?"
_MULTIPLE = r"\bP/?ER?\b|multiple|倍"

Cells = Sequence[Figure | None]


@dataclass(frozen=True)
class Grid:
    labels: Sequence[str]
    headers: Sequence[str]
    rows: Sequence[Cells]
    corner: str = ""
    worded: Sequence[Passage] = ()
    """Cells that hold a sum of their own."""

    @cached_property
    def inner(self) -> set[int]:
        """The rows that lie inside another."""
        return {
            n for n, label in enumerate(self.labels) if has(r"^\W*(?:うち|内|of which|o/w)", label)
        }

    @cached_property
    def turned(self) -> "Grid":
        return Grid(self.headers, self.labels, list(zip(*self.rows, strict=True)), self.corner)

    def as_passages(self) -> Iterator[Passage]:
        """Each row and column as a list in words, such as "Sales 7%, Margin 2%"."""
        for grid in (self, self.turned):
            for label, row in zip(grid.labels, grid.rows, strict=True):
                named = [(h, f) for h, f in zip(grid.headers, row, strict=True) if f][:MOST_PARTS]
                if len(named) > 2:
                    text = "、".join(f"{h} {mark(f.kind, n)}" for n, (h, f) in enumerate(named))
                    words = " ".join((self.corner, label, *grid.headers))
                    yield Passage(named[0][1].sentence, text, tuple(f for _, f in named), words)


def tables(read: Sequence[Sentence]) -> Iterator[Grid]:
    rows = (sentence for sentence in read if sentence.kind == "row")
    for (_, columns), group in groupby(rows, lambda row: (row.paragraph, row.columns)):
        table = list(group)
        cells = [[read_passage(row, c.text, c.start) for c in row.cells] for row in table]
        # A table of one line of figures has no labels.
        first = int(not (len(table) == 1 and pattern("<figure>").fullmatch(cells[0][0].text)))
        cells = [row[first:] for row in cells]
        size = max(map(len, cells))
        headers = [_words(header) for header in (*columns[first:], *[""] * size)[:size]]
        labels = [_words(row.cells[0].text) * first for row in table]
        figures = [
            [*(_figure(c, f"{label} {h}") for c, h in zip(row, headers, strict=False))]
            + [None] * (size - len(row))
            for label, row in zip(labels, cells, strict=True)
        ]
        worded = [cell for row in cells for cell in row if len(cell.figures) > 2]
        signs = any(cell.text.strip() in ("$", "%") for row in cells for cell in row)
        if signs or len({len(row) for row in cells}) > 1:
            # Its figures may have slipped out of their columns.
            figures = [[None] * size for _ in cells]
        yield Grid(labels, headers, figures, _words("".join(columns[:1])), worded)


def _words(text: str) -> str:
    return pattern("<token>").sub("", fold(text)).strip()


def _figure(cell: Passage, named: str) -> Figure | None:
    """The cell's one figure, which asides may follow."""
    found = cell.figures_in(cell.levels[0][1]) or cell.figures
    if len(found) != 1:
        return None
    figure = found[0]
    if pattern(r" ?\(<figure>\) ?").fullmatch(cell.text):
        figure = negated(figure)
        figure = replace(figure, read=replace(figure.read, signed=True))
    if figure.read.unit == "plain" and "%" in named:
        figure = replace(figure, read=replace(figure.read, unit="percent"))
    return figure


def table_formulas(grid: Grid) -> Iterator[Sum]:
    for each in (grid, grid.turned):
        for at, label in enumerate(each.labels):
            if pattern("<total>|<whole>").fullmatch(pattern(r" ?\(.*\)").sub("", label)):
                yield from _totals(each, at)
            else:
                yield from _followed(each, at)
            parts = [cell for cell in each.rows[at] if cell and cell.kind == "percent"]
            if has("<mix>|<odds>|% of (?:total|<sales>)", label) and len(parts) > 1:
                has_more = has("<total>|<cost>|うち|of which", " ".join(each.headers))
                if not has_more and not any(map(find_periods, each.headers)):
                    yield from whole_of(parts, closed=False)


def _totals(grid: Grid, at: int) -> Iterator[Sum]:
    """Its parts are the run of rows, above or below, that adds up to it in most columns."""
    above = [range(first, at) for first in range(max(0, at - MOST_PARTS), at - 1)]
    below = [range(at + 1, last + 1) for last in range(at + 2, len(grid.rows))][:MOST_PARTS]
    options = [
        [each for column in range(len(grid.headers)) for each in _column(grid, at, run, column)]
        for run in (*above, *below)
    ]
    options = [option for option in options if option]
    if not options:
        return
    best = max(options, key=lambda option: sum(not slip(each) for each in option))
    holding = [each for each in best if not slip(each)]
    is_plain = pattern("<total>").fullmatch(grid.labels[at]) or (
        at and has("<rest>", grid.labels[at - 1])
    )
    is_plain = is_plain or has("<forecast>", " ".join((grid.corner, *grid.headers)))
    amounts = [each for each in best if each.stated.kind == "amount"]
    # Where most columns miss, the table leaves out a row, such as eliminations.
    if (len(amounts) < 2 and is_plain) or sum(each in holding for each in amounts) * 2 >= len(
        amounts
    ) > 0:
        yield from best


def _column(grid: Grid, at: int, run: range, column: int) -> Iterator[Sum]:
    total = grid.rows[at][column]
    cells = (grid.rows[n][column] for n in run if n not in grid.inner)
    parts = [cell for cell in cells if cell and total and cell.is_rate == total.is_rate]
    if not total or len(parts) < 2:
        return
    if total.is_rate and total.value != 100:
        named = f"{grid.corner} {grid.headers[column]}"
        if has(r"寄与|contribution|<assumed>|<mix>|mix|share", named) and not (
            min(p.value for p in parts) <= total.value <= max(p.value for p in parts)
        ):
            yield Sum("total", total, list(built_up(parts, total, has("<assumed>", named))))
        return
    miss = sum(part.value for part in parts) - total.value
    if total.kind != "multiple" and abs(miss) <= abs(total.value) * FURTHEST:
        # A deduction is often typed without its sign.
        deducted = [added([*parts[:-1], negated(parts[-1])])]
        yield Sum("shares" if total.is_rate else "total", total, [added(parts), *deducted])


def _followed(grid: Grid, at: int) -> Iterator[Sum]:
    """Where most of a line follows one formula, the rest of it should."""
    line, label = grid.rows[at], grid.labels[at]
    if not has(f"{_CHANGE}|{_RATIO}|{_VALUE}|<fcf>|CAGR", label):
        return
    if any(cell and cell.is_rate for cell in line):
        line = [cell if cell and cell.is_rate else None for cell in line]
    options = []
    for kind, workings in _formulas(grid, at):
        pairs = zip(line, workings, strict=True)
        sums = (Sum(kind, cell, [working]) for cell, working in pairs if cell and working)
        first = list(islice(sums, FIRST_CELLS))
        if first and (len(first) < FIRST_CELLS or any(map(_holds, first))):
            options.append([*first, *sums])
    scored = [(sum(_holds(each) for each in option), option) for option in options]
    held, best = max(scored, key=lambda each: each[0], default=(0, []))
    # One agreement is a formula only if it is to three digits.
    precise = any(
        _holds(each) and abs(each.stated.value) >= each.stated.read.step * 100 for each in best
    )
    is_only = label.upper() == "CAGR" and len(best) == len(options) == 1
    if is_only or (held * 2 >= len(best) and (held > 1 or precise)):
        yield from best


def _holds(claimed: Sum) -> bool:
    try:
        loose = claimed.workings[0].slack > abs(claimed.stated.value) / 2 + 1
    except ArithmeticError:
        return False
    return not loose and not slip(claimed)


def _formulas(grid: Grid, at: int) -> Iterator[tuple[SlipKind, Iterator[Working | None]]]:
    label, rows = grid.labels[at], grid.rows
    near = sorted(set(range(len(rows))) - {at}, key=lambda n: (abs(n - at), n))[:NEAREST_LINES]

    def each(
        work: Callable[[Figure, Figure], Working], firsts: Cells, seconds: Cells
    ) -> Iterator[Working | None]:
        return (
            work(a, b)
            if a and b and a.value > 0 < b.value and not (a.is_rate or b.is_rate)
            else None
            for a, b in zip(firsts, seconds, strict=True)
        )

    if not any(cell and cell.is_rate for cell in rows[at]):
        for a, b in permutations(near, 2):
            if pattern(_VALUE).fullmatch(label) and has(_MULTIPLE, grid.labels[b]):
                yield "product", each(product, rows[a], rows[b])
            elif has("<fcf>", label):
                yield "sum", each(difference, rows[a], rows[b])
        return
    if any(cell and cell.kind == "points" for cell in rows[at]) and not any(
        cell and cell.kind == "percent" for cell in rows[at]
    ):
        return
    years = {n: next((p.year for p in find_periods(grid.labels[n]) if p.year), 0) for n in near}
    for a, b in permutations(near, 2):
        first, last = years[a], years[b]
        if has("<annual>", label) and first and last and last > first:
            kind: SlipKind = "cagr" if last > first + 1 else "growth"
            yield kind, each(partial(growth, years=last - first), rows[a], rows[b])
        elif has(_CHANGE, label):
            yield "growth", each(growth, rows[a], rows[b])
        elif has(_RATIO, label):
            yield "ratio", each(share_of, rows[a], rows[b])
    for a in near:
        if has(_CHANGE, label):
            yield "growth", each(growth, [None, *rows[a][:-1]], rows[a])
            yield "growth", each(growth, [*rows[a][1:], None], rows[a])
        elif has(_RATIO, label):
            for whole in (rows[a][0], rows[a][-1]):
                yield "ratio", each(share_of, rows[a], [whole] * len(rows[a]))
