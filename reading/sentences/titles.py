"""Lines that serve as headings although the format does not mark them as such."""

import re
from dataclasses import dataclass

from moatcheck.reading.lines import FIGURE, ends_sentence, plain, width

_BRACKETED = re.compile(
    r"【[^【】]+】|＜[^＜＞]+＞|<[^<>]+>|《[^《》]+》|〈[^〈〉]+〉|\[[^\[\]]+\]"
)
_LABEL = re.compile(r"(【[^【】\n]{1,30}】)|([^:：。.,、\n]{1,40})(?:：|:\s)")
_OUTLINE_NUMBER = re.compile(r"\d\.\d{1,2}\s+(?=[A-Z][a-z]|[^\x00-\x7f]{3})")
_LONGEST_TITLE = 70


@dataclass(frozen=True, slots=True)
class Line:
    """A line as its author meant it: wrapped lines are one."""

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
    last: bool
    """Of its paragraph, list item or cell."""

    @property
    def words(self) -> str:
        return self.text[self.body :]

    @property
    def all_bold(self) -> bool:
        return bool(self.bold) and not self.text[self.bold[2] if self.bold else 0 :].strip(" :：")


def title_style(line: Line, following: Line | None, opens_document: bool) -> str | None:
    """A name for the kind of title that the line is. Titles of one kind are siblings."""
    if len(line.text) > 200:
        return None
    words = plain(line.words)
    outline = _OUTLINE_NUMBER.match(words)
    if not words or FIGURE.search(words, outline.end() if outline else 0):
        return None
    size = width(words)
    bulleted = line.marker.startswith("bullet")
    if line.all_bold and size <= 100 and not bulleted:
        return f"bold {line.marker}"
    if size > _LONGEST_TITLE or bulleted or words.endswith(("。", "、", ",", ";")):
        return None
    if _BRACKETED.fullmatch(words):
        return words[0]
    if line.marker:
        heads = following is None or following.marker != line.marker or following.depth > line.depth
        brief = size <= 50 and (not ends_sentence(words) or len(words.split()) <= 4)
        return line.marker if heads and brief else None
    if ends_sentence(words) and not words.endswith(("?", "？")):
        return None
    if outline:
        return "outline"
    if not (line.first and sum(map(str.isalpha, words)) > 1) or words.endswith((":", "：")):
        return None
    if words.isupper() and words.isascii() and len(words) > 3:
        return "capitals"
    return "bare" if line.last and (opens_document or size <= 50) else None


def lead_in(line: Line) -> tuple[str, int]:
    """The label that opens a line, and where the sentences start if it stands apart from them."""
    if line.bold:
        start, end, after = line.bold
        label = plain(line.text[start:end])
        if width(label) <= _LONGEST_TITLE and not FIGURE.search(label):
            if ends_sentence(label):
                return label.rstrip(".。"), after
            if label.endswith((":", "：")) or re.match(
                r"\s*[:：–—\u3000]|\s-\s", line.text[after:]
            ):
                return label.rstrip(":： "), line.body
    found = _LABEL.match(line.words)
    label = plain(found[1] or found[2]) if found else ""
    brief = width(label) <= 30 and len(label.split()) <= 3 and not FIGURE.search(label)
    return (label if brief else ""), line.body
