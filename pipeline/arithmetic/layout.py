"""How a note lays its figures out: in dated entries, tables, lists of lines and slash lists."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, takewhile

from moatcheck.pipeline.arithmetic.passage import (
    NoteFigure,
    NotePassage,
    has,
    joined,
    pattern,
    read_passage,
    role_of,
    written,
)
from moatcheck.pipeline.arithmetic.working import negated
from moatcheck.reading.document import Sentence
from moatcheck.reading.figures.folding import fold

Cells = Sequence[NoteFigure | None]
Entry = tuple[Hashable, list[NotePassage]]

# A working spreads over this many sentences with figures either way, and this many in all.
REACH, FARTHEST = 6, 24
MOST_PARTS = 30

_DATE = re.compile(
    r"\W*(?![\d./ ~-]*(?:%|FY)|[\d /年]*月?期)"
    r"(?:\d{1,4} ?[./年-] ?\d{1,2} ?[./月-]|\d{2,4} ?[/年] ?\d)"
)
_NAME = r"(?:(?![\s/,、:;()=はので]|<period>)<word>)+"
_SLASHED = "(?:<figure>/)+<figure>"
_NAMED_IN_ORDER = (
    rf"(?<![a-z&])((?:{_NAME}(?: [a-z]+)?/)+{_NAME})((?:(?![/,、])<word>){{0,14}})({_SLASHED})"
)
_LINE_BREAK = re.compile(r"(?<![+＋×=＝])<br ?/?>")
# A line that was wrapped inside a sum, or split at an abbreviation.
_RUNS_ON = r"(?:<word>[+×=]|\([^)]*<figure>[^)。]*|[+×] ?[a-z]+\.) ?$"
_LINE = r"<word>{1,24}<figure>(?: ?<aside>)?<word>{0,6}"


@dataclass(frozen=True)
class NoteTable:
    labels: Sequence[str]
    headers: Sequence[str]
    rows: Sequence[Cells]
    corner: str = ""
    worded: Sequence[NotePassage] = ()
    """Cells that hold a sum of their own."""

    @cached_property
    def turned(self) -> "NoteTable":
        return NoteTable(self.headers, self.labels, list(zip(*self.rows, strict=True)), self.corner)

    def as_passages(self) -> Iterator[NotePassage]:
        """Each row and column as a list in words, such as "Sales 7%, Margin 2%"."""
        for grid in (self, self.turned):
            for label, row in zip(grid.labels, grid.rows, strict=True):
                named = [(f"、{h} ", f) for h, f in zip(grid.headers, row, strict=True) if f]
                if len(named) > 2 and any(grid.headers):
                    pieces = [piece for pair in named[:MOST_PARTS] for piece in pair]
                    words = " ".join((self.corner, label, *grid.headers))
                    yield written(named[0][1].sentence, pieces, words)


def entries(read: Sequence[Sentence]) -> list[Entry]:
    """The prose, by date. A line that opens like a date starts an entry, even if unread."""
    found: list[Entry] = []
    day, dateline, unread = None, "", None
    for passage in (read_passage(sentence) for sentence in read if sentence.kind != "row"):
        if passage.sentence.section_date != day:
            day, dateline, unread = passage.sentence.section_date, passage.folded, None
        elif _DATE.match(passage.folded) and passage.folded != dateline:
            unread = passage.folded[:10]
        if not found or found[-1][0] != (day, unread):
            found.append(((day, unread), []))
        own = found[-1][1]
        if own and own[-1].figures and passage.figures and has(_RUNS_ON, own[-1].text):
            passage = joined([own.pop(), passage], [" "])
        own.append(passage)
    return found


def nearby(entry: Sequence[NotePassage], at: int, step: int) -> list[int]:
    """The sentences with figures before (-1) or after (1), nearest first, within the section."""

    def belongs(n: int) -> bool:
        if not 0 <= n < len(entry):
            return False
        own, other = (entry[each].sentence.headings for each in (at, n))
        # Each driver of a build-up may have a heading of its own.
        apart = [b for a, b in zip(own, other, strict=False) if a != b]
        return all(map(str.__eq__, own[:-1], other[:-1])) and all(map(role_of, apart))

    section = takewhile(belongs, range(at + step, at + step * FARTHEST, step))
    return [n for n in section if entry[n].figures or has("<flat>", entry[n].text)][:REACH]


def lists(entry: Sequence[NotePassage]) -> Iterator[NotePassage]:
    """Each run of lines with a label and one figure, as one sentence with its lead-in."""
    at = 0
    for is_list, group in groupby(entry, lambda line: line.figures and _is_item(line)):
        lines = list(group)
        if is_list and 1 < len(lines) <= MOST_PARTS:
            lead = [line for line in entry[max(at - 1, 0) : at] if not line.figures]
            first, second = (len(line.sentence.headings) for line in lines[:2])
            between = [":"] * len(lead) + ["うち" if second > first else "、"]
            yield joined([*lead, *lines], between)
        at += len(lines)


def _is_item(line: NotePassage) -> bool:
    return bool(pattern(_LINE).fullmatch(line.levels[0][1]))


def spelt_out(passage: NotePassage) -> NotePassage:
    """`Sales/EPS +9/+14%` becomes `Sales +9%, EPS +14%`."""

    def paired(match: re.Match[str]) -> str:
        names, figures = match[1].split("/"), match[3].split("/")
        if len(names) != len(figures) or passage.text[match.end() :].lstrip().startswith("="):
            return match[0]
        return match[2].strip("=") + "、".join(map(" ".join, zip(names, figures, strict=True)))

    if not has(_SLASHED, passage.text):
        return passage
    return replace(passage, text=pattern(_NAMED_IN_ORDER).sub(paired, passage.text))


def slash_grids(entry: Sequence[NotePassage]) -> Iterator[NoteTable]:
    """Slash lists of one length that follow each other are the rows of a table."""
    rows: list[tuple[str, list[NoteFigure]]] = []
    for passage in entry:
        parts = pattern(f"({_SLASHED})").split(passage.text)
        for before, typed in zip(parts[::2], parts[1::2], strict=False):
            label, figures = (
                _words(re.split("[,、:(]", before.strip(" :"))[-1]),
                passage.figures_in(typed),
            )
            rows.append((label or "growth" * figures[0].read.signed, figures))
        if len(parts) == 1:
            rows.append(("", []))
    for size, group in groupby(rows, lambda row: len(row[1])):
        labels, cells = zip(*group, strict=True)
        if size > 1 and 1 < len(labels) <= MOST_PARTS:
            yield NoteTable(labels, [""] * size, cells)


def table_grids(read: Sequence[Sentence]) -> Iterator[NoteTable]:
    rows = (sentence for sentence in read if sentence.kind == "row")
    for _, group in groupby(rows, lambda row: (row.paragraph, row.columns)):
        table = _unspanned(list(group))
        columns = table[0].columns
        cells = [[_cell(row, n) for n in range(len(row.cells))] for row in table]
        # A table of one line of figures has no labels.
        first = int(not (len(table) == 1 and pattern("<figure>").fullmatch(cells[0][0].text)))
        cells = [row[first:] for row in cells]
        size = max(map(len, cells))
        headers = [_words(header) for header in (*columns[first:], *[""] * size)[:size]]
        labels = [_words(row.cells[0].text) * first for row in table]
        # Beside a stray sign or a short row, figures may have slipped out of their columns.
        is_sound = all(len(r) == size and all(c.text not in ("$", "%") for c in r) for r in cells)
        figures: list[Cells] = [
            [_figure(c, f"{label} {h}") for c, h in zip(row, headers, strict=True)]
            if is_sound
            else [None] * size
            for label, row in zip(labels, cells, strict=True)
        ]
        worded = [cell for row in cells for cell in row if len(cell.figures) > 2]
        yield NoteTable(labels, headers, figures, _words("".join(columns[:1])), worded)


def _unspanned(table: list[Sentence]) -> list[Sentence]:
    """In HTML a header spans several columns, and a figure moves over for its dollar sign."""
    columns = table[0].columns
    spans = [list(span) for _, span in groupby(range(len(columns)), columns.__getitem__)]
    filled = [[[c for c in row.cells[s[0] : s[-1] + 1] if c.text] for s in spans] for row in table]
    if len(spans) == len(columns) or any(len(own) > 1 for row in filled for own in row):
        return table
    return [
        replace(
            row,
            columns=tuple(columns[span[0]] for span in spans),
            cells=tuple(next(iter(own), replace(row.cells[0], text="")) for own in cells),
        )
        for row, cells in zip(table, filled, strict=True)
    ]


def _cell(row: Sentence, n: int) -> NotePassage:
    """Its lines are a list, and its column's name says what of."""
    text = _LINE_BREAK.sub(lambda found: "、".ljust(len(found[0])), row.cells[n].text)
    cell = read_passage(row, text, row.cells[n].start)
    return replace(cell, folded=" ".join((*map(fold, row.columns[n : n + 1]), cell.folded)))


def _words(text: str) -> str:
    return pattern("<token>").sub("", fold(text)).strip(" *")


def _figure(cell: NotePassage, named: str) -> NoteFigure | None:
    """The cell's one figure, which asides may follow."""
    found = cell.figures_in(cell.levels[0][1]) or cell.figures
    if len(found) != 1:
        return None
    figure = found[0]
    if pattern(r" ?\(<figure>\) ?").fullmatch(cell.text):
        figure = negated(figure).but(signed=True)
    return figure.but(unit="percent") if figure.read.unit == "plain" and "%" in named else figure
