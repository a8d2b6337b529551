"""What Word's styles and numbering make of a paragraph."""

import re
from collections.abc import Iterator

from moatcheck.reading.formats.office.archive import Archive, Element

# Styles may be based on each other in a circle.
_LONGEST_STYLE_CHAIN = 20


def attribute(element: Element, name: str = "val") -> str:
    """Whatever its namespace: Word's strict and transitional formats differ in it."""
    found = (value for key, value in element.attrib.items() if str(key).endswith("}" + name))
    return str(next(found, ""))


def child(element: Element | None, *path: str) -> Element | None:
    for name in path:
        element = None if element is None else next(element.iterchildren("{*}" + name), None)
    return element


def setting(element: Element | None, *path: str) -> str | None:
    found = child(element, *path)
    return None if found is None else attribute(found)


def number(text: str | None, default: int = 0) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 9 else default


def switched_on(value: str | None) -> bool:
    return value is not None and value not in ("0", "false", "off")


class Styles:
    def __init__(self, archive: Archive) -> None:
        styles, numbering = archive.xml("word/styles.xml"), archive.xml("word/numbering.xml")
        self._styles = {attribute(s, "styleId"): s for s in styles.iterchildren("{*}style")}
        abstract = {
            attribute(found, "abstractNumId"): found
            for found in numbering.iterchildren("{*}abstractNum")
        }
        self._levels = {
            (attribute(found, "numId"), number(attribute(level, "ilvl"))): level
            for found in numbering.iterchildren("{*}num")
            for source in (abstract.get(setting(found, "abstractNumId") or ""), found)
            if source is not None
            for level in source.iter("{*}lvl")
        }
        self._counts: dict[str, dict[int, int]] = {}

    def _chain(self, style: str | None) -> Iterator[Element]:
        for _ in range(_LONGEST_STYLE_CHAIN):
            if (found := self._styles.get(style or "")) is None:
                return
            yield found
            style = setting(found, "basedOn")

    def _of_paragraph(self, paragraph: Element, *path: str) -> str | None:
        sources = [paragraph, *self._chain(setting(paragraph, "pPr", "pStyle"))]
        return next((v for s in sources if (v := setting(s, *path)) is not None), None)

    def name(self, paragraph: Element) -> str:
        """Built-in styles keep their English names in every language's Word."""
        style = setting(paragraph, "pPr", "pStyle")
        return (setting(self._styles.get(style or ""), "name") or style or "").lower()

    def heading_level(self, paragraph: Element) -> int:
        """The title is 1 and Heading 1 is 2, so that the title stands above them all."""
        name = self.name(paragraph)
        if named := re.fullmatch(r"title|heading ?([1-9])", name):
            return number(named[1]) + 1
        level = number(self._of_paragraph(paragraph, "pPr", "outlineLvl"), 9)
        return level + 2 if level < 9 else 0

    def of_run(self, run: Element, paragraph: Element, name: str) -> str | None:
        for source in (run, *self._chain(setting(run, "rPr", "rStyle"))):
            if (value := setting(source, "rPr", name)) is not None:
                return value
        return self._of_paragraph(paragraph, "rPr", name)

    def marker(self, paragraph: Element) -> tuple[str, int]:
        """The bullet or next number that Word would draw, and the item's depth from 1."""
        key = self._of_paragraph(paragraph, "pPr", "numPr", "numId")
        if key is None or key == "0":
            return "", 0
        depth = min(8, number(self._of_paragraph(paragraph, "pPr", "numPr", "ilvl")))
        level = self._levels.get((key, depth))
        form = setting(level, "numFmt") or "bullet"
        counts = {d: n for d, n in self._counts.get(key, {}).items() if d <= depth}
        count = counts[depth] = counts.get(depth, number(setting(level, "start"), 1) - 1) + 1
        self._counts[key] = counts
        pattern = setting(level, "lvlText")
        if form == "none" or (pattern is not None and not pattern.strip()):
            return "", 0
        # "List Bullet 2" is a list of its own whose only level is indented.
        named = re.fullmatch(r"list (?:bullet|number) (\d)", self.name(paragraph))
        depth = number(named[1]) if named else depth + 1
        if form == "bullet" or not 0 < count < 100:
            return "• ", depth
        if form.startswith("decimalEnclosedCircle") and count <= 20:
            return chr(ord("①") + count - 1), depth
        drawn = re.fullmatch(r"([(（]?)%\d([.)）．])", pattern or "")
        return (f"{drawn[1]}{count}{drawn[2]} " if drawn else f"{count}. "), depth
