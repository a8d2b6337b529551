"""The growth inputs that a note assumes, and the one that a link drives."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from moatcheck.kb.rulebook import cues
from moatcheck.pipeline.extract.theses.calls import PERCENT, RATE, REVISED
from moatcheck.pipeline.extract.theses.candidate import Candidate
from moatcheck.pipeline.extract.theses.cue_lists import cue_list, data, has_cue
from moatcheck.pipeline.extract.theses.model import FoundAssumption, FoundCall
from moatcheck.schemas.thesis import Driver

# In percent. No margin or market share grows faster than this for years, so more is a level.
FASTEST = 12
# In characters, from a driver's name to its number in a sentence.
NEAREST = 45

_BROAD: tuple[Driver, ...] = ("revenue", "earnings")
# In a build-up a sign may stand for the percent sign: "Margin +1.5".
_AFTER_NAME = re.compile(
    rf"(?:の?(?:成長率?|改善|回復|上昇|拡大|増加)| ?growth)? ?[:は=]? ?{REVISED}"
    rf"({RATE}{PERCENT}|(?=[+▲△]){RATE}(?= ?[、,→]|$))"
)
# A yearly change, and not a level that is to be reached.
_CHANGE = re.compile(
    rf"({RATE} ?(?:bps?\b|basis points|pts?\b|points?\b|ポイント))"
    rf"|(?:cagr|compounding|growth|年率?|増収率は)(?: of| at)? ?({RATE} ?%)"
    rf"|({RATE} ?%) (?:a year|per year|annually|(?:\w+ )?(?:growth|cagr))"
)


def build_up(lines: Sequence[Candidate], calls: Sequence[FoundCall]) -> tuple[FoundAssumption, ...]:
    """The inputs of the newest part of the note that sums several into a growth rate."""
    totals = {call.cagr[1] for call in calls if call.cagr}
    growing = {o.cell for o in lines if o.zone == "growth" or (o.is_listed and o.index in totals)}
    # An older build-up is not what the note assumes now.
    newest = max((day for cell, day in growing if cell is not None), default=date.min)
    for cell in sorted(growing, key=lambda cell: (cell[1], -(cell[0] or 0)), reverse=True):
        first: dict[Driver, FoundAssumption] = {}
        for line in (o for o in lines if o.cell == cell and (o.zone == "growth" or o.is_listed)):
            # A stray bar can shift a build-up under the heading of advantages.
            argues = "in_moat" in line.marks and not line.marks & {"numeric", "brief"}
            for each in () if argues or line.marks & {"past", "foreign"} else _inputs(line):
                first.setdefault(each.driver, each)
        if len(first) > 1 and cell[1] >= newest:
            return tuple(sorted(first.values(), key=lambda each: each.driver not in _BROAD))
    return ()


def assumption_of(line: Candidate, assumed: Sequence[FoundAssumption]) -> FoundAssumption | None:
    """The narrowest input that the link names, with its own number or else the build-up's."""
    named = _drivers(line.text)
    if not named:
        return None
    driver = next((each for *_, each in named if each not in _BROAD), named[0][2])
    if own := next((each for each in _inputs(line) if each.driver == driver), None):
        return own
    folded = cues.fold(line.text)
    for number in _CHANGE.finditer(folded):
        nearest = min(named, key=lambda each: _gap(each, number))
        # Points are what the narrow input adds, even where they are added to revenue.
        is_its = nearest[2] == driver or ("%" not in number[0] and nearest[2] in _BROAD)
        if is_its and _gap(nearest, number) < NEAREST:
            stated = line.text[slice(*number.span(number.lastindex or 0))]
            return FoundAssumption(driver, stated, line.index)
    return next((each for each in assumed if each.driver == driver), FoundAssumption(driver))


def input_driven(line: Candidate, assumed: Sequence[FoundAssumption]) -> FoundAssumption | None:
    """The input on which an advantage is said to act. Price and share are parts of sales."""
    if "past" in line.marks or "numeric" in line.marks:
        return None
    given = {each.driver: each for each in assumed}
    named = [name for name in data()["effects"] if has_cue("effects", name, line.text)]
    broad = [given["revenue"]] if "revenue" in given and set(named) - {"margin"} else []
    return next(
        iter([*(given[n] for n in named if n in given), *broad, *map(FoundAssumption, named)]), None
    )


def _gap(name: tuple[int, int, Driver], number: re.Match[str]) -> int:
    return max(name[0] - number.end(), number.start() - name[1])


def _inputs(line: Candidate) -> Iterator[FoundAssumption]:
    """Each driver's name that has a rate straight after it."""
    folded = cues.fold(line.text)
    for start, end, driver in _drivers(line.text):
        if rate := _AFTER_NAME.match(folded, end):
            size = float(re.findall(r"\d+(?:\.\d+)?", rate[1])[0])
            if driver not in ("margin", "share") or size <= FASTEST:
                stated, words = line.text[slice(*rate.span(1))], line.text[start : rate.end()]
                yield FoundAssumption(driver, stated, line.index, words)


def _drivers(text: str) -> list[tuple[int, int, Driver]]:
    """In reading order. Of two names that overlap, as in "market share", the longer counts."""
    folded = cues.fold(text)
    found = [
        (start, end, driver)
        for driver in data()["drivers"]
        for start, end in cues.find_all(cue_list("drivers", driver), folded)
    ]
    return sorted(
        each
        for each in found
        if not any(a <= each[0] and each[1] <= b and b - a > each[1] - each[0] for a, b, _ in found)
    )
