"""Blocks into passages and figures."""

import re
from dataclasses import dataclass, replace

from moatcheck.kb.filings.blocks import Block, Grid, Text
from moatcheck.kb.filings.model import FiledFigure, Passage
from moatcheck.kb.filings.outline import Placed, outline
from moatcheck.kb.filings.tables.captions import Caption, is_caption, read_caption
from moatcheck.kb.filings.tables.figures import (
    Reading,
    distinct_tags,
    table_figures,
    tagged_figure,
)
from moatcheck.kb.filings.tables.layout import continued, lay_out
from moatcheck.kb.filings.tables.periods import Reporting, is_period_label
from moatcheck.kb.filings.tables.shape import Table
from moatcheck.kb.filings.tables.twins import settle

_INTRODUCES = re.compile(r"\b(?:following|as follows|table|below|summar)|:$", re.I)
_SENTENCE_START = re.compile(r"(?<=[a-z\d)”]{2}\.)(?<!Inc\.)(?<!vs\.)(?<!No\.) ?(?=[A-Z][a-z ])")
_STANDING = re.compile(
    r"\b(?:tabular|in (?:the |all )?tables|tables? (?:are |is )?in|unless (?:otherwise|noted)"
    r"|all (?:dollar )?amounts|except (?:as|where) (?:otherwise )?(?:noted|indicated|stated))",
    re.I,
)
_LONGEST_TITLE = 400
_SHORT_LINE = 150
_LINES_ABOVE = 6


@dataclass(slots=True)
class _Titled:
    table: Table
    place: Placed
    title: str
    caption: Caption | None


def build_passages(
    blocks: list[Block], reporting: Reporting
) -> tuple[list[Passage], list[FiledFigure]]:
    passages: list[Passage] = []
    readings: list[list[Reading]] = []
    for entry in _entries(blocks, join_tables=True):
        number = len(passages)
        if isinstance(entry, _Titled):
            passages.append(_table_passage(entry, number))
            readings.append(_figures(entry, number, reporting))
        elif isinstance(entry.block, Text) and not entry.is_heading:
            text = entry.block
            passages.append(Passage(number, text.text, entry.item, entry.headings, text.page))
            tags = distinct_tags(text.tags)
            readings.append([Reading(tagged_figure(tag, number, start)) for start, tag in tags])
    return passages, settle(readings)


def build_parts(
    blocks: list[Block], count: int, reporting: Reporting
) -> tuple[list[Passage], list[FiledFigure]]:
    """One passage for each part. A block's `page` is the index of its part."""
    passages = [Passage(number, "") for number in range(count)]
    readings: list[list[Reading]] = []
    placed: set[int] = set()
    for entry in _entries(blocks, join_tables=False):
        place = entry.place if isinstance(entry, _Titled) else entry
        number = place.block.page or 0
        part = passages[number]
        if number not in placed:
            part = replace(part, item=place.item, headings=place.headings)
            placed.update([] if place.is_heading else [number])
        if isinstance(entry, _Titled):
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


def _entries(blocks: list[Block], *, join_tables: bool) -> list[Placed | _Titled]:
    entries: list[Placed | _Titled] = []
    above: list[Placed] = []
    last: _Titled | None = None
    standing: Caption | None = None
    item = ""
    for place in outline(blocks):
        block = place.block
        if place.item != item:
            item, standing = place.item, None
        if isinstance(block, Text):
            standing = _standing_caption(block, above) or standing
            above.append(place)
            entries.append(place)
            continue
        table = lay_out(block)
        adjoins = last is not None and all(_is_interruption(line, last) for line in above)
        if last and adjoins and (whole := _rejoined(last, block, table)):
            if join_tables:
                last.table, last.place = lay_out(whole), replace(last.place, block=whole)
                above = []
                continue
            table = lay_out(
                Grid(last.table.rows[: last.table.header_rows] + whole.rows[-len(table.rows) :])
            )
        title, caption = _title(above)
        if last and adjoins:
            title, caption = title or last.title, caption or last.caption
        elif (
            last
            and place.headings == last.place.headings
            and len(above) == 1
            and is_period_label(title)
        ):
            title, caption = (
                f"{title} {last.title}" if not any(map(str.isdigit, last.title)) else title,
                last.caption,
            )
        inner = (cell.text for row in table.rows[: table.header_rows] for cell in row)
        caption = next((read_caption(text) for text in inner if is_caption(text)), caption)
        last = _Titled(table, place, title, caption or _heading_caption(place) or standing)
        entries.append(last)
        above = []
    return entries


def _is_interruption(line: Placed, last: _Titled) -> bool:
    text = line.block.text
    return len(text) < _SHORT_LINE and ("continued" in text.lower() or text in last.title)


def _rejoined(last: _Titled, grid: Grid, table: Table) -> Grid | None:
    if grid.page == last.place.block.page or not isinstance(last.place.block, Grid):
        return None
    return continued(last.table, table, last.place.block.page)


def _standing_caption(block: Text, above: list[Placed]) -> Caption | None:
    """A caption for every table of the section, such as the one under the title of the notes."""
    text = block.text
    if "illions" not in text and "housands" not in text:
        return None
    for sentence in _SENTENCE_START.split(text):
        if _STANDING.search(sentence) and (caption := read_caption(sentence)):
            return caption
    titles = (
        " ".join(line.block.text[:_SHORT_LINE] for line in above[-3:]) + " " + text[:_SHORT_LINE]
    )
    opens_section = re.search(r"notes to .{0,40}statements|management.s discussion", titles, re.I)
    if opens_section and len(text) < 2 * _SHORT_LINE and "accompanying" not in titles.lower():
        return read_caption(text) if is_caption(text) or text.endswith(")") else None
    return None


def _heading_caption(place: Placed) -> Caption | None:
    bracketed = (heading for heading in reversed(place.headings) if "(" in heading)
    return next(filter(None, map(read_caption, bracketed)), None)


def _title(above: list[Placed]) -> tuple[str, Caption | None]:
    """The short lines right above a table, back to the sentence that introduces it."""
    lines: list[str] = []
    caption = None
    for place in reversed(above[-_LINES_ABOVE:]):
        text = place.block.text
        if is_caption(text):
            caption = caption or read_caption(text)
            continue
        if place.is_heading or (len(text) < _SHORT_LINE and text[-1] not in ".:"):
            lines.append(text)
            continue
        sentences = _SENTENCE_START.split(text)
        opening = [n for n, sentence in enumerate(sentences) if _INTRODUCES.search(sentence)]
        if opening and (len(lines) < 2 or text.endswith(":")):
            start = opening[-1]
            if start - 1 in opening and len(sentences[start]) < 80:
                start -= 1
            lines.append(" ".join(sentences[start:])[-_LONGEST_TITLE:])
        elif not lines and sentences[-1].rstrip(".").endswith(")"):
            caption = caption or read_caption(sentences[-1])
        break
    return " ".join(reversed(lines)), caption or next(filter(None, map(read_caption, lines)), None)


def _lines(rows: tuple[tuple[str, ...], ...]) -> list[str]:
    return [" | ".join(row) for row in rows]


def _table_passage(entry: _Titled, number: int) -> Passage:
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
    entry: _Titled, number: int, reporting: Reporting, first_row: int = 0
) -> list[Reading]:
    context = [entry.title, *reversed(entry.place.headings)]
    return table_figures(entry.table, number, context, entry.caption, reporting, first_row)
