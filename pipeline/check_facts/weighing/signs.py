"""A sign is one named observation. Its weight is what it adds to an outcome's log odds."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

Signs = dict[str, float]


@cache
def weights() -> Mapping[str, float]:
    """Each sign's fitted weight. `scripts/fit_weights.py` writes them."""
    listed = tomllib.loads(files(__package__).joinpath("weights.toml").read_text("utf-8"))
    return {sign: fitted for sign, (_, fitted) in listed.items()}


def score(signs: Signs) -> float:
    weight = weights()
    return sum(weight[sign] * amount for sign, amount in signs.items())


def present(**signs: float) -> Signs:
    return {sign: float(amount) for sign, amount in signs.items() if amount}
