"""The rest of a table, printed apart from its first rows."""

from dataclasses import replace

from moatcheck.kb.filings.blocks import Grid
from moatcheck.kb.filings.tables.layout import overlap
from moatcheck.kb.filings.tables.shape import Table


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
    rows = []
    for row in second.rows[second.header_rows :]:
        moved = []
        for cell in row:
            place = next((n for n, value in enumerate(new) if overlap(value.cell, cell)), None)
            if cell.left < new[0].cell.left and (place is None or not cell.left):
                moved.append(replace(cell, left=0, right=1))
            elif place is None:
                return None
            else:
                moved.append(replace(cell, left=old[place].cell.left, right=old[place].cell.right))
        rows.append(moved)
    return Grid(first.rows + rows, page)
