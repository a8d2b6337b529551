"""Remove a check, after showing what goes with it."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from moatcheck.service import api
from moatcheck.service.web.pages.access import PageRoute
from moatcheck.service.web.pages.rendering import page
from moatcheck.service.web.requests import AppSettings

router = APIRouter(route_class=PageRoute)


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
