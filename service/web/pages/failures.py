"""A person in a browser gets a page where a program gets the API's error body."""

import json
from http import HTTPStatus

from fastapi import Request
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from moatcheck.service.web.errors import INVALID, route_path
from moatcheck.service.web.guard import API_PATHS, SAFE_HEADERS
from moatcheck.service.web.pages.rendering import page
from moatcheck.service.web.pages.words import words_for


class ErrorPages:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not _wants_a_page(scope):
            return await self._app(scope, receive, send)
        request, started, failed = Request(scope), False, 0

        async def show(status: int, message: str) -> None:
            response = page(request, "error", status, status=status, message=message)
            response.headers.update(SAFE_HEADERS)
            await response(scope, receive, send)

        async def as_a_page(message: Message) -> None:
            nonlocal started, failed
            if message["type"] == "http.response.start":
                is_json = Headers(scope=message).get("content-type") == "application/json"
                started, failed = True, message["status"] >= 400 and is_json and message["status"]
            if not failed:
                await send(message)
            elif message["type"] == "http.response.body":
                await show(failed, _worded(request, failed, json.loads(message["body"])["message"]))

        try:
            await self._app(scope, receive, as_a_page)
        except Exception:
            if not started:
                await show(500, words_for(request)("error.crashed"))
            raise  # For the server's log.


def _worded(request: Request, status: int, message: str) -> str:
    """The framework's own messages are for programmers."""
    words = words_for(request)
    if request.scope.get(INVALID):
        return words("error.invalid")
    return words("error.no_page") if message == HTTPStatus(status).phrase else message


def _wants_a_page(scope: Scope) -> bool:
    accepts = Headers(scope=scope).get("accept", "")
    return "text/html" in accepts and not API_PATHS.match(route_path(scope))
