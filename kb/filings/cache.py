"""Parse each filing once. The cache can be deleted or damaged at any time."""

import hashlib
import logging
import shutil
import tempfile
import threading
import zlib
from contextlib import suppress
from pathlib import Path

import msgspec
from cachetools import LRUCache

from moatcheck.kb.filings.model import Filing
from moatcheck.settings import Settings

__all__ = ["discard_parsed", "is_parsed", "load_filing"]

# A parsed 10-K takes a few megabytes of memory.
REMEMBERED_FILINGS = 32

logger = logging.getLogger(__name__)

_remembered: LRUCache[Path, Filing] = LRUCache(REMEMBERED_FILINGS)
_lock = threading.Lock()


def load_filing(name: str, data: bytes, settings: Settings) -> Filing:
    """What `parse_filing(name, data)` gives, or raises."""
    from moatcheck.kb.filings import parse

    path = _path(name, data, settings)
    with _lock:
        filing = _remembered.get(path)
    filing = filing or _read(path)
    if filing is None:
        filing = parse.parse_filing(name, data)
        _write(path, filing)
    with _lock:
        _remembered[path] = filing
    return filing


def is_parsed(name: str, data: bytes, settings: Settings) -> bool:
    return _path(name, data, settings).exists()


def discard_parsed(filing_id: str, settings: Settings) -> None:
    """Free the disk space of a filing that was removed."""
    shutil.rmtree(_folder(filing_id, settings), ignore_errors=True)


def _path(name: str, data: bytes, settings: Settings) -> Path:
    from moatcheck.kb.filings import parse

    # The parser reads the name too: it tells the format, and warnings quote it.
    reading = hashlib.sha256(ascii((parse.PARSER_VERSION, name)).encode()).hexdigest()[:16]
    return _folder(hashlib.sha256(data).hexdigest(), settings) / reading


def _folder(filing_id: str, settings: Settings) -> Path:
    return settings.home / "cache" / "filings" / filing_id


def _read(path: Path) -> Filing | None:
    try:
        # zlib's checksum finds a changed digit, which would otherwise decode as a filed figure.
        return msgspec.msgpack.decode(zlib.decompress(path.read_bytes()), type=Filing)
    except (OSError, zlib.error, msgspec.DecodeError):
        return None


def _write(path: Path, filing: Filing) -> None:
    draft = None
    try:
        packed = zlib.compress(msgspec.msgpack.encode(filing), level=1)
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".draft", delete=False) as file:
            draft = Path(file.name)
            file.write(packed)
        draft.replace(path)
    except (OSError, UnicodeEncodeError) as error:
        logger.warning("Cannot keep the parsed %s in %s: %s", filing.name, path.parent, error)
        if draft:
            with suppress(OSError):
                draft.unlink()
