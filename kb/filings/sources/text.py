"""Markdown and plain text into blocks."""

import re
from itertools import groupby

from moatcheck.kb.filings.blocks import PLAIN, Block, Grid, Look, Text, tidy
from moatcheck.kb.filings.sources.page_text import page_blocks
from moatcheck.kb.filings.sources.pieces import Piece, in_rows
from moatcheck.kb.filings.sources.ragged import align

_RULE = re.compile(r"[\s|:=+-]*-{3}[\s|:=+-]*")
_HEADING = re.compile(r"(#{1,6}) +(.*?)[ #]*")
_EMPHASIS = re.compile(r"(\*{1,3}|__)(?=[^\s*])([^*]+?)(?<=\S)\1")
_CELL_BREAK = re.compile(r"(?<!\\)\|")
_SOFT_BREAK = re.compile(r"(?<=[a-z,])\r?\n(?=[a-z$\d])(?!\d+\. )")
_SGML = re.compile(r"</?(?:TABLE|CAPTION|S|C|FN|PAGE)>")
_LARGEST_HEADING_POINTS = 24


def plain_blocks(text: str) -> list[Block]:
    """Tells Markdown from text that was laid out with spaces and line breaks."""
    if re.search(r"^ *(?:\|.*\||#{1,6} )", text, re.M):
        return markdown_blocks(_SOFT_BREAK.sub(" ", text))
    pages = re.split(r"\f|<PAGE>", text)
    return [
        block
        for number, page in enumerate(pages, 1)
        for block in typed_blocks(page, number if len(pages) > 1 else None)
    ]


def typed_blocks(text: str, page: int | None) -> list[Block]:
    """Fixed-width text is a page on which every character is half an em wide."""
    words = []
    for number, line in enumerate(text.expandtabs().splitlines()):
        for match in re.finditer(r"\S+", line):
            if (word := tidy(match[0])) and not _SGML.fullmatch(word):
                words.append(
                    Piece(word, 5 * match.start(), 5 * match.end(), 12 * number, 10, PLAIN)
                )
    return page_blocks(in_rows(words), page)


def markdown_blocks(text: str, page: int | None = None) -> list[Block]:
    blocks: list[Block] = []
    lines = [line for line in text.splitlines() if not _RULE.fullmatch(line[:400])]
    for is_table, run in groupby(lines, key=lambda line: line.lstrip().startswith("|")):
        if is_table:
            if rows := align([_cells(line) for line in run]):
                blocks.append(Grid(rows, page))
        else:
            blocks += [_line(words, page) for line in run if (words := tidy(line))]
    return blocks


def _cells(line: str) -> list[str]:
    cells = _CELL_BREAK.split(line.strip().removeprefix("|").removesuffix("|"))
    return [
        tidy(_EMPHASIS.sub(r"\2", cell).replace("\\|", "|").replace("<br>", " ")) for cell in cells
    ]


def _line(line: str, page: int | None) -> Text:
    look, lead = PLAIN, ""
    if heading := _HEADING.fullmatch(line[:400]):
        line, look = (
            heading[2] or line,
            Look(bold=True, size=_LARGEST_HEADING_POINTS - len(heading[1])),
        )
    elif opening := _EMPHASIS.match(line):
        if opening.end() == len(line):
            look = Look(bold=opening[1] != "*", italic=opening[1] in ("*", "***"))
        else:
            lead = opening[2]
    return Text(_EMPHASIS.sub(r"\2", line), page, look, lead=lead)
