"""Markdown and plain text into blocks."""

import re
from itertools import groupby

from moatcheck.kb.filings.blocks import PLAIN, Block, Grid, Look, Text, tidy
from moatcheck.kb.filings.sources.ragged import align

_RULE = re.compile(r"[\s|:=+-]*-{3}[\s|:=+-]*")
_HEADING = re.compile(r"(#{1,6}) +(.*?)[ #]*")
_EMPHASIS = re.compile(r"(\*{1,3}|__)(?=[^\s*])([^*]+?)(?<=\S)\1")
_CELL_BREAK = re.compile(r"(?<!\\)\|")
_LARGEST_HEADING_POINTS = 24


def text_blocks(text: str, page: int | None = None) -> list[Block]:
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
