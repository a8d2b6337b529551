"""Undoes page layout: drops running heads, and rejoins what a page break cut."""

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby

from moatcheck.kb.filings.blocks import Block, Grid, Row, TextBlock
from moatcheck.kb.filings.sections.items import SCHEDULE
from moatcheck.kb.filings.sections.parent_only import names_parent_only
from moatcheck.kb.filings.tables.captions import is_caption
from moatcheck.kb.filings.tables.cells import fills_a_column, is_mark, printed_number

_PAGE_NUMBER = re.compile(
    r"[-– ]*(?:page )?(?:[a-z]{1,2} ?- ?)?(?:\d{1,3}|[ivx]{1,5})[-–. ]*", re.I
)
_NAVIGATION = re.compile(
    r"(?:(?:return|back|link) to )?(?:(?:table of )?contents|index(?: to .{0,45})?)"
    r"|\(?continued\)?",
    re.I,
)
_BULLET = re.compile(r"[•●◦▪■·○♦§➢►\uf0a7\uf0b7*o–—-]|\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)]|[*†‡]+")
_ITEM = re.compile(r"(?:item|note|part) [\dIV]{1,3}[A-C]?\W*", re.I)
_SENTENCE_END = re.compile(r"[.!?:;][\"”’)]*$")
# A running head or foot is a short line among a page's first or last few.
_EDGE_BLOCKS = 4
_LONGEST_RUNNING_HEAD = 160
# A heading can recur by chance, but not so often, and not mostly on page after page.
_MOST_CHANCE_REPEATS = 3
_SHARE_IN_RUNS = 0.7


def reflow(blocks: list[Block]) -> list[Block]:
    flowing: list[Block] = []
    for block in _without_furniture(blocks):
        for piece in _as_prose(block) if isinstance(block, Grid) else [block]:
            previous = flowing[-1] if flowing else None
            if (
                isinstance(piece, TextBlock)
                and isinstance(previous, TextBlock)
                and _continues(previous, piece)
            ):
                previous.extend(piece)
            else:
                flowing.append(piece)
    return flowing


def _signature(block: Block) -> str | None:
    """What stays the same from page to page."""
    if isinstance(block, Grid):
        cells = [cell for row in block.rows for cell in row]
        if len(cells) > 6 or any(cell.tags for cell in cells):
            return None
    elif block.tags or is_caption(block.text):
        return None
    text = block.text
    if len(text) > _LONGEST_RUNNING_HEAD:
        return None
    return re.sub(r"^\d{1,3}\b|\b\d{1,3}$", "", text.lower()).strip(" |")


def _running_heads(pages: list[list[Block]]) -> set[str]:
    """Left and right pages may have different ones, so a run can skip a page."""
    seen: Counter[str | None] = Counter()
    runs: Counter[str | None] = Counter()
    recent: list[set[str | None]] = [set(), set()]
    for page in pages:
        edges = set(map(_signature, page[:_EDGE_BLOCKS] + page[-_EDGE_BLOCKS:]))
        seen.update(edges)
        runs.update(edges & (recent[0] | recent[1]))
        recent = [recent[1], edges]
    return {
        text
        for text, count in seen.items()
        if text is not None
        and count > _MOST_CHANCE_REPEATS
        and runs[text] >= _SHARE_IN_RUNS * count
    }


def _without_furniture(blocks: list[Block]) -> list[Block]:
    """Furniture is what belongs to the page: its number, running heads and navigation links."""
    pages = [list(page) for _, page in groupby(blocks, key=lambda block: block.page)]
    running = _running_heads(pages)
    kept: list[Block] = []
    met: set[str | None] = set()
    for page in pages:
        for edge in (0, -1):
            while page and _is_furniture(page[edge], running):
                block = page.pop(edge)
                signature = _signature(block)
                if edge == 0 and signature in running and signature not in met and _titles(block):
                    kept.append(block)
                met.add(signature)
        kept += page
    return kept


def _titles(block: Block) -> bool:
    """The first of a run of heads may be the real title of its section."""
    opens = re.match(r"item \d|notes to|management.s disc", block.text, re.I)
    return bool(opens or SCHEDULE.match(block.text)) or names_parent_only(block.text)


def _is_furniture(block: Block, running: set[str]) -> bool:
    signature = _signature(block)
    if signature is None:
        return False
    text = block.text
    return signature in running or bool(_PAGE_NUMBER.fullmatch(text) or _NAVIGATION.fullmatch(text))


def _as_prose(grid: Grid) -> list[Block]:
    """Bullets, footnotes and headings are often set as tables."""
    rows = [row for row in grid.rows if row]
    listed = all(_is_list_row(row) for row in rows)
    lone = len(rows) == 1 and not any(printed_number(cell.text) for cell in rows[0][1:])
    if not listed and not lone:
        return [grid]
    return [_joined(row, grid.page) for row in rows]


def _is_list_row(row: Row) -> bool:
    first = row[0].text
    if len(row) == 1:
        return not fills_a_column(first) or is_mark(first)
    marked = row[0].raised or _BULLET.fullmatch(first) or _ITEM.fullmatch(first)
    return bool(marked) and not any(
        fills_a_column(c.text) and not _BULLET.fullmatch(c.text) for c in row[1:]
    )


def _joined(row: Row, page: int | None) -> TextBlock:
    first, last = row[0], row[-1]
    text = TextBlock(first.text, page, first.look, first.centred, first.lead, first.tags)
    for cell in row[1:]:
        text.extend(cell)
    return replace(text, look=last.look) if _ITEM.fullmatch(first.text) else text


def _continues(previous: TextBlock, text: TextBlock) -> bool:
    """Whether `text` is the rest of a paragraph. A short `previous` is more likely a heading."""
    if len(previous.text) < 4 and _BULLET.fullmatch(previous.text):
        return True
    if _SENTENCE_END.search(previous.text[-5:]) or _BULLET.fullmatch(text.text.split()[0]):
        return False
    if previous.look.emphasis != text.look.emphasis and (
        previous.look.emphasised or len(previous.text) < 60
    ):
        return False
    if text.text[0].islower() and not text.text[1:2].isupper():
        return len(previous.text) > 40 or previous.page != text.page
    cut = previous.page != text.page and len(previous.text) > 80 and not previous.look.emphasised
    return cut and not text.look.emphasised and not is_caption(text.text) and text.text[0] != "•"
