"""The rest of a table, printed apart from its first rows."""

from dataclasses import replace

from moatcheck.kb.filings.blocks import Grid, Row
from moatcheck.kb.filings.tables.shape import NumberCell, Table


def continued(first: Table, second: Table, page: int | None) -> Grid | None:
    """Both as one grid, if the second is the rest of the first."""
    if not first.header_rows or not first.lines or not second.lines:
        return None
    texts = [
        [[cell.text for cell in row] for row in t.rows[: t.header_rows]] for t in (first, second)
    ]
    if second.header_rows and texts[0] != texts[1]:
        return None
    old, new = (
        max(table.lines, key=lambda line: len(line.values)).values for table in (first, second)
    )
    if len(old) != len(new) or old[0].column.band is not first.lines[-1].values[0].column.band:
        return None
    rows = [_moved(row, new, old) for row in second.rows[second.header_rows :]]
    moved = [row for row in rows if row is not None]
    return Grid(first.rows + moved, page) if len(moved) == len(rows) else None


def _moved(row: Row, own: list[NumberCell], target: list[NumberCell]) -> Row | None:
    """From its own table's columns to the target's. None if a cell stands under none of them."""
    moved = []
    for cell in row:
        place = next((n for n, value in enumerate(own) if value.cell.overlap(cell)), None)
        if cell.left < own[0].cell.left and (place is None or not cell.left):
            moved.append(replace(cell, left=0, right=1))
        elif place is None:
            return None
        else:
            column = target[place].cell
            moved.append(replace(cell, left=column.left, right=column.right))
    return moved
