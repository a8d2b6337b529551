"""Who may see a page, and whether a form came from one of ours."""

import hmac
import re
import secrets
from collections.abc import Callable, Coroutine
from typing import Any, ClassVar
from urllib.parse import quote, urlencode

from fastapi import HTTPException, Request, Response
from fastapi.responses import RedirectResponse
from fastapi.routing import APIRoute
from itsdangerous import BadData, URLSafeTimedSerializer

from moatcheck.service.web.errors import route_path
from moatcheck.service.web.guard import has_key
from moatcheck.service.web.pages.words import words_for

TOKEN, SESSION = "moatcheck_token", "moatcheck_session"
SESSION_SECONDS = 12 * 3600
YEAR_SECONDS = 365 * 24 * 3600

_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)
# A browser reads `//host` and `/\host` as another site, and skips tabs and line breaks.
_OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")


class PublicRoute(APIRoute):
    """A form must repeat the token in the browser's cookie, which no other site can read."""

    needs_login: ClassVar[bool] = False

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def admitted(request: Request) -> Response:
            if self.needs_login and not is_admitted(request):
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


class PageRoute(PublicRoute):
    needs_login = True


def form_token(request: Request) -> str:
    """The browser's, or else a new one, which the next page sets as its cookie."""
    known = request.cookies.get(TOKEN, "")
    token: str = request.scope.setdefault(TOKEN, known if _TOKEN.fullmatch(known) else _new_token())
    return token


def is_admitted(request: Request) -> bool:
    if not has_key(request.app.state.settings):
        return True
    try:
        token = _signer(request).loads(request.cookies.get(SESSION, ""), max_age=SESSION_SECONDS)
    except BadData:
        return False
    return bool(token == form_token(request))


def start_session(request: Request, response: Response) -> None:
    """With a new token, so that one planted before the login is of no use after it."""
    token = _new_token()
    set_cookie(request, response, TOKEN, token)
    set_cookie(request, response, SESSION, _signer(request).dumps(token), SESSION_SECONDS)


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


def _signer(request: Request) -> URLSafeTimedSerializer:
    """Every server with the key accepts the session, and changing the key ends it."""
    key = request.app.state.settings.api_key.get_secret_value().strip()
    return URLSafeTimedSerializer(key, salt=SESSION)
