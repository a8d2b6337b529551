"""One check: its progress, then the report beside its evidence, its scores, changes and steps."""

from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response

from moatcheck.pipeline.wording import wording
from moatcheck.pipeline.write_report import summary
from moatcheck.pipeline.write_report.outline import Outline
from moatcheck.schemas.claims import Claim, Fact
from moatcheck.service import api
from moatcheck.service.outputs import CLAIMS, DOCX, HTML, MARKDOWN, PDF
from moatcheck.service.results import drafts
from moatcheck.service.results.stored import Result, document_of, get_result, result_of
from moatcheck.service.web.jobs import job_of
from moatcheck.service.web.pages.access import PageRoute
from moatcheck.service.web.pages.rendering import page
from moatcheck.service.web.pages.review.answers import Answers
from moatcheck.service.web.pages.review.evidence import quotations
from moatcheck.service.web.pages.review.marking import mark_report
from moatcheck.service.web.pages.words import words_for
from moatcheck.service.web.requests import AppSettings
from moatcheck.service.web.rest import checks as rest
from moatcheck.settings import Settings
from moatcheck.store import runs
from moatcheck.store.database import snapshot
from moatcheck.store.traces import list_traces

router = APIRouter(route_class=PageRoute)

# The API's own downloads, behind the login instead of the key.
for name, download in {
    CLAIMS: rest.get_claims,
    MARKDOWN: rest.get_markdown_report,
    HTML: rest.get_html_report,
    DOCX: rest.get_annotated_docx,
    PDF: rest.get_annotated_pdf,
    "original": rest.get_original,
}.items():
    router.add_api_route(f"/checks/{{id}}/{name}", download)


@router.get("/checks/{id}")
def review(
    request: Request, id: str, settings: AppSettings, claim: int | None = None, show: str = ""
) -> Response:
    job = job_of("check", id, settings)
    if job.status != "succeeded":
        return page(request, "progress", job=job)
    result = get_result(id, settings)
    context = check_context(request, result, settings)
    outline, claims = context["outline"], result.claims.claims
    errors = sorted(outline.errors, key=lambda fact: fact.id)
    chosen = outline.by_id.get(claim) or next(iter([*errors, *claims]), None)
    marked = mark_report(document_of(result.run, settings), claims)
    context |= _about(chosen, settings)
    context |= {"headline": summary.headline(outline), "draft": _since_last_draft(result, settings)}
    context |= {"errors": errors, "show": show}
    return page(request, "review", marked=marked, asked=claim in outline.by_id, **context)


@router.get("/checks/{id}/progress")
def progress(request: Request, id: str, settings: AppSettings) -> Response:
    return page(request, "nodes", job=job_of("check", id, settings))


@router.get("/checks/{id}/claims/{number}")
def claim_panel(request: Request, id: str, number: int, settings: AppSettings) -> Response:
    context = check_context(request, get_result(id, settings), settings)
    return page(request, "claim", **context, **_about(_claim(context["outline"], number), settings))


@router.get("/checks/{id}/feedback")
def feedback_form(
    request: Request, id: str, settings: AppSettings, claim: int | None = None
) -> Response:
    """With the answers so far, to replace a form that has just been sent."""
    context = check_context(request, get_result(id, settings), settings)
    about = None if claim is None else _claim(context["outline"], claim)
    return page(request, "answers", claim=about, **context)


@router.get("/checks/{id}/scores")
def scores(request: Request, id: str, settings: AppSettings) -> Response:
    context = check_context(request, get_result(id, settings), settings)
    headline, findings = summary.headline(context["outline"]), summary.findings(context["outline"])
    return page(request, "scores", headline=headline, findings=findings, **context)


@router.get("/checks/{id}/changes")
def changes(request: Request, id: str, settings: AppSettings, since: str = "") -> Response:
    result = get_result(id, settings)
    context = check_context(request, result, settings)
    if since:
        before: Result | None = get_result(since, settings)
    else:
        before = drafts.previous_draft(result, settings)
    compared = before and drafts.compare(before, result, settings)
    earlier = drafts.earlier_runs(result.run, settings)
    return page(request, "changes", changes=compared, earlier=earlier, **context)


@router.get("/checks/{id}/steps")
def steps(request: Request, id: str, settings: AppSettings) -> Response:
    """For a check that failed too, as far as it came."""
    job = job_of("check", id, settings)
    with snapshot(settings) as connection:
        run, traces = runs.get_run(connection, id), list_traces(connection, id, outputs=False)
    result = run and result_of(run, settings)
    context = check_context(request, result, settings) if result else {"run": None}
    return page(request, "steps", job=job, traces=traces, **context)


def check_context(request: Request, result: Result, settings: Settings) -> dict[str, Any]:
    outline = Outline(result.claims, wording(words_for(request).language))
    return {
        "run": result.run,
        "claims": result.claims,
        "outline": outline,
        "feedback": Answers(api.list_feedback(settings=settings), result),
    }


def _since_last_draft(result: Result, settings: Settings) -> drafts.DraftChanges | None:
    earlier = drafts.previous_draft(result, settings)
    return drafts.compare(earlier, result, settings) if earlier else None


def _claim(outline: Outline, number: int) -> Claim:
    if number not in outline.by_id:
        raise HTTPException(404, f"This check has no claim #{number}.")
    return outline.by_id[number]


def _about(claim: Claim | None, settings: Settings) -> dict[str, Any]:
    shown, quoted = quotations(claim.evidence if isinstance(claim, Fact) else (), settings)
    return {"claim": claim, "quotations": shown, "quoted": quoted}
