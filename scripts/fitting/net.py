"""Fit the net that tells, from the words alone, which reading a figure means."""

import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

import numpy as np
from scipy import sparse

from fitting.texts import LabelledText, prepared
from moatcheck.pipeline.check_facts import model
from moatcheck.pipeline.check_facts.weighing import SILENCES, Case, beside_neighbours

HIDDEN, EPOCHS, BATCH = 32, 8, 128
RATE, DECAY, DROPOUT = 0.01, 0.25, 0.3
RAREST_CLUE, SCALE = 25, 1000
# Some labels are wrong.
NOISE = 0.003


@dataclass(frozen=True)
class Read:
    text: LabelledText
    cases: list[Case]
    labels: list[str | None]


Example = tuple[Case, str, float]


def read(text: LabelledText) -> Read:
    checker, facts, labels = prepared(text)
    return Read(text, [checker.propose(fact).case for fact in facts], labels)


def likelihoods(case: Case, label: str) -> list[float]:
    """How well each row would explain the label and the value."""
    is_unsaid = label in ("true", "unverifiable", "unsaid")
    by_match = {
        "true": {"close": 1.0, None: 1.0},
        "verified": {"close": 1.0},
        "contradicted": {"conflicts": 1.0, "astray": 1.0, "close": 1.0},
        "unverifiable": {None: 1.0, "close": 0.3},
        "unsaid": {None: 1.0, "close": 0.3},
    }.get(label, {})
    silences = {
        "forecast": float(label in ("true", "forecast")),
        "other_company": {"other_company": 1.0, "unverifiable": 1.0, "true": 0.3}.get(label, 0.0),
        "not_disclosed": float(is_unsaid),
        "ambiguous": 1.0 if label in ("true", "verified", "contradicted") else 0.0,
    }
    is_true = label in ("true", "verified")
    readings = [
        row.evidence if is_true and row.match == "agrees" else by_match.get(row.match, 0.0)
        for row in case.rows[: -len(SILENCES)]
    ]
    return [max(each, NOISE) for each in (*readings, *(silences[name] for name in SILENCES))]


class Examples:
    """Every figure's rows, one under another."""

    def __init__(self, cases: Sequence[Case], clues: dict[str, int]) -> None:
        self.shared = matrix([[case.clues] for case in cases], clues)
        self.rows = matrix([row.clues for case in cases for row in case.rows], clues)
        self.sizes = np.array([len(case.rows) for case in cases])
        self.starts = np.cumsum(self.sizes) - self.sizes

    def batch(self, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The rows' clues, their places, and where each figure's begin."""
        sizes = self.sizes[chosen]
        firsts = np.cumsum(sizes) - sizes
        places = np.repeat(self.starts[chosen] - firsts, sizes) + np.arange(sizes.sum())
        table = self.rows[places] + self.shared[np.repeat(chosen, sizes)]
        return table, places, firsts


def matrix(rows: Sequence[Sequence[dict[str, float]]], clues: dict[str, int]) -> sparse.csr_array:
    columns, weights, ends = [], [], [0]
    for parts in rows:
        for part in parts:
            for clue, weight in part.items():
                if clue in clues:
                    columns.append(clues[clue])
                    weights.append(weight)
        ends.append(len(columns))
    shape = (len(rows), len(clues))
    return sparse.csr_array((np.array(weights, np.float32), columns, ends), shape=shape)


def _softmax(scores: np.ndarray, firsts: np.ndarray) -> np.ndarray:
    sizes = np.diff(firsts, append=len(scores))
    odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, firsts), sizes))
    return odds / np.repeat(np.add.reduceat(odds, firsts), sizes)


def fit(labelled: Sequence[Example], seed: int) -> model.Model:
    cases = [case for case, _, _ in labelled]
    counts = Counter(
        clue
        for case in cases
        for clue in set(case.clues).union(*(part for row in case.rows for part in row.clues))
    )
    clues = {s: n for n, s in enumerate(sorted(s for s in counts if counts[s] >= RAREST_CLUE))}
    examples = Examples(cases, clues)
    explains = np.log(np.concatenate([likelihoods(c, label) for c, label, _ in labelled]))
    weights = np.repeat([weight for _, _, weight in labelled], examples.sizes)
    return model.Model(clues, *_descend(examples, explains, weights, seed))


def _descend(
    examples: Examples, explains: np.ndarray, weights: np.ndarray, seed: int
) -> list[np.ndarray]:
    dice, width = np.random.default_rng(seed), examples.rows.shape[1]
    shapes = ((width, HIDDEN), (HIDDEN,), (width,))
    net = [
        dice.normal(0, size, shape).astype(np.float32)
        for shape, size in zip(shapes, (0.1, 0.2, 0), strict=True)
    ]
    means, squares = ([np.zeros_like(each) for each in net] for _ in range(2))
    count = len(examples.sizes)
    batches = [
        b for _ in range(EPOCHS) for b in np.array_split(dice.permutation(count), count // BATCH)
    ]
    for step, chosen in enumerate(batches, start=1):
        table, places, firsts = examples.batch(chosen)
        kept = (dice.random((len(chosen), HIDDEN)) > DROPOUT) / np.float32(1 - DROPOUT)
        kept = kept.repeat(examples.sizes[chosen], axis=0)
        active = np.maximum(table @ net[0], 0) * kept
        scores = active @ net[1] + table @ net[2]
        slope = _softmax(scores, firsts) - _softmax(scores + explains[places], firsts)
        slope = (slope * weights[places] / len(chosen)).astype(np.float32)
        inner = slope[:, None] * net[1] * kept * (active > 0)
        rate = RATE * (1 - step / len(batches))
        # Adam, with weight decay.
        for n, gradient in enumerate((table.T @ inner, active.T @ slope, table.T @ slope)):
            means[n] += 0.1 * (gradient - means[n])
            squares[n] += 0.005 * (gradient**2 - squares[n])
            spread = np.sqrt(squares[n] / (1 - 0.995**step)) + 1e-3
            net[n] -= rate * (means[n] / (1 - 0.9**step) / spread + DECAY * net[n] * (n < 2))
    return net


def spoiled(cases: Sequence[Case], dice: random.Random) -> list[Case]:
    """With a figure in most sentences made wrong, so that none leans wholly on neighbours."""
    changed = []
    for _, group in groupby(cases, key=lambda case: case.sentence):
        sentence = list(group)
        agreeing = [case for case in sentence if any(row.match == "agrees" for row in case.rows)]
        wrong = dice.choice(agreeing) if agreeing and dice.random() < 0.8 else None
        for case in sentence:
            rows = [r._replace(match="conflicts") if r.match == "agrees" else r for r in case.rows]
            changed.append(replace(case, rows=rows) if case is wrong else case)
    return changed


def labelled(reads: Sequence[Read], first: model.Model | None) -> Iterator[Example]:
    """Each figure alone and, given a first model, beside its neighbours, true and spoiled."""
    dice = random.Random(0)
    for each in reads:
        versions = [each.cases]
        if first:
            priors = [first.probabilities(c.clues, [r.clues for r in c.rows]) for c in each.cases]
            versions.append(beside_neighbours(each.cases, priors))
            versions.append(beside_neighbours(spoiled(each.cases, dice), priors))
        for position, (case, label) in enumerate(zip(each.cases, each.labels, strict=True)):
            # The weights for a figure alone serve only to tell its neighbours.
            shown = versions if not first else versions[1 if position % 3 else 0 :]
            for seen in (version[position] for version in shown if label):
                rows = [
                    new._replace(match=old.match)
                    for new, old in zip(seen.rows, case.rows, strict=True)
                ]
                yield replace(seen, rows=rows), label, each.text.weight


def without(fold: int, reads: Sequence[Read]) -> model.Model:
    kept = [each for each in reads if each.text.fold != fold]
    return fit(list(labelled(kept, fit(list(labelled(kept, None)), fold))), fold)


def averaged(nets: Sequence[model.Model]) -> model.Model:
    names = sorted({clue for net in nets for clue in net.clues})

    def by_name(net: model.Model, weights: np.ndarray) -> np.ndarray:
        padded = np.concatenate([weights, np.zeros_like(weights[:1])])
        return padded[[net.clues.get(name, -1) for name in names]]

    return model.Model(
        {name: n for n, name in enumerate(names)},
        np.hstack([by_name(net, net.hidden) for net in nets]),
        np.hstack([net.output for net in nets]) / len(nets),
        np.mean([by_name(net, net.direct) for net in nets], axis=0),
    )


def write(fitted: model.Model, path: Path) -> None:
    def whole(weights: np.ndarray) -> str:
        return json.dumps(np.rint(weights * SCALE).astype(int).tolist(), separators=(",", ":"))

    rows = np.column_stack([fitted.direct, fitted.hidden])
    clues = ",\n".join(f"{json.dumps(clue)}:{whole(rows[n])}" for clue, n in fitted.clues.items())
    text = f'{{"scale":{SCALE},\n"output":{whole(fitted.output)},\n"clues":{{\n{clues}\n}}}}\n'
    path.write_text(text, encoding="utf-8")
