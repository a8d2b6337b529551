"""A reviewer's answers, and their approval."""

from typing import Annotated

from fastapi import APIRouter, Form, UploadFile
from pydantic import Field

from moatcheck.schemas.base import Shape
from moatcheck.schemas.feedback import Answer
from moatcheck.service import api
from moatcheck.service.web.requests import AppSettings, received
from moatcheck.store.feedback import FeedbackStatus, StoredFeedback

router = APIRouter(tags=["feedback"])

Name = Annotated[str, Field(min_length=1, max_length=200)]


class ReviewersAnswer(Answer):
    run_id: str
    reviewer: Name


class DecisionRequest(Shape):
    ids: list[int]
    by: Name
    """Who decides. It is recorded."""


@router.get("/feedback")
def list_feedback(
    settings: AppSettings,
    ticker: str | None = None,
    run_id: str | None = None,
    status: FeedbackStatus | None = None,
) -> list[StoredFeedback]:
    return api.list_feedback(ticker=ticker, run_id=run_id, status=status, settings=settings)


@router.post("/feedback", status_code=201)
def submit_feedback(answer: ReviewersAnswer, settings: AppSettings) -> StoredFeedback:
    """It changes later checks only once it is approved."""
    return api.submit_feedback(**answer.model_dump(), settings=settings)


@router.post("/feedback/import", status_code=201)
def import_feedback(
    settings: AppSettings,
    file: UploadFile,
    reviewer: Annotated[str, Form()] = "",
    run_id: Annotated[str, Form()] = "",
) -> api.ImportedFeedback:
    """A filled-in report.md, or a CSV or XLSX table. The two fields stand in for its blanks."""
    return api.import_feedback(received(file), reviewer=reviewer, run_id=run_id, settings=settings)


@router.post("/feedback/approve")
def approve_feedback(decision: DecisionRequest, settings: AppSettings) -> api.DecidedFeedback:
    return api.approve_feedback(decision.ids, by=decision.by, settings=settings)


@router.post("/feedback/revoke")
def revoke_feedback(decision: DecisionRequest, settings: AppSettings) -> api.DecidedFeedback:
    return api.revoke_feedback(decision.ids, by=decision.by, settings=settings)


@router.get("/feedback/themes", response_model=None)
def list_themes(settings: AppSettings) -> api.FeedbackThemes:
    """What recurs in the approved feedback."""
    return api.feedback_themes(settings=settings)
