"""How likely a filed line is to be spoken of at all, and before others of the same name."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from moatcheck.kb.figures.lines import Line
from moatcheck.kb.figures.lookalikes import stands_in
from moatcheck.kb.figures.table import FactTable
from moatcheck.pipeline.check_facts.readings import Reading
from moatcheck.pipeline.check_facts.words import Clues

_STATEMENT = re.compile(r"statements? of|balance sheet|income statement", re.IGNORECASE)
# Two printings of one line differ by less than this share, which is rounding.
SAME = 0.03


def ranked(readings: Sequence[Reading], table: FactTable) -> list[Reading]:
    """The figure's own value plays no part."""
    sizes = [_size(each) for each in readings]
    namesakes = defaultdict(list)
    for each, size in zip(readings, sizes, strict=True):
        if size is not None:
            namesakes[each.subject.name.required, each.slot].append((size, each))
    revenue = (entry for line in table.called({"revenue"})[:1] for entry in line.entries)
    sales = float(max((entry.value for entry in revenue), default=0))

    def clues(reading: Reading, size: float | None) -> Clues:
        found = _places(reading.subject.series.lines[0])
        if size is None:
            return found
        others = namesakes[reading.subject.name.required, reading.slot]
        whole = [other for other, each in others if "whole_company" in each.clues]
        found["is_nil"] = float(not size)
        found["dwarfed"] = float(size < max(other for other, _ in others) / 2)
        found["namesake"] = float(bool(whole) and all(abs(w - size) > SAME * w for w in whole))
        if size and reading.subject.series.unit == "money" and sales > 0:
            found["beside_sales"] = max(-1, min(0, math.log10(size / sales) / 3))
        return {clue: weight for clue, weight in found.items() if weight}

    return [
        replace(each, clues=each.clues | clues(each, size))
        for each, size in zip(readings, sizes, strict=True)
    ]


def _size(reading: Reading) -> float | None:
    """Of the line itself, where a reading may be of its growth."""
    levels = reading.subject.series.levels(reading.slot) if reading.value else []
    return float(abs(levels[0].amount)) if levels else None


def _places(line: Line) -> Clues:
    if "places" not in line.memo:
        passages = [entry.filing.passages[entry.passage] for entry in line.entries]
        most = max(Counter(entry.slot for entry in line.entries).values(), default=1)
        found = {
            "in_a_statement": stands_in(line, _STATEMENT),
            "in_the_discussion": any(p.item in ("Item 7", "Item 2") for p in passages),
            "in_a_note": all(p.item == "Item 8" for p in passages),
            "often_printed": min(most - 1, 3) / 3,
        }
        line.memo["places"] = {clue: float(weight) for clue, weight in found.items() if weight}
    return dict(line.memo["places"])
