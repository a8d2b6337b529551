"""Lines that serve as headings although the format does not mark them as such."""

import re

from moatcheck.reading.lines import FIGURE, ends_sentence, plain, width
from moatcheck.reading.sentences.typed_lines import TypedLine

_BRACKETED = re.compile(
    r"【[^【】]+】|＜[^＜＞]+＞|<[^<>]+>|《[^《》]+》|〈[^〈〉]+〉|\[[^\[\]]+\]"
)
_LABEL = re.compile(r"(【[^【】\n]{1,30}】)|([^:：。.,、\n]{1,40})(?:：|:\s)")
_OUTLINE_NUMBER = re.compile(r"\d\.\d{1,2}\s+(?=[A-Z][a-z]|[^\x00-\x7f]{3})")
# In columns: about one printed line. A longer line is a sentence that lacks its full stop.
_LONGEST_TITLE = 70


def title_style(line: TypedLine, following: TypedLine | None) -> str | None:
    """A name for the kind of title that the line is. Titles of one kind are siblings."""
    words = _title_words(line)
    if not words or line.bulleted:
        return None
    size = width(words)
    if line.all_bold and size <= 100:
        return f"bold {line.marker}"
    if size > _LONGEST_TITLE or words.endswith(("。", "、", ",", ";")):
        return None
    if _BRACKETED.fullmatch(words):
        return words[0]
    if line.marker:
        heads = following is None or following.marker != line.marker or following.depth > line.depth
        brief = size <= 50 and (not ends_sentence(words) or len(words.split()) <= 4)
        return line.marker if heads and (brief or line.squared) else None
    if _OUTLINE_NUMBER.match(words) and not ends_sentence(words):
        return "outline"
    capitals = words.isupper() and words.isascii() and sum(map(str.isalpha, words)) > 3
    return "capitals" if capitals and line.first and not words.endswith(".") else None


def style_in_cell(line: TypedLine, following: TypedLine) -> str | None:
    """A cell has no blank lines to set a title off, so a few words above a sentence are one."""
    words = re.sub(r"^\d[.．)] ?(?=\D)", "", _title_words(line))
    is_name = 0 < width(words) <= 40 and words[-1].isalpha() and not re.search(r"[\d、,:：]", words)
    heads = following.marker or ends_sentence(following.text) or "<u>" in line.text
    return title_style(line, following) or (
        "bare" if is_name and heads and not line.marker else None
    )


def stands_as_title(
    line: TypedLine,
    following: TypedLine | None,
    next_block: str,
    opens_document: bool,
    marks_headings: bool,
) -> bool:
    """A short line on its own, above text that is unlike it. Terse notes are all short lines."""
    words = _title_words(line)
    if not (words and line.first and line.last and next_block) or line.marker or introduces(line):
        return False
    if words[-1] in ".。!！、,;" or sum(map(str.isalpha, words)) < 2:
        return False
    if opens_document:
        return width(words) <= 100
    if width(words) > 50 or next_block == "heading":
        return False
    if following is None or following.marker:
        return True
    unlike = ends_sentence(following.text) or width(following.text) > 50 or not following.last
    return not marks_headings and (unlike or following.all_bold)


def introduces(line: TypedLine) -> bool:
    """It heads only the list or table that comes next, as "By region:" or "(In millions)" does."""
    caption = line.text[0] in "(（" and line.text[-1] in ")）" and len(line.text) <= _LONGEST_TITLE
    return line.all_bold or caption or line.text.rstrip("*").endswith((":", "："))


def _title_words(line: TypedLine) -> str:
    """Empty for a line that is too long, or that states a figure and so must be checked."""
    words = plain(line.words) if len(line.text) <= 200 else ""
    outline = _OUTLINE_NUMBER.match(words)
    return "" if FIGURE.search(words, outline.end() if outline else 0) else words


def lead_in(line: TypedLine) -> tuple[str, int]:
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
