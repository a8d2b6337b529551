"""A check's thesis on one page, where the reviewer can edit it."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from moatcheck.pipeline.write_report.next_steps import next_steps
from moatcheck.schemas.feedback import Edit, EditAction
from moatcheck.service import api
from moatcheck.service.results.stored import get_result
from moatcheck.service.web.pages.access import PageRoute, redirect
from moatcheck.service.web.pages.feedback import remembering, reviewers_name
from moatcheck.service.web.pages.rendering import page
from moatcheck.service.web.pages.review.check import check_context
from moatcheck.service.web.requests import AppSettings, FormText

Number = Annotated[int | None, Form()]

router = APIRouter(route_class=PageRoute)


@router.get("/checks/{id}/thesis")
def thesis(request: Request, id: str, settings: AppSettings) -> Response:
    context = check_context(request, get_result(id, settings), settings)
    return page(request, "thesis_page", steps=next_steps(context["outline"]), **context)


@router.get("/checks/{id}/edits")
def edit_form(request: Request, id: str, settings: AppSettings) -> Response:
    """With the edits so far, to replace the form that has just been sent."""
    return page(request, "edits", **check_context(request, get_result(id, settings), settings))


@router.post("/checks/{id}/edits")
def edit_thesis(
    request: Request,
    id: str,
    settings: AppSettings,
    action: Annotated[EditAction, Form()] = "add",
    claim: Number = None,
    into: Number = None,
    aside: Number = None,
    name: FormText = "",
    quote: FormText = "",
    reviewer: FormText = "",
    approve: FormText = "",
    next: FormText = "/feedback",
) -> Response:
    """The form has the fields of every action, and only the chosen one's count."""
    who, name = reviewers_name(request, reviewer), " ".join(name.split())
    edit = (
        {
            "strike": Edit(action="strike"),
            "merge": Edit(action="merge", into=into),
            "rename": Edit(action="rename", name=name),
            "add": Edit(action="add", name=name, quote=quote),
        }[action]
        if aside is None
        else Edit(action="add", aside=aside)
    )
    about = None if edit.action == "add" else claim
    entry = api.submit_feedback(id, about, reviewer=who, edit=edit, settings=settings)
    if approve:
        api.approve_feedback([entry.id], by=who, settings=settings)
    return remembering(who, request, redirect(request, next))
