"""Give feedback, approve or revoke it, and see what it has taught."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Query, Request, Response

from moatcheck.errors import InputError
from moatcheck.service import api
from moatcheck.service.feedback.intake import LONGEST_NAME
from moatcheck.service.web.pages.access import PageRoute, redirect, set_cookie
from moatcheck.service.web.pages.rendering import REVIEWER, page
from moatcheck.service.web.pages.words import words_for
from moatcheck.service.web.requests import INERT, AppSettings, Files, FormText, all_received
from moatcheck.settings import Settings
from moatcheck.store.feedback import FeedbackStatus

PER_PAGE = 100

router = APIRouter(route_class=PageRoute)


@router.post("/checks/{id}/feedback")
def give_feedback(
    request: Request,
    id: str,
    settings: AppSettings,
    claim: FormText = "",
    reviewer: FormText = "",
    score: FormText = "",
    verdict: FormText = "",
    answer: FormText = "",
    note: FormText = "",
    fit: FormText = "",
    best: FormText = "",
    worst: FormText = "",
    comment: FormText = "",
    approve: FormText = "",
    next: FormText = "/feedback",
) -> Response:
    name = _named(request, reviewer)
    entry = api.submit_feedback(
        id,
        claim,
        reviewer=name,
        score=score,
        verdict=verdict,
        answer=answer,
        note=note,
        fit=fit,
        best=best,
        worst=worst,
        comment=comment,
        settings=settings,
    )
    if approve:
        api.approve_feedback([entry.id], by=name, settings=settings)
    return _remembering(name, request, redirect(request, next))


@router.post("/feedback/decide")
def decide(
    request: Request,
    settings: AppSettings,
    approve: Annotated[str, Form(pattern=r"^[0-9]{1,18}(,[0-9]{1,18})*$")] = "",
    revoke: Annotated[int | None, Form()] = None,
    reviewer: FormText = "",
    next: FormText = "/feedback",
) -> Response:
    """Approving all names each entry that was shown, so none that came since slips in unseen."""
    name = _named(request, reviewer)
    if approve:
        api.approve_feedback(map(int, approve.split(",")), by=name, settings=settings)
    if revoke is not None:
        api.revoke_feedback([revoke], by=name, settings=settings)
    return _remembering(name, request, redirect(request, next))


@router.get("/feedback")
def feedback_list(
    request: Request,
    settings: AppSettings,
    status: FeedbackStatus | Literal[""] = "",
    number: Annotated[int, Query(alias="page", ge=1)] = 1,
) -> Response:
    return _list_page(request, settings, status, number)


@router.post("/feedback/import")
def import_form(
    request: Request, settings: AppSettings, file: Files = None, reviewer: FormText = ""
) -> Response:
    if len(uploads := all_received(file)) != 1:
        raise InputError(words_for(request)("feedback.one_file"))
    imported = api.import_feedback(uploads[0], reviewer=reviewer, settings=settings)
    return _list_page(request, settings, imported=imported)


@router.get("/feedback/learning")
def learning(request: Request, settings: AppSettings) -> Response:
    return page(request, "learning", found=api.feedback_themes(settings=settings))


@router.get("/feedback/agreement.svg")
def agreement_plot(request: Request, settings: AppSettings) -> Response:
    plot = api.feedback_agreement(language=words_for(request).language, settings=settings)
    return Response(plot.svg, 200, {"Content-Security-Policy": INERT}, "image/svg+xml")


@router.post("/feedback/themes")
def decide_theme(
    request: Request,
    settings: AppSettings,
    confirm: Annotated[int | None, Form()] = None,
    name: FormText = "",
    remove: FormText = "",
) -> Response:
    if confirm is None:
        api.remove_category(remove, settings=settings)
    else:
        api.confirm_theme(confirm, name=name, settings=settings)
    return redirect(request, "/feedback/learning")


def _list_page(
    request: Request,
    settings: Settings,
    status: str = "",
    number: int = 1,
    imported: api.ImportedFeedback | None = None,
) -> Response:
    every = api.list_feedback(settings=settings)[::-1]
    chosen = [entry for entry in every if status in ("", entry.status)]
    return page(
        request,
        "feedback",
        every=every,
        entries=chosen[(number - 1) * PER_PAGE : number * PER_PAGE],
        status=status,
        number=number,
        more=len(chosen) > number * PER_PAGE,
        imported=imported,
    )


def _named(request: Request, typed: str) -> str:
    if not 0 < len(name := " ".join(typed.split())) <= LONGEST_NAME:
        raise InputError(words_for(request)("feedback.needs_name", longest=LONGEST_NAME))
    return name


def _remembering(name: str, request: Request, response: Response) -> Response:
    set_cookie(request, response, REVIEWER, name)
    return response
