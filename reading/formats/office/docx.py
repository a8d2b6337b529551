"""Word documents, read as they would print with every tracked change accepted.

python-docx passes over text boxes, footnotes, content controls and inserted text, so the XML is
walked directly.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from moatcheck.reading.document import Document
from moatcheck.reading.formats.builder import (
    Builder,
    GridCell,
    Look,
    TextRun,
    text_of,
    without_marks,
)
from moatcheck.reading.formats.office.archive import Archive, Element, damaged
from moatcheck.reading.formats.office.docx_styles import (
    Styles,
    attribute,
    child,
    number,
    setting,
    switched_on,
)
from moatcheck.reading.lines import MARKER

# Fallback repeats a text box for older versions of Word; rt is a reading printed above kanji.
_UNREAD = frozenset({"del", "moveFrom", "Fallback", "rt", "pPr", "rPr", "sdtPr", "tcPr", "trPr"})
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_PIECES = ("t", "sym", "footnoteReference", "endnoteReference", *_CHARACTERS)
_SYMBOL_FONT = {
    "2D": "−",
    "2B": "+",
    "25": "%",
    "44": "Δ",
    "AE": "→",
    "B1": "±",
    "B4": "×",
    "B7": "•",
}


@dataclass
class _Content:
    runs: list[TextRun] = field(default_factory=list)
    asides: list[Element] = field(default_factory=list)
    """Text boxes and notes, read after the paragraph or table that holds them."""


def read_docx(name: str, archive: Archive, part: str) -> Document:
    body = child(archive.xml(part), "body")
    if body is None:
        raise damaged(name)
    reader = _DocxReader(name, archive, body)
    reader.read_blocks(body)
    warnings = []
    if next(body.iter("{*}ins", "{*}del", "{*}moveTo"), None) is not None:
        warnings.append(f"{name} has tracked changes. It was read with all of them accepted.")
    if next(body.iter("{*}blip", "{*}chart", "{*}imagedata", "{*}altChunk"), None) is not None:
        warnings.append(f"{name} has pictures, charts or embedded files, which were not read.")
    return reader.builder.document(warnings=warnings)


def origins_of(body: Element) -> dict[Element, int]:
    """How many characters stand before each piece of a run. Splitting a run changes no count."""
    origins, count = {}, 0
    for piece in body.iter(*("{*}" + tag for tag in _PIECES)):
        origins[piece] = count
        count += len(piece.text or "") if _tag(piece) == "t" else 1
    return origins


def _tag(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _within(element: Element, *tags: str) -> Iterator[Element]:
    """The nearest descendants with these tags, through whatever wraps them."""
    for found in element:
        if (tag := _tag(found)) in tags:
            yield found
        elif tag not in _UNREAD:
            yield from _within(found, *tags)


def _holds_table(cell: Element) -> bool:
    """One inside a text box does not count."""
    return any(_tag(found) == "tbl" for found in _within(cell, "tbl", "txbxContent"))


class _DocxReader:
    def __init__(self, name: str, archive: Archive, body: Element) -> None:
        self._origins = origins_of(body)
        self._mark = -1
        self.builder = Builder(name)
        self._styles = Styles(archive)
        self._notes = {
            (f"{kind}Reference", attribute(note, "id")): note
            for kind in ("footnote", "endnote")
            for note in archive.xml(f"word/{kind}s.xml")
        }
        self._in_note = False

    def read_blocks(self, container: Element) -> None:
        content = _Content()
        blocks = list(_within(container, "p", "tbl"))
        for block, following in zip(blocks, [*blocks[1:], None], strict=False):
            if _tag(block) == "tbl":
                self._read_table(block, content)
            else:
                self._collect(block, content)
                # With its paragraph mark deleted, it runs into the next paragraph.
                joined = child(block, "pPr", "rPr", "del") is not None
                if joined and following is not None and _tag(following) == "p":
                    continue
                self._add_paragraph(block, without_marks(content.runs))
            self._read_asides(content.asides)
            content = _Content()

    def _read_asides(self, asides: list[Element]) -> None:
        in_note = self._in_note
        for aside in asides:
            self._in_note = in_note or _tag(aside).endswith("note")
            self._mark = self._origins.get(aside, self._mark)
            self.read_blocks(aside)
        self._in_note = in_note

    def _add_paragraph(self, paragraph: Element, runs: list[TextRun]) -> None:
        if not text_of(runs).strip() or re.match(r"toc \d", self._styles.name(paragraph)):
            return
        marker, depth = self._styles.marker(paragraph)
        if level := self._styles.heading_level(paragraph):
            self.builder.add("heading", runs, level)
        elif marker or MARKER.match(text_of(runs).lstrip()):
            self.builder.add("item", [TextRun(marker), *runs], depth or 1)
        else:
            self.builder.add_paragraph(runs)

    def _read_table(self, table: Element, content: _Content) -> None:
        rows = [row for row in _within(table, "tr") if child(row, "trPr", "del") is None]
        cells = [cell for row in rows for cell in _within(row, "tc")]
        # A table that holds tables lays out the page.
        if any(map(_holds_table, cells)):
            for cell in cells:
                self.read_blocks(cell)
            return
        grid = []
        for row in rows:
            skipped = number(setting(row, "trPr", "gridBefore"))
            before = [GridCell(span=skipped)] if skipped else []
            grid.append(before + [self._cell(cell, content) for cell in _within(row, "tc")])
        self.builder.add_table(grid)

    def _cell(self, cell: Element, outer: _Content) -> GridCell:
        content = _Content(asides=outer.asides)
        for paragraph in _within(cell, "p"):
            marker, depth = self._styles.marker(paragraph)
            content.runs.append(TextRun("  " * (depth - 1) + marker))
            self._collect(paragraph, content, bold=bool(self._styles.heading_level(paragraph)))
            if child(paragraph, "pPr", "rPr", "del") is None:
                content.runs.append(TextRun("\n"))
        span = max(1, number(setting(cell, "tcPr", "gridSpan")))
        continues = setting(cell, "tcPr", "vMerge") in ("", "continue")
        return GridCell(without_marks(content.runs), span, continues)

    def _collect(self, paragraph: Element, content: _Content, bold: bool = False) -> None:
        for run in _within(paragraph, "r"):
            if any(
                switched_on(self._styles.of_run(run, paragraph, hidden))
                for hidden in ("vanish", "strike", "dstrike")
            ):
                continue
            heavy = bold or switched_on(self._styles.of_run(run, paragraph, "b"))
            raised = self._styles.of_run(run, paragraph, "vertAlign") == "superscript"
            for text, found in self._run_texts(run, content):
                # A footnote's words are placed at its mark.
                first = self._origins.get(found)
                origins = (
                    [self._mark] * len(text) if first is None else range(first, first + len(text))
                )
                content.runs.append(TextRun(text, Look(heavy), raised=raised, origins=origins))

    def _run_texts(self, run: Element, content: _Content) -> Iterator[tuple[str, Element]]:
        for found in _within(run, "txbxContent", *_PIECES):
            tag = _tag(found)
            if tag == "t":
                yield (found.text or "").replace("\n", " "), found
            elif tag == "sym":
                if attribute(found, "font") == "Symbol":
                    yield _SYMBOL_FONT.get(attribute(found, "char")[-2:].upper(), " "), found
            elif tag == "txbxContent":
                content.asides.append(found)
            elif tag in _CHARACTERS:
                yield _CHARACTERS[tag], found
            elif not self._in_note:
                note = self._notes.pop((tag, attribute(found, "id")), None)
                if note is not None:
                    self._origins[note] = self._origins[found]
                    content.asides.append(note)
