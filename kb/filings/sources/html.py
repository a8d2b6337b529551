"""HTML, with or without inline XBRL, into blocks."""

import re
from typing import NamedTuple

from lxml import etree
from lxml.etree import _Element

from moatcheck.errors import InputError
from moatcheck.kb.filings.blocks import (
    PLAIN,
    Block,
    Grid,
    GridCell,
    Look,
    Row,
    Source,
    Tag,
    Text,
    tidy,
)
from moatcheck.kb.filings.sources.css import Style, inherit, style_of
from moatcheck.kb.filings.sources.text import typed_blocks
from moatcheck.kb.filings.sources.xbrl import Instance, text_of
from moatcheck.kb.filings.sources.xbrl_numbers import use_decimal_points

_BLOCK_TAGS = frozenset(
    {"p", "div", "li", "ul", "ol", "dl", "dt", "dd", "blockquote", "center", "section", "article"}
    | {"h1", "h2", "h3", "h4", "h5", "h6", "br", "hr", "table", "tr", "td", "th", "caption"}
)
_SKIPPED_TAGS = frozenset({"head", "script", "style", "ix:header", "noscript", "svg", "template"})
_MARK = re.compile(r"(?:[(\[]?(?:\d{1,2}|[a-zA-Z]|[*†‡§#]+)[)\]]?[, ]*)+|[()]")
_ORDINAL_OR_SIGN = frozenset({"st", "nd", "rd", "th", "TM", "SM"})
_WORD = re.compile(r"[^\W_]")
_BULLETS = frozenset("•●◦▪■·–—-")
# A larger span is a slip, and would only cost time.
_WIDEST_SPAN = 200
# Unclosed tags can nest without end. Deeper than this, Python's stack would run out.
_DEEPEST_NESTING = 300
# Some filers indent with non-breaking spaces.
_POINTS_PER_SPACE = 2.5


def read_html(name: str, documents: list[str]) -> Source:
    """Several documents are one filing: an exhibit's tags use the main document's contexts."""
    # An HTML parser knows no entity declarations, so nothing outside the file is ever read.
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    parsed = [
        etree.fromstring(text.encode("utf-8", "replace"), parser) for text in documents if text
    ]
    roots = [root for root in parsed if root is not None]
    for root in roots:
        use_decimal_points(root)
    instance = Instance(roots)
    if instance.cover and "</html" not in documents[0][-5000:].lower():
        raise InputError(f"{name} is cut short: its end is missing. Download the filing again.")
    walker = _Walker(instance)
    for number, root in enumerate(roots):
        if number:
            walker.turn_page()
        walker.walk(root, PLAIN, 0)
        walker.end_line()
    if walker.page == 1:
        for block in walker.blocks:
            block.page = None
    warnings = []
    if instance.unreadable:
        warnings.append(f"{instance.unreadable} XBRL tags hold no readable number and were ignored")
    return Source(walker.blocks, instance.cover, instance.period, warnings)


class _Line:
    """Gathers runs of text, collapsing white space as a browser does."""

    def __init__(self) -> None:
        self.text = ""
        self.runs: list[tuple[int, Look]] = []
        self.tags: list[tuple[int, Tag]] = []
        self.waiting: list[Tag] = []  # They open at the next word.
        self.spaced = False  # A space is due before the next word.
        self.indent = 0.0
        self.raised = False

    def add(self, raw: str, look: Look) -> None:
        words = tidy(raw)
        if not self.text and "\xa0" in raw:
            self.indent += raw[: len(raw) - len(raw.lstrip())].count("\xa0") * _POINTS_PER_SPACE
        if not words:
            self.spaced = self.spaced or raw != raw.strip()
            return
        if self.text and (self.spaced or raw[0].isspace() or self.text in _BULLETS):
            self.text += " "
        if self.waiting:
            self.tags += [(len(self.text), tag) for tag in self.waiting]
            self.waiting = []
        if _WORD.search(words):
            self.runs.append((len(self.text), look))
        self.text += words
        self.spaced = raw[-1].isspace()
        self.raised = False

    def look_and_lead(self) -> tuple[Look, str]:
        if not self.runs:
            return PLAIN, ""
        first = self.runs[0][1]
        if len(self.runs) == 1:
            return first, ""
        looks = [look for _, look in self.runs]
        common = Look(
            all(look.bold for look in looks),
            all(look.italic for look in looks),
            all(look.underlined for look in looks),
            max(look.size for look in looks),
        )
        if common.emphasised or not first.emphasised:
            return common, ""
        end = next((start for start, look in self.runs if not look.emphasised), 0)
        return common, self.text[:end].strip()


class _RowSpan(NamedTuple):
    """A cell that reaches down into later rows."""

    last_row: int
    right: int
    cell: GridCell | None


class _Walker:
    def __init__(self, instance: Instance) -> None:
        self.instance = instance
        self.blocks: list[Block] = []
        self.page = 1
        self.line = _Line()
        self.in_cell = False
        self.centred = False

    def end_line(self) -> None:
        line = self.line
        if self.in_cell:
            line.spaced = True
            return
        if line.text:
            look, lead = line.look_and_lead()
            self.blocks.append(Text(line.text, self.page, look, self.centred, lead, line.tags))
        self.line = _Line()

    def turn_page(self) -> None:
        self.end_line()
        if self.blocks and self.blocks[-1].page == self.page:
            self.page += 1

    def walk(self, element: _Element, look: Look, depth: int) -> None:
        name = element.tag
        if not isinstance(name, str) or name in _SKIPPED_TAGS:
            return
        style = _style(element)
        if style.hidden:
            return
        look = inherit(look, style)
        if depth > _DEEPEST_NESTING:
            self.line.add(" ".join(map(str, element.itertext())), look)
            return
        if style.raised and self._is_footnote_mark(element, look):
            return
        is_block = name in _BLOCK_TAGS and (not style.inline or name == "table")
        if style.break_before:
            self.turn_page()
        outer_centred = self.centred
        if is_block:
            self.end_line()
            self.centred = outer_centred if style.centred is None else style.centred
        if style.indent:
            if self.line.text:
                self.line.spaced = True
            else:
                self.line.indent += style.indent
        if name == "table" and not self.in_cell and element.find(".//table") is None:
            self._table(element, look, depth)
        elif name == "pre" and not self.in_cell:
            self.end_line()
            self.blocks += typed_blocks("".join(map(str, element.itertext())), self.page)
        else:
            if name == "ix:nonfraction" and (tag := self.instance.tag(element)):
                self.line.waiting.append(tag)
            self._children(element, look, depth)
        if is_block:
            self.end_line()
            self.centred = outer_centred
        if style.break_after:
            self.turn_page()

    def _children(self, element: _Element, look: Look, depth: int) -> None:
        if element.text:
            self.line.add(element.text, look)
        for child in element:
            self.walk(child, look, depth + 1)
            if child.tail:
                self.line.add(child.tail, look)

    def _is_footnote_mark(self, element: _Element, look: Look) -> bool:
        """Drops a mark that follows text, since `2024¹` must not become 20241."""
        mark = text_of(element)
        if not _MARK.fullmatch(mark) or mark in _ORDINAL_OR_SIGN or len(mark) > 15:
            return False
        if (mark.isalpha() and len(mark) > 1) or any(True for _ in element.iter("ix:nonfraction")):
            return False
        if not self.line.text or self.line.raised:
            self.line.spaced = False
            self.line.add(mark + " ", look)
            self.line.raised = True
        return True

    def _table(self, table: _Element, look: Look, depth: int) -> None:
        for caption in table.iter("caption"):
            self.walk(caption, look, depth + 1)
        rows: list[Row] = []
        hanging: dict[int, _RowSpan] = {}
        self.in_cell = True
        for row in table.iter("tr"):
            row_style = _style(row)
            if not row_style.hidden:
                rows.append(self._row(row, inherit(look, row_style), hanging, len(rows), depth))
        self.in_cell = False
        self.line = _Line()
        if any(rows):
            self.blocks.append(Grid(rows, self.page))

    def _row(
        self,
        row: _Element,
        look: Look,
        hanging: dict[int, _RowSpan],
        index: int,
        depth: int,
    ) -> Row:
        """`hanging` has the row spans from above, by their left column. A label is repeated."""
        cells = []
        left = 0
        for element in row.iter("td", "th"):
            if "none" in element.get("style", "") and _style(element).hidden:
                continue
            while left in hanging and hanging[left].last_row >= index:
                _, left, above = hanging[left]
                if above and not above.left and not above.tags:
                    cells.append(above)
            right = left + _span(element.get("colspan"))
            cell = None
            if len(element) or element.text:
                cell = self._cell(element, look, left, right, depth)
            if cell:
                cells.append(cell)
            if height := element.get("rowspan"):
                hanging[left] = _RowSpan(index + _span(height) - 1, right, cell)
            left = right
        return cells

    def _cell(
        self, element: _Element, look: Look, left: int, right: int, depth: int
    ) -> GridCell | None:
        line = self.line = _Line()
        self.walk(element, look, depth + 1)
        if not line.text:
            return None
        look, lead = line.look_and_lead()
        centred = bool(_style(element).centred)
        return GridCell(
            line.text,
            self.page,
            look,
            centred,
            lead,
            line.tags,
            left,
            right,
            line.indent,
            line.raised,
        )


def _style(element: _Element) -> Style:
    name = element.tag
    size = element.get("size", "") if name == "font" else ""
    return style_of(name, element.get("style", ""), size, element.get("align", ""))


def _span(attribute: str | None) -> int:
    if attribute and attribute.isdecimal() and len(attribute) < 6:
        return max(1, min(int(attribute), _WIDEST_SPAN))
    return 1
