"""The author's words as a reader sees them, with the figure in question marked."""

import re
from typing import NamedTuple

from moatcheck.pipeline.sources import figure_span
from moatcheck.reading.markdown import untagged
from moatcheck.schemas.claims import Claim, ExtractedFact
from moatcheck.schemas.inconsistencies import Inconsistency

# Private-use characters carry the figure's place through the removal of markup.
_OPEN, _CLOSE = "\ue000", "\ue001"
_BOLD = re.compile(r"\*\*")
_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_CJK_LINE_BREAK = re.compile(r"(?<=[\u3000-\u9fff])\n(?=[\u3000-\u9fff])")


class Marked(NamedTuple):
    before: str
    figure: str = ""
    after: str = ""


def without_markup(text: str) -> str:
    """One line, less the Markdown that the author did not mean a reader to see."""
    text = _BREAK.sub(" ", _BOLD.sub("", _CJK_LINE_BREAK.sub("", text)))
    return " ".join(untagged(text).split()).strip("| ")


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"


def authors_words(claim: Claim, reach: int | None = None) -> Marked:
    """The claim's sentence. With `reach`, only that many characters either side of its figure."""
    text = claim.quote
    span = isinstance(claim, ExtractedFact) and figure_span(text, claim.stated, claim.stated_at)
    return _marked(text, span, reach) if span else Marked(without_markup(text))


def slip_words(slip: Inconsistency, reach: int | None = None) -> Marked:
    """Shares that exceed the whole have no one figure to mark."""
    text = slip.source.quote
    if span := figure_span(text, slip.stated, slip.stated_at):
        return _marked(text, span, reach)
    return Marked(shortened(without_markup(text), reach * 3 if reach else len(text)))


def _marked(text: str, span: tuple[int, int], reach: int | None) -> Marked:
    start, end = span
    if _OPEN in text or _CLOSE in text:
        return Marked(text[:start], text[start:end], text[end:])
    plain = without_markup(f"{text[:start]}{_OPEN}{text[start:end]}{_CLOSE}{text[end:]}")
    return around(Marked(*re.split(f"[{_OPEN}{_CLOSE}]", plain)), reach)


def around(words: Marked, reach: int | None) -> Marked:
    if not reach:
        return words
    before, after = (
        # Less what is left of a word that the cut went through.
        re.sub(r"[!-~]{0,20}…$", "…", shortened(text, reach)) if text[reach:] else text
        for text in (words.before[::-1], words.after)
    )
    return Marked(before[::-1], words.figure, after)
