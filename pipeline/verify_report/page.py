"""A rendered report as its visible text, divided by claim."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from lxml import html
from markdown_it import MarkdownIt

from moatcheck.reading.markdown import untagged

_UNREAD = {"head", "script", "style", "template", "nav", "form"}
_INLINE = {"a", "b", "br", "code", "em", "i", "mark", "q", "small", "span", "strong", "td", "th"}
_HIDDEN = re.compile(r"display:\s*none|visibility:\s*hidden")
_NUMBERED = re.compile(r"#(\d{1,9})\b", re.ASCII)
_UNSEEN = re.compile(r"<br\s*/?>|[\s*|\x00-\x1f\x7f-\x9f\ufffd]", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class ShownText:
    tag: str
    text: str
    quoted: bool
    folds: tuple[str, ...]
    """The titles of the folds that hold it, outermost first."""


@dataclass(slots=True)
class ShownClaim:
    """What the report says about one claim."""

    group: str = ""
    """For an item of a list, the title of the fold that holds it."""
    lines: list[ShownText] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    @property
    def in_view(self) -> list[ShownText]:
        """What a reader sees on reaching the claim."""
        return [line for line in self.lines if line.folds == self.lines[0].folds]


@dataclass(slots=True)
class ShownReport:
    entries: dict[int, ShownClaim] = field(default_factory=dict)
    overview: dict[int, list[str]] = field(default_factory=dict)
    """The cells of each claim's row in the table of errors or of scores."""
    general: ShownClaim = field(default_factory=ShownClaim)
    """Everything that belongs to no one claim."""


def squeezed(text: str) -> str:
    """Without the spaces and markup that rendering may change."""
    # Twice, since what the page shows has been through it once.
    return _UNSEEN.sub("", untagged(untagged(text)))


def shows(text: str, words: str) -> bool:
    return squeezed(words) in squeezed(text)


def parse_html(text: str) -> html.HtmlElement:
    parser = html.HTMLParser(encoding="utf-8")
    # The parser refuses a document that has no element.
    return html.document_fromstring(f"{text}<wbr>".encode(errors="replace"), parser=parser)


def read_markdown(text: str, form_heading: str) -> ShownReport:
    return read_html(MarkdownIt("commonmark").enable("table").render(text), form_heading)


def read_html(text: str, form_heading: str) -> ShownReport:
    page = ShownReport()
    entry = page.general
    for line in _lines(parse_html(text), quoted=False, folds=()):
        numbered = _NUMBERED.match(line.text)
        if line.tag == "h2" and line.text == form_heading:
            break
        opened = entry.lines[0].folds if entry.lines else ()
        if line.tag == "h2" or line.folds[: len(opened)] != opened:
            entry = page.general
        is_item = line.tag == "li" and line.folds and (entry is page.general or entry.group)
        if numbered and line.tag == "tr" and not line.folds:
            page.overview[int(numbered[1])] = [cell.strip() for cell in line.text.split("\t")]
            continue
        if numbered and (line.tag == "h3" or is_item):
            group = line.folds[-1] if is_item else ""
            entry = page.entries.setdefault(int(numbered[1]), ShownClaim(group))
        entry.lines.append(line)
    return page


def _lines(element: html.HtmlElement, quoted: bool, folds: tuple[str, ...]) -> Iterator[ShownText]:
    quoted = quoted or element.tag in ("blockquote", "figure")
    if element.tag == "details":
        folds = (*folds, element.findtext("summary") or "")
    own = [element.text or ""]
    inner: list[ShownText] = []
    for child in element:
        if _is_read(child):
            if child.tag in _INLINE:
                end = "\t" if child.tag in ("td", "th") else ""
                own.append(child.text_content().replace("\t", " ") + end)
            else:
                inner += _lines(child, quoted, folds)
        own.append(child.tail or "")
    if text := re.sub(r"[^\S\t]+", " ", "".join(own)).strip():
        yield ShownText(element.tag, text, quoted, folds)
    yield from inner


def _is_read(element: html.HtmlElement) -> bool:
    is_comment = not isinstance(element.tag, str)
    return not (
        is_comment
        or element.tag in _UNREAD
        or "hidden" in element.attrib
        or _HIDDEN.search(element.get("style", ""))
    )
