"""Every failure as one of Dify's two error bodies."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.types import Scope

from moatcheck.errors import InputError, MoatcheckError, OutsideServiceError, UnknownIdError
from moatcheck.schemas.base import Shape
from moatcheck.service.jobs import QueueFullError
from moatcheck.service.jobs.submit import UnreadableFileError
from moatcheck.service.options import with_field_names

CODES = {
    400: "invalid_param",
    409: "no_result",
    413: "file_too_large",
    415: "unsupported_file_type",
    503: "service_unavailable",
}
# The most specific first.
STATUSES = {
    UnknownIdError: 404,
    UnreadableFileError: 415,
    QueueFullError: 429,
    InputError: 400,
    OutsideServiceError: 503,
}
RETRIEVAL_CODES = {401: 1002, 404: 2001}
INVALID = "moatcheck_invalid"
"""Set in the scope of a request whose fields were refused."""
NO_BEARER = "Send `Authorization: Bearer KEY`."


class Failure(Shape):
    code: str
    message: str
    status: int


class RetrievalFailure(Shape):
    error_code: int
    """1001: no Bearer key. 1002: a wrong one. 2001: no such knowledge. Else the HTTP status."""
    error_msg: str


FAILURES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Failure, "description": "The request cannot be used. `message` says why."},
    503: {"model": Failure, "description": "The database or another outside service failed."},
}


def error_body(status: int, message: str) -> dict[str, Any]:
    code = CODES.get(status) or HTTPStatus(status).name.lower()
    return {"code": code, "message": message.encode(errors="replace").decode(), "status": status}


def failure(
    scope: Scope, status: int, message: str, headers: Mapping[str, str] | None = None
) -> JSONResponse:
    body = error_body(status, message)
    if route_path(scope) == "/retrieval":
        code = 1001 if message == NO_BEARER else RETRIEVAL_CODES.get(status, status)
        body = {"error_code": code, "error_msg": body["message"]}
        # Dify's earlier releases take only 403 as a wrong key, and would save the connection.
        status = 403 if status == 401 else status
    return JSONResponse(body, status, headers)


def route_path(scope: Scope) -> str:
    """Without the prefix that the application is mounted under."""
    path: str = scope["path"]
    return path.removeprefix(scope.get("root_path", ""))


def status_of(error: MoatcheckError) -> int:
    return next((status for kind, status in STATUSES.items() if isinstance(error, kind)), 500)


def for_the_api(message: str) -> str:
    return with_field_names(message, "`{}`".format)


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(MoatcheckError)
    async def refused(request: Request, error: MoatcheckError) -> JSONResponse:
        return failure(request.scope, status_of(error), for_the_api(str(error)))

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> JSONResponse:
        request.scope[INVALID] = True
        return failure(request.scope, 400, "; ".join(map(_described, error.errors()[:5])))

    @app.exception_handler(HTTPException)
    async def unserved(request: Request, error: HTTPException) -> JSONResponse:
        return failure(request.scope, error.status_code, error.detail, error.headers)

    @app.exception_handler(Exception)
    async def crashed(request: Request, error: Exception) -> JSONResponse:
        return failure(request.scope, 500, "moatcheck itself failed. See the service's log.")


def _described(fault: Mapping[str, Any]) -> str:
    """Without the value, which FastAPI would repeat: it may be a key in the wrong place."""
    field = ".".join(map(str, fault["loc"][1:])) or fault["loc"][0]
    if isinstance(fault.get("input"), bytes):
        return "The body must be JSON. Send it with `Content-Type: application/json`."
    if "Expected UploadFile" in fault["msg"]:
        return f"{field}: is text, not a file. With curl, write `@` before its path."
    return f"{field}: {fault['msg']}"
