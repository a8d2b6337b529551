"""The lines of a paragraph or cell as its author typed them: wrapped lines are one."""

import re
from dataclasses import dataclass, replace

from moatcheck.reading.document import Document
from moatcheck.reading.lines import MARKER, touching_bullets, trimmed, width

BOLD = re.compile(r"(\*{2,3}|__|<b>|<strong>)(.{1,300}?)(\*{2,3}|__|</b>|</strong>)", re.DOTALL)
WORD = re.compile(r"[^\W_]")
_DASH = re.compile("(?P<bullet>.)")
# Struck-out text is withdrawn, as a tracked deletion is.
_BREAK = re.compile(
    r"\\?(?:\r\n?|\n)|\\\Z|<br\s?/?>|</?(?:li|ul|ol|p)>|~~[^~]{1,2000}~~|<!--.{0,2000}?-->",
    re.IGNORECASE | re.DOTALL,
)


@dataclass(frozen=True, slots=True)
class TypedLine:
    text: str
    start: int
    marker: str
    """The kind of bullet or number that opens it, if any."""
    body: int
    """Where its words start in `text`, after the marker."""
    bold: tuple[int, int, int] | None
    """The start and end of the bold words that open it, and the end of their markup."""
    depth: int
    first: bool
    last: bool = False
    """Of its paragraph, list item or cell."""

    @property
    def words(self) -> str:
        return self.text[self.body :]

    @property
    def bulleted(self) -> bool:
        return self.marker.startswith("bullet")

    @property
    def squared(self) -> bool:
        return self.marker.startswith("square")

    @property
    def all_bold(self) -> bool:
        return self.bold is not None and not self.text[self.bold[2] :].strip(" :：")


class LineReader:
    def __init__(self, document: Document) -> None:
        self._wraps = document.wraps
        self._bold = dict(document.bold)
        self._bullets = touching_bullets(document.text, document.wraps)

    def lines(self, text: str, offset: int, depth: int = 0) -> list[TypedLine]:
        """Without a `depth`, each line's indent gives its own."""
        breaks = [
            m.span() for m in _BREAK.finditer(text) if offset + m.end() - 1 not in self._wraps
        ]
        starts, ends = [0, *(end for _, end in breaks)], [*(s for s, _ in breaks), len(text)]
        lines: list[TypedLine] = []
        for left, right in zip(starts, ends, strict=True):
            start, end = trimmed(text, left, right)
            if WORD.search(text, start, end):
                indent = depth or width(text[left:start].replace("\u00a0", " ")) // 2 + 1
                lines.append(self._line(text[start:end], offset + start, indent, not lines))
        return [*lines[:-1], replace(lines[-1], last=True)] if lines else []

    def _line(self, text: str, start: int, depth: int, first: bool) -> TypedLine:
        marker = MARKER.match(text) or (_DASH.match(text) if start in self._bullets else None)
        body = marker.end() if marker else 0
        bold = None
        if marked := BOLD.match(text, body):
            bold = (*marked.span(2), marked.end())
            marker = marker or MARKER.match(marked[2])
        elif (end := self._bold.get(start + body, self._bold.get(start, 0)) - start) > body:
            bold = (body, min(end, len(text)), min(end, len(text)))
        kind = (marker.lastgroup or "") if marker else ""
        if marker and kind in ("bullet", "square"):
            kind += marker[0][0].replace("*", "-").replace("◎", "○")
        return TypedLine(text, start, kind, body, bold, depth, first)
