"""What each row of a table is: a header, a group's title, figures or prose."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from moatcheck.reading.document import Cell, Row
from moatcheck.reading.limits import MAX_QUOTE_CHARACTERS
from moatcheck.reading.lines import FIGURE, ends_sentence, plain, width

_BREAK = re.compile(r"<br\s?/?>|\n", re.IGNORECASE)
_NUMBER = re.compile(r"[-+−▲△(~約c. ]{0,3}\d+\)?")
_PERIOD = re.compile(
    r"(?:19|20)\d\d(?!\d)|\b[FC]Y|\d[QH]|[QH]\d|\d[/年]|\d月|[当前今来上下通]期|\bLTM\b|\bTTM\b|\b\d\d[AE]\b"
)
_DOTTED_PERIOD = re.compile(r"(?:FY ?)?(?:19|20)\d\d\.\d\d?(?:\.\d\d?|期|[AE])?|FY ?\d\d\.\d\d?")
_YEAR_END = re.compile(r"(?:FY ?)?(?:\d\d){1,2}\.\d\d? ?月?期")
_SCALE = re.compile(r"[$¥€£] ?['’]?000s?")


@dataclass(frozen=True, slots=True)
class BodyRow:
    row: Row
    columns: tuple[str, ...]
    group: str
    """The title of the rows that this one stands among, such as "Revenue by region"."""


def cell_text(cell: Cell) -> str:
    return plain(_BREAK.sub("\n", cell.text))


def is_prose(cell: Cell) -> bool:
    """Sentences, where a label such as "Net sales, U.S." is shorter and has one line."""
    if len(cell.text) < 10:
        return False
    size = width(cell.text)
    if ends_sentence(cell.text) or "。" in cell.text:
        return size > 40 or "。" in cell.text
    return size > 100 or (size > 60 and bool(_BREAK.search(cell.text)))


def _is_figure(cell: Cell) -> bool:
    text = unicodedata.normalize("NFKC", cell_text(cell))
    if _DOTTED_PERIOD.fullmatch(text) or _SCALE.search(text) or _YEAR_END.match(text):
        return False
    return bool(FIGURE.search(text) or (_NUMBER.fullmatch(text) and not _PERIOD.search(text)))


def _is_period(cell: Cell) -> bool:
    return bool(_PERIOD.search(unicodedata.normalize("NFKC", cell.text)))


def _could_head(row: Row) -> bool:
    return not any(map(_is_figure, row.cells[1:])) and not any(map(is_prose, row.cells))


def _names_periods(row: Row) -> bool:
    filled = [cell for cell in row.cells[1:] if cell.text]
    periods = sum(map(_is_period, filled))
    return periods > 1 and periods * 2 >= len(filled)


def body_rows(rows: Sequence[Row]) -> Iterator[BodyRow]:
    """Every row but the headers, each with the headers that stand above it."""
    size = max((len(row.cells) for row in rows), default=0)
    figures = any(_is_figure(cell) and not is_prose(cell) for row in rows for cell in row.cells[1:])
    header: list[Row] = []
    columns: tuple[str, ...] = ()
    in_header, group = True, ""
    for index, row in enumerate(rows):
        filled = list(dict.fromkeys(cell for cell in row.cells if cell.text))
        if not filled:
            continue
        heads = _could_head(row) and index + 1 < len(rows)
        if heads and size > 1 and filled == [row.cells[0]] and not _is_figure(filled[0]):
            group = cell_text(filled[0])
            in_header = not header
        elif heads and in_header and (not header or (figures and _continues(header, row))):
            header.append(row)
            columns = _columns(header, size)
        elif heads and figures and _names_periods(row):
            header, in_header, group = [row], True, ""
            columns = _columns(header, size)
        else:
            if in_header and not header and any(map(is_prose, row.cells)):
                # The thesis may sit in a header cell, beside ordinary headers.
                columns = tuple(
                    "" if is_prose(c) or _is_figure(c) else cell_text(c) for c in row.cells
                )
                yield BodyRow(_unspanned(row), (), group)
            else:
                yield BodyRow(_unspanned(row), columns, group)
            in_header = False


def _unspanned(row: Row) -> Row:
    """A merged cell heads every column that it spans, but as a value it counts once."""
    cells = zip(row.cells, (None, *row.cells), strict=False)
    return replace(row, cells=tuple(Cell("", c.start) if c == before else c for c, before in cells))


def _continues(header: Sequence[Row], row: Row) -> bool:
    """A second header row has no label of its own, or fills the gaps of the first."""
    above = header[-1].cells
    spanned = len(above) < len(row.cells) or any(not cell.text for cell in above[1:])
    spanned = spanned or len({cell.text for cell in above}) < len(above)
    return len(header) < 4 and (not row.cells[0].text or spanned or _names_periods(row))


def _columns(header: Sequence[Row], size: int) -> tuple[str, ...]:
    columns: list[list[str]] = [[] for _ in range(size)]
    for row in header:
        title = ""
        for index, parts in enumerate(columns):
            own = cell_text(row.cells[index]) if index < len(row.cells) else ""
            # Above another header row, a title spans the blank cells to its right.
            title = own or (title if row is not header[-1] and index > 1 else "")
            if title and title not in parts:
                parts.append(title)
    return tuple(" ".join(parts) for parts in columns)


def figure_cells(row: Row) -> int:
    """How many of its first cells make a row of figures. The rest are read as prose."""
    cells = row.cells
    prose = [is_prose(cell) for cell in cells]
    figures = [i for i in range(1, len(cells)) if not prose[i] and re.search(r"\d", cells[i].text)]
    count = prose.index(True) if True in prose else len(cells)
    # A long label, or a comment between figures, stays in its row.
    if figures and len(row.text) <= MAX_QUOTE_CHARACTERS and not _BREAK.search(row.text):
        count = max(count, figures[-1] + 1)
    return count if figures and figures[0] < count else 0


def quotable_rows(body: BodyRow, count: int, text: str) -> Iterator[tuple[Row, tuple[str, ...]]]:
    """The first `count` cells and their headers, in pieces if too long. Each keeps the label."""
    row, cells = body.row, body.row.cells
    columns = body.columns + ("",) * (count - len(body.columns))
    if count == len(cells) and len(row.text) <= MAX_QUOTE_CHARACTERS:
        yield row, columns[:count]
        return
    first = 0
    while first < count:
        start, last = cells[first].start, first + 1
        while last < count and _end(cells[last]) - start <= MAX_QUOTE_CHARACTERS:
            last += 1
        kept = [0, *range(max(first, 1), last)]
        end = min(max(map(_end, cells[first:last])), start + MAX_QUOTE_CHARACTERS)
        if quote := text[start:end].rstrip():
            yield Row(quote, start, tuple(cells[i] for i in kept)), tuple(columns[i] for i in kept)
        first = last


def _end(cell: Cell) -> int:
    return cell.start + len(cell.text)
