"""Parse each filing once. The cache can be deleted or damaged at any time."""

import hashlib
import shutil
import sys
import threading
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields, replace
from functools import cache, cached_property
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from cachetools import LRUCache

from moatcheck import kb, reading
from moatcheck.kb.cache_files import read_sound, write_whole
from moatcheck.kb.filings.model import FiledFigure, Filing, Passage
from moatcheck.settings import Settings

T = TypeVar("T")
_Column = tuple[list[bytes], list[int]]
"""A field's distinct values, and which of them each item has."""

PARSER_VERSION = 17
"""Raised whenever the output changes, so that cached filings are parsed again."""
# A parsed 10-K takes a few megabytes of memory.
REMEMBERED_FILINGS = 32

_remembered: LRUCache[Path, Filing] = LRUCache(REMEMBERED_FILINGS)
_lock = threading.Lock()


def load_filing(name: str, data: bytes, settings: Settings) -> Filing:
    """What `parse_filing(name, data)` gives, or raises."""
    return load_stored(name, hashlib.sha256(data).hexdigest(), lambda: data, settings)


def load_stored(name: str, filing_id: str, data: Callable[[], bytes], settings: Settings) -> Filing:
    """The same, where the file itself need only be fetched if it has not been parsed."""
    path = _path(name, filing_id, settings)
    with _lock:
        filing = _remembered.get(path)
    filing = filing or _read(path)
    if filing is None:
        from moatcheck.kb.filings import parse

        parsed = parse.parse_filing(name, data())
        _write(path, parsed)
        filing = _read(path) or parsed  # Packed, it takes little memory until it is used.
    with _lock:
        _remembered[path] = filing
    return filing


def is_parsed(name: str, data: bytes, settings: Settings) -> bool:
    return _path(name, hashlib.sha256(data).hexdigest(), settings).exists()


def discard_parsed(filing_id: str, settings: Settings) -> None:
    """Free the disk space of a filing that was removed."""
    shutil.rmtree(filing_folder(filing_id, settings), ignore_errors=True)


def company_folder(ticker: str, settings: Settings) -> Path:
    """For what is made from all of the ticker's filings together."""
    name = hashlib.sha256(ascii(ticker).encode()).hexdigest()[:16]
    return settings.home / "cache" / "companies" / name


def stamp_of(filings: Iterable[Filing]) -> bytes:
    """What such a file must start with. It is unpickled only by the very code that made it."""
    sources = sorted(ascii((f.id, f.name, f.filed, f.url)) for f in filings)
    return hashlib.sha256(ascii((_installation(), sources)).encode()).digest()


@cache
def _installation() -> str:
    folders = (Path(package.__path__[0]) for package in (kb, reading))
    files = (path for folder in folders for path in folder.rglob("*.*") if path.suffix != ".pyc")
    states = ((path.name, (state := path.stat()).st_size, state.st_mtime_ns) for path in files)
    return ascii((sys.version, sorted(states)))


class _Packed(Sequence[T]):
    """A tuple that is unpacked when it is first used. A check uses few of the stored filings."""

    def __init__(self, data: bytes, kind: type[T]) -> None:
        self._data, self._kind = data, kind

    @cached_property
    def _items(self) -> tuple[T, ...]:
        return _unpack(self._data, self._kind)

    def __getitem__(self, position: Any) -> Any:
        return self._items[position]

    def __iter__(self) -> Iterator[T]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __eq__(self, other: object) -> bool:
        return self is other or self._items == other

    def __hash__(self) -> int:
        return hash(self._items)

    def __repr__(self) -> str:
        return repr(self._items)


def _path(name: str, filing_id: str, settings: Settings) -> Path:
    # The parser reads the name too: it tells the format, and warnings quote it.
    version = hashlib.sha256(ascii((PARSER_VERSION, name)).encode()).hexdigest()[:16]
    return filing_folder(filing_id, settings) / version


def filing_folder(filing_id: str, settings: Settings) -> Path:
    return settings.home / "cache" / "filings" / filing_id


def _read(path: Path) -> Filing | None:
    if (data := read_sound(path)) is None:
        return None
    cover, passages, figures = msgspec.msgpack.decode(data, type=tuple[Filing, bytes, bytes])
    return replace(
        cover, passages=_Packed(passages, Passage), figures=_Packed(figures, FiledFigure)
    )


def _write(path: Path, filing: Filing) -> None:
    def pack() -> bytes:
        parts = _pack(filing.passages, Passage), _pack(filing.figures, FiledFigure)
        return msgspec.msgpack.encode((replace(filing, passages=(), figures=()), *parts))

    write_whole(path, pack, f"the parsed {filing.name}")


def _pack(items: Sequence[object], kind: Any) -> bytes:
    """Field by field, and each value once. Figures that share labels take a third of the memory."""
    columns: list[_Column] = []
    for field in fields(kind):
        # Told apart by their bytes, since equal Decimals can differ in their digits.
        values = map(msgspec.msgpack.encode, map(attrgetter(field.name), items))
        distinct: dict[bytes, int] = {}
        places = [distinct.setdefault(value, len(distinct)) for value in values]
        columns.append((list(distinct), places))
    return zlib.compress(msgspec.msgpack.encode(columns), level=1)


def _unpack(data: bytes, kind: Any) -> tuple[Any, ...]:
    columns = []
    packed = msgspec.msgpack.decode(zlib.decompress(data), type=list[_Column])
    for field, (distinct, places) in zip(fields(kind), packed, strict=True):
        values = list(map(msgspec.msgpack.Decoder(field.type).decode, distinct))
        columns.append([values[place] for place in places])
    return tuple(map(kind, *columns))
