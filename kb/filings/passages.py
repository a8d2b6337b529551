"""Blocks into passages and figures."""

from dataclasses import replace

from moatcheck.kb.filings.blocks import Block, TextBlock
from moatcheck.kb.filings.model import FiledFigure, Passage
from moatcheck.kb.filings.sections import parent_only
from moatcheck.kb.filings.sections.titles import Titled, titled
from moatcheck.kb.filings.tables.figures import (
    CellReading,
    distinct_tags,
    table_figures,
    tagged_figure,
)
from moatcheck.kb.filings.tables.periods import Reporting
from moatcheck.kb.filings.tables.repeats import settle


def build_passages(
    blocks: list[Block], form: str, reporting: Reporting
) -> tuple[list[Passage], list[FiledFigure]]:
    passages: list[Passage] = []
    readings: list[list[CellReading]] = []
    for entry in titled(blocks, form, join_tables=True):
        number = len(passages)
        if isinstance(entry, Titled):
            passages.append(_table_passage(entry, number))
            readings.append(_figures(entry, number, reporting))
        elif isinstance(entry.block, TextBlock) and not entry.is_heading:
            text = entry.block
            passages.append(Passage(number, text.text, entry.item, entry.headings, text.page))
            tags = distinct_tags(text.tags)
            readings.append([CellReading(tagged_figure(tag, number, start)) for start, tag in tags])
    return passages, settle(readings)


def build_parts(
    blocks: list[Block], count: int, form: str, reporting: Reporting
) -> tuple[list[Passage], list[FiledFigure]]:
    """One passage for each part. A block's `page` is the index of its part."""
    passages = [Passage(number, "") for number in range(count)]
    readings: list[list[CellReading]] = []
    placed: set[int] = set()
    for entry in titled(blocks, form, join_tables=False):
        place = entry.place if isinstance(entry, Titled) else entry
        number = place.block.page or 0
        part = passages[number]
        if number not in placed:
            part = replace(part, item=place.item, headings=place.headings)
            placed.update([] if place.is_heading else [number])
        if isinstance(entry, Titled):
            readings.append(_figures(entry, number, reporting, len(part.rows)))
            table = _table_passage(entry, number)
            text = "\n".join(_lines(table.rows)) if table.title in part.text else table.text
            if not part.rows:
                part = replace(table, text=part.text, page=None, rows=())
            part = replace(part, rows=part.rows + table.rows)
        else:
            text = place.block.text
        passages[number] = replace(part, text=f"{part.text}\n{text}" if part.text else text)
    return passages, settle(readings)


def _lines(rows: tuple[tuple[str, ...], ...]) -> list[str]:
    return [" | ".join(row) for row in rows]


def _table_passage(entry: Titled, number: int) -> Passage:
    rows = tuple(tuple(cell.text for cell in row) for row in entry.table.rows)
    unit = entry.caption.text if entry.caption and entry.table.lines else ""
    lines = _lines(rows)
    shown = "" if any(unit in text for text in (entry.title, *lines)) else unit
    return Passage(
        number,
        "\n".join(filter(None, (entry.title, shown, *lines))),
        entry.place.item,
        entry.place.headings,
        entry.place.block.page,
        entry.title,
        unit,
        rows,
        entry.table.header_rows,
    )


def _figures(
    entry: Titled, number: int, reporting: Reporting, first_row: int = 0
) -> list[CellReading]:
    context = [entry.title, *reversed(entry.place.headings)]
    readings = table_figures(entry.table, number, context, entry.caption, reporting, first_row)
    return parent_only.marked(readings, context)
