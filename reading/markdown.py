"""Other people's words in Markdown, where they must stay words."""

import html
import re
from collections.abc import Iterable, Sequence
from urllib.parse import quote

_INLINE = re.compile(
    r"[\\`*\[\]]|(?<![^\W_])_|_(?![^\W_])|~(?=.*~)|&(?=#?\w+;)|(?<=\s)#(?=#*$)|^[#>+=-]"
)
_ITEM_NUMBER = re.compile(r"^\d+(?=[.)](?: |$))")
# A terminal would obey these when the file is printed.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
# Conversion from PDF leaves these. Tags that change the meaning, such as <s> and <sup>, stay.
EMPHASIS_TAG = re.compile(r"</?(?:u|b|i|em|strong|mark|span|font)(?: [\w-]+=[^<>]{1,200})?>", re.I)
ENTITY = re.compile(r"&(?:[lg]t|amp|quot|apos|nbsp|#\d{2,3});")
# The backslash that an editor puts before punctuation.
ESCAPE = re.compile(r"\\(?=[!-/:-@\[-`{-~])")


class Markdown(str):
    """Text that is already escaped."""

    __slots__ = ()


def escaped(value: object) -> Markdown:
    """One line. A space at either end stays, since it may be part of a longer sentence."""
    if isinstance(value, Markdown):
        return value
    # A line break would let the text start a block of its own.
    text = _CONTROL.sub("\ufffd", re.sub(r"\s+", " ", str(value)))
    words = _ITEM_NUMBER.sub(r"\g<0>\\", _INLINE.sub(r"\\\g<0>", text.lstrip()))
    # Not every renderer honours a backslash before a tag.
    return Markdown(" " * text.startswith(" ") + words.replace("<", "&lt;"))


def table_cell(value: object) -> Markdown:
    return Markdown(escaped(value).replace("|", r"\|"))


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def line(cells: Sequence[object]) -> str:
        return "| " + " | ".join(map(table_cell, cells)) + " |"

    return "\n".join([line(header), "|---" * len(header) + "|", *map(line, rows)])


def link(title: str, url: str) -> str:
    if not url.startswith(("http://", "https://", "file://")):
        return escaped(title)
    return f"[{escaped(title)}]({quote(url, safe=':/?#@!$&+,;=%~')})"


def untagged(text: str) -> str:
    return ENTITY.sub(lambda entity: html.unescape(entity[0]), EMPHASIS_TAG.sub("", text))
