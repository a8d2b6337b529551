"""Answer a failure: a person in a browser gets a page, and a program gets an error body."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from moatcheck.errors import MoatcheckError
from moatcheck.service.options import with_field_names
from moatcheck.service.web.errors import error_body, route_path, status_of
from moatcheck.service.web.guard import API_PATHS, NO_BEARER, SAFE_HEADERS
from moatcheck.service.web.pages.rendering import page
from moatcheck.service.web.pages.words import words_for

RETRIEVAL_CODES = {401: 1002, 404: 2001}


def failure(request: Request, status: int, message: str, for_a_person: str = "") -> Response:
    """`for_a_person` names the page's own words for it, where `message` is for programmers."""
    path, body = route_path(request.scope), error_body(status, message)
    response: Response
    if "text/html" in request.headers.get("accept", "") and not API_PATHS.match(path):
        said = words_for(request)(for_a_person) if for_a_person else body["message"]
        response = page(request, "error", status, status=status, message=said)
    elif path == "/retrieval":
        code = 1001 if message == NO_BEARER else RETRIEVAL_CODES.get(status, status)
        # Dify's earlier releases take only 403 as a wrong key, and would save the connection.
        status = 403 if status == 401 else status
        response = JSONResponse({"error_code": code, "error_msg": body["message"]}, status)
    else:
        response = JSONResponse(body, status)
    response.headers.update(SAFE_HEADERS)  # A crash is answered outside the guard.
    return response


def http_failure(request: Request, error: HTTPException) -> Response:
    is_bare = error.detail == HTTPStatus(error.status_code).phrase
    response = failure(request, error.status_code, error.detail, "error.no_page" if is_bare else "")
    response.headers.update(error.headers or {})
    return response


def handle_errors(app: FastAPI) -> None:
    app.exception_handler(HTTPException)(http_failure)

    @app.exception_handler(MoatcheckError)
    def refused(request: Request, error: MoatcheckError) -> Response:
        return failure(request, status_of(error), with_field_names(str(error)))

    @app.exception_handler(RequestValidationError)
    def invalid(request: Request, error: RequestValidationError) -> Response:
        faults = "; ".join(map(_described, error.errors()[:5]))
        return failure(request, 400, faults, "error.invalid")

    @app.exception_handler(Exception)
    def crashed(request: Request, error: Exception) -> Response:
        message = "moatcheck itself failed. See the service's log."
        return failure(request, 500, message, "error.crashed")


def _described(fault: Mapping[str, Any]) -> str:
    """Without the value, which FastAPI would repeat: it may be a key in the wrong place."""
    field = ".".join(map(str, fault["loc"][1:])) or fault["loc"][0]
    if isinstance(fault.get("input"), bytes):
        return "The body must be JSON. Send it with `Content-Type: application/json`."
    if "Expected UploadFile" in fault["msg"]:
        return f"{field}: is text, not a file. With curl, write `@` before its path."
    return f"{field}: {fault['msg']}"
