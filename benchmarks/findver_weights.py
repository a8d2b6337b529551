"""Fit the weights of `evaluation/findver/choice.py` on FinDVer's tuning half.

    python benchmarks/findver_weights.py DIR

Also prints the accuracy when each filing's claims are left out of the fit in turn. The signals
were designed on this half, so that figure is still flattered.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
from scipy.special import expit

from moatcheck.evaluation.findver import read_folder
from moatcheck.evaluation.findver.choice import WEIGHTS
from moatcheck.evaluation.findver.folder import half_of
from moatcheck.evaluation.findver.predicting import check_statements
from moatcheck.evaluation.findver.signals import signals_of
from moatcheck.pipeline.engine import local_engine
from moatcheck.settings import Settings

# Keeps the weight of a rare signal finite.
RIDGE = 0.15
NEWTON_STEPS = 10


def fitted(signals: np.ndarray, labels: np.ndarray) -> np.ndarray:
    weights = np.zeros(signals.shape[1])
    for _ in range(NEWTON_STEPS):
        chances = expit(signals @ weights)
        curvature = signals.T * (chances * (1 - chances)) @ signals + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, signals.T @ (labels - chances) - RIDGE * weights)
    return weights


def tuning_rows(path: Path, settings: Settings) -> list[tuple[list[float], bool, str]]:
    folder, engine, rows = read_folder(path), local_engine(), []
    for name in folder.report_files:
        claims = [c for c in folder.claims if c.report == name and c.entailment_label is not None]
        if claims and half_of(name) == "tuning":
            filing = folder.report(name).filing
            checks = check_statements([c.statement for c in claims], filing, engine, settings)
            for claim, one in zip(claims, checks, strict=True):
                signals = signals_of(one.statement, one.facts, one.passages, filing)
                rows.append(([1, *map(signals.get, WEIGHTS)], claim.entailment_label, name))
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    with tempfile.TemporaryDirectory() as home:
        rows = tuning_rows(folder, Settings(home=Path(home)))
    if not rows:
        parser.error(f"{folder} has no labelled claims in the tuning half")
    signals, labels, reports = map(np.array, zip(*rows, strict=True))
    for name, weight in zip(["leaning", *WEIGHTS], fitted(signals, labels), strict=True):
        print(f"{name}: {weight:.1f}")
    right = 0
    for report in set(reports):
        out = reports == report
        right += ((signals[out] @ fitted(signals[~out], labels[~out]) > 0) == labels[out]).sum()
    print(f"Left out in turn: {100 * right / len(rows):.1f}% of {len(rows)} claims")


if __name__ == "__main__":
    main()
