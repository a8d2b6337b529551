"""`batch`: many reports, and one comparison."""

from pathlib import Path
from typing import Annotated

import typer

from moatcheck.service import api
from moatcheck.service.cli.models import Llm, require_answers, settings_with
from moatcheck.service.cli.options import AsJson, AsOf, Lang, Strict, out_option, path_argument
from moatcheck.service.cli.terminal import (
    progress_bar,
    show_error,
    show_json,
    show_line,
    show_table,
    show_warnings,
)

app = typer.Typer()


@app.command()
def batch(
    source: Annotated[
        Path,
        path_argument(
            "MANIFEST|FOLDER",
            "A CSV or XLSX table with the columns ticker, report and optionally filings "
            "(paths joined by |), or a folder of reports.",
        ),
    ],
    out: Annotated[Path, out_option("For the comparison, and a folder of results for each row.")],
    lang: Lang = None,
    as_of: AsOf = None,
    llm: Llm = None,
    again: Annotated[
        bool, typer.Option("--again", help="Also check the rows that have not changed.")
    ] = False,
    strict: Strict = False,
    worker: Annotated[
        bool, typer.Option(help="Check the rows here too, or only wait for `moatcheck worker`.")
    ] = True,
    as_json: AsJson = False,
) -> None:
    """Check many reports, and compare them.

    Run it again after an interruption or an edit: it checks only what is left or has changed.
    """
    with progress_bar() as on_progress:
        result = api.run_batch(
            source,
            out,
            language=lang,
            as_of=as_of,
            again=again,
            worker=worker,
            settings=settings_with(llm),
            on_progress=on_progress,
        )
    show_warnings(result.warnings)
    if as_json:
        show_json(result)
    else:
        _show_batch(result, out)
    failed = [row for row in result.rows if row.status != "succeeded"]
    for row in failed:
        where = row.report if source.is_dir() else f"{source.name}, line {row.line}"
        error = row.error or "It was stopped."
        show_error(error if error.startswith(where) else f"{where}: {error}")
    require_answers(result)
    if failed or (strict and any(row.summary and row.summary.contradicted for row in result.rows)):
        raise typer.Exit(1)


def _show_batch(batch: "api.Batch", out: Path) -> None:
    from moatcheck.service.batches.comparison import COMPARISON_HTML

    columns = ("Ticker", "Report", "Status", "Contradicted", "Verified", "Unverifiable", "Best")
    show_table(columns, map(_cells, batch.rows))
    succeeded = [row for row in batch.rows if row.status == "succeeded"]
    reused = sum(row.reused for row in succeeded)
    counts = {
        "checked": len(succeeded) - reused,
        "unchanged": reused,
        "failed": len(batch.rows) - len(succeeded),
    }
    told = ", ".join(f"{count} {word}" for word, count in counts.items() if count)
    show_line(f"{told}. Open {out / COMPARISON_HTML}", "bold")


def _cells(row: "api.BatchRow") -> tuple[object, ...]:
    if row.status != "succeeded" or not (summary := row.summary):
        return row.ticker, row.report, row.status
    return (
        row.ticker,
        row.report,
        "unchanged" if row.reused else "checked",
        *(summary.contradicted, summary.verified, summary.unverifiable),
        summary.best_score and f"{summary.best_score}%",
    )
