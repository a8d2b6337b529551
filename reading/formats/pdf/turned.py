"""Text that runs in another direction than most of its page."""

from collections.abc import Mapping
from dataclasses import replace

from moatcheck.reading.formats.pdf.columns import is_amount
from moatcheck.reading.formats.pdf.shapes import PdfPage, TextSpan, in_rows
from moatcheck.reading.formats.pdf.spacing import CELL
from moatcheck.reading.lines import FIGURE, ends_sentence


def is_content(page: PdfPage, oblique: bool) -> bool:
    """A table or prose, and not a watermark, an axis label or a stamp up the margin."""
    if any(is_amount(cell) for row in in_rows(page.spans) for cell in row[1:]):
        return True
    texts = {span.text for span in page.spans}
    statement = any(FIGURE.search(text) and len(text.split()) > 3 for text in texts)
    prose = any(map(ends_sentence, texts)) and (len(texts) > 1 or any(map(FIGURE.search, texts)))
    return not oblique and (statement or prose)


def column_headers(page: PdfPage, boxes: Mapping[int, tuple[float, ...]]) -> list[TextSpan]:
    """Periods turned to fit narrow columns, set upright where they stand.

    `boxes` has each character's left, top, right and bottom on the upright page.
    """
    headers = []
    for span in page.spans:
        places = [boxes[origin] for run in span.runs for origin in run.origins]
        if places and CELL.fullmatch(span.text):
            left, _, right, bottom = max(places, key=lambda box: box[3])
            headers.append(replace(span, left=left, right=right, baseline=bottom))
    rows = in_rows(headers)
    return [span for row in rows if len({span.text for span in row}) > 1 for span in row]
