"""What the readers of HTML and Markdown give, as a filing's blocks."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from moatcheck.errors import InputError
from moatcheck.kb.filings.blocks import Block, FiledCell, FilingBlocks, Grid, Row, Tag, TextBlock
from moatcheck.kb.filings.columns.page_text import typed_blocks
from moatcheck.kb.filings.columns.ragged import align
from moatcheck.kb.filings.xbrl import Instance
from moatcheck.kb.filings.xbrl.numbers import use_decimal_points
from moatcheck.reading.formats.builder import PLAIN, GridCell, Look, TextRun
from moatcheck.reading.formats.html.walk import HtmlTable, Preformatted, Shown, parse_html, shown
from moatcheck.reading.formats.text import read_text
from moatcheck.reading.lines import tidy

_MARK = re.compile(r"(?![A-Za-z]{2,}$)(?:[(\[]?(?:\d{1,2}|[a-zA-Z]|[*†‡§#]+)[)\]]?[, ]*)+|[()]")
_WORD = re.compile(r"[^\W_]")
_BULLETS = frozenset("•●◦▪■·–—-")
# Some filers indent with non-breaking spaces.
_POINTS_PER_SPACE = 2.5
_EMPHASIS = re.compile(r"(\*{1,3}|__)(?=[^\s*])([^*]+?)(?<=\S)\1")
_LARGEST_HEADING_POINTS = 24


def html_source(name: str, documents: list[str]) -> FilingBlocks:
    """Several documents are one filing: an exhibit's tags use the main document's contexts."""
    roots = [root for text in documents for root in parse_html(name, text)]
    for root in roots:
        use_decimal_points(root)
    instance = Instance(roots)
    if instance.cover and "</html" not in documents[0][-5000:].lower():
        raise InputError(f"{name} is cut short: its end is missing. Download the filing again.")
    blocks = [block for part in shown(roots, with_struck=True) for block in _blocks(part, instance)]
    if blocks and blocks[-1].page == 1:
        for block in blocks:
            block.page = None
    warnings = []
    if instance.unreadable:
        warnings.append(f"{instance.unreadable} XBRL tags hold no readable number and were ignored")
    return FilingBlocks(blocks, instance.cover, instance.period, warnings)


def _blocks(part: Shown, instance: Instance) -> Iterator[Block]:
    if isinstance(part, Preformatted):
        yield from typed_blocks(part.text, part.page)
    elif isinstance(part, HtmlTable):
        if any(rows := list(_rows(part.rows, instance))):
            yield Grid(rows, part.page)
    else:
        for _, runs in groupby(part.runs, lambda run: run.text == "\n"):
            if (line := _joined(runs, instance)).text:
                yield TextBlock(line.text, part.page, line.look, part.centred, line.lead, line.tags)


def _rows(rows: list[list[GridCell]], instance: Instance) -> Iterator[Row]:
    """A label that spans several rows is repeated in each."""
    label: Row = []
    for row in rows:
        cells: Row = []
        left = 0
        for given in row:
            if given.runs and (cell := _joined(given.runs, instance)).text:
                cell.left, cell.right, cell.centred = left, left + given.span, given.centred
                cell.indent += given.indent
                cells.append(cell)
            if not left and given.continues:
                cells += label
            elif not left:
                label = [cell for cell in cells if not cell.tags]
            left += given.span
        yield cells


def _joined(runs: Iterable[TextRun], instance: Instance) -> FiledCell:
    """Their words with single spaces. A footnote mark is dropped: `2024¹` must not become 20241."""
    cell = FiledCell("")
    text, spaced = "", False
    looks: list[tuple[int, Look]] = []
    waiting: list[Tag] = []  # They open at the next word.
    for run in runs:
        if run.fact is not None:
            waiting += filter(None, [instance.tag(run.fact)])
            continue
        raw, words = run.text, tidy(run.text)
        is_mark = run.raised and len(words) < 16 and _MARK.fullmatch(words) is not None
        if is_mark:
            if text and not cell.raised:
                continue
            raw, spaced = words + " ", False
        if not text and "\xa0" in raw:
            cell.indent += raw[: len(raw) - len(raw.lstrip())].count("\xa0") * _POINTS_PER_SPACE
        if not words:
            spaced = spaced or raw != raw.strip()
            continue
        if text and (spaced or raw[0].isspace() or text in _BULLETS):
            text += " "
        if waiting:
            cell.tags += [(len(text), tag) for tag in waiting]
            waiting = []
        if _WORD.search(words):
            looks.append((len(text), run.look))
        text += words
        spaced, cell.raised = raw[-1].isspace(), is_mark
    cell.text = text
    if looks:
        cell.look, cell.lead = _look_and_lead(text, looks)
    return cell


def _look_and_lead(text: str, runs: list[tuple[int, Look]]) -> tuple[Look, str]:
    first = runs[0][1]
    if len(runs) == 1:
        return first, ""
    bold, italic, underlined, sizes = zip(*(look for _, look in runs), strict=True)
    common = Look(all(bold), all(italic), all(underlined), max(sizes))
    if common.emphasised or not first.emphasised:
        return common, ""
    end = next((start for start, look in runs if not look.emphasised), 0)
    return common, text[:end].strip()


def markdown_blocks(name: str, text: str, page: int | None = None) -> Iterator[Block]:
    for block in read_text(name, text).blocks:
        if block.kind == "table":
            if rows := align([[_unmarked(cell.text) for cell in row.cells] for row in block.rows]):
                yield Grid(rows, page)
        elif block.kind == "heading":
            look = Look(bold=True, size=_LARGEST_HEADING_POINTS - block.level)
            if words := _unmarked(block.text):
                yield TextBlock(words, page, look)
        else:
            lines = filter(None, map(tidy, block.text.splitlines()))
            yield from (_markdown_line(line, page) for line in lines)


def _unmarked(text: str) -> str:
    return tidy(_EMPHASIS.sub(r"\2", text).replace("\\|", "|").replace("<br>", " "))


def _markdown_line(line: str, page: int | None) -> TextBlock:
    look, lead = PLAIN, ""
    if opening := _EMPHASIS.match(line):
        if opening.end() == len(line):
            look = Look(bold=opening[1] != "*", italic=opening[1] in ("*", "***"))
        else:
            lead = opening[2]
    return TextBlock(_EMPHASIS.sub(r"\2", line), page, look, lead=lead)
