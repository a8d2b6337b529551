"""Web pages, filings and mail saved as HTML."""

from collections.abc import Iterator

from moatcheck.reading.document import Document
from moatcheck.reading.formats.builder import Builder, TextRun, text_of, without_marks
from moatcheck.reading.formats.html.walk import (
    HtmlTable,
    Paragraph,
    Preformatted,
    parse_html,
    shown,
)
from moatcheck.reading.formats.office.archive import refuse_deep
from moatcheck.reading.lines import MARKER


def read_html(name: str, text: str) -> Document:
    roots = parse_html(name, text)
    for root in roots:
        refuse_deep(name, root)
    builder = Builder(name)
    for part in shown(roots, with_struck=False):
        match part:
            case Preformatted():
                builder.add_text(TextRun(part.text))
            case HtmlTable():
                for cell in (cell for row in part.rows for cell in row):
                    cell.runs = without_marks(cell.runs)
                builder.add_table(part.rows)
            case Paragraph(heading=0):
                for runs in _between_blank_lines(without_marks(part.runs)):
                    if MARKER.match(text_of(runs).lstrip()):
                        builder.add("item", runs, part.depth)
                    else:
                        builder.add_paragraph(runs)
            case Paragraph():
                builder.add("heading", without_marks(part.runs), part.heading)
    return builder.document()


def _between_blank_lines(runs: list[TextRun]) -> Iterator[list[TextRun]]:
    """Mail programs part paragraphs with two line breaks."""
    start = 0
    for index in range(1, len(runs)):
        if runs[index].text == "\n" == runs[index - 1].text:
            yield runs[start:index]
            start = index
    yield runs[start:]
