"""Fit the model that weighs a figure's readings, and write `pipeline/check_facts/weights.json`.

    python scripts/fit_readings.py DATA

DATA holds `calls`, `edgar`, `filings`, `findver`, `reports` and `running-notes`. The sets whose
names begin with `held-out`, every text about their companies, and FinDVer's held-out half are left
out. No FinDVer claim is used: only its filings are.

No label says which line a figure means. A true figure that agrees with a reading to several digits
shows it, and the fit makes such readings likely from the words alone. Each of four nets leaves out
a quarter of the companies. The verdicts are fitted on what it says of those. The nets' mean ships.
"""

import argparse
import csv
import gc
import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from itertools import groupby
from pathlib import Path

import numpy as np
from scipy import sparse, special

from moatcheck.evaluation.files import read_json
from moatcheck.evaluation.findver.folder import half_of, read_report
from moatcheck.evaluation.reports.labels import SUFFIX, Labels
from moatcheck.evaluation.reports.pairing import Pairing
from moatcheck.kb.figures.lines import Line
from moatcheck.kb.filings.cache import load_filing
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.kb.filings.model import Filing, is_annual
from moatcheck.pipeline.check_facts import model
from moatcheck.pipeline.check_facts.checker import FactChecker, Proposal
from moatcheck.pipeline.check_facts.doubts import in_doubt
from moatcheck.pipeline.check_facts.grounds import Grounds
from moatcheck.pipeline.check_facts.look_up import WeighedFigure, sightings
from moatcheck.pipeline.check_facts.weighing import SILENCES, Case, beside_neighbours
from moatcheck.pipeline.check_facts.words import Clues
from moatcheck.pipeline.extract.facts import find_facts
from moatcheck.pipeline.extract.node import numbered_fact
from moatcheck.reading.formats import read_document
from moatcheck.reading.sentences import report_date, sentences
from moatcheck.schemas.claims import ExtractedFact
from moatcheck.schemas.figures import Frame
from moatcheck.settings import Settings

SETS = Path(__file__).parents[1] / "evaluation" / "sets"
FOLDS, HIDDEN, EPOCHS, BATCH = 4, 32, 8, 128
RATE, DECAY, DROPOUT = 0.01, 0.25, 0.3
RAREST_CLUE, SCALE = 25, 1000
# Some labels are wrong.
NOISE = 0.003
# Tidy reports outnumber real writing, which is the measure.
TIDY_WEIGHT = 0.6
# Management's discussion is real, and of many companies, but stiffer than speech and notes.
DISCUSSION_WEIGHT, LONGEST_DISCUSSION = 0.3, 25_000
# The copies that verdicts are tried on: the share made wrong, whether neighbours are hidden, and
# how much the copy counts. `WRONG` is the share of figures that writers are taken to get wrong.
VERSIONS = (0.2, False, 0.7), (0.6, False, 0.3), (0.3, True, 0.2)
WRONG = 0.2
# True figures seldom conflict, so there is little to learn misreadings from. More are made by
# hiding a figure's own line, as happens with a new company's tables. This is how much each counts.
UNFILED = 0.05
# Running notes have planted errors already, and real ones have few.
IN_NOTES = 0.25
# In looking numbers up: the copies with other digits, and how much a verified error counts.
DECOYS, PASSED_ERROR = 2, 2
# A look-up has far fewer clues than the other verdicts, and is held back less.
RIDGES = {"verified": 12.0, "contradicted": 12.0, "sighted": 3.0}


@dataclass(frozen=True)
class LabelledText:
    ticker: str
    path: Path
    filings: tuple[Path, ...]
    labels: Labels | None
    """None for a text that is taken to be true, as a company's own is."""
    fold: int = 0

    @property
    def is_discussion(self) -> bool:
        return self.path in self.filings

    @property
    def is_tidy(self) -> bool:
        return self.path.parent.name.startswith(("tidy", "reports")) and not self.is_discussion

    @property
    def weight(self) -> float:
        return DISCUSSION_WEIGHT if self.is_discussion else TIDY_WEIGHT if self.is_tidy else 1.0


@dataclass(frozen=True)
class Read:
    text: LabelledText
    cases: list[Case]
    labels: list[str | None]
    """A status, `forecast`, `other_company`, `unsaid`, `true`, or None where nothing is known."""


Prepared = tuple[FactChecker, list[ExtractedFact], list[str | None]]
Example = tuple[Case, str, float]
Trial = tuple[str, Clues, bool, float]
"""A verdict, the grounds for it, whether it would be right, and how much that counts."""


def texts(data: Path) -> list[LabelledText]:
    folders = [*sorted(SETS.glob("*/")), data / "reports", data / "running-notes"]
    found, held_out = {}, set()
    for manifest in ("manifest.csv", "history.csv"):
        for row in csv.DictReader((data / "calls" / manifest).read_text("utf-8").splitlines()):
            filings = tuple((data / "calls" / name).resolve() for name in row["filings"].split("|"))
            path = data / "calls" / row["report"]
            found[path] = LabelledText(row["ticker"], path, filings, None)
    for gold in (path for folder in folders for path in sorted(folder.glob(f"*{SUFFIX}"))):
        labels = read_json(gold, Labels)
        held_out |= {labels.ticker} if gold.parent.name.startswith("held-out") else set()
        path = (
            data / "calls" if gold.parent.name.endswith("calls") else gold.parent
        ) / labels.report
        filings = tuple((data / "filings" / name).resolve() for name in labels.filings)
        found[path] = LabelledText(labels.ticker, path, filings, labels)
    small = (data / "findver" / "reports").iterdir()
    reports = [*(data / "filings").glob("*-10[KQ]-*.htm")]
    reports += [path for path in small if half_of(path.name) == "tuning"]
    by_name = {path.stem: path for path in reports}
    for path in SETS.glob("true-*/*"):
        filing = by_name[path.name.split(".")[0]]
        found[path] = LabelledText(filing.name.split("-")[0], path, (filing,), None)
    # A company's discussions repeat each other.
    for ticker, paths in groupby(sorted(reports), key=lambda path: path.name.split("-")[0]):
        for path in list(paths)[:2]:
            found[path] = LabelledText(ticker, path, (path,), None)
    counts = Counter(text.ticker for text in found.values() if text.weight == 1)
    tickers = sorted({text.ticker for text in found.values()}, key=lambda t: (-counts[t], t))
    folds = {ticker: n % FOLDS for n, ticker in enumerate(t for t in tickers if t not in held_out)}
    kept = (replace(t, fold=folds[t.ticker]) for t in found.values() if t.ticker in folds)
    return sorted(kept, key=lambda text: (text.ticker, text.filings, text.path.name))


def filing_at(path: Path) -> Filing:
    if path.parent.parent.name == "findver":
        return read_report(path).filing
    return load_filing(path.name, path.read_bytes(), Settings())


def discussion(filing: Filing) -> tuple[str, Filing]:
    """Management's discussion as a report, and its filing with only the tables of it left."""
    # Item 6 is reserved, and in plain text the heading after it often goes unnoticed.
    items = ("Item 6", "Item 7") if is_annual(filing.form) else ("Item 2",)
    prose = {p.id: p for p in filing.passages if p.item in items and not p.rows}
    lines = []
    for headings, passages in groupby(prose.values(), key=lambda passage: passage.headings[-2:]):
        lines += [f"{'#' * level} {heading}" for level, heading in enumerate(headings, start=2)]
        lines += [passage.text for passage in passages]
    rest = [replace(p, text="") if p.id in prose else p for p in filing.passages]
    text = "\n\n".join(lines)[:LONGEST_DISCUSSION] or "None."
    return text, replace(filing, id=f"{filing.id} undiscussed", passages=rest)


def written(text: LabelledText) -> tuple[str, list[Filing]]:
    filings = list(map(filing_at, text.filings))
    if text.is_discussion:
        report, rest = discussion(filings[0])
        return report, [rest]
    return text.path.read_text("utf-8"), filings


def prepared(text: LabelledText) -> Prepared:
    settings, (report, filings) = Settings(), written(text)
    document = read_document("item.md" if text.is_discussion else text.path.name, report.encode())
    said, day = sentences(document), report_date(document) or date.today()
    checker = FactChecker(CompanyKnowledge(text.ticker, filings, settings), day, "en", settings)
    found = (fact for fact in find_facts(said, checker.table, day) if fact.stated)
    facts = [numbered_fact(number, fact, said) for number, fact in enumerate(found, start=1)]
    known = {}
    if labels := text.labels:
        wanted = _wanted(labels)
        pairing = Pairing(report)
        paired = pairing.figures([*labels.facts, *labels.forecasts], facts)
        known = {fact.id: label for label, fact in zip(wanted, paired, strict=True) if fact}
    return checker, facts, [known.get(fact.id, None if labels else "true") for fact in facts]


def read(text: LabelledText) -> Read:
    checker, facts, labels = prepared(text)
    return Read(text, [checker.propose(fact).case for fact in facts], labels)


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

    def __init__(self, cases: Sequence[Case], clues: dict[str, int]) -> None:
        self.shared = _matrix([[case.clues] for case in cases], clues)
        self.rows = _matrix([row.clues for case in cases for row in case.rows], clues)
        self.sizes = np.array([len(case.rows) for case in cases])
        self.starts = np.cumsum(self.sizes) - self.sizes

    def batch(self, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The rows' clues, their places, and where each figure's begin."""
        sizes = self.sizes[chosen]
        firsts = np.cumsum(sizes) - sizes
        places = np.repeat(self.starts[chosen] - firsts, sizes) + np.arange(sizes.sum())
        table = self.rows[places] + self.shared[np.repeat(chosen, sizes)]
        return table, places, firsts


def _matrix(rows: Sequence[Sequence[dict[str, float]]], clues: dict[str, int]) -> sparse.csr_array:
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


def trials(text: LabelledText, net: model.Model) -> list[Trial]:
    """In copies of real writing with some figures made wrong. Tidy reports have their own."""
    checker, facts, labels = prepared(text)
    true, dice = [checker.propose(fact) for fact in facts], random.Random(text.path.name)

    def tried(proposals: Sequence[Proposal], apart: bool = False) -> list[Grounds]:
        return list(map(undoubted, checker.weigh(proposals, net, apart)))

    def undoubted(each: WeighedFigure) -> Grounds:
        """An accusation that a doubt forbids is never weighed, and so teaches nothing."""
        found = each.grounds
        is_doubted = found.accused and in_doubt(each.frame, each.case, found, checker.table)
        return replace(found, accused=None) if is_doubted else found

    figures = checker.weigh(true, net)
    confirmed = {
        n: each.grounds
        for n, each in enumerate(figures)
        if labels[n] in ("true", "verified") and each.grounds.confirmed
    }
    sure = [n for n, each in confirmed.items() if not each.for_it["hedged"] and not text.is_tidy]
    hidden = {
        n: checker.propose(facts[n], _lines_that_agree(true[n]))
        for n in confirmed
        if dice.random() < 0.5
    }
    found: list[Trial] = [
        ("contradicted", each.against, False, 2 * UNFILED * text.weight)
        for n, each in enumerate(tried([hidden.get(n, each) for n, each in enumerate(true)]))
        if n in hidden and each.accused
    ]
    for share, apart, weight in VERSIONS if sure else VERSIONS[::2]:
        wrong = {
            n: checker.propose(with_frame(facts[n], made_wrong(true[n].frame, dice)))
            for n in sure
            if dice.random() < share
        }
        version = tried([wrong.get(n, each) for n, each in enumerate(true)], apart)
        for n, (each, label) in enumerate(zip(version, labels, strict=True)):
            # Errors weigh the same in every copy, lest one beside another seem the likelier.
            rate = WRONG * (IN_NOTES if text.path.parent.name.endswith("notes") else 1)
            counts = weight * text.weight * (rate / share if n in wrong else 1)
            if each.agreed and (n in wrong or label not in (None, "true")):
                is_right = label == "verified" and n not in wrong
                found.append(("verified", each.for_it, is_right, counts))
            if each.accused and label:
                found.append(
                    ("contradicted", each.against, n in wrong or label == "contradicted", counts)
                )
    return found if text.is_discussion else [*found, *looked_up(figures, labels, checker, dice)]


def looked_up(
    figures: Sequence[WeighedFigure],
    labels: Sequence[str | None],
    checker: FactChecker,
    dice: random.Random,
) -> Iterator[Trial]:
    """What is found for a figure as labelled, and what is found by chance for other digits."""
    for sighting, label in zip(sightings(figures, checker.table), labels, strict=True):
        if sighting and label not in (None, "true"):
            counts = PASSED_ERROR if label == "contradicted" else 1
            yield "sighted", sighting.clues, label == "verified", counts
    for _ in range(DECOYS):
        decoys = [replace(each, frame=made_wrong(each.frame, dice)) for each in figures]
        for sighting in filter(None, sightings(decoys, checker.table)):
            yield "sighted", sighting.clues, False, 1 / DECOYS


def _lines_that_agree(proposal: Proposal) -> set[Line]:
    agreeing = (each for each in proposal.readings if each.match in ("agrees", "close"))
    return {each.subject.series.lines[0] for each in agreeing}


def made_wrong(frame: Frame, dice: random.Random) -> Frame:
    steps = max(2, round(float(frame.size / frame.step) * dice.uniform(0.05, 0.4)))
    size = abs(frame.size + dice.choice((-1, 1)) * steps * frame.step)
    return frame.model_copy(update={"value": frame.value and size.copy_sign(frame.value)})


def with_frame(fact: ExtractedFact, frame: Frame) -> ExtractedFact:
    return fact.model_copy(update={"reading": fact.reading.model_copy(update={"question": frame})})


def fit_verdict(verdict: str, tried: Sequence[Trial]) -> dict[str, float]:
    """A logistic regression, by Newton's method."""
    _, given, is_right, counts = zip(*(each for each in tried if each[0] == verdict), strict=True)
    seen = Counter(name for each in given for name in each)
    names = sorted(name for name in seen if seen[name] >= RAREST_CLUE)
    table = _matrix([[each] for each in given], {n: i for i, n in enumerate(names)}).toarray()
    weights, ridge = np.zeros(len(names)), RIDGES[verdict]
    for _ in range(20):
        chance = special.expit(table @ weights)
        slope = table.T @ ((chance - is_right) * counts) + ridge * weights
        curve = (table.T * (chance * (1 - chance) * counts)) @ table + ridge * np.eye(len(names))
        weights -= np.linalg.solve(curve, slope)
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def write(fitted: model.Model, path: Path) -> None:
    def whole(weights: np.ndarray) -> str:
        return json.dumps(np.rint(weights * SCALE).astype(int).tolist(), separators=(",", ":"))

    rows = np.column_stack([fitted.direct, fitted.hidden])
    clues = ",\n".join(f"{json.dumps(clue)}:{whole(rows[n])}" for clue, n in fitted.clues.items())
    text = f'{{"verdicts":{json.dumps(fitted.verdicts, indent=0)},\n"scale":{SCALE},\n'
    text += f'"output":{whole(fitted.output)},\n"clues":{{\n{clues}\n}}}}\n'
    path.write_text(text, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    # Millions of small objects live to the end, and looking through them takes half the time.
    gc.set_threshold(1_000_000, 50)
    found = texts(parser.parse_args().data)
    with ProcessPoolExecutor() as pool:
        reads = list(pool.map(read, found, chunksize=3))
        nets = list(pool.map(partial(without, reads=reads), range(FOLDS)))
        by_text = pool.map(trials, found, (nets[text.fold] for text in found), chunksize=3)
        tried = [trial for each in by_text for trial in each]
    verdicts = {name: fit_verdict(name, tried) for name in RIDGES}
    write(replace(averaged(nets), verdicts=verdicts), Path(model.__file__).with_name(model.WEIGHTS))


if __name__ == "__main__":
    main()
