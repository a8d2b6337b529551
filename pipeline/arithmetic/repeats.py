"""One figure given two values."""

import re
from collections.abc import Hashable, Iterator, Sequence
from decimal import Decimal

from moatcheck.pipeline.arithmetic.layout import Entry, NoteTable
from moatcheck.pipeline.arithmetic.passage import NoteFigure, NotePassage, has, pattern, role_of
from moatcheck.pipeline.arithmetic.slips import Sum
from moatcheck.pipeline.arithmetic.working import Working, on_one_scale
from moatcheck.reading.figures.periods import TypedPeriod, find_periods

# Values further apart than this belong to a segment, a rival or another share count.
FURTHEST = Decimal("1.25")
# Words that change nothing about which figure is meant.
_EMPTY = (
    r"\b(?:our|the|a|of|in|for|at|is|was|were|to|be|we|I|my|came|stood|reached|totall?ed|about|estimate"
    r"|forecast|expect|model|assume|see|set|keep|maintain|base)\b|[のはがをもで約]|実績|予想|想定|前提|当方|通期"
    r"|<period>|<years>|[\W_]"
)
_NAMES = (
    "<sales>|<profit>|<earnings>|EPS|OPM|GM|operating margin|gross margin|営業利益率|粗利率"
    "|FCF|ROIC|ROE|capex|設備投資"
)
_SAME = {"operatingmargin": "opm", "営業利益率": "opm", "grossmargin": "gm", "粗利率": "gm"}
_UNDATED = "a figure with no period"
# A bare "CAGR 8%" may be a market's, and 「目標」 the company's.
_OURS = r"\b(?:our|we|I|my|buy|hold|sell|TP|PT|price)\b|株価|想定|前提|当方|判断|所見|継続"
MOST_COMPARED = 20

Key = tuple[Hashable, ...]


def repeats(entries: Sequence[Entry], grids: Sequence[NoteTable]) -> Iterator[Sum]:
    keys = {passage.sentence.start: key for key, entry in entries for passage in entry}

    def entry(figure: NoteFigure) -> Hashable:
        return keys.get(figure.sentence.start, (figure.sentence.section_date, None))

    seen: dict[Key, list[NoteFigure]] = {}
    keyed = [pair for _, own in entries for passage in own for pair in _in_prose(passage)]
    keyed += [pair for grid in grids for each in (grid, grid.turned) for pair in _in_table(each)]
    for key, figure in sorted(keyed, key=lambda pair: pair[1].place):
        earlier = seen.setdefault(key, [])
        rivals = [
            _as_itself(figure, other)
            for other in earlier[-MOST_COMPARED:]
            if _is_rival(figure, other, key[0] != _UNDATED and entry(figure) == entry(other))
        ]
        if rivals:
            yield Sum("two_values", figure, rivals)
        earlier.append(figure)


def _as_itself(figure: NoteFigure, other: NoteFigure) -> Working:
    return Working("{0}", [other], lambda value: value if figure.read.signed else abs(value))


def _is_rival(figure: NoteFigure, other: NoteFigure, same_entry: bool) -> bool:
    if not figure.is_like(other) or figure.sentence is other.sentence:
        return False
    if figure.sentence.kind == other.sentence.kind == "row":
        # Each segment may have a table with the same labels.
        return False
    if not same_entry:
        # Estimates are revised and results restated, but not into the same digits.
        return (
            _digits(figure) != _digits(other)
            and sorted(_digits(figure)) == sorted(_digits(other))
            and len(_digits(figure)) > 2
        )
    low, high = sorted(abs(each.value) for each in on_one_scale(figure, other))
    return high <= low * FURTHEST + (2 if figure.is_rate else 0)


def _digits(figure: NoteFigure) -> str:
    return "".join(map(str, figure.value.as_tuple().digits)).strip("0")


def _name(words: str) -> str:
    """The metric, if the words name one and nothing else."""
    bare = " ".join(pattern(_EMPTY).sub(" ", words).split())
    if pattern(f"(?:{_NAMES}) ?CAGR|CAGR|<target>").fullmatch(bare):
        return f"{role_of(bare)} thesis"
    if not pattern(_NAMES).fullmatch(bare):
        return ""
    bare = bare.lower().replace(" ", "")
    return (
        role_of(words)
        if role_of(words) in ("sales", "profit", "earnings")
        else _SAME.get(bare, bare)
    )


def _when(period: TypedPeriod) -> Hashable:
    length = period.quarter and period.length
    return period.year, period.month, period.quarter, length, period.calendar


def _in_prose(passage: NotePassage) -> Iterator[tuple[Key, NoteFigure]]:
    if not passage.figures:
        return
    day, text = passage.sentence.section_date, passage.levels[0][1]
    if len(passage.figures) > 2 and len(passage.text) > 20 and day:
        # An entry that was pasted twice, and changed in one place.
        words = pattern("<figure>").sub("#", passage.text)
        dates = tuple(map(_when, passage.periods_in(passage.text)))
        typed = [figure.typed for figure in passage.figures]
        for at, figure in enumerate(passage.figures):
            yield (day, words, dates, *typed[:at], None, *typed[at + 1 :]), figure
    if has(
        "<scenario>|<adjusted>|GAAP|cons|street|guid|ガイ|計画|会社|過去|past|histor",
        " ".join((*passage.sentence.headings[-1:], text)),
    ):
        return
    parts = pattern("(<figure>)").split(text)
    periods = passage.periods_in(text)
    is_against = has(r"\b(?:from|than|vs\.?) <period>|<period>比", text)
    for at in range(1, len(parts), 2):
        figure, name = passage.figure(parts[at]), _name(parts[at - 1])
        follows = parts[at + 1]
        if at == 1 and not periods and (words := pattern(_EMPTY).sub("", parts[0])):
            yield (_UNDATED, words, day), figure
        if not name and not figure.read.signed:
            # What follows other words may be about them.
            return
        if not name or has(r"^ ?(?:→|⇒|[-=]>|to\b|から|[増減])", follows):
            continue
        if name.endswith("thesis"):
            ours = has(_OURS, passage.context) or "CAGR" in "".join(passage.sentence.headings)
            if ours and not periods:
                yield (name, day), figure
        elif len(periods) == 1 and periods[0].year and not (figure.read.signed or is_against):
            yield (name, _when(periods[0])), figure


def _in_table(grid: NoteTable) -> Iterator[tuple[Key, NoteFigure]]:
    periods = [find_periods(header) for header in grid.headers]
    for label, row in zip(grid.labels, grid.rows, strict=True):
        name = _name(re.sub(r"\([^)]*(?:[$%]|ドル|円)[^)]*\)", "", label))
        for header, found, figure in zip(grid.headers, periods, row, strict=True):
            is_period = (
                len(found) == 1
                and found[0].year
                and found[0].end - found[0].start >= len(header) - 2
            )
            if name and figure and is_period and not figure.read.signed:
                yield (name, _when(found[0])), figure
