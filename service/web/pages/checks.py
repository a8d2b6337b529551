"""Start a check, follow it, look back over earlier ones, and remove one."""

from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Query, Request, Response

from moatcheck.errors import InputError, MoatcheckError
from moatcheck.schemas.trace import Node
from moatcheck.service import api, jobs
from moatcheck.service.checking import DEMO
from moatcheck.service.filings.tickers import as_ticker
from moatcheck.service.jobs.state import stored_job
from moatcheck.service.results.drafts import is_on_the_company
from moatcheck.service.results.stored import get_result, original_of
from moatcheck.service.uploads import Upload, read_upload
from moatcheck.service.web.errors import status_of
from moatcheck.service.web.jobs import stopped
from moatcheck.service.web.pages.access import PageRoute, redirect
from moatcheck.service.web.pages.rendering import page
from moatcheck.service.web.pages.words import words_for
from moatcheck.service.web.requests import AppSettings, Files, FormText, all_received
from moatcheck.settings import Settings
from moatcheck.store.database import snapshot
from moatcheck.store.traces import list_traces

RECENT, PER_PAGE = 5, 50

router = APIRouter(route_class=PageRoute)


@router.get("/")
def home(
    request: Request, settings: AppSettings, ticker: str = "", draft: str = "", retry: str = ""
) -> Response:
    """`draft` is the check whose report has been revised, and `retry` one that failed."""
    failed = stored_job(retry, settings)
    asked = {name: value for name, value in failed.request.items() if value} if failed else {}
    return _upload_page(request, settings, {"ticker": ticker, **asked}, draft)


@router.post("/checks")
def upload_report(
    request: Request,
    settings: AppSettings,
    report: Files = None,
    filings: Files = None,
    ticker: FormText = "",
    language: FormText = "",
    as_of: FormText = "",
    draft: FormText = "",
    insist: FormText = "",
) -> Response:
    typed = {"ticker": ticker, "language": language, "as_of": as_of}
    try:
        if len(reports := all_received(report)) != 1:
            raise InputError(words_for(request)("upload.one_report"))
        if draft and not insist:
            _refuse_another_company(request, reports[0], ticker, draft, settings)
        job = jobs.submit_check(
            reports[0], filings=all_received(filings), settings=settings, **typed
        )
    except MoatcheckError as error:
        return _upload_page(request, settings, typed, draft, error)
    return redirect(request, f"/checks/{job.id}")


@router.post("/demo")
def run_demo(request: Request, settings: AppSettings) -> Response:
    report, filing = (read_upload(DEMO / name) for name in ("report.md", "10-K.htm"))
    language = words_for(request).language
    job = jobs.submit_check(report, filings=[filing], language=language, settings=settings)
    return redirect(request, f"/checks/{job.id}")


@router.post("/checks/{id}/again")
def check_again(request: Request, id: str, settings: AppSettings) -> Response:
    """The same file, with today's rulebook and filings."""
    result = get_result(id, settings)
    run = result.claims.run
    job = jobs.submit_check(
        original_of(result.run, settings),
        ticker=result.run.ticker,
        language=run.language if run else None,
        as_of=run.as_of if run else None,
        settings=settings,
    )
    return redirect(request, f"/checks/{job.id}")


@router.post("/checks/{id}/stop")
def stop(request: Request, id: str, settings: AppSettings) -> Response:
    return redirect(request, f"/checks/{stopped('check', id, settings).id}")


@router.get("/checks")
def history(
    request: Request,
    settings: AppSettings,
    number: Annotated[int, Query(alias="page", ge=1, le=2000)] = 1,
) -> Response:
    found = jobs.list_jobs(limit=PER_PAGE + 1, offset=(number - 1) * PER_PAGE, settings=settings)
    more = len(found) > PER_PAGE
    return page(request, "history", jobs=found[:PER_PAGE], number=number, more=more)


@router.get("/checks/{id}/steps/{node}")
def node_output(id: str, node: Node, settings: AppSettings) -> Response:
    with snapshot(settings) as connection:
        traces = list_traces(connection, id)
    for trace in traces:
        if trace.node == node:
            return Response(trace.model_dump_json(indent=2), media_type="application/json")
    raise HTTPException(404, f"{id}: has no record of {node}.")


def _refuse_another_company(
    request: Request, report: Upload, ticker: str, draft: str, settings: Settings
) -> None:
    """The ticker was filled in for the user, so it says nothing about the file that they chose."""
    earlier = get_result(draft, settings)
    if as_ticker(ticker) == earlier.run.ticker and not is_on_the_company(report, earlier, settings):
        words = words_for(request)
        raise InputError(words("upload.stranger", name=report.name, ticker=earlier.run.ticker))


def _upload_page(
    request: Request,
    settings: Settings,
    typed: dict[str, str],
    draft: str,
    error: MoatcheckError | None = None,
) -> Response:
    return page(
        request,
        "upload",
        status_of(error) if error else 200,
        typed=typed,
        draft=get_result(draft, settings).run if draft else None,
        error=error and str(error),
        jobs=jobs.list_jobs(limit=RECENT, settings=settings),
        tickers=sorted({filing.ticker for filing in api.list_filings(settings=settings)}),
        fetches=bool(settings.edgar_identity),
    )


@router.get("/checks/{id}/remove")
def removal_form(request: Request, id: str, settings: AppSettings) -> Response:
    removal = api.remove_checks(id, dry_run=True, settings=settings)
    whole = api.remove_checks([id, *removal.other_checks], dry_run=True, settings=settings)
    return page(request, "removal", id=id, removal=removal, feedback=whole.feedback, done=False)


@router.post("/checks/{id}/remove")
def remove_check(
    request: Request,
    id: str,
    settings: AppSettings,
    also: Annotated[list[str] | None, Form()] = None,
    feedback: Annotated[bool, Form()] = False,
) -> Response:
    removal = api.remove_checks([id, *(also or ())], feedback=feedback, settings=settings)
    kept = [] if removal.feedback_removed else removal.feedback
    return page(request, "removal", id=id, removal=removal, feedback=kept, done=True)
