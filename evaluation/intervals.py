"""Measures with their 95% intervals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

# A judge is worth having only if it does better than always giving this score.
BASELINE = 50
Z_95 = 1.96
RESAMPLES = 10_000


@dataclass(frozen=True, slots=True)
class Interval:
    value: float
    low: float
    high: float
    count: int
    """How many cases it was measured on."""


def share_of(outcomes: Sequence[bool]) -> Interval | None:
    """A percentage with Wilson's interval, which stays wide at none of 20 and at all of them."""
    if not (count := len(outcomes)):
        return None
    share, pull = sum(outcomes) / count, Z_95**2 / count
    centre = (share + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    low, high = max(centre - reach, 0.0), min(centre + reach, 1.0)
    return _rounded(100 * sum(outcomes) / count, 100 * low, 100 * high, count)


def mean_of(values: Sequence[float]) -> Interval | None:
    return bootstrap(values) if values else None


def bootstrap(values: Sequence[float]) -> Interval:
    """The mean of one or more values, with an interval that is the same on every run."""
    random, sample, count = np.random.default_rng(0), np.array(values), len(values)
    means = random.choice(sample, (RESAMPLES, count)).mean(axis=1)
    low, high = np.percentile(means, (2.5, 97.5))
    return _rounded(sum(values) / count, float(low), float(high), count)


def _rounded(value: float, low: float, high: float, count: int) -> Interval:
    return Interval(round(value, 1), round(low, 1), round(high, 1), count)
