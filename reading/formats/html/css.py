"""The little of an element's style that says what its text is."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from moatcheck.reading.formats.builder import Look

_LENGTH = re.compile(r"(-?\d*\.?\d+)\s*(pt|px|em|in|%)?")
_POINTS = {"pt": 1.0, "px": 0.75, "em": 10.0, "in": 72.0, "%": 4.0, None: 0.75}
_FONT_SIZE = re.compile(r"(\d*\.?\d+)(pt|px)")
_FONT_TAG_POINTS = {"1": 7.5, "2": 10.0, "3": 12.0, "4": 14.0, "5": 18.0, "6": 24.0}
_BOLD_TAGS = frozenset({"b", "strong", "h1", "h2", "h3", "h4", "h5", "h6", "dt"})
_HEADING_POINTS = {"h1": 18.0, "h2": 15.0, "h3": 13.0}
_UNSEEN_TAGS = frozenset(
    {"head", "title", "script", "style", "template", "noscript", "svg", "nav", "button", "select"}
    | {"iframe", "rt", "rp", "xml", "ix:header"}
)
_WORD_LEVEL = re.compile(r"l\d+ ?level(\d)")


class Style(NamedTuple):
    """None inherits from the parent."""

    bold: bool | None
    italic: bool | None
    underlined: bool | None
    size: float | None
    centred: bool | None
    indent: float
    raised: bool
    hidden: bool
    struck: bool
    inline: bool
    break_before: bool
    break_after: bool
    draws: Literal["", "bullet", "tab"]
    """Word saves a list as paragraphs that draw their own bullets, and a tab as spaces."""
    list_level: int


@lru_cache(maxsize=8192)
def style_of(
    tag: str,
    css: str | None,
    align: str | None,
    font_size: str | None,
    hidden: str | None,
    kind: str | None,
) -> Style:
    """From an element's name, and its attributes `style`, `align`, `size`, `hidden` and `class`."""
    rules = {
        name.strip(): value.removesuffix("!important").strip()
        for name, _, value in (
            rule.strip().partition(":") for rule in (css or "").lower().split(";")
        )
    }
    listed = rules.get("mso-list", "")
    level = _WORD_LEVEL.match(listed)
    font = rules.get("font", "")
    weight = rules.get("font-weight") or font
    slant = rules.get("font-style") or font
    decoration = rules.get("text-decoration") or rules.get("text-decoration-line", "")
    alignment = rules.get("text-align", (align or "").lower())
    size = _FONT_SIZE.search(rules.get("font-size") or font)
    return Style(
        bold=bool(re.search(r"bold|\b[6-9]00\b", weight)) if weight else tag in _BOLD_TAGS or None,
        italic="italic" in slant if slant else tag in ("i", "em") or None,
        underlined="underline" in decoration or tag == "u" or None,
        size=_points(size[0])
        if size
        else _FONT_TAG_POINTS.get((tag == "font" and font_size) or "", _HEADING_POINTS.get(tag)),
        centred=alignment == "center" if alignment else tag == "center" or None,
        indent=_left(rules, "padding") + _left(rules, "margin") + _points(rules.get("text-indent")),
        raised=tag == "sup"
        or rules.get("vertical-align") == "super"
        or (rules.get("position") == "relative" and _points(rules.get("top")) < 0),
        hidden=tag in _UNSEEN_TAGS
        or hidden is not None
        or kind == "msocomanchor"
        or rules.get("display") == "none"
        or rules.get("visibility") == "hidden"
        or rules.get("mso-element") == "comment-list",
        struck=tag in ("del", "s", "strike") or "line-through" in decoration,
        inline=rules.get("display", "") in ("inline", "inline-block", "inline-flex"),
        break_before=_breaks(rules, "before"),
        break_after=_breaks(rules, "after"),
        draws="bullet" if listed == "ignore" else "tab" if "mso-tab-count" in rules else "",
        list_level=int(level[1]) if level else 0,
    )


@lru_cache(maxsize=8192)
def inherit(look: Look, style: Style) -> Look:
    return Look(
        look.bold if style.bold is None else style.bold,
        look.italic if style.italic is None else style.italic,
        look.underlined or bool(style.underlined),
        style.size or look.size,
    )


def _points(length: str | None) -> float:
    match = _LENGTH.match(length or "")
    return float(match[1]) * _POINTS[match[2]] if match else 0


def _left(rules: dict[str, str], box: str) -> float:
    if f"{box}-left" in rules:
        return _points(rules[f"{box}-left"])
    sides = rules.get(box, "").split()
    return _points(sides[(0, 1, 1, 3)[min(len(sides), 4) - 1]]) if sides else 0


def _breaks(rules: dict[str, str], side: str) -> bool:
    return rules.get(f"page-break-{side}") == "always" or rules.get(f"break-{side}") == "page"
