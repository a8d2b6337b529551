"""The fitted model of how likely each reading is, from the words alone.

One hidden layer scores each reading, and each way in which the filings may not say. A softmax over
the scores gives probabilities. `scripts/fit_readings.py` makes the weights.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import chain, repeat

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]
WEIGHTS = "weights.json"


@dataclass(frozen=True)
class Model:
    clues: Mapping[str, int]
    """The row of each in `hidden` and `direct`. A clue that it was not fitted on says nothing."""
    hidden: Vector
    output: Vector
    direct: Vector

    def probabilities(
        self, shared: Mapping[str, float], rows: Sequence[Iterable[Mapping[str, float]]]
    ) -> list[float]:
        """`shared` are the figure's own clues. Each row has those of one reading, in parts."""
        placed = [(row, part) for row, parts in enumerate([*rows, [shared]]) for part in parts]
        numbers, parts = zip(*placed, strict=True)
        unknown = len(self.direct)
        table = np.zeros((len(rows) + 1, unknown + 1), np.float32)
        table[
            np.repeat(numbers, list(map(len, parts))),
            np.fromiter(map(self.clues.get, chain(*parts), repeat(unknown)), np.intp),
        ] = np.fromiter(chain(*(part.values() for part in parts)), np.float32)
        table = table[:-1, :unknown] + table[-1, :unknown]
        scores = np.maximum(table @ self.hidden, 0) @ self.output + table @ self.direct
        odds = np.exp(scores - scores.max(), dtype=np.float64)
        return list((odds / odds.sum()).tolist())


@cache
def shipped() -> Model:
    fitted = json.loads(files(__package__).joinpath(WEIGHTS).read_bytes())
    rows = np.array(list(fitted["clues"].values()), np.float32) / fitted["scale"]
    output = np.array(fitted["output"], np.float32) / fitted["scale"]
    places = {clue: place for place, clue in enumerate(fitted["clues"])}
    return Model(places, rows[:, 1:], output, rows[:, 0])
