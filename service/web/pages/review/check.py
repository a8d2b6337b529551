"""One check: its progress, then the report beside its evidence, and its other tabs."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Request, Response

from moatcheck.pipeline.wording import wording
from moatcheck.pipeline.write_report import summary
from moatcheck.pipeline.write_report.next_steps import next_steps
from moatcheck.pipeline.write_report.outline import Outline
from moatcheck.schemas.claims import Claim, Fact
from moatcheck.service import api
from moatcheck.service.results import drafts
from moatcheck.service.results.stored import document_of, get_result
from moatcheck.service.web.jobs import job_of
from moatcheck.service.web.pages.access import PageRoute
from moatcheck.service.web.pages.rendering import page
from moatcheck.service.web.pages.review.answers import Answers
from moatcheck.service.web.pages.review.evidence import quotations
from moatcheck.service.web.pages.review.marking import mark_report
from moatcheck.service.web.pages.words import words_for
from moatcheck.service.web.requests import AppSettings
from moatcheck.service.web.rest import checks as rest
from moatcheck.store import runs
from moatcheck.store.database import snapshot
from moatcheck.store.traces import list_traces

router = APIRouter(route_class=PageRoute)

rest.add_results(router)
router.add_api_route("/checks/{id}/original", rest.get_original)


class CheckPages:
    """A finished check, and what each of its pages is given."""

    def __init__(self, request: Request, id: str, settings: AppSettings) -> None:
        self._request, self._settings = request, settings
        self.result = get_result(id, settings)
        self.outline = Outline(self.result.claims, wording(words_for(request).language))

    def page(self, template: str, /, **context: object) -> Response:
        run, claims = self.result.run, self.result.claims
        context["feedback"] = Answers(api.list_feedback(settings=self._settings), self.result)
        return page(
            self._request, template, run=run, claims=claims, outline=self.outline, **context
        )

    def claim(self, number: int) -> Claim:
        if number not in self.outline.by_id:
            raise HTTPException(404, f"This check has no claim #{number}.")
        return self.outline.by_id[number]

    def evidence_for(self, claim: Claim | None) -> dict[str, Any]:
        shown, quoted = quotations(
            claim.evidence if isinstance(claim, Fact) else (), self._settings
        )
        return {"claim": claim, "quotations": shown, "quoted": quoted}


Check = Annotated[CheckPages, Depends()]


@router.get("/checks/{id}")
def review(
    request: Request, id: str, settings: AppSettings, claim: int | None = None, show: str = ""
) -> Response:
    job = job_of("check", id, settings)
    if job.status != "succeeded":
        return page(request, "progress", job=job)
    check = CheckPages(request, id, settings)
    result, outline, claims = check.result, check.outline, check.result.claims.claims
    errors = sorted(outline.errors, key=lambda fact: fact.id)
    chosen = outline.by_id.get(claim or 0) or next(iter([*errors, *claims]), None)
    earlier = drafts.previous_draft(result, settings)
    return check.page(
        "review",
        marked=mark_report(document_of(result.run, settings), claims),
        asked=claim in outline.by_id,
        headline=summary.headline(outline),
        draft=earlier and drafts.compare(earlier, result, settings),
        errors=errors,
        show=show,
        **check.evidence_for(chosen),
    )


@router.get("/checks/{id}/progress")
def progress(request: Request, id: str, settings: AppSettings) -> Response:
    return page(request, "nodes", job=job_of("check", id, settings))


@router.get("/checks/{id}/claims/{number}")
def claim_panel(check: Check, number: int) -> Response:
    return check.page("claim", **check.evidence_for(check.claim(number)))


@router.get("/checks/{id}/feedback")
def feedback_form(check: Check, claim: int | None = None) -> Response:
    """With the answers so far, to replace a form that has just been sent."""
    return check.page("answers", claim=None if claim is None else check.claim(claim))


@router.get("/checks/{id}/thesis")
def thesis(check: Check) -> Response:
    return check.page("thesis_page", steps=next_steps(check.outline))


@router.get("/checks/{id}/edits")
def edit_form(check: Check) -> Response:
    """With the edits so far, to replace a form that has just been sent."""
    return check.page("edits")


@router.get("/checks/{id}/scores")
def scores(check: Check) -> Response:
    headline, findings = summary.headline(check.outline), summary.findings(check.outline)
    return check.page("scores", headline=headline, findings=findings)


@router.get("/checks/{id}/changes")
def changes(check: Check, settings: AppSettings, since: str = "") -> Response:
    result = check.result
    before = get_result(since, settings) if since else drafts.previous_draft(result, settings)
    compared = before and drafts.compare(before, result, settings)
    return check.page(
        "changes", changes=compared, earlier=drafts.earlier_runs(result.run, settings)
    )


@router.get("/checks/{id}/steps")
def steps(request: Request, id: str, settings: AppSettings) -> Response:
    """For a check that failed too, as far as it came."""
    job = job_of("check", id, settings)
    with snapshot(settings) as connection:
        run, traces = runs.get_run(connection, id), list_traces(connection, id, outputs=False)
    if run and run.status == "succeeded":
        return CheckPages(request, id, settings).page("steps", job=job, traces=traces)
    return page(request, "steps", job=job, traces=traces, run=None)
