"""The chance that a verdict would be right, once the value is seen.

Each is a sum of small decision trees. `scripts/fit_readings.py` grows them.
"""

import json
import math
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any, Literal

Question = Literal["verified", "contradicted", "sighted"]
Tree = Any
"""Thousandths of the log-odds, or a ground, a bound, and the trees for up to it and above it."""
TREES, SCALE = "trees", 1000


def chance(question: Question, grounds: Mapping[str, float]) -> float:
    score = 0
    for tree in _trees(question):
        while type(tree) is list:
            tree = tree[3] if grounds.get(tree[0], 0) > tree[1] else tree[2]
        score += tree
    return (1 + math.tanh(score / SCALE / 2)) / 2


@cache
def _trees(question: Question) -> list[Tree]:
    return list(json.loads(files(__package__).joinpath(TREES, f"{question}.json").read_bytes()))
