"""Web pages and mail saved as HTML, read as a browser would show them."""

# ruff: noqa: SIM905 - word lists read better as text than at one word a line.
import re
from collections.abc import Iterator

from lxml import etree

from moatcheck.reading import limits
from moatcheck.reading.document import Document
from moatcheck.reading.formats.archive import Element, refuse_deep
from moatcheck.reading.formats.builder import Builder, GridCell, Run, text_of, without_marks
from moatcheck.reading.lines import JAPANESE, MARKER

_UNSEEN = frozenset(
    """
    head title script style template noscript svg nav button select iframe rt rp del s strike xml
    ix:header
    """.split()
)
_BLOCKS = frozenset(
    """
    address article aside blockquote body caption center dd details div dl dt fieldset figcaption
    figure footer form header hr li main ol p pre section summary table td th tr ul h1 h2 h3 h4 h5
    h6
    """.split()
)
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_HIDDEN = re.compile(r"display:none|visibility:hidden|line-through|mso-element:comment-list")
# Word saves a list as paragraphs that draw their own bullets, and a tab as a run of spaces.
_WORD_LEVEL = re.compile(r"mso-list:l\d+level(\d)")
_WORD_BULLET, _WORD_TAB = "mso-list:ignore", "mso-tab-count:"
_WEIGHT = re.compile(r"font-weight:(?:(bold|[6-9]00)|normal|[1-5]00)")
_SPACE = re.compile(r"[ \t\r\n\f]+")
_JAPANESE_WRAP = re.compile(rf"(?<=[{JAPANESE}、。])\r?\n[ \t]*(?=[{JAPANESE}])")


def read_html(name: str, text: str) -> Document:
    data = re.sub(r"^\s*<\?xml[^>]*>", "", text).encode(errors="replace")
    limits.refuse_larger(limits.MAX_MARKUP_BYTES, len(data), name)
    # Without huge_tree, one large embedded picture would silently end the page.
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    root = etree.fromstring(data, parser) if data.strip() else None
    reader = _Reader(name)
    if root is not None:
        refuse_deep(name, root)
        for part in (root, *root.itersiblings()):
            reader.read(part, bold=False)
        reader.flush()
    return reader.builder.document()


def _style(element: Element) -> str:
    return "".join((element.get("style") or "").lower().split())


def _text(element: Element) -> str:
    return "".join(map(str, element.itertext()))


def _shown(element: Element) -> bool:
    unseen = element.tag in _UNSEEN or element.get("hidden") is not None
    comment_mark = element.get("class") == "msocomanchor"
    return not (unseen or comment_mark or _HIDDEN.search(_style(element)))


def _count(element: Element, name: str) -> int:
    value = (element.get(name) or "").strip()
    return max(1, int(value)) if value.isdecimal() and len(value) < 9 else 1


def _rows(table: Element) -> Iterator[Element]:
    rows = filter(_shown, table.iter("tr"))
    return (row for row in rows if all(map(_shown, row.iterancestors("thead", "tbody", "tfoot"))))


class _Reader:
    def __init__(self, name: str) -> None:
        self.builder = Builder(name)
        self._runs: list[Run] = []
        self._counts: list[int | None] = []
        """For each open list, the next number, or None for bullets."""
        self._marker = ""
        self._heading = 0
        self._in_cell = False

    def read(self, element: Element, bold: bool) -> None:
        tag, style = str(element.tag), _style(element)
        if not _shown(element):
            return
        if tag == "br":
            self._runs.append(Run("\n"))
        elif tag == "sup" or "vertical-align:super" in style:
            self._runs.append(Run(_SPACE.sub(" ", _text(element)), bold, raised=True))
        elif _WORD_TAB in style:
            self._runs.append(Run("\t"))
        elif _WORD_BULLET in style:
            # In a symbol font, any letter may be the bullet.
            drawn = _text(element).strip() + " "
            self._runs.append(Run(drawn if MARKER.fullmatch(drawn) else "• "))
        elif tag in _BLOCKS:
            self.flush()
            self._read_block(element, tag, bold)
            level = _WORD_LEVEL.search(style)
            self.flush(int(level[1]) if level else 0)
        else:
            self._read_children(element, bold)

    def _read_block(self, element: Element, tag: str, bold: bool) -> None:
        # A table that holds tables or headings lays out the page.
        if tag == "table" and next(element.iterdescendants("table", "h1", "h2"), None) is None:
            self._read_table(element)
        elif tag == "pre" and not self._in_cell:
            self.builder.add_text(Run(_text(element)))
        elif tag in ("ul", "ol"):
            self._counts.append(_count(element, "start") if tag == "ol" else None)
            self._read_children(element, bold)
            self.flush()
            self._counts.pop()
        elif tag == "li":
            count = self._counts[-1] if self._counts else None
            self._marker = f"{count}. " if count and count < 100 else "• "
            if count:
                self._counts[-1] = count + 1
            self._read_children(element, bold)
            self.flush()
            self._marker = ""
        elif tag in _HEADINGS:
            self._heading = int(tag[1])
            self._read_children(element, bold=True)
            self.flush()
            self._heading = 0
        else:
            self._read_children(element, bold or tag == "dt")

    def _read_children(self, element: Element, bold: bool) -> None:
        weight = _WEIGHT.search(_style(element))
        bold = bool(weight[1]) if weight else bold or element.tag in ("b", "strong")
        self._add_text(element.text, bold)
        for child in element:
            self.read(child, bold)
            self._add_text(child.tail, bold)

    def _add_text(self, source: str | None, bold: bool) -> None:
        text = _SPACE.sub(" ", _JAPANESE_WRAP.sub("", source or ""))
        if not self._runs or self._runs[-1].text.endswith((" ", "\n")):
            text = text.lstrip(" ")
        if not text:
            return
        if self._marker:
            indent = "  " * (len(self._counts) - 1) if self._in_cell else ""
            self._runs.append(Run(indent + self._marker))
            self._marker = ""
        self._runs.append(Run(text, bold))

    def flush(self, depth: int = 0) -> None:
        """Ends the paragraph, which in a cell is only a line. `depth` is an item's, in no list."""
        if self._in_cell:
            if self._runs and self._runs[-1].text != "\n":
                self._runs.append(Run("\n"))
            return
        runs, self._runs = without_marks(self._runs), []
        if self._heading:
            self.builder.add("heading", runs, self._heading)
            return
        for part in _between_blank_lines(runs):
            if MARKER.match(text_of(part).lstrip()):
                self.builder.add("item", part, depth or len(self._counts))
            else:
                self.builder.add_paragraph(part)

    def _read_table(self, table: Element) -> None:
        for child in table:
            if child.tag not in ("tr", "thead", "tbody", "tfoot") and child.find(".//tr") is None:
                self.read(child, bold=False)
        self.flush()
        self.builder.add_table(self._grid(table))

    def _grid(self, table: Element) -> Iterator[list[GridCell]]:
        # For each column: the row at which its latest cell ends, and that cell's width.
        spanning: dict[int, tuple[int, int]] = {}
        for index, row in enumerate(_rows(table)):
            cells: list[GridCell] = []
            column = 0
            # The last turn adds the cells that reach down from above at the row's end.
            for cell in [*filter(_shown, row.iter("td", "th")), None]:
                while column in spanning and spanning[column][0] > index:
                    cells.append(GridCell(span=spanning[column][1], continues=True))
                    column += spanning[column][1]
                if cell is not None:
                    span = min(_count(cell, "colspan"), 64)
                    spanning[column] = (index + _count(cell, "rowspan"), span)
                    cells.append(GridCell(self._cell_runs(cell), span))
                    column += span
            yield cells

    def _cell_runs(self, cell: Element) -> list[Run]:
        self._in_cell = True
        self._read_children(cell, bold=False)
        self._in_cell = False
        runs, self._runs = without_marks(self._runs), []
        return runs


def _between_blank_lines(runs: list[Run]) -> Iterator[list[Run]]:
    """Mail programs part paragraphs with two line breaks."""
    start = 0
    for index in range(1, len(runs)):
        if runs[index].text == "\n" == runs[index - 1].text:
            yield runs[start:index]
            start = index
    yield runs[start:]
