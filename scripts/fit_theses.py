"""Fit the weights by which advantages and links are found, and write them to weights.yaml.

python scripts/fit_theses.py   # in a checkout; it needs nothing from outside it
"""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import yaml

from moatcheck.pipeline.extract.theses.candidate import Candidate
from moatcheck.pipeline.extract.theses.likeness import Likeness
from moatcheck.pipeline.extract.theses.reading import read_candidates
from moatcheck.pipeline.extract.theses.remarks import stance_features
from moatcheck.pipeline.extract.theses.running import listed_items, may_argue
from moatcheck.reading.formats import read_document
from moatcheck.reading.phrases import load_phrases
from moatcheck.reading.sentences import sentences
from moatcheck.settings import Settings

Example = tuple[dict[str, float], bool]
Examples = dict[str, list[Example]]

ROOT = Path(__file__).parent.parent
# The other tidy reports, and the held-out notes, are for measuring.
LABELLED = (
    "evaluation/sets/tidy-theses",
    "evaluation/sets/running-notes",
    "evaluation/sets/varied-notes",
    "tests/pipeline/extract/theses/notes",
)
WEIGHTS = ROOT / "pipeline/extract/theses/weights.yaml"
EXPECTED = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
# Other writers use other headings and words, so each sentence is also shown without these.
HEADINGS = ("in_", "under_", "tabled_moat")
WORDS = ("named", "compares", "rival", "asset", "further", "effect", "ahead", "causes")
VERDICTS = ("doubts", "drops", "erodes", "wonders")
WITHHELD = ((), HEADINGS, WORDS, (*HEADINGS, *WORDS, *VERDICTS, "verdict_beside", "before_fact"))
# Of Newton's method, which has long settled by then.
STEPS = 30
# A shorter sentence may be inside a label's quote by chance.
SHORTEST_PART = 12


class Recipe(NamedTuple):
    stiffness: float
    """How hard each weight is drawn toward the one that fit_theses.yaml expects."""
    miss_cost: float
    """A missed claim is never judged, while a spare one can still be set aside."""


RECIPES = {
    "advantage": Recipe(12.0, 30.0),
    "link": Recipe(1.5, 5.0),
    "mention": Recipe(6.0, 2.0),
    "same": Recipe(0.5, 1.0),
    "about": Recipe(0.5, 1.0),
    "argues": Recipe(3.0, 1.0),
    "doubts": Recipe(3.0, 1.0),
}


def examples(path: Path, settings: Settings) -> Examples:
    """What one labelled note teaches each set of weights."""
    gold = json.loads(path.read_text(encoding="utf-8"))
    report = path.with_name(gold["report"])
    read = sentences(read_document(report.name, report.read_bytes()))
    figures = [fact["quote"] for fact in gold["facts"] if "quote" in fact]
    facts = {n for n, sentence in enumerate(read) if _labelled(sentence.text, figures)}
    lines = read_candidates(read, facts, [gold.get("ticker", "")], settings, every=True)
    if "distinct_advantages" in gold:
        doubted = _owners(lines, gold["distinct_advantages"], "doubts")
        placed = _owners(lines, gold["distinct_advantages"], "spans")
        owners = {line: number for line, number in placed.items() if line not in doubted}
        likeness = Likeness(lines, settings)
        return {
            "mention": [(o.features(), o in owners and may_argue(o)) for o in lines],
            "same": list(_pairs(lines, owners, likeness)),
            **_remarks(lines, owners, doubted, likeness),
        }
    return {
        role: [
            (line.features(), _labelled(line.text, [label["quote"] for label in gold.get(key, ())]))
            for line in lines
        ]
        for role, key in (("advantage", "advantages"), ("link", "cagr"))
    }


def _owners(
    lines: Sequence[Candidate], advantages: Sequence[Any], key: str
) -> dict[Candidate, int]:
    return {
        line: number
        for number, advantage in enumerate(advantages)
        for line in lines
        if any(
            start < line.sentence.end - 1 and line.sentence.start + 1 < end
            for start, end in advantage.get(key, ())
        )
    }


def _pairs(
    lines: Sequence[Candidate], owners: dict[Candidate, int], likeness: Likeness
) -> Iterator[Example]:
    """Each mention against each item of the note's own lists."""
    for item in listed_items(lines, likeness):
        if len(argued := {owners[line] for line in item if line in owners}) == 1:
            for line in (line for line in owners if line not in item):
                yield likeness.features([line], item), owners[line] in argued


def _remarks(
    lines: Sequence[Candidate],
    owners: dict[Candidate, int],
    doubted: dict[Candidate, int],
    likeness: Likeness,
) -> Examples:
    """Each remark in an entry against the advantages as the lists argue them."""
    listed: dict[int, list[Candidate]] = {}
    for line in (line for line in owners if line.is_listed):
        listed.setdefault(owners[line], []).append(line)
    found: Examples = {"about": [], "argues": [], "doubts": []}
    for line in (line for line in lines if listed and not line.is_listed):
        features = stance_features(line, likeness.nearness(line, [*listed.values()]).max())
        found["argues"].append((features, owners.get(line) in listed))
        found["doubts"].append((features, line in doubted))
        if gist := listed.get(owners.get(line, doubted.get(line, -1))):
            own = likeness.features_of_remark(line, gist)
            # What sets its own advantage apart from each of the others.
            for other in (other for other in listed.values() if other is not gist):
                theirs = likeness.features_of_remark(line, other)
                found["about"].append(({name: own[name] - theirs[name] for name in own}, True))
    return found


def _labelled(text: str, quotes: Sequence[str]) -> bool:
    own = re.sub(r"\W", "", text)
    bare = (re.sub(r"\W", "", quote) for quote in quotes)
    return any(quote in own or (len(own) >= SHORTEST_PART and own in quote) for quote in bare)


def fit(notes: Sequence[Examples], role: str) -> dict[str, float]:
    """Logistic regression, drawn toward the expected weights."""
    found = [example for note in notes for example in note.get(role, ())]
    expected, (stiffness, miss_cost) = EXPECTED[role], RECIPES[role]
    rows = np.array(
        [
            [0 if name.startswith(withheld) else features.get(name, 0) for name in expected]
            for withheld in WITHHELD
            for features, _ in found
        ]
    )
    truth = np.array([holds for _, holds in found] * len(WITHHELD))
    cost = np.where(truth, miss_cost, 1) / len(WITHHELD)
    start = np.array(list(expected.values()), dtype=float)
    weights = np.zeros(len(start))
    for _ in range(STEPS):
        chance = 1 / (1 + np.exp(-rows @ weights))
        slope = rows.T @ (cost * (chance - truth)) + stiffness * (weights - start)
        curve = (rows.T * cost * chance * (1 - chance)) @ rows + stiffness * np.eye(len(start))
        weights -= np.linalg.solve(curve, slope)
    return dict(zip(expected, weights.round(2).tolist(), strict=True))


def main() -> None:
    paths = sorted(path for folder in LABELLED for path in ROOT.glob(f"{folder}/*.gold.json"))
    fitted = dict(EXPECTED)
    # Whether a link follows is one sign of an advantage, so the links' weights come first.
    # Likewise what a remark is about comes before what it says of that.
    for roles in (["link", "mention", "about"], ["advantage", "same", "argues", "doubts"]):
        _write(fitted)
        notes = [examples(path, Settings()) for path in paths]
        fitted |= {role: fit(notes, role) for role in roles}
    _write(fitted)


def _write(fitted: dict[str, dict[str, float]]) -> None:
    text = yaml.safe_dump(fitted, sort_keys=False)
    WEIGHTS.write_text(f"# Log-odds, written by scripts/fit_theses.py.\n{text}", encoding="utf-8")
    load_phrases.cache_clear()


if __name__ == "__main__":
    main()
