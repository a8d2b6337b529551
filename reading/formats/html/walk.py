"""What a browser would show of a page: paragraphs and tables, as runs of styled text."""

# ruff: noqa: SIM905 - word lists read better as text than at one word a line.
import re
from functools import lru_cache
from typing import NamedTuple

from lxml import etree
from lxml.etree import _Element as Element

from moatcheck.reading.formats.builder import PLAIN, GridCell, Look, TextRun
from moatcheck.reading.formats.html.css import Style, inherit, style_of
from moatcheck.reading.limits import MAX_MARKUP_BYTES, refuse_larger
from moatcheck.reading.lines import JAPANESE, MARKER

XBRL_NUMBER = "ix:nonfraction"

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = frozenset(
    """
    address article aside blockquote body caption center dd details div dl dt fieldset figcaption
    figure footer form header hr li main ol p pre section summary table td th tr ul
    """.split()
).union(_HEADINGS)
_SPACE = re.compile(r"[ \t\r\n\f]{2,}|[\t\r\n\f]")
_JAPANESE_WRAP = re.compile(rf"(?<=[{JAPANESE}、。])\r?\n[ \t]*(?=[{JAPANESE}])")
_BREAK = TextRun("\n")
# A larger span is a slip, and would only cost time.
_WIDEST_SPAN = 200
# Unclosed tags can nest without end. Deeper than this, Python's stack would run out.
_DEEPEST_NESTING = 250


class Paragraph(NamedTuple):
    runs: list[TextRun]
    page: int
    centred: bool
    heading: int
    depth: int
    """Of the list that it stands in."""


class HtmlTable(NamedTuple):
    rows: list[list[GridCell]]
    page: int


class Preformatted(NamedTuple):
    text: str
    page: int


Shown = Paragraph | HtmlTable | Preformatted


def parse_html(name: str, text: str) -> list[Element]:
    """The root, and whatever stands after its end tag."""
    data = text.encode(errors="replace")
    refuse_larger(MAX_MARKUP_BYTES, len(data), name)
    # An HTML parser knows no entity declarations, so nothing outside the file is ever read.
    # Without huge_tree, one large embedded picture would silently end the page.
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    root = etree.fromstring(data, parser) if data.strip() else None
    return [] if root is None else [root, *root.itersiblings()]


def shown(roots: list[Element], *, with_struck: bool) -> list[Shown]:
    """In reading order. Each root starts a page.

    In a note, struck-out text is withdrawn. In a filing it is a slip of formatting, and was filed.
    """
    walker = _Walker(with_struck)
    for root in roots:
        walker.walk(root, PLAIN, 0)
        walker.turn_page()
    return walker.found


def _style(element: Element) -> Style:
    get = element.get
    return style_of(
        element.tag, get("style"), get("align"), get("size"), get("hidden"), get("class")
    )


def inner_text(element: Element) -> str:
    return "".join(map(str, element.itertext())) if len(element) else element.text or ""


@lru_cache(maxsize=256)
def _count(value: str | None) -> int:
    return int(value) or 1 if value and value.strip().isdecimal() and len(value) < 9 else 1


class _Walker:
    def __init__(self, with_struck: bool) -> None:
        self._with_struck = with_struck
        self.found: list[Shown] = []
        self._runs: list[TextRun] = []
        self._page = 1
        self._centred = False
        self._heading = 0
        self._counts: list[int | None] = []
        """For each open list, the next number, or None for bullets."""
        self._marker = ""
        self._cell: GridCell | None = None

    def walk(self, element: Element, look: Look, depth: int) -> None:
        style = _style(element)
        if self._hides(style):
            return
        tag, look = element.tag, inherit(look, style)
        if style.break_before:
            self.turn_page()
        if tag == "br":
            self._runs.append(_BREAK)
        elif depth > _DEEPEST_NESTING:
            self._add_text(" ".join(map(str, element.itertext())), look)
        elif style.raised and next(element.iter(XBRL_NUMBER), None) is None:
            self._runs.append(TextRun(_SPACE.sub(" ", inner_text(element)), look, raised=True))
        elif style.draws == "tab":
            self._runs.append(TextRun("\t"))
        elif style.draws == "bullet":
            # In a symbol font, any letter may be the bullet.
            drawn = inner_text(element).strip() + " "
            self._runs.append(TextRun(drawn if MARKER.fullmatch(drawn) else "• "))
        elif tag in _BLOCKS and (not style.inline or tag == "table"):
            self._block(element, style, look, depth)
        else:
            if tag == XBRL_NUMBER:
                self._runs.append(TextRun("", fact=element))
            self._children(element, style, look, depth)
        if style.break_after:
            self.turn_page()

    def _hides(self, style: Style) -> bool:
        return style.hidden or (style.struck and not self._with_struck)

    def turn_page(self) -> None:
        self._end_paragraph()
        if self.found and self.found[-1].page == self._page:
            self._page += 1

    def _block(self, element: Element, style: Style, look: Look, depth: int) -> None:
        self._end_paragraph()
        tag, outer = element.tag, (self._centred, self._heading)
        if style.centred is not None:
            self._centred = style.centred
        self._heading = _HEADINGS.get(tag, self._heading)
        if tag in ("ul", "ol"):
            self._counts.append(_count(element.get("start")) if tag == "ol" else None)
        elif tag == "li":
            count = self._counts[-1] if self._counts else None
            self._marker = f"{count}. " if count and count < 100 else "• "
            if count:
                self._counts[-1] = count + 1
        # A table that holds tables or headings lays out the page.
        if tag == "table" and next(element.iterdescendants("table", "h1", "h2"), None) is None:
            self._table(element, look, depth)
        elif tag == "pre" and not self._cell:
            self.found.append(Preformatted(inner_text(element), self._page))
        else:
            self._children(element, style, look, depth)
        self._end_paragraph(style.list_level)
        if tag in ("ul", "ol"):
            self._counts.pop()
        elif tag == "li":
            self._marker = ""
        self._centred, self._heading = outer

    def _children(self, element: Element, style: Style, look: Look, depth: int) -> None:
        if style.indent:
            if self._has_words():
                self._add_text(" ", look)
            elif self._cell:
                self._cell.indent += style.indent
        if text := element.text:
            self._add_text(text, look)
        for child in element:
            self.walk(child, look, depth + 1)
            if text := child.tail:
                self._add_text(text, look)

    def _has_words(self) -> bool:
        return any(run.text.strip() for run in self._runs)

    def _add_text(self, text: str, look: Look) -> None:
        if "\n" in text or "  " in text or "\t" in text or "\r" in text:
            text = _SPACE.sub(" ", _JAPANESE_WRAP.sub("", text))
        if text[0] == " " and (not self._runs or self._runs[-1].text.endswith((" ", "\n"))):
            text = text[1:]
        if not text:
            return
        if self._marker:
            indent = "  " * (len(self._counts) - 1) if self._cell else ""
            self._runs.append(TextRun(indent + self._marker))
            self._marker = ""
        self._runs.append(TextRun(text, look))

    def _end_paragraph(self, list_level: int = 0) -> None:
        """In a cell it is only a line that ends. Word gives an item's level, but no list."""
        if not self._runs:
            return
        if self._cell:
            if self._runs[-1] is not _BREAK:
                self._runs.append(_BREAK)
            return
        if self._has_words():
            depth = list_level or len(self._counts)
            self.found.append(
                Paragraph(self._runs, self._page, self._centred, self._heading, depth)
            )
        self._runs = []

    def _table(self, table: Element, look: Look, depth: int) -> None:
        for child in table:
            if child.tag not in ("tr", "thead", "tbody", "tfoot") and child.find(".//tr") is None:
                self.walk(child, look, depth + 1)
        self._end_paragraph()
        rows: list[list[GridCell]] = []
        # For a column under a tall cell: the row at which that ends, and its width.
        spanning: dict[int, tuple[int, int]] = {}
        for row in table.iter("tr"):
            style, group = _style(row), row.getparent()
            if not self._hides(style) and not (group is not None and _style(group).hidden):
                rows.append(self._row(row, inherit(look, style), spanning, len(rows), depth))
        if any(cell.runs for cells in rows for cell in cells):
            self.found.append(HtmlTable(rows, self._page))

    def _row(
        self, row: Element, look: Look, spanning: dict[int, tuple[int, int]], index: int, depth: int
    ) -> list[GridCell]:
        cells: list[GridCell] = []
        column = 0
        # The last turn adds the cells that reach down from above at the row's end.
        for element in (*row.iter("td", "th"), None):
            while column in spanning and spanning[column][0] > index:
                cells.append(GridCell(span=spanning[column][1], continues=True))
                column += spanning[column][1]
            if element is None:
                break
            # Most of a filing's cells are empty, and only their width matters.
            is_empty = not len(element) and not element.text
            if is_empty and "none" in element.get("style", "") and _style(element).hidden:
                continue
            span = min(_count(element.get("colspan")), _WIDEST_SPAN)
            cell = GridCell([], span)
            if not is_empty:
                if (style := _style(element)).hidden:
                    continue
                self._cell, self._runs, cell.centred = cell, cell.runs, bool(style.centred)
                if not self._hides(style):
                    self._children(element, style, inherit(look, style), depth + 1)
                self._cell, self._runs = None, []
            cells.append(cell)
            if height := element.get("rowspan"):
                spanning[column] = (index + _count(height), span)
            column += span
        return cells
