"""Users' text as text in Markdown, with no more backslashes than it takes."""

import re

_INLINE = re.compile(r"[\\`*\[]|(?<![^\W_])_|_(?![^\W_])|~(?=.*~)|&(?=#?\w+;)|(?<=\s)#(?=#*$)")
_BLOCK_START = re.compile(r"^(?:(?=#+(?:\s|$)|>|[-+](?:\s|$)|[-=]+\s*$)|\d{1,9}(?=[.)](?:\s|$)))")
# A terminal would obey these when the file is printed.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_TAG_START = re.compile(r"<(?=[^\s\d])|<(?=\S*@)")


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
