"""One table across a batch's reports, as a page and as CSV."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, StrictUndefined, Template

from moatcheck.reading.dates import MONTH
from moatcheck.reading.phrases import load_phrases
from moatcheck.schemas.base import Language
from moatcheck.service.batches.state import Batch, BatchRow
from moatcheck.service.outputs import HTML

COMPARISON_CSV, COMPARISON_HTML = "comparison.csv", "comparison.html"
FROM_SUMMARY = (
    "company",
    "as_of",
    "contradicted",
    "verified",
    "unverifiable",
    "advantages",
    "felled",
    "mean_score",
    "best_score",
    "best_advantage",
)
COLUMNS = ("ticker", "report", "status", *FROM_SUMMARY, "warnings", "error", "folder", "run_id")
HEADINGS = {"felled": "advantages_on_wrong_figure"}

# Also after a semicolon, where a spreadsheet in much of Europe starts a new cell.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])")
# What a spreadsheet would turn into a number, a date or a truth value, such as `0700` or `MAR-1`.
_CONVERTED = re.compile(
    rf"TRUE|FALSE|[$(]?\d[\d.,:/ -]*(?:E[+-]?\d+)?[%)]?|{MONTH}[ -]?\d+|\d+[ -]?{MONTH}",
    re.IGNORECASE,
)


def comparison_csv(rows: Iterable[BatchRow]) -> bytes:
    """With a byte order mark, without which Excel garbles Japanese."""
    table = io.StringIO()
    writer = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(HEADINGS.get(column, column) for column in COLUMNS)
    for row in rows:
        summary = row.summary if row.status == "succeeded" else None
        cells = (
            *(row.ticker, row.report, row.status),
            *(getattr(summary, column, None) for column in FROM_SUMMARY),
            " | ".join(summary.warnings) if summary else None,
            row.error,
            row.folder if summary else None,
        )
        writer.writerow([*(as_text(c) if isinstance(c, str) else c for c in cells), row.job_id])
    return table.getvalue().encode("utf-8-sig", errors="replace")


def as_text(cell: str) -> str:
    """On one line, and with an apostrophe before what a spreadsheet would run or convert."""
    cell = " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", cell).split())
    return f"'{cell}" if _CONVERTED.fullmatch(cell) else _FORMULA.sub(r"\1'", cell)


def in_its_folder(row: BatchRow) -> str:
    return f"{quote(row.folder)}/{HTML}"


def comparison_html(
    batch: Batch, language: Language = "en", link: Callable[[BatchRow], str] = in_its_folder
) -> str:
    """One file that loads nothing. `link` gives the address of a row's report."""
    words = load_phrases(__file__, "comparison.toml")[language]
    return _template().render(batch=batch, language=language, words=words, link=link)


@cache
def _template() -> Template:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.from_string(
        Path(__file__).with_name("comparison.html.jinja").read_text("utf-8")
    )
