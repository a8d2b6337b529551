"""Gives each table its title and unit, and rejoins tables that were cut in two."""

import re
from dataclasses import dataclass, replace

from moatcheck.kb.filings.blocks import Block, FiledCell, Grid, TextBlock
from moatcheck.kb.filings.sections.outline import Placed, outline
from moatcheck.kb.filings.tables.captions import Caption, is_caption, read_caption
from moatcheck.kb.filings.tables.continuation import continued
from moatcheck.kb.filings.tables.layout import lay_out
from moatcheck.kb.filings.tables.shape import Table
from moatcheck.kb.filings.tables.symbols import is_period_column
from moatcheck.kb.filings.tables.wording import is_period_label, read_when

_INTRODUCES = re.compile(r"\bfollowing\b|\bas follows|\btables?\b|\bbelow\b|\bsummar|:$", re.I)
# Warier than `split_passage`: a title keeps more words, and the fitted weights rest on those.
_SENTENCE_START = re.compile(r"(?<=[a-z\d)”]{2}\.)(?<!Inc\.)(?<!vs\.)(?<!No\.) ?(?=[A-Z][a-z ])")
_STANDING = re.compile(
    r"\b(?:tabular|in (?:the |all )?tables|tables? (?:are |is )?in|unless (?:otherwise|noted)"
    r"|all (?:dollar )?amounts|except (?:as|where) (?:otherwise )?(?:noted|indicated|stated))",
    re.I,
)
_NOTES_CAPTION = re.compile(r"notes to .{0,40}statements.{0,30}?(\([^()]*s\b[^()]*\))", re.I)
_FOOTNOTE = re.compile(r"[(\[]\w{1,2}[)\]]|[*†‡]|\d [A-Z]|N/?[AM]\b|/s/|[\W_]+$")
# In characters: a long sentence, and a printed line.
_LONGEST_TITLE = 400
_SHORT_LINE = 150
# A statement's company, title, dates, unit and "unaudited", and one to spare.
_LINES_ABOVE = 6
# A schedule of many pages is kept as several tables, each with the title and headers.
_MOST_JOINED_ROWS = 250


@dataclass(slots=True)
class Titled:
    table: Table
    place: Placed
    title: str
    caption: Caption | None


def titled(blocks: list[Block], form: str, *, join_tables: bool) -> list[Placed | Titled]:
    """The blocks in order. Unless tables are joined, the rest of one repeats its headers."""
    entries: list[Placed | Titled] = []
    above: list[Placed] = []  # The text since the last table.
    last: Titled | None = None
    standing: Caption | None = None
    item = ""
    for place in outline(blocks, form):
        block = place.block
        if place.item != item:
            item, standing = place.item, None
        if isinstance(block, TextBlock):
            standing = _standing_caption(block, above) or standing
            above.append(place)
            entries.append(place)
            continue
        table = lay_out(block)
        whole = _rejoined(last, block, table, above) if last else None
        if join_tables and last and whole and _may_join(last, whole, above):
            last.table, last.place = lay_out(whole), replace(last.place, block=whole)
        else:
            if last and whole:
                table = _rest_with_headers(last.table, whole)
            title, caption = _title(above)
            if last and (whole or _is_sibling(last, above)):
                title = _shared_title(last.title, title, continues=whole is not None)
                caption = caption or last.caption
            caption = _inner_caption(table) or caption or _heading_caption(place) or standing
            last = Titled(table, place, title, caption and caption.completed_by(standing))
            entries.append(last)
        above = []
    return entries


def _may_join(last: Titled, whole: Grid, above: list[Placed]) -> bool:
    return len(whole.rows) <= _MOST_JOINED_ROWS and all(_interrupts(line, last) for line in above)


def _rest_with_headers(first: Table, whole: Grid) -> Table:
    return lay_out(Grid(first.rows[: first.header_rows] + whole.rows[len(first.rows) :]))


def _is_page_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 4


def _interrupts(line: Placed, last: Titled) -> bool:
    """Whether the line is only what a page break puts into a table."""
    text = line.block.text
    repeats = "continued" in text.lower() or text in last.title or text == "Table of Contents"
    return _is_page_number(text) or (len(text) < _SHORT_LINE and repeats)


def _is_sibling(last: Titled, above: list[Placed]) -> bool:
    """Whether both tables stand under one introduction, as those of two periods do."""
    texts = [line.block.text for line in above if not _interrupts(line, last)]
    return all(_FOOTNOTE.match(text) or is_period_label(text) for text in texts)


def _shared_title(first: str, own: str, *, continues: bool) -> str:
    if own and read_when(own).year and not continues:
        return own if read_when(first).year else f"{first} {own}".strip()
    return first if own in first else f"{first} {own}".strip()


def _rejoined(last: Titled, grid: Grid, table: Table, above: list[Placed]) -> Grid | None:
    """A table without headers goes on from the last, even after a line that heads its rows."""
    between = [line.block.text for line in above if not _interrupts(line, last)]
    if table.header_rows and (between or grid.page == last.place.block.page):
        return None
    if len(between) > 4 or any(
        len(text) > 60 or read_when(text) or text[-1] == "." for text in between
    ):
        return None
    if between and grid.page == last.place.block.page:
        return None
    return continued(last.table, table, last.place.block.page)


def _inner_caption(table: Table) -> Caption | None:
    """One over a single column, such as "Shares (000s)", is not the table's."""
    for row in table.rows[: table.header_rows]:
        for cell in row:
            if not is_caption(cell.text) or _is_last_columns_own(cell, table):
                continue
            values = [value.cell for line in table.lines for value in line.values]
            under = {v.right for v in values if v.left < cell.right and cell.left < v.right}
            alone = len(row) == 1 or not under or 2 * len(under) > len({v.right for v in values})
            if alone or (
                cell.text[:3].lower() == "(in" and sum(is_caption(c.text) for c in row) == 1
            ):
                return read_caption(cell.text)
    return None


def _is_last_columns_own(caption: FiledCell, table: Table) -> bool:
    """One for the whole table is set left or centred, or over columns that differ only in time."""
    values = max((line.values for line in table.lines), key=len, default=[])
    under = [value for value in values if value.cell.overlap(caption)]
    return len(values) > 1 and under == values[-1:] and not is_period_column(under[0].column)


def _standing_caption(block: TextBlock, above: list[Placed]) -> Caption | None:
    """A caption for every table of the section, such as the one under the title of the notes."""
    text = block.text
    if "illions" not in (lower := text.lower()) and "housands" not in lower:
        return None
    for sentence in _SENTENCE_START.split(text):
        if _STANDING.search(sentence) and (caption := read_caption(sentence)):
            return caption
    if (notes := _NOTES_CAPTION.search(text[: 2 * _SHORT_LINE])) and read_caption(notes[1]):
        return read_caption(notes[1])
    titles = " ".join(line.text[:_SHORT_LINE] for line in (*(p.block for p in above[-3:]), block))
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
    headed = False
    for place in reversed(above[-_LINES_ABOVE:]):
        text = place.block.text
        if _is_page_number(text):
            continue
        if is_caption(text):
            caption = caption or read_caption(text)
        elif _FOOTNOTE.match(text) and not place.is_heading and not text.endswith(":"):
            break
        elif place.is_heading or (len(text) < _SHORT_LINE and text[-1] not in ".:"):
            if headed and place.block.page != above[-1].block.page:
                break
            lines.append(text)
            headed = headed or (place.is_heading and not is_period_label(text))
        else:
            if not headed or (text.endswith(":") and len(lines) < 3):
                lines.append(_introduction(text))
            break
    title = " ".join(filter(None, reversed(lines)))
    return title, caption or next(filter(None, map(read_caption, lines)), None)


def _introduction(paragraph: str) -> str:
    """The sentence that names the table, and any after it that gives the unit."""
    sentences = _SENTENCE_START.split(paragraph)
    opening = [n for n, sentence in enumerate(sentences) if _INTRODUCES.search(sentence)]
    start = opening[-1] if opening else len(sentences) - 1
    if not opening and not read_caption(sentences[start]):
        return ""
    if len(opening) > 1 and re.match(r"the (?:following|table)", sentences[opening[-2]], re.I):
        start = opening[-2]
    unit = next((caption.text for s in sentences[start:] if (caption := read_caption(s))), "")
    sentence = sentences[start][-_LONGEST_TITLE:]
    return sentence if unit in sentence else f"{sentence} {unit}"
