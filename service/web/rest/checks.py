"""Checks of a report, and of one claim."""

from functools import partial

from fastapi import APIRouter, Response, UploadFile
from fastapi.responses import JSONResponse
from pydantic import Field

from moatcheck.errors import UnknownIdError
from moatcheck.schemas.base import Shape
from moatcheck.schemas.stages import CheckedClaims
from moatcheck.schemas.trace import NodeTrace
from moatcheck.service import api, jobs
from moatcheck.service.jobs import Job
from moatcheck.service.outputs import ANNOTATED, CLAIMS, DOCX, HTML, MARKDOWN, PDF, claims_json
from moatcheck.service.results.annotated import annotate, annotated_name
from moatcheck.service.results.stored import get_result, original_of
from moatcheck.service.uploads import Upload
from moatcheck.service.web.jobs import Wait, job_of, require_result, shown, stopped, waited_for
from moatcheck.service.web.requests import (
    AppSettings,
    AsOf,
    Language,
    Limit,
    Offset,
    Ticker,
    all_received,
    received,
    result_file,
    users_file,
)
from moatcheck.store import runs
from moatcheck.store.database import snapshot
from moatcheck.store.traces import list_traces

RESULTS = {
    CLAIMS: ("get_claims", "Every claim, with its verdict or score."),
    MARKDOWN: ("get_markdown_report", "The report as text, with the feedback form."),
    HTML: ("get_html_report", "The report as one page."),
    DOCX: ("get_annotated_docx", "A DOCX report, with a comment on each finding."),
    PDF: ("get_annotated_pdf", "A PDF report, with a highlight and a note on each finding."),
}

router = APIRouter(tags=["checks"])


class Statement(Shape):
    claim: str = Field(max_length=2000, examples=["Net sales grew 10.3% in 2024."])
    ticker: str | None = None
    as_of: str | None = None


@router.post("/checks", status_code=202)
async def start_check(
    settings: AppSettings,
    response: Response,
    report: UploadFile,
    filings: list[UploadFile] | None = None,
    ticker: Ticker = None,
    language: Language = None,
    as_of: AsOf = None,
    wait: Wait = 0,
) -> Job:
    """Queue a check of `report` against `filings` and the ticker's stored ones."""

    def submit() -> Job:
        return jobs.submit_check(
            received(report),
            ticker=ticker,
            filings=all_received(filings),
            language=language,
            as_of=as_of,
            settings=settings,
        )

    job = await waited_for(submit, wait, settings)
    response.headers["Location"] = f"/api/checks/{job.id}"
    return job


@router.get("/checks")
def list_checks(settings: AppSettings, limit: Limit = 50, offset: Offset = 0) -> list[Job]:
    """Newest first, with those that the command line made."""
    return [*map(shown, jobs.list_jobs("check", limit=limit, offset=offset, settings=settings))]


@router.get("/checks/{id}")
async def get_check(id: str, settings: AppSettings, wait: Wait = 0) -> Job:
    """Its status, and each node's."""
    return await waited_for(lambda: job_of("check", id, settings), wait, settings)


@router.post("/checks/{id}/stop")
def stop_check(id: str, settings: AppSettings) -> Job:
    """A running check stops before its next node."""
    return stopped("check", id, settings)


@router.delete("/checks/{id}")
def remove_check(
    id: str, settings: AppSettings, feedback: bool = False, dry_run: bool = False
) -> api.Removal:
    """With its last check, a report leaves the workspace. `feedback` removes what quotes it too."""
    return api.remove_checks(id, feedback=feedback, dry_run=dry_run, settings=settings)


def _result(name: str, id: str, settings: AppSettings) -> Response:
    require_result("check", id, settings)
    if name in ANNOTATED:
        result = get_result(id, settings)
        if annotated_name(original := original_of(result.run, settings)) != name:
            raise UnknownIdError(f"{id}: has no {name}, since its report is in another format.")
        # It still holds whatever the uploaded file held.
        return users_file(Upload(name, annotate(original, result.claims)))
    with snapshot(settings) as connection:
        if name == CLAIMS and (claims := runs.get_claims(connection, id)):
            return result_file(name, claims_json(claims))
        if report := runs.get_report(connection, id):
            return result_file(name, report.html if name == HTML else report.markdown)
    raise UnknownIdError(f"{id}: its run is no longer in this workspace. Check the report again.")


def add_results(router: APIRouter) -> None:
    """The pages offer them too, behind the login instead of the key."""
    for name, (operation, description) in RESULTS.items():
        router.get(
            f"/checks/{{id}}/{name}",
            name=operation,
            description=description,
            response_model=CheckedClaims if name == CLAIMS else None,
            response_class=JSONResponse if name == CLAIMS else Response,
        )(partial(_result, name))


add_results(router)


@router.get("/checks/{id}/traces")
def get_traces(id: str, settings: AppSettings) -> list[NodeTrace]:
    """Each node's input, output and time, as far as the check has come."""
    job = job_of("check", id, settings)
    with snapshot(settings) as connection:
        return list_traces(connection, job.id)


@router.get("/checks/{id}/original", response_class=Response)
def get_original(id: str, settings: AppSettings) -> Response:
    """The report as it was uploaded."""
    require_result("check", id, settings)
    return users_file(original_of(get_result(id, settings).run, settings))


@router.post("/verify")
def verify_claim(statement: Statement, settings: AppSettings) -> CheckedClaims:
    """Check one sentence against the stored filings. No run is kept."""
    return api.verify(
        statement.claim, ticker=statement.ticker, as_of=statement.as_of, settings=settings
    )
