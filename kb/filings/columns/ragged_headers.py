"""Works out which columns each header of a ragged Markdown table spans."""

import re
from dataclasses import replace

from moatcheck.kb.filings.blocks import FiledCell, Row
from moatcheck.kb.filings.tables.captions import is_caption
from moatcheck.kb.filings.tables.cells import is_year
from moatcheck.kb.filings.tables.wording import read_when

Span = tuple[int, int]
"""Columns of values, from the first up to, but not including, the second."""

COMPARING = re.compile(
    r"change|increase|decrease|variance|growth|percent|%|\bvs\b|^\$$|favorable", re.I
)
_HAS_PARTS = re.compile(r"\b(?:stock|shares|change|increase|variance)\b", re.I)
# No value stands under this column, so a header put there heads nothing.
_ASIDE = 2000
# Converters drop a line break inside a cell without leaving a space.
_FUSED = re.compile(r"(?<=[a-z]{3})(?=[A-Z][a-z]{2})|(?<=\b[a-z]{2})(?=[A-Z][a-z]{2})|(?<=%)(?=of)")


def at(cell: FiledCell, span: Span) -> FiledCell:
    """Column 0 of the grid is kept for labels."""
    return replace(cell, left=span[0] + 1, right=span[1] + 1)


def place_headers(rows: list[Row], width: int) -> tuple[list[Row], list[str]]:
    """Works upward, as each row's spans follow from those below. Also gives each column's words."""
    rows = [[replace(cell, text=_FUSED.sub(" ", cell.text)) for cell in row] for row in rows]
    below = [""] * width
    placed: list[Row] = []
    dated_corner = False
    settled: list[Span | None] = []
    for depth in range(len(rows) - 1, -1, -1):
        row = rows[depth]
        continues_corner = dated_corner and _is_lone_period(row)
        corner = row[:1] if continues_corner or _has_corner(row, width, below) else []
        split = _split_headers(rows[depth - 1], row, width) if depth and not any(below) else None
        if settled:
            corner, spans, settled = row[: len(row) - len(settled)], settled, []
        elif split:
            corner, (settled, spans) = [], split
        else:
            spans = _spans([cell.text for cell in row[len(corner) :]], below)
        dated_corner = any(read_when(cell.text).day for cell in corner)
        line = [replace(cell, left=0, right=1) for cell in corner]
        for number, (cell, span) in enumerate(zip(row[len(corner) :], spans, strict=True)):
            line.append(at(cell, span or (_ASIDE + number, _ASIDE + number + 1)))
            for column in range(*span or (0, 0)):
                if not is_caption(cell.text):
                    below[column] = f"{cell.text} {below[column]}".strip()
        placed.append(line)
    return placed[::-1], below


def _is_lone_period(row: Row) -> bool:
    return bool(read_when(row[0].text)) and not any(read_when(cell.text) for cell in row[1:])


def _split_headers(
    upper: Row, lower: Row, width: int
) -> tuple[list[Span | None], list[Span | None]] | None:
    """Both rows' spans, where only some headers have others below: "Shares" and "Amount", say."""
    upper = upper[1:] if is_caption(upper[0].text) else upper
    count = len(lower) - (width - len(upper))
    if not 1 < len(lower) < width or not 0 < count < len(upper) or is_caption(lower[0].text):
        return None
    if len(lower) % count or len(lower) == count:
        return None
    parents = [n for n, cell in enumerate(upper) if read_when(cell.text)]
    if not all(read_when(cell.text) for cell in lower):
        parents = [n for n in parents if len(read_when(upper[n].text).years) == 1]
        if len(parents) != count:
            parents = [n for n, cell in enumerate(upper) if _HAS_PARTS.search(cell.text)][:count]
    if len(parents) != count:
        return None
    above: list[Span | None] = []
    under: list[Span | None] = []
    column = 0
    for place in range(len(upper)):
        size = len(lower) // count if place in parents else 1
        above.append((column, column + size))
        under += [(n, n + 1) for n in range(column, column + size) if place in parents]
        column += size
    return above, under


def _has_corner(row: Row, width: int, below: list[str]) -> bool:
    """Whether the row's first cell stands over the labels, and not over values."""
    first = row[0]
    if len(row) > width or (is_caption(first.text) and not is_caption(row[-1].text)):
        return True
    if len(row) == 1:
        return is_caption(first.text) or (not first.left and not read_when(first.text))
    if first.left or len(row) == width:
        return False
    if not read_when(first.text) and not COMPARING.search(first.text):
        return (
            any(read_when(cell.text) for cell in row[1:]) or not any(below) or width % len(row) > 0
        )
    return not read_when(first.text).year and all(is_year(cell.text) for cell in row[1:])


def _spans(texts: list[str], below: list[str]) -> list[Span | None]:
    """One for each header of a row. `below` has the words already placed over each column."""
    width, count = len(below), len(texts)
    if count == width:
        return [*_singles([(0, width)])]
    if not 0 < count < width:
        return [None] * count
    comparing = [bool(COMPARING.search(text)) and not read_when(text).day for text in texts]
    if not any(below):
        return _over_values(texts, comparing, width)
    runs = _runs(below)
    dated = [span for span, is_level in runs if is_level]
    others = [span for span, is_level in runs if not is_level]
    if dated and any(comparing):
        levels = iter(_fit(dated, count - sum(comparing)))
        changes = iter(_fit(others, sum(comparing)))
        return [next(changes if flag else levels, None) for flag in comparing]
    if count == 1 and (read_when(texts[0]) or dated or is_caption(texts[0])):
        return [(0, width)]
    if count > 1 and len(dated) == count:
        return _one_to_a_run(dated, others, below)
    if count > 1 and (spans := _over_repeats(texts, below, undated=not dated)):
        return spans
    return [*_singles(dated)] if len(_singles(dated)) == count else [None] * count


def _over_values(texts: list[str], comparing: list[bool], width: int) -> list[Span | None]:
    """The lowest row: periods share the columns evenly, or leave out a last one for the change."""
    count = len(texts)
    if width % count == 0 and not any(comparing) and all(map(_spreads, texts)):
        return _even(width, count)
    if width == count + 1 and all(read_when(text).year for text in texts):
        return [*_singles([(0, count)])]
    return [None] * count


def _one_to_a_run(dated: list[Span], others: list[Span], below: list[str]) -> list[Span | None]:
    """Each header takes a run of years, and the changes after it if every run has the like."""
    shares = all(re.match("%|percent", below[start], re.I) for start, _ in others)
    if len(others) not in (0, len(dated)) or not (shares or _alike(others)):
        return [*dated]
    starts = [0] + [start for start, _ in dated[1:]]
    return list(zip(starts, [*starts[1:], len(below)], strict=True))


def _over_repeats(texts: list[str], below: list[str], *, undated: bool) -> list[Span | None]:
    """Headers over columns that repeat, such as "Amount" and "Rate" under each year. Or none."""
    width, count = len(below), len(texts)

    def repeats(size: int) -> bool:
        return all(below[n] == below[n % size] for n in range(size * count))

    gives_dates = undated and all(map(read_when, texts))
    if gives_dates:
        for size in range(width // count, 0, -1):
            if repeats(size) and all(map(COMPARING.search, below[size * count :])):
                return _even(size * count, count)
    is_even = width % count == 0 and (gives_dates or repeats(width // count))
    return _even(width, count) if is_even else []


def _spreads(text: str) -> bool:
    return bool(read_when(text)) or is_caption(text) or "naudited" in text


def _alike(spans: list[Span]) -> bool:
    return len({end - start for start, end in spans}) <= 1


def _singles(spans: list[Span]) -> list[Span]:
    return [(n, n + 1) for span in spans for n in range(*span)]


def _fit(spans: list[Span], count: int) -> list[Span]:
    """The spans, or else their columns, if there are `count` of them."""
    return next((each for each in (spans, _singles(spans)) if len(each) == count), [])


def _even(width: int, count: int) -> list[Span | None]:
    size = width // count
    return [(n * size, (n + 1) * size) for n in range(count)]


def _runs(below: list[str]) -> list[tuple[Span, bool]]:
    """Stretches of dated columns, cut where a date repeats, and the stretches between them."""
    runs: list[tuple[Span, bool]] = []
    seen: list[str] = []
    for column, text in enumerate(below):
        when = read_when(text)
        is_level = len(when.years) == 1 and not re.search(
            r"change|increase|decrease|\bvs\b", text, re.I
        )
        fresh = (
            not runs or runs[-1][1] != is_level or (is_level and text in seen and text != seen[-1])
        )
        if fresh:
            runs.append(((column, column + 1), is_level))
            seen = []
        else:
            runs[-1] = ((runs[-1][0][0], column + 1), is_level)
        seen.append(text)
    return runs
