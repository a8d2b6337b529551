"""Running headers, footers and page numbers, which would otherwise break into sentences."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import median

from moatcheck.reading.formats.pdf.shapes import PdfPage, TextSpan, in_rows, joined
from moatcheck.reading.lines import FIGURE

# The share of the page, at its top and at its foot, in which they are printed.
_MARGIN = 0.12
_PAGE_NUMBER = re.compile(
    r"[-–— ]*(?:page|p\.)? ?\d{1,3}(?: ?(?:/|of) ?\d{1,3})? ?(?:ページ|頁)?[-–— ]*", re.IGNORECASE
)
# A browser stamps each page with the time of printing, which is not the report's date.
_PRINT_STAMP = re.compile(r"\d[/-]\d+,? \d\d?:\d\d|^(?:file|https?)://")
_PAGE_COUNT = re.compile(r"^1 ?/ ?1$|\bpage \d{1,3}(?: of \d{1,3})?$", re.IGNORECASE)
_YEAR = re.compile(r"(?:19|20)\d\d|\d/\d\d?/\d\d")


def remove_margins(pages: Sequence[PdfPage]) -> None:
    repeats: dict[tuple[bool, str], list[tuple[int, list[TextSpan]]]] = defaultdict(list)
    unwanted: list[TextSpan] = []
    for number, page in enumerate(pages):
        for top, row in _margin_rows(page):
            text = joined(row).text
            if _PAGE_NUMBER.fullmatch(text) or _is_stamp(row, top):
                unwanted += row
                continue
            # The page number may change sides from one page to the next.
            wording = text if FIGURE.search(text) else re.sub(r"\b\d{1,3}\b|\s", "", text)
            repeats[top, wording].append((number, row))
    for (top, wording), found in repeats.items():
        repeated = len({number for number, _ in found}) >= max(2, 0.3 * len(pages))
        if repeated or (len(pages) == 1 and top and _is_small_print(found[0][1], pages[0])):
            number, first = found[0]
            # The header may be the only place where the report gives its date.
            dated = top and number == 0 and _YEAR.search(joined(first).text) and wording
            kept = [s for s in first if dated and not _PAGE_NUMBER.fullmatch(s.text)]
            unwanted += [
                span for _, row in found for span in row if span not in kept or row is not first
            ]
    gone = set(map(id, unwanted))
    for page in pages:
        page.spans = [span for span in page.spans if id(span) not in gone]


def _is_stamp(row: list[TextSpan], top: bool) -> bool:
    """A printer's stamp, or a footer that counts pages. Neither need repeat to be known."""
    counts_pages = not top and _PAGE_COUNT.search(row[-1].text)
    return bool(counts_pages) or any(_PRINT_STAMP.search(span.text) for span in row)


def _is_small_print(row: list[TextSpan], page: PdfPage) -> bool:
    """On a single page nothing repeats, so only its size gives a header away."""
    line = joined(row)
    return line.size < 0.95 * median(s.size for s in page.spans) and not FIGURE.search(line.text)


def _margin_rows(page: PdfPage) -> Iterator[tuple[bool, list[TextSpan]]]:
    """The outermost rows that a gap sets off from the body, with whether they are at the top."""
    rows = in_rows(page.spans)
    for top, ordered in ((True, rows), (False, rows[::-1])):
        pending = []
        for row, inner in zip(ordered[:4], [*ordered[1:5], None], strict=False):
            first = row[0]
            if (first.baseline if top else page.height - first.baseline) > _MARGIN * page.height:
                break
            # A table may repeat its header at the top of each page.
            if first.cell or any(
                r.start < first.baseline < r.end < r.start + 0.8 * page.height
                for r in page.uprights
            ):
                break
            pending.append(row)
            if inner is None or abs(inner[0].baseline - first.baseline) > 1.7 * first.size:
                yield from ((top, found) for found in pending)
                pending = []
