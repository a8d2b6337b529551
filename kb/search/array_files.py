"""Cache arrays in a file that can be deleted or damaged at any time."""

import uuid
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray


def read_arrays(path: Path) -> list[NDArray[Any]] | None:
    """None unless the file is sound. It is a ZIP archive, whose checksums find a changed byte."""
    try:
        with path.open("rb") as file, np.load(file) as archive:
            return [archive[name] for name in archive.files] or None
    except Exception:  # zipfile and numpy have a different one for each kind of damage.
        return None


def write_arrays(path: Path, arrays: Sequence[NDArray[Any]]) -> None:
    """Whole or not at all. A full or read-only disk only costs time."""
    draft = path.with_name(f"{uuid.uuid4().hex}.draft.npz")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        np.savez(draft, *arrays)
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
