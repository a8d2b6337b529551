"""One table across tickers, from the newest report on each, and what new filings change."""

from typing import Literal

from fastapi import APIRouter, Request, Response

from moatcheck.service.batches import comparison_csv
from moatcheck.service.batches.comparison import COMPARISON_CSV
from moatcheck.service.batches.state import BatchRow
from moatcheck.service.coverage import Recheck, newest_checks
from moatcheck.service.jobs.state import stored_job
from moatcheck.service.jobs.submit import submit_recheck
from moatcheck.service.results.summary import CheckSummary, summarize
from moatcheck.service.web.jobs import job_of, stopped
from moatcheck.service.web.pages.access import PageRoute, redirect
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
    return page(request, "coverage", rows=_rows(settings, sort), sort=sort)


@router.get(f"/coverage/{COMPARISON_CSV}")
def coverage_table(settings: AppSettings, sort: Column = "ticker") -> Response:
    """In the columns of a batch's comparison."""
    return result_file(COMPARISON_CSV, comparison_csv(_rows(settings, sort)))


@router.post("/rechecks")
def start_recheck(request: Request, settings: AppSettings) -> Response:
    return redirect(request, f"/rechecks/{submit_recheck(settings)}")


@router.get("/rechecks/{id}")
def recheck_changes(request: Request, id: str, settings: AppSettings) -> Response:
    job, fetches = job_of("recheck", id, settings), bool(settings.edgar_identity)
    summary = stored.summary if (stored := stored_job(id, settings)) else {}
    companies = [*map(Recheck.model_validate, summary.get("companies", ()))]
    return page(request, "recheck", job=job, companies=companies, fetches=fetches)


@router.get("/rechecks/{id}/progress")
def recheck_progress(request: Request, id: str, settings: AppSettings) -> Response:
    return page(request, "recheck_progress", job=job_of("recheck", id, settings))


@router.post("/rechecks/{id}/stop")
def stop_recheck(request: Request, id: str, settings: AppSettings) -> Response:
    return redirect(request, f"/rechecks/{stopped('recheck', id, settings).id}")


def _rows(settings: Settings, sort: Column) -> list[BatchRow]:
    rows = []
    with snapshot(settings) as connection:
        newest = newest_checks(connection)
        queued = jobs.get_jobs(connection, [run.id for run in newest])
        for line, run in enumerate(newest, 1):
            # Only a check from the command line has no job, and so no summary at hand.
            if (job := queued.get(run.id)) and job.summary:
                rows.append(_row(line, run, CheckSummary.model_validate(job.summary)))
            elif claims := runs.get_claims(connection, run.id):
                rows.append(_row(line, run, summarize(claims)))
    if sort != "ticker":
        rows.sort(key=lambda row: -(getattr(row.summary, sort) or 0))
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
