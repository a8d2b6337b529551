"""Users' text as text in Markdown, with no more backslashes than it takes."""

import html
import re

_INLINE = re.compile(r"[\\`*\[]|(?<![^\W_])_|_(?![^\W_])|~(?=.*~)|&(?=#?\w+;)|(?<=\s)#(?=#*$)")
_BLOCK_START = re.compile(r"^(?:(?=#+(?:\s|$)|>|[-+](?:\s|$)|[-=]+\s*$)|\d{1,9}(?=[.)](?:\s|$)))")
# A terminal would obey these when the file is printed.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_TAG_START = re.compile(r"<(?=[^\s\d])|<(?=\S*@)")
# Conversion from PDF leaves these. Tags that change the meaning, such as <s> and <sup>, stay.
EMPHASIS_TAG = re.compile(r"</?(?:u|b|i|em|strong|mark|span|font)(?: [\w-]+=[^<>]{1,200})?>", re.I)
ENTITY = re.compile(r"&(?:[lg]t|amp|quot|apos|nbsp|#\d{2,3});")


class Markdown(str):
    """Text that is already escaped."""

    __slots__ = ()


def escaped(value: object) -> Markdown:
    if isinstance(value, Markdown):
        return value
    # A line break would let the text start a block of its own.
    text = _INLINE.sub(r"\\\g<0>", _CONTROL.sub("\ufffd", re.sub(r"\s+", " ", str(value))))
    text = _BLOCK_START.sub(r"\g<0>\\", text, count=1)
    return Markdown(_TAG_START.sub("&lt;", text))


def untagged(text: str) -> str:
    return ENTITY.sub(lambda entity: html.unescape(entity[0]), EMPHASIS_TAG.sub("", text))
