"""Choose passages one at a time, since each choice changes what the others would add."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from moatcheck.kb.search.postings import Scores

# The shares of a passage's score that depend on the passages chosen before it.
UNCOVERED = 0.17  # BM25 of the terms that they lack.
NEW_FIGURE = 0.08  # It has a rare figure of the query that they lack.
BESIDE = 0.06  # It stands beside one of them, as a table does beside its explanation.
AROUND = 0.10  # It is in the same stretch of the filing as one of the first.

# What a term and a figure are still worth once a chosen passage has them.
COVERED_TERM, COVERED_FIGURE = 0.5, 0.3
# The distances, in passages, over which each pull falls to a third.
BESIDE_REACH, AROUND_REACH = 4, 20
# Each later choice pulls its stretch this much less than the one before.
AROUND_FADE = 0.8


@dataclass(frozen=True, slots=True)
class Matches:
    """How a query's terms occur in the passages."""

    weights: Scores
    figure_weights: Scores
    """For a figure, its rarity from 0 to 1. For any other term, 0."""
    presence: Scores
    """A row to a term and a column to a passage."""


def choose(
    matches: Matches, own_scores: Scores, filing_of: NDArray[np.int64], count: int
) -> tuple[list[int], Scores]:
    """The best passages in order, and every passage's score, which never rises down the order."""
    weights, figures, presence = matches.weights, matches.figure_weights, matches.presence
    whole = weights @ presence
    holds = presence > 0
    available = whole > 0
    scores, beside, around = np.zeros((3, len(whole)))
    chosen: list[int] = []
    ceiling = 1.0
    while len(chosen) < count and available.any():
        now = (
            own_scores
            + UNCOVERED * (weights @ presence) / whole.max()
            + NEW_FIGURE * np.minimum(figures @ holds, 1)
            + BESIDE * beside
            + AROUND * around
        )
        # Rounded, so that equal passages stay equal however the sums were ordered.
        now = np.where(available, now.round(9), -1)
        best = int(now.argmax())
        ceiling = min(ceiling, now[best])
        scores[available] = np.minimum(now, ceiling)[available]
        available[best] = False

        weights = weights * (1 - (1 - COVERED_TERM) * np.minimum(presence[:, best], 1))
        figures = np.where(holds[:, best], COVERED_FIGURE * figures, figures)
        between = np.maximum(abs(np.arange(len(whole)) - best) - 1, 0)
        pull = whole[best] / whole.max() * (filing_of == filing_of[best])
        beside = np.maximum(beside, pull * np.exp(-between / BESIDE_REACH))
        pull *= AROUND_FADE ** len(chosen)
        around = np.maximum(around, pull * np.exp(-between / AROUND_REACH))
        chosen.append(best)
    return chosen, scores
