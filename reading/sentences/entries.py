"""Which dates are the report's own, and which open a part that was written on that day."""

import re
from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from moatcheck.reading.document import Cell
from moatcheck.reading.lines import FIGURE, plain, width
from moatcheck.reading.sentences.datelines import NOT_WRITING, DateReader, Stamp
from moatcheck.reading.sentences.outline import NoteOutline
from moatcheck.reading.sentences.reviews import REVIEWS
from moatcheck.reading.sentences.typed_lines import TypedLine

_TO_COME = re.compile(r"\b(?:will|expects?|due)\b|予定|見込", re.IGNORECASE)
_DOTTED_DATE = re.compile(r"\d+\.\d\d?\.\d+")


class DatedEntry(NamedTuple):
    """What the date in a line means for the text that follows it."""

    day: date | None = None
    """The line opens a part that was written on this day."""
    titles: bool = False
    """The line is no more than the entry's title."""
    dateline: bool = False
    """The line dates the report as a whole."""


class Entries:
    def __init__(self, dates: DateReader) -> None:
        self._dates = dates
        self.datelines: list[Stamp] = []
        """Dates of the report as a whole."""

    def of_heading(self, text: str, outline: NoteOutline, opens_document: bool) -> date | None:
        stamp = self._stamp(text, outline)
        if not stamp or not (stamp.exact or stamp.apart):
            return None
        if opens_document:
            self.datelines.append(stamp)
        return stamp.day if stamp.alone or not opens_document else None

    def of_label(self, text: str, outline: NoteOutline) -> date | None:
        """The date that is all of a row's label or a column's header."""
        stamp = self._stamp(text, outline)
        return stamp.day if stamp and stamp.alone and stamp.exact else None

    def read_cover_row(self, cells: Sequence[Cell]) -> None:
        """A cover table may give the date as "Date | 22 July 2025"."""
        for label, value in pairwise(cells):
            stamp = self._dates.stamp(f"{label.text[:40]}: {value.text[:40]}")
            if stamp and stamp.alone and stamp.labelled and not re.search(r"\d", label.text):
                self.datelines.append(stamp)

    def in_cell(self, line: TypedLine, outline: NoteOutline) -> DatedEntry:
        stamp = self._stamp(line.words, outline)
        if not stamp or (line.first and line.last and stamp.alone):
            return DatedEntry()
        if _is_title(line, stamp):
            return DatedEntry(stamp.day, titles=True)
        return DatedEntry(stamp.day if _opens_entry(line, stamp) else None)

    def in_text(
        self, line: TypedLine, outline: NoteOutline, opening: bool, closing: bool
    ) -> DatedEntry:
        """A report's own date stands among its `opening` lines, or signs it off."""
        stamp = self._stamp(line.words, outline)
        if not stamp:
            return DatedEntry()
        opening = opening and not any(map(REVIEWS.search, outline.headings))
        closing = closing and stamp.alone and line.last and not self.datelines
        set_off = stamp.apart or (stamp.alone and stamp.exact)
        if (opening or closing) and not outline.day and set_off and not line.marker:
            is_bare = stamp.alone and not stamp.labelled
            second = is_bare and (self.datelines or self._dates.runs_newest_first)
            second = second or (line.text[0] == "【" and not stamp.opens)
            if not (second or (outline.titles and self._names_part(line, stamp))):
                self.datelines.append(stamp)
                return DatedEntry(dateline=True)
        # In a log, a bullet may stand for the square that marked each entry.
        is_logged = stamp.alone and stamp.exact and line.depth < 2 and self._dates.runs_newest_first
        if _is_title(line, stamp) or is_logged:
            return DatedEntry(stamp.day, titles=True)
        # In a report that has its own date, a line that opens with another tells of an event.
        written = stamp.labelled or (stamp.apart and not self.datelines)
        return DatedEntry(stamp.day if written and _opens_entry(line, stamp) else None)

    def _names_part(self, line: TypedLine, stamp: Stamp) -> bool:
        """As "Initiation (3 May 2025)" does. A first bold line with a date is the dateline."""
        if stamp.opens or not _is_title(line, stamp) or not (line.all_bold or line.last):
            return False
        return plain(line.text)[-1] in ")）】]" or (line.all_bold and bool(self.datelines))

    def _stamp(self, text: str, outline: NoteOutline) -> Stamp | None:
        stamp = self._dates.stamp(text)
        events = stamp and any(
            NOT_WRITING.search(name) for name in outline.headings[-2:] if len(name) < 40
        )
        return None if events else stamp


def _is_title(line: TypedLine, stamp: Stamp) -> bool:
    if line.bulleted:
        return False
    if stamp.alone:
        return stamp.apart or stamp.exact
    set_off = line.all_bold or line.squared or (line.first and line.last) or line.text[0] == "【"
    brief = width(line.text) <= 70 and not FIGURE.search(_DOTTED_DATE.sub("", line.text))
    return set_off and brief and stamp.apart and stamp.exact and line.text[-1] not in ".。"


def _opens_entry(line: TypedLine, stamp: Stamp) -> bool:
    set_off = stamp.apart or stamp.spaced
    return stamp.opens and stamp.exact and set_off and not _TO_COME.search(line.text[:80])
