"""Logging in and out, choosing a language, and the files that every page loads."""

from pathlib import PurePosixPath

from fastapi import APIRouter, HTTPException, Request, Response

from moatcheck.schemas.base import Language
from moatcheck.service.web.guard import is_key
from moatcheck.service.web.pages.access import (
    YEAR_SECONDS,
    PageRoute,
    end_session,
    is_admitted,
    redirect,
    set_cookie,
    start_session,
)
from moatcheck.service.web.pages.rendering import page, static_files
from moatcheck.service.web.pages.words import LANGUAGE
from moatcheck.service.web.requests import AppSettings, FormText

MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

# The login form needs no token: no other site knows the key.
public = APIRouter()
router = APIRouter(route_class=PageRoute)


@public.get("/static/{edition}/{name}")
async def static_file(edition: str, name: str) -> Response:
    """The edition is a digest of their content, so browsers may keep them."""
    if name not in static_files():
        raise HTTPException(404)
    headers = {"Cache-Control": f"max-age={YEAR_SECONDS}"}
    return Response(static_files()[name], 200, headers, MEDIA_TYPES[PurePosixPath(name).suffix])


@public.get("/language/{language}")
async def choose_language(request: Request, language: Language, next: str = "/") -> Response:
    response = redirect(request, next)
    set_cookie(request, response, LANGUAGE, language)
    return response


@public.get("/login")
def login_form(request: Request, next: str = "/") -> Response:
    if is_admitted(request):
        return redirect(request, next)
    return page(request, "login", next=next, refused=False)


@public.post("/login")
def log_in(
    request: Request, settings: AppSettings, key: FormText = "", next: FormText = "/"
) -> Response:
    if not is_key(key.strip(), settings):
        return page(request, "login", 403, next=next, refused=True)
    response = redirect(request, next)
    start_session(request, response)
    return response


@router.post("/logout")
def log_out(request: Request) -> Response:
    response = redirect(request, "/login")
    end_session(request, response)
    return response
