"""What routes take from a request, and how they send a file back."""

from collections.abc import Iterable
from typing import Annotated
from urllib.parse import quote

from fastapi import Depends, Form, Query, Request, Response, UploadFile, params

from moatcheck.errors import InputError
from moatcheck.service.uploads import Upload, read_upload
from moatcheck.settings import Settings

MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "html": "text/html; charset=utf-8",
    "json": "application/json",
    "md": "text/markdown; charset=utf-8",
    "zip": "application/zip",
}
# Our own pages may run their script, but as strangers: no cookie, no request, no form.
OWN_PAGE = (
    "sandbox allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox; "
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"
)
INERT = "sandbox; default-src 'none'"


async def _settings(request: Request) -> Settings:
    settings: Settings = request.app.state.settings
    return settings


async def _fields(request: Request) -> dict[str, str]:
    return {name: value for name, value in (await request.form()).items() if isinstance(value, str)}


AppSettings = Annotated[Settings, Depends(_settings)]
Limit = Annotated[int, Query(ge=1, le=500)]
Offset = Annotated[int, Query(ge=0, le=100_000)]
Ticker = Annotated[str | None, Form(description="Such as MSFT or BRK-B. Inferred if unset.")]
Language = Annotated[str | None, Form(description="`en` or `ja`. If unset, the report's.")]
AsOf = Annotated[str | None, Form(description="Such as 2025-03-31. If unset, the report's date.")]
FormText = Annotated[str, Form()]
"""A field of a page's form. One that is left blank takes its default."""
FormFields = Annotated[dict[str, str], Depends(_fields)]
"""All the text in a page's form, by name."""
Files = Annotated[list[UploadFile] | None, Form()]


async def refuse_unknown_fields(request: Request) -> None:
    """FastAPI would ignore them, and a check would run without a misspelt `filings`."""
    route = request.scope["route"].dependant
    fields = [each.alias for each in route.body_params if isinstance(each.field_info, params.Form)]
    if not fields:
        return
    for name in await request.form():
        if name in (each.alias for each in route.query_params):
            raise InputError(f"{name}: belongs in the address, as `?{name}=`.")
        if name not in fields:
            raise InputError(f"{name}: is no field of this request. Use {', '.join(fields)}.")


def received(file: UploadFile) -> Upload:
    """Blocks, so call it from a route that is not async."""
    return read_upload(Upload(file.filename or "", file.file.read()))


def all_received(files: Iterable[UploadFile] | None) -> list[Upload]:
    """A browser sends a nameless, empty part for a file field that was left blank."""
    return [received(file) for file in files or () if file.filename or file.size]


def result_file(name: str, content: str | bytes) -> Response:
    """A file that moatcheck wrote."""
    return Response(
        content,
        media_type=MEDIA_TYPES[name.rpartition(".")[2]],
        headers={
            "Content-Disposition": _named("inline", name),
            "Content-Security-Policy": OWN_PAGE,
        },
    )


def users_file(upload: Upload) -> Response:
    """A file that someone uploaded. It is only ever saved, so its scripts never run."""
    return Response(
        upload.data,
        media_type="application/octet-stream",
        headers={
            "Content-Disposition": _named("attachment", upload.name),
            "Content-Security-Policy": INERT,
        },
    )


def _named(disposition: str, name: str) -> str:
    return f"{disposition}; filename*=UTF-8''{quote(name, safe='', errors='replace')}"
