"""A sign is one named observation. Its weight is what it adds to an outcome's log odds."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

Signs = dict[str, float]


@cache
def weights(fitted: bool = True) -> Mapping[str, float]:
    """Each sign's weight, as `scripts/fit_weights.py` wrote it or as it was first judged."""
    listed = tomllib.loads(files(__package__).joinpath("weights.toml").read_text("utf-8"))
    return {sign: both[fitted] for sign, both in listed.items()}


def score(signs: Signs, fitted: bool = False) -> float:
    """Readings are gathered by the first weights, so that fitting does not change its own input."""
    weight = weights(fitted)
    return sum(weight[sign] * amount for sign, amount in signs.items())


def present(**signs: float) -> Signs:
    return {sign: float(amount) for sign, amount in signs.items() if amount}
