"""The pages: rendered here, in English or Japanese, with a style sheet and scripts of our own."""

from fastapi import FastAPI

from moatcheck.service.web.pages import (
    batches,
    checks,
    coverage,
    feedback,
    knowledge,
    login,
    removal,
    rules,
)
from moatcheck.service.web.pages.failures import ErrorPages
from moatcheck.service.web.pages.review import check, thesis

__all__ = ["add_pages"]

PARTS = (login, checks, check, thesis, feedback, knowledge, rules, coverage, removal, batches)


def add_pages(app: FastAPI) -> None:
    """Call it after adding the guard, whose refusals it also turns into pages."""
    app.add_middleware(ErrorPages)
    app.include_router(login.public, include_in_schema=False)
    for part in PARTS:
        app.include_router(part.router, include_in_schema=False)
