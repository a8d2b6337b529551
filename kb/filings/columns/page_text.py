"""A page's rows into paragraphs and tables."""

import re
from itertools import groupby, pairwise
from statistics import median_low

from moatcheck.kb.filings.blocks import Block, TextBlock
from moatcheck.kb.filings.columns.page_tables import find_tables
from moatcheck.kb.filings.columns.pieces import Piece, Row, in_rows
from moatcheck.reading.formats.builder import PLAIN, Word
from moatcheck.reading.lines import tidy

_OPENS_ITEM = re.compile(r"[•●◦▪■·\uf0a7\uf0b7]|\(\w{1,2}\) [A-Z]|(?:Item|ITEM) \d+[A-C]?[.—–:]")
_SGML = re.compile(r"</?(?:TABLE|CAPTION|S|C|FN|PAGE)>")
# Two columns of prose have many rows of two long phrases, which a table has not.
_FEWEST_COLUMN_LINES = 6
_COLUMN_LINE_CHARS = 30


def page_blocks(words: list[Word], page: int | None) -> list[Block]:
    return [block for region in _regions(in_rows(words)) for block in _blocks(region, page)]


def typed_blocks(text: str, page: int | None) -> list[Block]:
    """Fixed-width text is a page on which every character is half an em wide."""
    words = [
        Word(word, 5 * match.start(), 5 * match.end(), 12 * number, 10, PLAIN)
        for number, line in enumerate(text.expandtabs().splitlines())
        for match in re.finditer(r"\S+", line)
        if (word := tidy(match[0])) and not _SGML.fullmatch(word)
    ]
    return page_blocks(words, page)


def _regions(rows: list[Row]) -> list[list[Row]]:
    """Prose set in two columns, as annual reports do, is read one column after the other."""
    pairs = [
        row for row in rows if len(row) == 2 and min(len(p.text) for p in row) > _COLUMN_LINE_CHARS
    ]
    if len(pairs) < _FEWEST_COLUMN_LINES:
        return [rows]
    gutter = median_low(row[1].left for row in pairs) - 2
    paired = set(map(id, pairs))
    regions: list[list[Row]] = [[]]
    for crosses, group in groupby(rows, key=lambda row: _crosses(row, gutter)):
        run = list(group)
        if crosses or sum(id(row) in paired for row in run) < _FEWEST_COLUMN_LINES / 2:
            regions[-1] += run
        else:
            left = ([piece for piece in row if piece.right <= gutter] for row in run)
            right = ([piece for piece in row if piece.right > gutter] for row in run)
            regions += [list(filter(None, left)), list(filter(None, right)), []]
    return [region for region in regions if region]


def _crosses(row: Row, gutter: float) -> bool:
    return any(piece.left + piece.size < gutter < piece.right for piece in row)


def _blocks(rows: list[Row], page: int | None) -> list[Block]:
    if not rows:
        return []
    left, right = min(row[0].left for row in rows), max(row[-1].right for row in rows)
    blocks: list[Block] = []
    done = 0
    for start, end, grid in find_tables(rows, page):
        blocks += [*_paragraphs(rows[done:start], left, right, page), grid]
        done = end
    return blocks + list(_paragraphs(rows[done:], left, right, page))


def _paragraphs(rows: list[Row], left: float, right: float, page: int | None) -> list[TextBlock]:
    # A line that starts in lower case is surely wrapped, so it shows the spacing in a paragraph.
    steps = [(b[0].y - a[0].y) / a[-1].size for a, b in pairwise(rows) if b[0].text[0].islower()]
    usual = median_low(steps) if steps else 1.25
    texts: list[TextBlock] = []
    for index, row in enumerate(rows):
        main = max(row, key=lambda piece: len(piece.text))
        indent = row[0].left - left
        centred = indent > 4 * main.size and abs(indent - (right - row[-1].right)) < 2 * main.size
        lead = row[0].lead or (
            row[0].text
            if len(row) > 1 and row[0].look != main.look and row[0].look.emphasised
            else ""
        )
        line = TextBlock(" ".join(piece.text for piece in row), page, main.look, centred, lead)
        if index and _wraps(rows[index - 1], row, line, texts[-1], right, usual):
            texts[-1].extend(line, "" if re.search(r"\w[-/]$", texts[-1].text[-2:]) else " ")
        else:
            texts.append(line)
    return texts


def _wraps(
    above: Row, row: Row, line: TextBlock, paragraph: TextBlock, right: float, usual: float
) -> bool:
    last: Piece = above[-1]
    if (row[0].y - last.y) / last.size > 1.25 * usual or _OPENS_ITEM.match(line.text):
        return False
    if line.text[0].islower():
        return True
    if line.look.emphasised != last.look.emphasised or abs(line.look.size - last.look.size) > 1:
        return False
    # A line that had room for the next word was ended on purpose.
    room = (len(line.text.split()[0]) + 6) * 0.6 * last.size
    return last.right + room > right and not paragraph.centred
