"""Upload a file, to name it in a workflow run."""

import mimetypes
import uuid
from datetime import UTC, datetime, timedelta
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response, UploadFile
from pydantic import BaseModel

from moatcheck.errors import InputError, UnknownIdError
from moatcheck.reading.formats.kinds import empty, suffix
from moatcheck.schemas.base import Shape
from moatcheck.service.jobs.submit import UnreadableFileError, require_readable
from moatcheck.service.uploads import REPORTS, Upload
from moatcheck.service.web.requests import AppSettings, received, users_file
from moatcheck.settings import Settings
from moatcheck.store import uploads
from moatcheck.store.database import snapshot, transaction

KEPT = timedelta(days=7)
EXTENSIONS = [each.lstrip(".") for each in REPORTS]
NO_SUCH_FILE = "is no uploaded file, or has expired. Upload it again."

router = APIRouter()


class UploadedFile(Shape):
    id: str
    name: str
    size: int
    extension: str
    mime_type: str
    created_by: str
    created_at: int


class FileInput(BaseModel):
    """The service fetches no address, so `remote_url` is not a method here."""

    type: str = "document"
    transfer_method: Literal["local_file"] = "local_file"
    upload_file_id: str


@router.post("/v1/files/upload", status_code=201)
def upload_file(
    settings: AppSettings, file: UploadFile, user: Annotated[str, Form()] = ""
) -> UploadedFile:
    """It is kept for seven days."""
    upload, now, id = received(file), datetime.now(UTC), str(uuid.uuid4())
    extension = suffix(upload.name).lstrip(".")
    if extension and extension not in EXTENSIONS:
        raise UnreadableFileError(f"{upload.name}: cannot be read. Send {', '.join(EXTENSIONS)}.")
    if not upload.data:
        raise empty(upload.name)
    require_readable(upload)
    with transaction(settings) as connection:
        uploads.expire_uploads(connection, now - KEPT)
        uploads.add_upload(connection, id, upload.name, upload.data, now)
    guessed = mimetypes.types_map.get(f".{extension}", "application/octet-stream")
    return UploadedFile(
        id=id,
        name=upload.name,
        size=len(upload.data),
        extension=extension,
        mime_type=file.content_type or guessed,
        created_by=user,
        created_at=int(now.timestamp()),
    )


@router.get("/v1/files/{file_id}/preview", response_class=Response)
def preview_file(file_id: str, settings: AppSettings) -> Response:
    """Always as a download, so that a script in it never runs."""
    with snapshot(settings) as connection:
        if found := uploads.get_upload(connection, file_id):
            return users_file(Upload(*found))
    raise UnknownIdError(f"{file_id}: {NO_SUCH_FILE}")


def uploaded(file: FileInput, settings: Settings) -> Upload:
    with snapshot(settings) as connection:
        if found := uploads.get_upload(connection, file.upload_file_id):
            return Upload(*found)
    raise InputError(f"{file.upload_file_id}: {NO_SUCH_FILE}")
