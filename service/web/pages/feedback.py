"""Give feedback, approve or revoke it, and see what it has taught."""

from collections.abc import Callable
from typing import Annotated, Any, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Query, Request, Response
from pydantic import BaseModel, Field

from moatcheck.errors import InputError
from moatcheck.pipeline.corrections.identity import normalised
from moatcheck.schemas.feedback import Answer, Edit, EditAction
from moatcheck.service import api
from moatcheck.service.feedback.approval import approve_pending
from moatcheck.service.feedback.in_force import corrected_claim
from moatcheck.service.feedback.intake import LONGEST_NAME
from moatcheck.service.web.pages.access import PageRoute, redirect, set_cookie
from moatcheck.service.web.pages.rendering import REVIEWER, page
from moatcheck.service.web.pages.words import words_for
from moatcheck.service.web.requests import (
    INERT,
    AppSettings,
    Files,
    FormFields,
    FormText,
    all_received,
)
from moatcheck.settings import Settings
from moatcheck.store.feedback import StoredFeedback

PER_PAGE = 100

STATES: dict[str, Callable[[StoredFeedback], bool]] = {
    "": lambda entry: True,
    "pending": lambda entry: entry.waiting,
    "in_force": lambda entry: entry.in_force,
    "replaced": lambda entry: bool(entry.replaced_by),
    "approved": lambda entry: entry.status == "approved",
    "revoked": lambda entry: entry.status == "revoked",
}

FormNumber = Annotated[int | None, Form()]

router = APIRouter(route_class=PageRoute)


class Filter(BaseModel):
    status: Literal["", "pending", "in_force", "replaced", "approved", "revoked"] = ""
    ticker: str = ""
    by: str = ""
    q: str = ""
    about: int = 0
    """An answer's id, for all answers about the same claim."""
    page: int = Field(default=1, ge=1)

    def address(self, **changes: object) -> str:
        """Of the first page, and open for another parameter."""
        chosen = self.model_copy(update=changes).model_dump(exclude={"page"}, exclude_defaults=True)
        return f"/feedback?{urlencode(chosen)}{'&' if chosen else ''}"

    def among(self, every: list[StoredFeedback]) -> list[StoredFeedback]:
        """Whatever their status."""
        same = next((corrected_claim(e) for e in every if e.id == self.about), None)
        words = [normalised(word) for word in self.q.split()]
        return [
            entry
            for entry in every
            if self.ticker in ("", entry.ticker)
            and self.by in ("", entry.reviewer)
            and (self.about in (0, entry.id) or (same and corrected_claim(entry) == same))
            and all(word in _words_of(entry) for word in words)
        ]


@router.post("/checks/{id}/feedback")
def give_feedback(request: Request, id: str, settings: AppSettings, form: FormFields) -> Response:
    answer = {name: form.get(name, "") for name in Answer.model_fields if name != "edit"}
    return _submit(request, id, settings, form, **answer)


@router.post("/checks/{id}/edits")
def edit_thesis(
    request: Request,
    id: str,
    settings: AppSettings,
    form: FormFields,
    action: Annotated[EditAction, Form()] = "add",
    claim: FormNumber = None,
    into: FormNumber = None,
    aside: FormNumber = None,
) -> Response:
    """The form has the fields of every action, and only the chosen one's count."""
    name = " ".join(form.get("name", "").split())
    edits = {
        "strike": Edit(action="strike"),
        "merge": Edit(action="merge", into=into),
        "rename": Edit(action="rename", name=name),
        "add": Edit(action="add", name=name, quote=form.get("quote", "")),
    }
    edit = edits[action] if aside is None else Edit(action="add", aside=aside)
    about = None if edit.action == "add" else claim
    return _submit(request, id, settings, form, claim=about, edit=edit)


def _submit(
    request: Request, id: str, settings: Settings, form: dict[str, str], **answer: Any
) -> Response:
    name = reviewers_name(request, form.get("reviewer", ""))
    entry = api.submit_feedback(id, reviewer=name, settings=settings, **answer)
    if form.get("approve"):
        api.approve_feedback([entry.id], by=name, settings=settings)
    return remembering(name, request, redirect(request, form.get("next") or "/feedback"))


@router.post("/feedback/decide")
def decide(
    request: Request,
    settings: AppSettings,
    pending: Annotated[str, Form(pattern=r"^[0-9]{1,18}(,[0-9]{1,18})*$")] = "",
    approve: FormNumber = None,
    revoke: FormNumber = None,
    reviewer: FormText = "",
    next: FormText = "/feedback",
) -> Response:
    """`pending` names each entry that was shown, so none that came since slips in unseen."""
    name = reviewers_name(request, reviewer)
    if pending:
        approve_pending(set(map(int, pending.split(","))), by=name, settings=settings)
    if approve is not None:
        api.approve_feedback([approve], by=name, settings=settings)
    if revoke is not None:
        api.revoke_feedback([revoke], by=name, settings=settings)
    return remembering(name, request, redirect(request, next))


@router.get("/feedback")
def feedback_list(
    request: Request,
    settings: AppSettings,
    shown: Annotated[Filter, Query()],
) -> Response:
    return _list_page(request, settings, shown)


@router.post("/feedback/import")
def import_form(
    request: Request, settings: AppSettings, file: Files = None, reviewer: FormText = ""
) -> Response:
    if len(uploads := all_received(file)) != 1:
        raise InputError(words_for(request)("feedback.one_file"))
    imported = api.import_feedback(uploads[0], reviewer=reviewer, settings=settings)
    return _list_page(request, settings, Filter(), imported)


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
    confirm: FormText = "",
    name: FormText = "",
    remove: FormText = "",
) -> Response:
    if confirm:
        api.confirm_theme(confirm, name=name, settings=settings)
    else:
        api.remove_category(remove, settings=settings)
    return redirect(request, "/feedback/learning")


def _list_page(
    request: Request,
    settings: Settings,
    shown: Filter,
    imported: api.ImportedFeedback | None = None,
) -> Response:
    every = api.list_feedback(settings=settings)[::-1]
    matching = shown.among(every)
    by_state = {state: list(filter(holds, matching)) for state, holds in STATES.items()}
    chosen = by_state[shown.status]
    return page(
        request,
        "feedback",
        every=every,
        by_state=by_state,
        entries=chosen[(shown.page - 1) * PER_PAGE : shown.page * PER_PAGE],
        shown=shown,
        more=len(chosen) > shown.page * PER_PAGE,
        imported=imported,
    )


def _words_of(entry: StoredFeedback) -> str:
    subject, answer = entry.subject or {}, entry.answer
    claim = (subject.get(name, "") for name in ("label", "quote"))
    return normalised(" ".join([*claim, answer.answer, answer.note, answer.comment]))


def reviewers_name(request: Request, typed: str) -> str:
    if not 0 < len(name := " ".join(typed.split())) <= LONGEST_NAME:
        raise InputError(words_for(request)("feedback.needs_name", longest=LONGEST_NAME))
    return name


def remembering(name: str, request: Request, response: Response) -> Response:
    set_cookie(request, response, REVIEWER, name)
    return response
