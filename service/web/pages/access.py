"""Who may see a page, and whether a form came from one of ours."""

import hmac
import re
import secrets
from collections.abc import Callable, Coroutine
from typing import Any
from urllib.parse import quote, urlencode

from fastapi import HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse
from fastapi.routing import APIRoute

from moatcheck.service.web.errors import route_path
from moatcheck.service.web.guard import has_key
from moatcheck.service.web.pages.words import words_for
from moatcheck.store import logins
from moatcheck.store.database import snapshot, transaction

TOKEN, SESSION = "moatcheck_token", "moatcheck_session"
SESSION_SECONDS = 12 * 3600
YEAR_SECONDS = 365 * 24 * 3600

_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)
# A browser reads `//host` and `/\host` as another site, and skips tabs and line breaks.
_OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")


class PageRoute(APIRoute):
    """Behind the login. A form must repeat the token in a cookie that no other site can read."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def admitted(request: Request) -> Response:
            if not await run_in_threadpool(is_admitted, request):
                # A script would put the login page where it expects part of its own.
                if "x-requested-with" in request.headers:
                    raise HTTPException(403, words_for(request)("error.logged_out"))
                return redirect(request, "/login", next=here(request))
            if request.method != "POST":
                return await handle(request)
            async with request.form() as form:
                sent = str(form.get("token", "")).encode(errors="replace")
                if not hmac.compare_digest(sent, form_token(request).encode()):
                    raise HTTPException(403, words_for(request)("error.stale_form"))
                return await handle(request)

        return admitted


def form_token(request: Request) -> str:
    """The browser's, or else a new one, which the next page sets as its cookie."""
    known = request.cookies.get(TOKEN, "")
    token: str = request.scope.setdefault(TOKEN, known if _TOKEN.fullmatch(known) else _new_token())
    return token


def is_admitted(request: Request) -> bool:
    """Blocks the first time that it is asked of a request."""
    settings = request.app.state.settings
    if SESSION not in request.scope:
        # Set first, so that the page that tells of a failed database does not ask it again.
        request.scope[SESSION] = not has_key(settings)
        if has_key(settings) and (cookie := request.cookies.get(SESSION)):
            with snapshot(settings) as connection:
                request.scope[SESSION] = logins.has_login(connection, _login(request, cookie))
    return bool(request.scope[SESSION])


def start_session(request: Request, response: Response) -> None:
    """In place of the browser's earlier one. The forms in its other tabs stay good."""
    cookie = _new_token()
    with transaction(request.app.state.settings) as connection:
        logins.end_login(connection, _login(request, request.cookies.get(SESSION, "")))
        logins.add_login(connection, _login(request, cookie), SESSION_SECONDS)
    set_cookie(request, response, SESSION, cookie, SESSION_SECONDS)


def end_session(request: Request, response: Response) -> None:
    with transaction(request.app.state.settings) as connection:
        logins.end_login(connection, _login(request, request.cookies.get(SESSION, "")))
    response.delete_cookie(SESSION)


def set_cookie(
    request: Request, response: Response, name: str, value: str, seconds: int = YEAR_SECONDS
) -> None:
    secure = request.scope["scheme"] == "https"
    response.set_cookie(name, quote(value), seconds, secure=secure, httponly=True, samesite="lax")


def here(request: Request) -> str:
    """The page to come back to. A form's own address cannot be opened, so for one it is home."""
    if request.method != "GET":
        return "/"
    query = request.scope["query_string"].decode("latin-1")
    return quote(route_path(request.scope)) + (f"?{query}" if query else "")


def redirect(request: Request, path: str, **query: str) -> RedirectResponse:
    """Only ever to a page of ours, whatever `path` holds."""
    path = path if _OWN_PATH.fullmatch(path) else "/"
    given = urlencode({name: value for name, value in query.items() if value})
    root = request.scope.get("root_path", "")
    return RedirectResponse(root + path + (f"?{given}" if given else ""), 303)


def _new_token() -> str:
    return secrets.token_urlsafe(32)


def _login(request: Request, cookie: str) -> str:
    """It depends on the key, so changing the key ends every login."""
    key = request.app.state.settings.api_key.get_secret_value().strip()
    return hmac.digest(key.encode(), cookie.encode(errors="replace"), "sha256").hex()
