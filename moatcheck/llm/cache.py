"""Replies kept in the workspace, so that the same question costs nothing twice."""

import hashlib
import json
import tempfile
from contextlib import suppress
from pathlib import Path


class ReplyCache:
    """A file for each reply, named by a hash of the request. Prompts and keys are not stored."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, request: object) -> str | None:
        try:
            text = json.loads(self._path(request).read_bytes())
        except (OSError, ValueError):
            return None
        return text if isinstance(text, str) else None

    def put(self, request: object, text: str) -> None:
        # A full or read-only disk must not lose a reply that has been paid for.
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile("w", dir=self._folder, delete=False) as draft:
                json.dump(text, draft)
            Path(draft.name).replace(self._path(request))

    def _path(self, request: object) -> Path:
        digest = hashlib.sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()
        return self._folder / f"{digest}.json"
