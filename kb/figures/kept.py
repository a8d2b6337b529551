"""Keep each company's fact table in the workspace, so that its filings are read only once.

A check unpacks only the lines that its figures name, however many filings are stored.
"""

import io
import pickle
from collections.abc import Sequence
from copy import copy
from dataclasses import fields, is_dataclass, replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

from moatcheck.kb.cache_files import read_sound, write_whole
from moatcheck.kb.figures.lines import Line
from moatcheck.kb.figures.prose_figures import Prose, ProseReader
from moatcheck.kb.figures.table import FactTable, table_key, table_lock, table_memory
from moatcheck.kb.filings.cache import company_folder, filing_folder, stamp_of
from moatcheck.kb.filings.model import Filing
from moatcheck.settings import Settings


def recall_table(ticker: str, filings: Sequence[Filing], settings: Settings) -> bool:
    """Whether `fact_table` now has it, from memory or from the workspace."""
    key = table_key(ticker, filings)
    with table_lock:
        if key in table_memory:
            return True
    if (data := read_sound(_path(ticker, settings), stamp_of(filings))) is None:
        return False
    packed, lines = pickle.loads(data)
    kept = _KeptLines(lines, filings)
    table = kept.unpack(packed)
    table.lines = kept
    with table_lock:
        table_memory[key] = table
    return True


def keep_table(ticker: str, filings: Sequence[Filing], settings: Settings) -> None:
    """Read the filings into a table, unless that has been done."""
    if not filings or recall_table(ticker, filings, settings):
        return
    table = FactTable(ticker, filings)
    if len(filings) > 1:  # One filing is read again quickly enough.
        table.lines = table.read_lines(partial(_kept_prose, settings))
    for part in (table, table.vocabulary):
        # A copy: pickling in another thread adds `__slotnames__` to the class.
        for name, member in vars(type(part)).copy().items():
            if isinstance(member, cached_property):
                getattr(part, name)

    def pack() -> bytes:
        numbers = {line: number for number, line in enumerate(table.lines)}
        lines = [_pack(replace(line, memo={}), numbers) for line in table.lines]
        (rest := copy(table)).lines = ()
        return stamp_of(filings) + pickle.dumps((_pack(rest, numbers), lines))

    write_whole(_path(ticker, settings), pack, f"the figures of {ticker}")
    with table_lock:
        table_memory[table_key(ticker, filings)] = table


def _kept_prose(settings: Settings, reader: ProseReader, filing: Filing) -> Prose:
    """So that a new filing does not have the sentences of all the others read again."""
    path, stamp = filing_folder(filing.id, settings) / "prose", stamp_of([filing])
    data = read_sound(path, stamp)
    premises, kept = _KeptLines([], [filing]).unpack(bytes(data)) if data else (None, {})
    earlier: Prose = kept if premises == reader.premises else {}
    prose = reader.read(filing, earlier)
    if any(paragraph is not earlier.get(number) for number, paragraph in prose.items()):
        now = reader.premises, prose
        write_whole(path, lambda: stamp + _pack(now, {}), f"the sentences of {filing.name}")
    return prose


def _pack(value: object, numbers: dict[Line, int]) -> bytes:
    file = io.BytesIO()
    _Packer(file, numbers).dump(value)
    return file.getvalue()


class _Packer(pickle.Pickler):
    """Filings and lines are kept apart, and only referred to."""

    def __init__(self, file: io.BytesIO, numbers: dict[Line, int]) -> None:
        super().__init__(file)
        self._numbers = numbers

    def reducer_override(self, value: Any) -> Any:
        """A dataclass is made again by its constructor, in a third of the time."""
        kind: type = type(value)
        if kind is Filing:
            return _referred_to, (value.id,)
        if kind is Line and value in self._numbers:
            return _referred_to, (self._numbers[value],)
        names = _field_names(kind)
        return (kind, tuple([getattr(value, name) for name in names])) if names else NotImplemented


@cache
def _field_names(kind: type) -> list[str]:
    return [each.name for each in fields(kind)] if is_dataclass(kind) else []


def _referred_to(reference: str | int) -> object:
    """Stands in a pickle for `_KeptLines.referred_to`."""
    raise NotImplementedError


class _KeptLines(Sequence[Line]):
    def __init__(self, packed: list[bytes], filings: Sequence[Filing]) -> None:
        self._packed = packed
        self._filings = {filing.id: filing for filing in filings}
        self._unpacked: dict[int, Line] = {}

    def __len__(self) -> int:
        return len(self._packed)

    def __getitem__(self, number: Any) -> Any:
        known = self._unpacked
        return known.get(number) or known.setdefault(number, self.unpack(self._packed[number]))

    def unpack(self, data: bytes) -> Any:
        return _Unpacker(data, self).load()

    def referred_to(self, reference: str | int) -> object:
        return self._filings[reference] if isinstance(reference, str) else self[reference]


class _Unpacker(pickle.Unpickler):
    def __init__(self, data: bytes, lines: _KeptLines) -> None:
        super().__init__(io.BytesIO(data))
        self._lines = lines

    def find_class(self, module: str, name: str) -> Any:
        if name == _referred_to.__name__:
            return self._lines.referred_to
        return super().find_class(module, name)


def _path(ticker: str, settings: Settings) -> Path:
    return company_folder(ticker, settings) / "figures"
