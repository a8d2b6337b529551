"""The order in which a person reads a slide's text boxes, and which belong together."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from moatcheck.reading.formats.builder import GridCell, TextRun, text_of
from moatcheck.reading.formats.sheets.layout import is_value
from moatcheck.reading.formats.text.tables import column_slots
from moatcheck.reading.lines import FIGURE, ends_sentence, width

# In columns of text.
_LONGEST_LABEL, _LONGEST_TITLE = 40, 120
_MOST_CUTS = 20


@dataclass(slots=True)
class SlideText:
    runs: list[TextRun]
    level: int = 0
    """A bullet's depth."""

    @property
    def text(self) -> str:
        return text_of(self.runs).strip()


_Table = list[list[GridCell]]
Item = SlideText | _Table


@dataclass(slots=True)
class SlideBox:
    across: tuple[float, float]
    down: tuple[float, float]
    items: list[Item]
    role: Any = None


def typed_title(boxes: Sequence[SlideBox]) -> SlideBox | None:
    """A plain text box of one short line, above all the others."""
    top = _bands(boxes, lambda box: box.down)[0] if len(boxes) > 1 else []
    line = _only_line(top[0]) if len(top) == 1 else None
    fits = line and width(line.text) <= _LONGEST_TITLE and not is_value(line.text)
    return top[0] if fits else None


def _only_line(box: SlideBox) -> SlideText | None:
    first, *rest = box.items
    return first if isinstance(first, SlideText) and not rest else None


def _bands(
    boxes: Sequence[SlideBox], extent: Callable[[SlideBox], tuple[float, float]]
) -> list[list[SlideBox]]:
    """Groups that a straight cut can part, in order."""
    bands: list[list[SlideBox]] = []
    end = 0.0
    for box in sorted(boxes, key=extent):
        if not bands or extent(box)[0] >= end:
            bands.append([])
            end = extent(box)[1]
        bands[-1].append(box)
        end = max(end, extent(box)[1])
    return bands


def in_order(boxes: Sequence[SlideBox], cuts: int = 0) -> list[Item]:
    """Column by column, since a column's heading heads only what is under it.

    The order in which shapes are stored is the order in which they were drawn, and says nothing.
    """
    rows = [sorted(row, key=lambda box: box.across) for row in _bands(boxes, lambda box: box.down)]
    if any(map(_is_table_row, rows)):
        return _with_tables(rows, cuts)
    parts = _bands(boxes, lambda box: box.across)
    if len(parts) == 1 and any(len(row) > 1 for row in rows):
        # What is as wide as the slide parts the columns above it from those below.
        stacks = groupby(rows, lambda row: len(row) > 1)
        parts = [[box for row in stack for box in row] for _, stack in stacks]
        parts = parts if len(parts) > 1 else rows
    if len(parts) > 1 and cuts < _MOST_CUTS:
        return [item for part in parts for item in in_order(part, cuts + 1)]
    return _with_labels([item for row in rows for box in row for item in box.items])


def _is_table_row(row: Sequence[SlideBox]) -> bool:
    values = [bool(line and is_value(line.text)) for line in map(_only_line, row)]
    return len(row) > 1 and all(map(_only_line, row)) and not values[0] and all(values[1:])


def _with_tables(rows: Sequence[Sequence[SlideBox]], cuts: int) -> list[Item]:
    """Text boxes set out as a table are one."""
    columns = [box.across for box in max(filter(_is_table_row, rows), key=len)]
    items: list[Item] = []
    for tabular, group in groupby(
        rows, lambda row: 1 < len(row) <= len(columns) and all(map(_only_line, row))
    ):
        if tabular:
            items.append([_placed(row, columns) for row in group])
        else:
            items += in_order([box for row in group for box in row], cuts + 1)
    return items


def _placed(row: Sequence[SlideBox], columns: Sequence[tuple[float, float]]) -> list[GridCell]:
    cells = [GridCell() for _ in columns]
    slots = column_slots([box.across for box in row], columns)
    for slot, line in zip(slots, filter(None, map(_only_line, row)), strict=True):
        cells[slot] = GridCell(line.runs)
    return cells


def _with_labels(items: list[Item]) -> list[Item]:
    """A large figure and the label above or under it are one statement.

    Left apart, a label under one figure would head the next.
    """
    kinds = "".join(map(_kind, items))
    pairs = re.compile("FL" if re.search("(?<!L)FL|FL$", kinds) else "LF")
    result = list(items)
    for pair in reversed(list(pairs.finditer(kinds))):
        lines = [line for line in items[pair.start() : pair.end()] if isinstance(line, SlideText)]
        label, figure = lines if pair[0] == "LF" else lines[::-1]
        colon = TextRun(" " if label.text.endswith((":", "：")) else ": ")
        result[pair.start() : pair.end()] = [SlideText([*label.runs, colon, *figure.runs])]
    return result


def _kind(item: Item) -> str:
    """F for a figure alone, and L for a label."""
    if (
        not isinstance(item, SlideText)
        or width(item.text) > _LONGEST_LABEL
        or ends_sentence(item.text)
    ):
        return " "
    return "F" if is_value(item.text) else " " if FIGURE.search(item.text) else "L"
