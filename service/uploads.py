"""A user's file as a name and bytes, whether it came from a path or from a browser."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from moatcheck.reading.folders import DOCUMENTS
from moatcheck.reading.formats import read_bytes
from moatcheck.service.options import PathLike, parse_path

SHEETS = (".csv", ".tsv", ".xlsx", ".xlsm")
REPORTS = (*DOCUMENTS, *SHEETS, ".pptx")


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    """Shown to users, and a hint of the format. It never becomes a path."""
    data: bytes = field(repr=False)


FileSource = PathLike | Upload


def read_upload(source: FileSource) -> Upload:
    if isinstance(source, Upload):
        return Upload(_shown_name(source.name), source.data)
    path = parse_path(source)
    return Upload(_shown_name(path.name), read_bytes(path))


def read_uploads(sources: FileSource | Iterable[FileSource]) -> list[Upload]:
    """The same bytes twice count once."""
    if isinstance(sources, str | os.PathLike | Upload):
        sources = [sources]
    distinct: dict[bytes, Upload] = {}
    for upload in map(read_upload, sources):
        distinct.setdefault(upload.data, upload)
    return list(distinct.values())


def _shown_name(name: str) -> str:
    """Without folders, control characters, or the bytes of a name that is not UTF-8."""
    name = re.split(r"[/\\]", name)[-1]
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", "\ufffd", name) or "unnamed"
