"""Fit the model that weighs a figure's readings, and write `pipeline/check_facts/weights.json`.

    python scripts/fit_readings.py DATA

DATA holds `calls`, `edgar`, `filings`, `reports` and `running-notes`. The sets whose names begin
with `held-out`, and every text about their companies, are left out.

No label says which line a figure means. A true figure that agrees with a reading to several digits
shows it, and the fit makes such readings likely from the words alone.
"""

import argparse
import csv
import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby
from pathlib import Path

import numpy as np
from scipy import sparse

from moatcheck.evaluation.files import read_json
from moatcheck.evaluation.reports.labels import SUFFIX, Labels
from moatcheck.evaluation.reports.pairing import Pairing
from moatcheck.kb.filings.cache import load_filing
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.pipeline.check_facts import model
from moatcheck.pipeline.check_facts.checker import FactChecker
from moatcheck.pipeline.check_facts.weighing import SILENCES, Case, beside_neighbours
from moatcheck.pipeline.extract.facts import find_facts
from moatcheck.pipeline.extract.node import numbered_fact
from moatcheck.reading.formats import read_document
from moatcheck.reading.sentences import report_date, sentences
from moatcheck.settings import Settings

SETS = Path(__file__).parents[1] / "evaluation" / "sets"
NETS, HIDDEN, EPOCHS, BATCH = 3, 24, 6, 128
RATE, DECAY, DROPOUT = 0.01, 0.2, 0.1
RAREST_SIGN, SCALE = 25, 1000
# Some labels are wrong.
NOISE = 0.003
# Tidy reports outnumber real writing, which is the measure.
TIDY_WEIGHT = 0.6


@dataclass(frozen=True)
class Text:
    ticker: str
    path: Path
    filings: tuple[Path, ...]
    labels: Labels | None
    """None for a company's own remarks, which are taken to be true."""


@dataclass(frozen=True)
class Read:
    text: Text
    cases: list[Case]
    labels: list[str | None]
    """A status, `forecast`, `other_company`, `unsaid`, `true`, or None where nothing is known."""


def texts(data: Path) -> list[Text]:
    folders = [*sorted(SETS.glob("*/")), data / "reports", data / "running-notes"]
    found, held_out = {}, set()
    for manifest in ("manifest.csv", "history.csv"):
        for row in csv.DictReader((data / "calls" / manifest).read_text("utf-8").splitlines()):
            filings = tuple((data / "calls" / name).resolve() for name in row["filings"].split("|"))
            path = data / "calls" / row["report"]
            found[path] = Text(row["ticker"], path, filings, None)
    for gold in (path for folder in folders for path in sorted(folder.glob(f"*{SUFFIX}"))):
        labels = read_json(gold, Labels)
        held_out |= {labels.ticker} if gold.parent.name.startswith("held-out") else set()
        path = (
            data / "calls" if gold.parent.name.endswith("calls") else gold.parent
        ) / labels.report
        filings = tuple((data / "filings" / name).resolve() for name in labels.filings)
        found[path] = Text(labels.ticker, path, filings, labels)
    kept = (text for text in found.values() if text.ticker not in held_out)
    return sorted(kept, key=lambda text: (text.ticker, text.filings, text.path.name))


def read(text: Text) -> Read:
    settings = Settings()
    filings = [load_filing(path.name, path.read_bytes(), settings) for path in text.filings]
    document = read_document(text.path.name, text.path.read_bytes())
    said, day = sentences(document), report_date(document) or date.today()
    checker = FactChecker(CompanyKnowledge(text.ticker, filings, settings), day, "en", settings)
    found = (fact for fact in find_facts(said, checker.table, day) if fact.stated)
    facts = [numbered_fact(number, fact, said) for number, fact in enumerate(found, start=1)]
    known = {}
    if labels := text.labels:
        wanted = _wanted(labels)
        pairing = Pairing(text.path.read_text("utf-8"))
        paired = pairing.figures([*labels.facts, *labels.forecasts], facts)
        known = {fact.id: label for label, fact in zip(wanted, paired, strict=True) if fact}
    cases = [checker.propose(fact).case for fact in facts]
    return Read(text, cases, [known.get(fact.id, None if labels else "true") for fact in facts])


def _wanted(labels: Labels) -> list[str]:
    """Where the labels mark other companies' figures, the rest are the company's own."""
    rest = {"unverifiable": "unsaid"} if any(each.other_company for each in labels.facts) else {}
    facts = (
        "other_company" if f.other_company else rest.get(f.status, f.status) for f in labels.facts
    )
    return [*facts, *["forecast"] * len(labels.forecasts)]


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

    def __init__(self, cases: Sequence[Case], signs: dict[str, int]) -> None:
        self.shared = _matrix([[case.signs] for case in cases], signs)
        self.rows = _matrix([row.signs for case in cases for row in case.rows], signs)
        self.sizes = np.array([len(case.rows) for case in cases])
        self.starts = np.cumsum(self.sizes) - self.sizes

    def batch(self, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The rows' signs, their places, and where each figure's begin."""
        sizes = self.sizes[chosen]
        firsts = np.cumsum(sizes) - sizes
        places = np.repeat(self.starts[chosen] - firsts, sizes) + np.arange(sizes.sum())
        table = self.rows[places] + self.shared[np.repeat(chosen, sizes)]
        return table, places, firsts


def _matrix(rows: Sequence[Sequence[dict[str, float]]], signs: dict[str, int]) -> sparse.csr_array:
    columns, weights, ends = [], [], [0]
    for parts in rows:
        for part in parts:
            for sign, weight in part.items():
                if sign in signs:
                    columns.append(signs[sign])
                    weights.append(weight)
        ends.append(len(columns))
    shape = (len(rows), len(signs))
    return sparse.csr_array((np.array(weights, np.float32), columns, ends), shape=shape)


def _softmax(scores: np.ndarray, firsts: np.ndarray) -> np.ndarray:
    sizes = np.diff(firsts, append=len(scores))
    odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, firsts), sizes))
    return odds / np.repeat(np.add.reduceat(odds, firsts), sizes)


def fit(labelled: Sequence[tuple[Case, str, float]], nets: int, epochs: int) -> model.Model:
    """Several small nets from different starts, averaged into one."""
    cases = [case for case, _, _ in labelled]
    counts = Counter(
        sign
        for case in cases
        for sign in {*case.signs, *(s for row in case.rows for part in row.signs for s in part)}
    )
    signs = {s: n for n, s in enumerate(sorted(s for s in counts if counts[s] >= RAREST_SIGN))}
    examples = Examples(cases, signs)
    explains = np.log(np.concatenate([likelihoods(c, label) for c, label, _ in labelled]))
    weights = np.repeat([weight for _, _, weight in labelled], examples.sizes)
    fitted = [_fit_one(examples, explains, weights, seed, epochs) for seed in range(nets)]
    hidden, output, direct = zip(*fitted, strict=True)
    return model.Model(signs, np.hstack(hidden), np.hstack(output) / nets, np.mean(direct, axis=0))


def _fit_one(
    examples: Examples, explains: np.ndarray, weights: np.ndarray, seed: int, epochs: int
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
        b for _ in range(epochs) for b in np.array_split(dice.permutation(count), count // BATCH)
    ]
    for step, chosen in enumerate(batches, start=1):
        table, places, firsts = examples.batch(chosen)
        kept = (dice.random(HIDDEN) > DROPOUT) / np.float32(1 - DROPOUT)
        active = np.maximum(table @ net[0], 0) * kept
        scores = active @ net[1] + table @ net[2]
        slope = _softmax(scores, firsts) - _softmax(scores + explains[places], firsts)
        slope = (slope * weights[places] / len(chosen)).astype(np.float32)
        inner = np.outer(slope, net[1] * kept) * (active > 0)
        rate = RATE * min(1, 2 * (1 - step / len(batches)))
        # Adam, with weight decay.
        for n, gradient in enumerate((table.T @ inner, active.T @ slope, table.T @ slope)):
            means[n] += 0.1 * (gradient - means[n])
            squares[n] += 0.005 * (gradient**2 - squares[n])
            spread = np.sqrt(squares[n] / (1 - 0.995**step)) + 1e-4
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


def labelled(reads: Sequence[Read], first: model.Model | None) -> Iterator[tuple[Case, str, float]]:
    """Each figure alone and, given a first model, beside its neighbours, true and spoiled."""
    dice = random.Random(0)
    for each in reads:
        is_tidy = each.text.path.parent.name.startswith(("round", "reports"))
        versions = [each.cases]
        if first:
            priors = [first.probabilities(c.signs, [r.signs for r in c.rows]) for c in each.cases]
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
                yield replace(seen, rows=rows), label, TIDY_WEIGHT if is_tidy else 1.0


def fitted(reads: Sequence[Read]) -> model.Model:
    first = fit(list(labelled(reads, None)), nets=1, epochs=EPOCHS)
    return fit(list(labelled(reads, first)), NETS, EPOCHS)


def write(fitted: model.Model, path: Path) -> None:
    def whole(weights: np.ndarray) -> str:
        return json.dumps(np.rint(weights * SCALE).astype(int).tolist(), separators=(",", ":"))

    rows = np.column_stack([fitted.direct, fitted.hidden])
    signs = ",\n".join(f"{json.dumps(sign)}:{whole(rows[n])}" for sign, n in fitted.signs.items())
    text = f'{{"scale":{SCALE},\n"output":{whole(fitted.output)},\n"signs":{{\n{signs}\n}}}}\n'
    path.write_text(text, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    with ProcessPoolExecutor() as pool:
        reads = list(pool.map(read, texts(parser.parse_args().data), chunksize=8))
    write(fitted(reads), Path(model.__file__).with_name(model.WEIGHTS))


if __name__ == "__main__":
    main()
