"""Files of a cache, which can be deleted or damaged at any time."""

import logging
import uuid
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

_CHECKSUM_BYTES = 4

logger = logging.getLogger(__name__)


def read_sound(path: Path, stamp: bytes = b"") -> memoryview | None:
    """What follows `stamp`, if the file is sound. A changed digit would pass for a filed figure."""
    try:
        whole = memoryview(path.read_bytes())
    except OSError:
        return None
    data = whole[_CHECKSUM_BYTES:]
    is_sound = data and data[: len(stamp)] == stamp and _checksum(data) == whole[:_CHECKSUM_BYTES]
    return data[len(stamp) :] if is_sound else None


def write_whole(path: Path, pack: Callable[[], bytes], what: str) -> None:
    """Whole or not at all. A full or read-only disk only costs time."""
    draft = path.with_name(f"{uuid.uuid4().hex}.draft")
    try:
        data = pack()
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.writelines((_checksum(data), data))
        draft.replace(path)
    except (OSError, UnicodeEncodeError) as error:
        logger.warning("Cannot keep %s in %s: %s", what, path.parent, error)
        with suppress(OSError):
            draft.unlink()


def _checksum(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data).to_bytes(_CHECKSUM_BYTES)
