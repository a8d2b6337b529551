"""Fit the weights with which a figure's readings are weighed, to labelled reports.

    python scripts/fit_weights.py FILINGS SET... [--write]

Each SET is a folder of labelled reports. It prints each set's result under weights that were
fitted without that set, and with --write saves those fitted on all of them.
"""

import argparse
import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import logsumexp

from moatcheck.evaluation.reports import LabelledReport, labelled_reports
from moatcheck.evaluation.reports.pairing import Pairing
from moatcheck.kb.figures.table import fact_table
from moatcheck.kb.filings.cache import load_filing
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.pipeline.check_facts import weighing
from moatcheck.pipeline.check_facts.checker import FactChecker
from moatcheck.pipeline.extract.facts import find_facts
from moatcheck.pipeline.extract.node import numbered_fact
from moatcheck.reading.formats import read_document
from moatcheck.reading.sentences import report_date, sentences
from moatcheck.settings import Settings

WEIGHTS = Path(weighing.__file__).with_name("weights.toml")
STATUSES = ("verified", "contradicted", "unverifiable")
# How strongly each weight is held to its first judgement.
STIFFNESS = 2.0
# A status scores as its best reading does. This softens that maximum, so that it has a slope.
SOFTNESS = 0.2
# Some labels are wrong, and some right readings are never offered.
NOISE = 0.003
# While fitting, a false verdict is given this head start, so that the weights learn to fear it.
MARGINS = np.array([0.7, 1.5, 0.0])
# These are log likelihood ratios already. Left free, they learn that finding the number is enough.
FIXED = ("agrees_digits", "slip_digits")
Vector = NDArray[np.float64]


@dataclass(frozen=True)
class Example:
    label: str
    outcomes: Sequence[tuple[str, Mapping[str, float]]]


def examples(report: LabelledReport, settings: Settings) -> Iterator[Example]:
    ticker, labels = report.labels.ticker, report.labels
    filings = [load_filing(path.name, path.read_bytes(), settings) for path in report.filings]
    document = read_document(report.path.name, report.path.read_bytes())
    read, day = sentences(document), report_date(document) or date.today()
    found = find_facts(read, fact_table(ticker, filings), day)
    facts = [numbered_fact(number, fact, read) for number, fact in enumerate(found, start=1)]
    checker = FactChecker(CompanyKnowledge(ticker, filings, settings), day, "en", settings)
    rulings = checker.rulings(facts, weigh_all=True)
    wanted = [label.status for label in labels.facts] + ["unverifiable"] * len(labels.forecasts)
    paired = Pairing(report.text).figures([*labels.facts, *labels.forecasts], facts)
    for status, fact in zip(wanted, paired, strict=True):
        if fact and fact.id in rulings and (weighed := rulings[fact.id].weighed):
            yield Example(status, [(each.status, each.signs) for each in weighed])


class Problem:
    def __init__(self, cases: Sequence[Example], signs: Sequence[str]) -> None:
        self.names = signs
        width = max(len(case.outcomes) for case in cases)
        column = {sign: i for i, sign in enumerate(signs)}
        self.signs = np.zeros((len(cases), width, len(signs)))
        # 0 where an outcome has the status, and far below any score elsewhere.
        self.offsets = np.full((len(cases), len(STATUSES), width), -1e4)
        for row, case in enumerate(cases):
            for place, (status, amounts) in enumerate(case.outcomes):
                self.offsets[row, STATUSES.index(status), place] = 0
                for sign, amount in amounts.items():
                    self.signs[row, place, column[sign]] = amount
        self.labels = np.eye(len(STATUSES))[[STATUSES.index(case.label) for case in cases]]

    def chances(self, weights: Vector, margins: Vector | float = 0.0) -> tuple[Vector, Vector]:
        """Each status's probability, and each outcome's part in its status's score."""
        scores = ((self.signs @ weights)[:, None, :] + self.offsets) / SOFTNESS
        pooled = logsumexp(scores, axis=2, keepdims=True)
        odds = pooled[:, :, 0] * SOFTNESS + margins * (1 - self.labels)
        return np.exp(odds - logsumexp(odds, axis=1, keepdims=True)), np.exp(scores - pooled)

    def fit(self, first: Vector) -> Vector:
        def loss(weights: Vector) -> tuple[float, Vector]:
            chances, parts = self.chances(weights, MARGINS)
            right = (chances * self.labels).sum(axis=1)
            slopes = (chances - self.labels) * (right / (right + NOISE))[:, None]
            by_outcome = np.einsum("cs,cso->co", slopes, parts)
            moved = weights - first
            return (
                -np.log(right + NOISE).sum() + STIFFNESS * (moved @ moved) / 2,
                np.tensordot(by_outcome, self.signs, 2) + STIFFNESS * moved,
            )

        fitted = minimize(
            loss, first, jac=True, method="L-BFGS-B", bounds=[*map(bounds, self.names, first)]
        )
        return np.asarray(fitted.x)

    def likeliest(self, weights: Vector) -> Counter[str]:
        pairs = zip(
            self.labels.argmax(axis=1), self.chances(weights)[0].argmax(axis=1), strict=True
        )
        return Counter(
            "right" if label == got else f"falsely {STATUSES[got]}" for label, got in pairs
        )


def bounds(sign: str, first: float) -> tuple[float | None, float | None]:
    """A few reports cannot turn a sign's meaning round."""
    if sign in FIXED:
        return first, first
    if first < 0:
        return None, 0.35 * first
    return (0.2 * first, 2 * first) if first else (None, None)


def write(fitted: Mapping[str, float]) -> None:
    def line(match: re.Match[str]) -> str:
        return f"{match[1]} = [{match[2]}, {round(fitted[match[1]], 2) + 0.0}]"

    text = WEIGHTS.read_text("utf-8")
    WEIGHTS.write_text(re.sub(r"(?m)^(\w+) = \[(\S+), \S+\]", line, text), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("filings", type=Path)
    parser.add_argument("sets", type=Path, nargs="+")
    parser.add_argument("--write", action="store_true")
    args, settings = parser.parse_args(), Settings()
    listed = tomllib.loads(WEIGHTS.read_text("utf-8"))
    signs, first = list(listed), np.array([judged for judged, _ in listed.values()])
    sets = {
        folder: [
            example
            for report in labelled_reports(folder, args.filings)
            for example in examples(report, settings)
        ]
        for folder in args.sets
    }
    for folder, cases in sets.items():
        if rest := [case for other in sets if other != folder for case in sets[other]]:
            weights = Problem(rest, signs).fit(first)
            print(folder, dict(Problem(cases, signs).likeliest(weights).most_common()))
    if args.write:
        weights = Problem([case for cases in sets.values() for case in cases], signs).fit(first)
        write(dict(zip(signs, map(float, weights), strict=True)))


if __name__ == "__main__":
    main()
