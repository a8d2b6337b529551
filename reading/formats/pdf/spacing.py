"""What a whole line shows about its gaps, where the width of one gap would mislead."""

import re
from collections.abc import Iterable
from itertools import groupby, pairwise

from moatcheck.reading.formats.pdf.shapes import Glyph
from moatcheck.reading.lines import width

NARROWEST_SPACE = 0.15
"""In ems. Kerning is narrower."""
CELL = re.compile(r"(?=.*\d).{1,16}|n\.?[am]\.?|[-–—]")
"""A figure, or a header such as "FY2025 (est.)", or the mark for none."""


def _as_drawn(glyphs: Iterable[Glyph]) -> list[list[Glyph]]:
    return [list(line) for _, line in groupby(glyphs, lambda glyph: round(glyph.baseline))]


def cell_starts(glyphs: list[Glyph]) -> set[int]:
    """The `order` of each glyph that opens a cell, in a table whose cells nearly touch.

    Where a page draws the spaces between its words, a gap that holds none parts two cells.
    """
    if sum(glyph.text == " " for glyph in glyphs) <= sum(glyph.spaced for glyph in glyphs):
        return set()
    found: set[int] = set()
    for line in _as_drawn(glyphs):
        pieces = [[line[0]]]
        for last, glyph in pairwise(line):
            # Programs also set Japanese a little apart from figures and Latin letters.
            latin = width(last.text + glyph.text) == 2
            least = (NARROWEST_SPACE if latin else 0.3) * glyph.style.size
            if glyph.left - last.right > least and " " not in (last.text, glyph.text):
                pieces.append([])
            pieces[-1].append(glyph)
        texts = ["".join(glyph.text for glyph in piece).strip() for piece in pieces[1:]]
        if len(texts) > 1 and all(map(CELL.fullmatch, texts)):
            found.update(piece[0].order for piece in pieces[1:])
    return found


def justified(glyphs: list[Glyph]) -> set[int]:
    """The `order` of each glyph inside a justified line, whose gaps can be as wide as a table's."""
    lines = _as_drawn(glyph for glyph in glyphs if not glyph.text.isspace())
    found: set[int] = set()
    for index, line in enumerate(lines):
        beside = lines[max(index - 1, 0) : index] + lines[index + 1 : index + 2]
        if any(_are_flush(line, other) for other in beside) and _is_evenly_spaced(line):
            found.update(glyph.order for glyph in line[1:])
    return found


def _are_flush(line: list[Glyph], other: list[Glyph]) -> bool:
    """On the left there may be an indent."""
    size = line[0].style.size
    left, right = abs(line[0].left - other[0].left), abs(line[-1].right - other[-1].right)
    return left < 2.5 * size and right < 0.3 * size


def _is_evenly_spaced(line: list[Glyph]) -> bool:
    """Words with equal gaps. A table's gaps are equal only between headers or figures."""
    least = NARROWEST_SPACE * line[0].style.size
    gaps, text = [], line[0].text
    for last, glyph in pairwise(line):
        if (gap := glyph.left - last.right) > least:
            gaps.append(gap)
            text += " "
        text += glyph.text
    # One gap is equal to itself, so it must not be that between a label and its figure.
    enough = len(gaps) > 1 or (len(gaps) == 1 and not re.search(r"\d", text))
    return enough and max(gaps) - min(gaps) < 1.5 * least and bool(re.search(r"\b[a-z]{2}", text))
