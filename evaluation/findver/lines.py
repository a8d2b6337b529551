"""Retrieved passages as sentences and rows, and how near each comes to a part of the claim."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from moatcheck.evaluation.findver.words import Word, is_amount, words_of
from moatcheck.kb.figures.prose import sentence_spans
from moatcheck.kb.filings.model import FiledFigure, Filing, Passage
from moatcheck.reading.figures.quantities import SCALES

# What a word is worth in a table's title or in the sentence before, against 1 in the line itself.
SURROUNDING = 0.5
# A word of the claim counts for less the further it stands from the part in question.
REACH_CHARACTERS, FAR_WORD = 60, 0.15

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
DATE = re.compile(rf"{_MONTH}\s*\d\d?(?!\d)(?:\s*,\s*\d{{4}})?")
_NUMBER = re.compile(
    r"(?<![\w.])(\d{1,3}(?:,\d{3}){1,5}|\d{1,15}|(?=\.\d))(\.\d{1,8})?"
    r"[\s)]*(?:(%|percent\b)|(basis point|bps)|(thousand|million|billion|trillion))?"
)
YEAR = re.compile(r"(?:19|20)\d\d")


class Number(NamedTuple):
    value: float
    """Without its sign, which filings and claims give in words as often as not."""
    is_percent: bool = False
    scaled: bool = False
    """It names its own scale."""
    slack: float = 0.0
    """How far rounding may have moved a printed number, as a share of it."""


@dataclass(frozen=True, slots=True)
class Line:
    """A sentence or a table's row."""

    passage: int
    text: str
    words: list[Word]
    stems: frozenset[str]
    around: frozenset[str]
    """The stems of its headings, and of the sentence before it or its table's head and group."""
    numbers: list[Number]
    is_row: bool = False
    rose: bool | None = None
    """For a row, whether its newest figure is larger than the one before."""


class Evidence:
    def __init__(self, filing: Filing, passages: Sequence[Passage]) -> None:
        cells: dict[tuple[int, int | None], list[FiledFigure]] = defaultdict(list)
        for figure in filing.figures:
            cells[figure.passage, figure.row].append(figure)
        self.lines = [line for passage in passages for line in _lines(passage, cells)]
        self._counts = Counter(stem for line in self.lines for stem in line.stems)

    def rarity(self, stem: str) -> float:
        return math.log((len(self.lines) + 2) / (self._counts[stem] + 1))

    def has(self, stem: str) -> bool:
        return stem in self._counts

    def focus(self, claim: Sequence[Word], place: int) -> dict[str, float]:
        """What each stem of the claim is worth to the part at `place`. They add up to 1."""
        weights: dict[str, float] = {}
        for word in claim:
            if self.has(word.stem):
                near = FAR_WORD + math.exp(-abs(word.start - place) / REACH_CHARACTERS)
                weights[word.stem] = max(weights.get(word.stem, 0), near * self.rarity(word.stem))
        total = sum(weights.values())
        return {stem: weight / total for stem, weight in weights.items()}

    def nearness(self, line: Line, focus: Mapping[str, float]) -> float:
        """From 0 to 1: how much of the focus the line holds, and how little else."""
        held = sum(
            weight * (1 if stem in line.stems else SURROUNDING * (stem in line.around))
            for stem, weight in focus.items()
        )
        named = sum(stem in focus for stem in line.stems) / (len(line.stems) or 1)
        return held * (0.6 + 0.4 * named)


def _lines(
    passage: Passage, cells: Mapping[tuple[int, int | None], list[FiledFigure]]
) -> Iterator[Line]:
    headings = _stems(words_of(" ".join(passage.headings[-2:])))
    yield from _sentences(passage, headings)
    head = [passage.title, *(cell for row in passage.rows[: passage.header_rows] for cell in row)]
    around, group = headings | _stems(words_of(" ".join(head))), frozenset[str]()
    for position, row in enumerate(passage.rows):
        text = " | ".join(filter(None, row))
        words, numbers = words_of(text), _numbers(text)
        stems = _stems(words)
        rose = _rose(cells.get((passage.id, position), []))
        yield Line(passage.id, text, words, stems, around | group, numbers, is_row=True, rose=rose)
        group = group if numbers else stems


def _sentences(passage: Passage, headings: frozenset[str]) -> Iterator[Line]:
    rows = {" | ".join(row) for row in passage.rows}
    prose = "\n".join(line for line in passage.text.split("\n") if line not in rows)
    before: frozenset[str] = frozenset()
    for start, end in sentence_spans(prose):
        text = prose[start:end]
        words = words_of(text)
        stems = _stems(words)
        yield Line(passage.id, text, words, stems, headings | before, _numbers(text))
        before = stems


def _stems(words: Sequence[Word]) -> frozenset[str]:
    """Without amounts: a figure must be found by its meaning, and only then compared."""
    return frozenset(word.stem for word in words if not is_amount(word))


def _numbers(text: str) -> list[Number]:
    numbers = []
    for whole, decimals, percent, points, scale in _NUMBER.findall(DATE.sub(" ", text)):
        if (whole or decimals) and not YEAR.fullmatch(whole + decimals + percent + scale):
            power = -2 if points else SCALES.get(scale, 0)
            value = float(f"{whole.replace(',', '')}{decimals}e{power}")
            slack = 0.5 * 10.0 ** (power - len(decimals[1:])) / (value or 1)
            numbers.append(Number(value, bool(percent or points), bool(scale), slack))
    return numbers


def _rose(cells: Sequence[FiledFigure]) -> bool | None:
    levels = [(cell.period, cell) for cell in cells if cell.period and not cell.change]
    if not levels:
        return None
    period, newest = max(levels, key=lambda level: level[0].end)
    for other, cell in levels:
        if other.end < period.end and other.months == period.months and cell.unit == newest.unit:
            if cell.value * newest.value < 0:
                return newest.value > 0
            return None if cell.value == newest.value else abs(newest.value) > abs(cell.value)
    return None
