"""Plain characters in the same places, so that an offset in folded text holds in the original."""

import html
import re
import unicodedata
from functools import lru_cache

from moatcheck.reading.lines import RADICALS

_REPLACED = {
    **RADICALS,
    **dict.fromkeys("−‐‑‒–﹣", "-"),
    **dict.fromkeys("〜∼≈≒", "~"),
    **dict.fromkeys("’‘", "'"),
    **dict.fromkeys("“”「」『』*`_®™©†‡\u200b\ufeff", " "),
    **dict.fromkeys("【〔［[", "("),
    **dict.fromkeys("】〕］]", ")"),
    # These match ASCII letters when case is ignored.
    **dict(zip("ıİſ", "iIs", strict=True)),
    "▼": "▲",
    "△": "▲",
    "×": "x",
    "憶": "億",
    "･": "・",
    "，": "、",
}
_MARKUP = re.compile(
    r"<sup>[^<>]{0,6}</sup>|</?(?:[a-z][^<>]{0,80}|BR|[BIU])>|\]\([^()\s]{1,400}\)|https?://\S+"
    r"|\[\^?\d{1,2}\]|※\d(?! ?[月年Q\d])"
)
_ANGLED_TITLE = re.compile(r"<(/?[A-Z][^<>\d]{0,40})>")
_ESCAPED = re.compile(r"[A-Za-z]{0,9}&amp;[A-Za-z]{0,9}|&[lg]t;|&nbsp;")
# A keyboard set for Japanese gives the long vowel for a minus.
_LONG_VOWEL_AS_MINUS = re.compile(r"(?<![ぁ-ゖァ-ヺー])ー(?=\$?\d)")
_WIDE_COMMA_IN_NUMBER = re.compile(r"(?<=\d)、(?=\d{3}(?!\d))")


def _fold_character(character: str) -> str:
    if character in _REPLACED:
        return _REPLACED[character]
    if character.isspace():
        return " "
    # NFKC would turn the marks in 1,234² and ①5 into digits.
    if unicodedata.category(character) == "No" and character not in "½¼¾":
        return " "
    plain = unicodedata.normalize("NFKC", character)
    if len(plain) != 1:
        return character
    unaccented = unicodedata.normalize("NFD", plain)[0]
    return unaccented if unaccented.isascii() else plain


class _Folded(dict[int, str]):
    def __missing__(self, code: int) -> str:
        return self.setdefault(code, _fold_character(chr(code)))


_FOLDED = _Folded()


def blank(match: re.Match[str]) -> str:
    """For `re.sub`: takes the match out and leaves every offset as it was."""
    return " " * len(match[0])


# A sentence is folded for each thing that is sought in it, and a heading with each paragraph.
@lru_cache(4096)
def fold(text: str) -> str:
    text = _ANGLED_TITLE.sub(r"(\1)", _MARKUP.sub(blank, text))
    text = _ESCAPED.sub(lambda match: html.unescape(match[0]).ljust(len(match[0])), text)
    folded = _LONG_VOWEL_AS_MINUS.sub("-", text.translate(_FOLDED))
    return _WIDE_COMMA_IN_NUMBER.sub(lambda m: "," if text[m.start()] == "，" else m[0], folded)


def skipping(pattern: str) -> str:
    """The same, but not tried at Japanese characters that it never mentions, which are most.

    It must not open with a range of them, or with a wildcard.
    """
    mentioned = "".join(sorted(character for character in set(pattern) if not character.isascii()))
    return rf"(?-i:(?=[!-~\d\s{mentioned}]))(?:{pattern})"
