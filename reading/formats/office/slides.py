"""PowerPoint decks: each slide is a page under its title, and its notes come last."""

import io
from collections.abc import Iterator
from typing import Any

import pptx
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.shapes.group import GroupShape

from moatcheck.reading import limits
from moatcheck.reading.document import Document
from moatcheck.reading.formats.builder import Builder, GridCell, Look, TextRun, without_marks
from moatcheck.reading.formats.office.archive import Archive
from moatcheck.reading.formats.office.slide_order import (
    Item,
    SlideBox,
    SlideText,
    in_order,
    typed_title,
)
from moatcheck.reading.lines import joint, runs_on

_TITLES = (PP_PLACEHOLDER.TITLE, PP_PLACEHOLDER.CENTER_TITLE, PP_PLACEHOLDER.VERTICAL_TITLE)
_MARGINS = (PP_PLACEHOLDER.SLIDE_NUMBER, PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.DATE)
_BULLETED = (PP_PLACEHOLDER.BODY, PP_PLACEHOLDER.OBJECT)
# Text boxes are drawn loosely. They may overlap by this share of their size and still stand apart.
_SLACK = 0.2


def read_slides(name: str, data: bytes, archive: Archive) -> Document:
    builder, warnings = Builder(name), []
    with archive.for_library():
        slides = pptx.Presentation(io.BytesIO(data)).slides
        limits.refuse_over(limits.MAX_PAGES, len(slides), name, "slides")
        shown = [
            (n, s) for n, s in enumerate(slides, 1) if s.element.get("show") not in ("0", "false")
        ]
        for page, slide in shown:
            _add_slide(builder, slide, page)
    if len(shown) < len(slides):
        warnings.append(f"{name} has hidden slides, which were not read.")
    unread = ("{*}pic", "{*}chart", "{*}relIds", "{*}oleObj")
    if any(next(slide.element.iter(*unread), None) is not None for _, slide in shown):
        warnings.append(
            f"{name} has pictures, charts, SmartArt or embedded files, which were not read."
        )
    return builder.document(warnings)


def _add_slide(builder: Builder, slide: Any, page: int) -> None:
    boxes = list(_boxes(slide.shapes, page))
    title = next((box for box in boxes if box.role in _TITLES), None) or typed_title(boxes)
    items = in_order([box for box in boxes if box is not title])
    if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame):
        items += _lines(notes, page)
    if title:
        lines = (line for line in title.items if isinstance(line, SlideText))
        runs = [run for line in lines for run in (*line.runs, TextRun(" "))]
        # A cover or a divider heads the slides after it.
        builder.add("heading", runs, 1 if title.role == PP_PLACEHOLDER.CENTER_TITLE else 2)
    elif items:
        # Or it would take its period and segment from the title of the slide before.
        builder.add("heading", [TextRun("Untitled slide", page=page)], 2)
    for item in items:
        if not isinstance(item, SlideText):
            builder.add_table(item)
        elif item.level:
            builder.add("item", [TextRun("• ", page=page), *item.runs], item.level)
        else:
            builder.add_paragraph(item.runs)


def _boxes(shapes: Any, page: int) -> Iterator[SlideBox]:
    for shape in shapes:
        role = shape.placeholder_format.type if shape.is_placeholder else None
        items: list[Item] = []
        if role in _MARGINS or shape.element.xpath("./*/p:cNvPr[@hidden='1']"):
            continue
        if isinstance(shape, GroupShape):
            items += in_order(list(_boxes(shape.shapes, page)))
        elif shape.has_text_frame:
            items += _lines(shape.text_frame, page, role in _BULLETED)
        elif getattr(shape, "has_table", False):
            items.append([list(_cells(row, page)) for row in shape.table.rows])
        if items:
            across, down = _extent(shape.left, shape.width), _extent(shape.top, shape.height)
            yield SlideBox(across, down, items, role)


def _extent(start: int | None, size: int | None) -> tuple[float, float]:
    return (start or 0) + (size or 0) * _SLACK / 2, (start or 0) + (size or 0) * (1 - _SLACK / 2)


def _cells(row: Any, page: int) -> Iterator[GridCell]:
    cells = list(row.cells)
    index = 0
    while index < len(cells):
        cell = cells[index]
        span = max(1, cell.span_width)
        lines = [] if cell.is_spanned else _lines(cell.text_frame, page)
        runs = [run for line in lines for run in (*line.runs, TextRun("\n"))]
        yield GridCell(runs, span, continues=cell.is_spanned)
        index += span


def _lines(frame: Any, page: int, bulleted: bool = False) -> list[SlideText]:
    lines: list[SlideText] = []
    for paragraph in frame.paragraphs:
        element = paragraph._p
        drawn = element.xpath("a:pPr/a:buChar | a:pPr/a:buAutoNum")
        listed = drawn or (bulleted and not element.xpath("a:pPr/a:buNone"))
        typed = [SlideText([], paragraph.level + 1 if listed else 0)]
        for part in element.xpath("a:r | a:fld | a:br"):
            look = dict(part.xpath("a:rPr")[0].attrib) if part.find("{*}rPr") is not None else {}
            if part.tag.endswith("}br"):
                typed.append(SlideText([]))
            elif look.get("strike", "noStrike") == "noStrike":
                raised = look.get("baseline", "0")[0] not in "0-"
                text = part.findtext("{*}t") or ""
                typed[-1].runs.append(TextRun(text, Look(look.get("b") == "1"), page, raised))
        for index, line in enumerate(line for line in typed if line.text):
            line.runs = without_marks(line.runs)
            # A break inside a paragraph is often typed only to make its text fit.
            if index and runs_on(lines[-1].text, line.text):
                lines[-1].runs += [TextRun(joint(lines[-1].text, line.text)), *line.runs]
            else:
                lines.append(line)
    return lines
