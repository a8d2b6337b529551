"""Does a figure stand in the evidence, or follow from it, more surely than it would by chance?

Some sum or ratio of a filing's numbers agrees with almost any figure. So each candidate is weighed
by how near its lines come to the claim's words, and an agreement is set against how crowded the
figure's neighbourhood is. A near miss of a likely candidate thus counts against the figure.
"""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from moatcheck.evaluation.findver.lines import Evidence, Line, Number
from moatcheck.schemas.figures import Question

# A line that comes half as near as the best is e^(SHARPNESS / 2) times less likely to be meant.
SHARPNESS = 6
# Lines are paired, and so are the numbers in a line. These bound that work.
FIRST_LINES, SECOND_LINES = 8, 80
LONGEST_LINE = 10
# A line's partner counts for less where it only repeats a word, or stands in another passage.
REPEATED_WORD, OTHER_PASSAGE = 0.3, 0.7
# Two lines that the fact check combined count for this much, against 1 for the nearest line.
CITED_PAIR = 1_000.0
# How often a figure is quoted, worked out within a line, from two lines, or from the claim itself.
ROUTES = (0.8, 0.12, 0.04, 0.04)
# The same for the only figure of its claim.
LONE_ROUTES = (0.5, 0.35, 0.15, 0)
# How far a wrong figure strays, as shares and widths on a logarithmic scale.
STRAYS = ((0.3, 0.005), (0.3, 0.05), (0.4, 0.4))
# The density of figures that come from nowhere in the evidence, and how many of those are true.
BACKGROUND, TRUE_UNSEEN = 0.05, 0.3
# What an agreement is worth if the digits were cut off, not rounded: of a printed number, and
# of one that was worked out.
CUT_QUOTE, CUT_RESULT = 0.3, 0.01
THOUSAND = math.log(1000)


class Candidate(NamedTuple):
    number: Number
    weight: float


def figure_support(
    figure: Question,
    others: Sequence[Question],
    evidence: Evidence,
    focus: Mapping[str, float],
    cited: Collection[str],
) -> float:
    """The logarithm of how much likelier the typed digits are if true than if false.

    `cited` are the rows and sentences on which the fact check gave its verdict.
    """
    candidates = _candidates(figure, others, evidence, focus, cited)
    return _log_odds(figure, candidates) if candidates and figure.value else 0.0


def _candidates(
    figure: Question,
    others: Sequence[Question],
    evidence: Evidence,
    focus: Mapping[str, float],
    cited: Collection[str],
) -> list[Candidate]:
    """Every number that the figure may have come from, weighed by how likely that is."""
    near = [(evidence.nearness(line, focus), line) for line in evidence.lines if line.numbers]
    near.sort(key=lambda pair: -pair[0])
    best = near[0][0] if near and near[0][0] else 1

    def likelihood(nearness: float) -> float:
        return math.exp(SHARPNESS * (nearness / best - 1))

    used = [line for _, line in near if line.text in cited][:FIRST_LINES]
    lines = [(1.0, line) for line in used] + [(likelihood(n), line) for n, line in near]
    pairs = [(likelihood(n), one, other) for n, one, other in _pairs(near, evidence, focus)]
    pairs += [(CITED_PAIR, one, other) for one, other in combinations(used, 2)]
    own = [Candidate(n, 1) for n in _within([_number(other) for other in others][:LONGEST_LINE])]
    is_ratio = _number(figure).is_percent
    groups = _quoted(lines), _from_one_line(lines), _from_two_lines(pairs), own
    return [
        Candidate(number, share * weight / total)
        for share, group in zip(ROUTES if others else LONE_ROUTES, groups, strict=True)
        if (fitting := [c for c in group if c.number.value and c.number.is_percent == is_ratio])
        and (total := sum(c.weight for c in fitting))
        for number, weight in fitting
    ]


def _log_odds(figure: Question, candidates: Sequence[Candidate]) -> float:
    """The weight of the candidates that agree, against that of those it may have strayed from."""
    typed = _number(figure)
    values, _, scaled, slack = np.array([candidate.number for candidate in candidates]).T
    weights = np.array([candidate.weight for candidate in candidates])
    distance = np.log(values / typed.value)
    if not typed.is_percent:
        # A table's numbers are in thousands or millions, and a claim may quote them bare.
        folded = (distance + THOUSAND / 2) % THOUSAND - THOUSAND / 2
        distance = np.where((scaled > 0) & typed.scaled, distance, folded)
    low, high = _bounds(figure, typed.value)
    span = high - low
    agrees = (low <= distance) & (distance <= high)
    cut_off = (high < distance) & (distance < 2 * high)
    agreeing = weights @ (agrees + np.where(slack > 0, CUT_QUOTE, CUT_RESULT) * cut_off)
    # "4.6%" in the filing neither confirms nor refutes a typed 4.61%.
    differs = ~agrees & (abs(distance) > slack)
    strays = [(share, max(width, span)) for share, width in STRAYS]
    crowd = sum(share * np.exp(-abs(distance) / width) / (2 * width) for share, width in strays)
    by_chance = (weights @ (crowd * differs) + BACKGROUND) * span
    return math.log((agreeing + TRUE_UNSEEN * BACKGROUND * span) / by_chance)


def _number(figure: Question) -> Number:
    is_ratio = figure.unit in ("percent", "points")
    return Number(abs(float(figure.value or 0)), is_ratio, figure.step > 1)


def _bounds(figure: Question, value: float) -> tuple[float, float]:
    """The values that round to the typed one, as logarithms of their ratio to it."""
    step = float(figure.step)
    if step == 1 and value % 1000 == 0:
        step = 1000
    below = above = min(0.501 * step / value, 0.5)
    if figure.hedge == "over":
        below, above = 0, max(2 * above, 0.1)
    elif figure.hedge == "under":
        below, above = max(below, 0.1), 0
    return math.log1p(-below) - 1e-12, math.log1p(above) + 1e-12


def _quoted(lines: Sequence[tuple[float, Line]]) -> list[Candidate]:
    return [Candidate(number, weight) for weight, line in lines for number in line.numbers]


def _from_one_line(lines: Sequence[tuple[float, Line]]) -> list[Candidate]:
    candidates = []
    for weight, line in lines[:SECOND_LINES]:
        numbers = list(_within(line.numbers[:LONGEST_LINE]))
        candidates += [Candidate(number, weight / len(line.numbers)) for number in numbers]
    return candidates


def _pairs(
    near: Sequence[tuple[float, Line]], evidence: Evidence, focus: Mapping[str, float]
) -> Iterator[tuple[float, Line, Line]]:
    """Each of the nearest lines, with those that best supply the words which it lacks."""
    for nearness, line in near[:FIRST_LINES]:
        rest = {stem: w * (REPEATED_WORD if stem in line.stems else 1) for stem, w in focus.items()}
        partners = [
            (evidence.nearness(other, rest) * worth, other)
            for _, other in near[:SECOND_LINES]
            if other is not line
            for worth in [1 if other.passage == line.passage else OTHER_PASSAGE]
        ]
        for added, other in sorted(partners, key=lambda pair: -pair[0])[:FIRST_LINES]:
            yield nearness + added, line, other


def _from_two_lines(pairs: Sequence[tuple[float, Line, Line]]) -> list[Candidate]:
    candidates = []
    for weight, one, other in pairs:
        ours, theirs = one.numbers[:LONGEST_LINE], other.numbers[:LONGEST_LINE]
        if one.is_row and other.is_row and len(ours) == len(theirs):
            columns = list(zip(ours, theirs, strict=True))
            numbers = [number for pair in columns for number in _of_pair(*pair)]
            if len(columns) > 1 and not any(n.is_percent for pair in columns[:2] for n in pair):
                numbers += _of_totals(columns[0], columns[1])
        else:
            numbers = [number for a in ours[:4] for b in theirs[:4] for number in _of_pair(a, b)]
            weight /= 4
        candidates += [Candidate(number, weight) for number in numbers]
    return candidates


def _within(numbers: Sequence[Number]) -> Iterator[Number]:
    for pair in combinations(numbers, 2):
        yield from _of_pair(*pair)
    for is_percent in (False, True):
        if len(alike := [n.value for n in numbers if n.is_percent == is_percent]) > 2:
            yield Number(sum(alike), is_percent)


def _of_pair(one: Number, other: Number) -> Iterator[Number]:
    """Sum, difference, growth, share and ratio. Of an amount and a rate, their product."""
    if one.is_percent != other.is_percent:
        yield Number(one.value * other.value / 100)
        return
    yield Number(one.value + other.value, one.is_percent)
    yield Number(abs(one.value - other.value), one.is_percent)
    for top, bottom in permutations((one.value, other.value)):
        if bottom:
            yield Number(100 * abs(top - bottom) / bottom, is_percent=True)
            yield Number(100 * top / bottom, is_percent=True)
            yield Number(top / bottom)


def _of_totals(now: Sequence[Number], before: Sequence[Number]) -> Iterator[Number]:
    """How two rows' sum, difference and ratio moved between two columns."""
    (a, b), (c, d) = ([number.value for number in column] for column in (now, before))
    for new, old in ((a + b, c + d), (abs(a - b), abs(c - d))):
        yield Number(abs(new - old))
        if old:
            yield Number(100 * abs(new - old) / old, is_percent=True)
    if a and b and c and d:
        yield Number(100 * abs(min(a / b, b / a) - min(c / d, d / c)), is_percent=True)
