"""Where the claim's words part from those of its evidence."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby

import numpy as np

from moatcheck.evaluation.findver.lines import SURROUNDING, Evidence, Line
from moatcheck.evaluation.findver.words import DIRECTION, Word, has_opposite, is_amount

# A neighbour's worth falls to a third over this many stems.
REACH = 4
WINDOW = 10
# What a neighbour is worth in another clause, and on the side that a direction does not face.
OTHER_CLAUSE = 0.3
ASIDE = 0.35
# Two fits that add up to this are half believed.
WEAK_FIT = 0.15
# The opposite's lead over the word starts to count at the first, and counts in full at the second.
TELLING_LEADS = (0.05, 0.4)


class Wording:
    def __init__(self, claim: Sequence[Word], evidence: Evidence) -> None:
        self._claim, self._evidence = claim, evidence
        self._uses: dict[str, list[tuple[Line, int]]] = defaultdict(list)
        for line in evidence.lines:
            for place, word in enumerate(line.words):
                self._uses[word.axis].append((line, place))

    def opposed(self) -> float:
        """How much better the evidence fits the opposite of some word than the word itself."""
        return self._worst(n for n, word in enumerate(self._claim) if has_opposite(word))

    def negated(self) -> float:
        """The same for the other words, where only one of the two texts denies them."""
        return self._worst(n for n, word in enumerate(self._claim) if not has_opposite(word))

    def sweeping(self) -> float:
        """From 0 to 1: the claim says "solely" or "guarantees", and the evidence does not."""
        places = [n for n, word in enumerate(self._claim) if word.is_absolute and not word.negated]
        return max((1 - min(self._fits(n)[0] / WEAK_FIT, 1) for n in places), default=0.0)

    def denying(self) -> float:
        """The claim denies something, and the evidence denies none of those words."""
        runs = groupby(self._claim, lambda word: word.negated is True)
        return float(
            any(
                all(
                    line.words[at].negated is False and line.words[at].side == word.side
                    for word in run
                    for line, at in self._uses[word.axis]
                )
                for is_denied, run in runs
                if is_denied
            )
        )

    def _worst(self, places: Iterable[int]) -> float:
        leads = [(no - yes) / (no + yes + WEAK_FIT) for yes, no in map(self._fits, places)]
        return float(np.interp(max(leads, default=0), TELLING_LEADS, (0, 1)))

    def _fits(self, place: int) -> tuple[float, float]:
        """How well the best use of a word in the evidence fits, on its side and on the other."""
        word = self._claim[place]
        focus = {
            stem: near * self._evidence.rarity(stem)
            for stem, near in _neighbours(self._claim, place).items()
        }
        total = sum(focus.values()) or 1
        best = {True: 0.0, False: 0.0}
        for line, at in self._uses[word.axis]:
            theirs = _neighbours(line.words, at)
            fit = sum(weight * theirs.get(stem, 0) ** 0.7 for stem, weight in focus.items())
            agrees = _agree(word, line.words[at])
            best[agrees] = max(best[agrees], fit / total)
        for line in self._evidence.lines if word.axis == DIRECTION else ():
            if line.rose is not None and line.stems:
                named = len(line.stems & focus.keys()) / len(line.stems)
                fit = named * sum(
                    weight * (1 if stem in line.stems else SURROUNDING * (stem in line.around))
                    for stem, weight in focus.items()
                )
                agrees = (line.rose == word.side) != bool(word.negated)
                best[agrees] = max(best[agrees], fit / total)
        return best[True], best[False]


def _agree(ours: Word, theirs: Word) -> bool:
    """Where a negation may or may not cover either word, the two get the benefit of the doubt."""
    same_side = ours.side == theirs.side
    if ours.negated is None or theirs.negated is None:
        return same_side
    return same_side == (ours.negated == theirs.negated)


def _neighbours(words: Sequence[Word], place: int) -> dict[str, float]:
    """What each stem around a word has to do with it, from 0 to 1."""
    word = words[place]
    near: dict[str, float] = {}
    for step, others in ((-1, words[:place][::-1]), (1, words[place + 1 :])):
        is_aside = word.axis == DIRECTION and word.looks_back == (step == 1)
        worth, clause = ASIDE if is_aside else 1.0, word.clause
        for other in others[:WINDOW]:
            if other.clause != clause or other.axis == word.axis:
                worth, clause = worth * OTHER_CLAUSE, other.clause
            if other.axis != word.axis:
                own = min(worth / ASIDE, 1) if is_amount(other) else worth
                near[other.stem] = max(near.get(other.stem, 0), own)
            worth *= math.exp(-1 / REACH)
    return near
