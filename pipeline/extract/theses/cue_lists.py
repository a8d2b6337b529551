"""The finder's cues and fitted weights, which are files beside the code."""

import math
from collections.abc import Mapping
from functools import cache
from typing import Any

from moatcheck.kb.rulebook import cues
from moatcheck.reading.phrases import load_phrases


def data() -> Any:
    return load_phrases(__file__, "cues.yaml")


@cache
def cue_list(group: str, name: str) -> tuple[str, ...]:
    return tuple(map(cues.checked, data()[group][name]))


def find_cue(group: str, name: str, text: str) -> tuple[int, int] | None:
    """Where the text first has a cue of this list."""
    return cues.find(cue_list(group, name), cues.fold(text))


def has_cue(group: str, name: str, text: str) -> bool:
    return find_cue(group, name, text) is not None


def weighed(role: str, features: Mapping[str, float]) -> float:
    """Log-odds, by the weights that were fitted for this role."""
    weight = load_phrases(__file__, "weights.yaml")[role]
    return math.fsum(weight.get(name, 0) * value for name, value in features.items())
