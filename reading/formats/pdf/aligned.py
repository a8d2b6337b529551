"""Tables without rules, known by figures that line up."""

from collections.abc import Sequence

from moatcheck.reading.formats.builder import GridCell, TextRun, text_of
from moatcheck.reading.formats.pdf.columns import Rows, is_amount
from moatcheck.reading.formats.pdf.shapes import TextSpan, joined
from moatcheck.reading.formats.pdf.spacing import CELL, NARROWEST_SPACE
from moatcheck.reading.formats.text.tables import column_slots, spanning_slots
from moatcheck.reading.lines import CAPTION, FIGURE, MARKER, ends_sentence, joint, width


def cells_of(row: Sequence[TextSpan]) -> list[TextSpan]:
    """Its spans, with each bullet or currency sign joined to what it stands before."""
    cells: list[TextSpan] = []
    for span in row:
        # A ruled table has no runs of its own, and joins nothing.
        last = cells[-1] if cells and cells[-1].runs and span.runs else None
        if last and last.text in ("$", "¥", "€", "£") and is_amount(span):
            cells[-1] = joined([last, span])
            cells[-1].runs = [*last.runs, *span.runs]
            cells[-1].left = span.left
        elif last and (
            span.text in ("%", ")", ")%")
            or _is_next_word(last, span)
            or (len(cells) == 1 and MARKER.fullmatch(last.text + " "))
        ):
            cells[-1] = joined([last, span])
        else:
            cells.append(span)
    return cells


def _is_next_word(last: TextSpan, span: TextSpan) -> bool:
    """It stands a space away. So may the next figure or header of a tight table."""
    gap = (span.left - last.right) / span.size
    opens_cell = gap > NARROWEST_SPACE and CELL.fullmatch(span.text)
    return gap < 0.4 and span.text != "$" and not opens_cell


def table_at(rows: Rows, first: int) -> tuple[list[list[GridCell]], int]:
    """The table that starts at this row, if any, and the row after it."""
    if _is_title(rows[first], rows[min(first + 1, len(rows) - 1)]):
        return [], first
    after = _end_of_table(rows, first)
    found = rows[first:after]
    figures = [row for row in found if _has_figures(row)]
    if not figures or len(found) < 2:
        return [], first
    fullest = max(figures, key=len)
    columns = [(cell.left, cell.right) for cell in max([fullest, *found], key=len)]
    # A single row of figures is a table only under a header for each.
    if (
        len(figures) == 1
        and max(map(len, found[: found.index(fullest)]), default=0) < len(fullest) - 1
    ):
        return [], first
    top = found.index(figures[0])
    grid = [_placed(row, columns, index < top) for index, row in enumerate(found)]
    return _with_wrapped_labels(found, grid), after


def _end_of_table(rows: Rows, first: int) -> int:
    """The row after the last that has several cells, or that ends the label of such a row."""
    after = first
    for index in range(first, len(rows)):
        row = rows[index]
        far = index > first and row[0].baseline - rows[index - 1][0].baseline > 3.2 * row[0].size
        if far or index - after > 2 or not all(span.runs for span in row):
            break
        if len(row) > 1 or (index == after > first and _ends_label(row[0], rows[index - 1])):
            after = index + 1
        elif index == first:
            below = rows[index + 1] if index + 1 < len(rows) else row
            if len(below) < 2 or not _ends_label(below[0], [row[0], *below[1:]]):
                break
        elif _is_text(row[0], rows[first][0]):
            break
    return after


def _is_title(row: Sequence[TextSpan], below: Sequence[TextSpan]) -> bool:
    """A heading or caption may have a wide gap after its number."""
    return bool(CAPTION.match(row[0].text)) or (len(row) < 3 and row[0].size > 1.1 * below[0].size)


def _has_figures(row: Sequence[TextSpan]) -> bool:
    """A bullet may have a wide gap in its sentence, so there a figure must stand alone."""
    return any(map(is_amount if MARKER.match(row[0].text) else _is_figure, row[1:]))


def _is_text(line: TextSpan, top: TextSpan) -> bool:
    """A sentence or heading, where a table would have at most the title of a group of rows."""
    return width(line.text) > 90 or ends_sentence(line.text) or line.size > 1.1 * top.size


def _ends_label(line: TextSpan, above: Sequence[TextSpan]) -> bool:
    """A label too long for its column goes on below, in lower case or brackets."""
    inside = len(above) > 1 and max(line.right, above[0].right) < above[1].left
    close = 0 < line.baseline - above[0].baseline < 1.6 * line.size
    return inside and close and _goes_on(line)


def _goes_on(label: TextSpan) -> bool:
    return label.text.startswith("(") or label.text.partition(" ")[0].islower()


def _is_figure(cell: TextSpan) -> bool:
    return is_amount(cell) or (width(cell.text) <= 40 and bool(FIGURE.search(cell.text)))


def _placed(
    row: list[TextSpan], columns: list[tuple[float, float]], header: bool
) -> list[GridCell]:
    extents = [(cell.left, cell.right) for cell in row]
    slots = (spanning_slots if header else column_slots)(extents, columns)
    cells = [GridCell() for _ in columns]
    for slot, span in zip(slots, row, strict=True):
        cells[slot] = GridCell(list(span.runs))
    return cells


def _with_wrapped_labels(rows: Rows, grid: list[list[GridCell]]) -> list[list[GridCell]]:
    """The figures may stand on either line of a wrapped label."""
    result: list[list[GridCell]] = []
    for index, (row, cells) in enumerate(zip(rows, grid, strict=True)):
        lone = index > 0 and 1 in (len(row), len(rows[index - 1]))
        if lone and cells[0].runs and result[-1][0].runs and _goes_on(row[0]):
            above = result.pop()
            space = TextRun(joint(text_of(above[0].runs), row[0].text))
            label = GridCell([*above[0].runs, space, *cells[0].runs])
            if len(row) == 1 or not any(cell.runs for cell in above[1:]):
                result.append([label, *(above if len(row) == 1 else cells)[1:]])
                continue
            result.append(above)
        result.append(cells)
    return result
