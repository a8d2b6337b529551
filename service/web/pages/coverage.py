"""One table across tickers, from the latest check of each."""

from datetime import UTC, datetime
from typing import Literal

from fastapi import APIRouter, Request, Response

from moatcheck.service.jobs.batches import Batch, comparison_csv
from moatcheck.service.jobs.batches.comparison import COMPARISON_CSV
from moatcheck.service.jobs.batches.state import BatchRow
from moatcheck.service.jobs.summary import CheckSummary, summarize
from moatcheck.service.web.pages.access import PageRoute
from moatcheck.service.web.pages.rendering import page
from moatcheck.service.web.requests import AppSettings, result_file
from moatcheck.settings import Settings
from moatcheck.store import jobs, runs
from moatcheck.store.database import snapshot
from moatcheck.store.runs import StoredRun

Column = Literal[
    "ticker", "contradicted", "verified", "unverifiable", "felled", "mean_score", "best_score"
]

router = APIRouter(route_class=PageRoute)


@router.get("/coverage")
def coverage(request: Request, settings: AppSettings, sort: Column = "ticker") -> Response:
    rows = _latest(settings)
    if sort != "ticker":
        rows.sort(key=lambda row: -(getattr(row.summary, sort) or 0))
    return page(request, "coverage", rows=rows, sort=sort)


@router.get(f"/coverage/{COMPARISON_CSV}")
def coverage_table(settings: AppSettings) -> Response:
    """In the columns of a batch's comparison."""
    table = Batch(
        id="",
        name="",
        created_at=datetime.now(UTC),
        finished=True,
        counts={},
        warnings=[],
        rows=_latest(settings),
    )
    return result_file(COMPARISON_CSV, comparison_csv(table))


def _latest(settings: Settings) -> list[BatchRow]:
    latest: dict[str, StoredRun] = {}
    rows = []
    with snapshot(settings) as connection:
        for run in runs.list_runs(connection):
            if run.status == "succeeded":
                latest.setdefault(run.ticker, run)
        queued = jobs.get_jobs(connection, [run.id for run in latest.values()])
        for line, (_, run) in enumerate(sorted(latest.items()), 1):
            # Only a check from the command line has no job, and so no summary at hand.
            if (job := queued.get(run.id)) and job.summary:
                rows.append(_row(line, run, CheckSummary.model_validate(job.summary)))
            elif claims := runs.get_claims(connection, run.id):
                rows.append(_row(line, run, summarize(claims)))
    return rows


def _row(line: int, run: StoredRun, summary: CheckSummary) -> BatchRow:
    return BatchRow(
        line=line,
        ticker=run.ticker,
        report=run.report_name,
        folder="",
        status=run.status,
        job_id=run.id,
        reused=False,
        error=None,
        summary=summary,
    )
