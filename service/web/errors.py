"""Each error's HTTP status, and the bodies that tell of it, which are Dify's."""

from http import HTTPStatus
from typing import Any

from starlette.types import Scope

from moatcheck.errors import InputError, MoatcheckError, OutsideServiceError, UnknownIdError
from moatcheck.schemas.base import Shape
from moatcheck.service.jobs import QueueFullError
from moatcheck.service.jobs.submit import UnreadableFileError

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


def route_path(scope: Scope) -> str:
    """Without the prefix that the application is mounted under."""
    path: str = scope["path"]
    return path.removeprefix(scope.get("root_path", ""))


def status_of(error: MoatcheckError) -> int:
    return next((status for kind, status in STATUSES.items() if isinstance(error, kind)), 500)
