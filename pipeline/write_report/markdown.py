"""The Markdown template's filters."""

import unicodedata

from moatcheck.pipeline.write_report.quotes import Marked
from moatcheck.reading.markdown import Markdown, escaped


def marked(words: Marked) -> Markdown:
    before, after = escaped(words.before), escaped(words.after)
    if not words.figure:
        return before
    figure = escaped(words.figure)
    # CommonMark ignores the asterisks in `は**15%**と`, where a sign touches a letter.
    clean = _can_flank(figure[0], before[-1:]) and _can_flank(figure[-1], after[:1])
    bold = f"**{figure}**" if clean else f"<b>{figure}</b>"
    return Markdown(before + bold + after)


def _can_flank(inside: str, outside: str) -> bool:
    return inside.isalnum() or not outside.strip() or unicodedata.category(outside)[0] == "P"
