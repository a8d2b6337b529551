"""Fit the weights by which advantages and links are found, and write them to weights.yaml.

python scripts/fit_theses.py FOLDER...   # each holds reports with their *.gold.json
"""

import json
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import yaml

from moatcheck.pipeline.extract.theses.cue_lists import WEIGHTS, data
from moatcheck.pipeline.extract.theses.lines import read_lines
from moatcheck.reading.formats import read_document
from moatcheck.reading.sentences import sentences
from moatcheck.settings import Settings

Example = tuple[dict[str, float], set[str]]

LABELS = {"advantage": "advantages", "link": "cagr"}
# Other writers use other headings and words, so each sentence is also shown without these.
HEADINGS = ("in_", "under_")
WORDS = ("named", "compares", "rival", "asset", "further", "effect", "ahead", "causes")
WITHHELD = ((), HEADINGS, WORDS, (*HEADINGS, *WORDS, "before_fact"))
# How hard each weight is drawn toward the one that cues.yaml expects.
STIFFNESS = {"advantage": 12.0, "link": 1.5}
# A missed claim is never judged, while a reader can skip a spare one. Advantages can lean further,
# because the finder then drops those that are faint beside the others in their note.
MISS_COST = {"advantage": 30.0, "link": 5.0}
# Of Newton's method, which has long settled by then.
STEPS = 30
# A shorter sentence may be inside a label's quote by chance.
SHORTEST_PART = 12


def examples(folder: Path, settings: Settings) -> Iterator[Example]:
    """Each sentence's features, and the roles that its labels give it."""
    for path in sorted(folder.glob("*.gold.json")):
        gold = json.loads(path.read_text(encoding="utf-8"))
        report = path.with_name(gold["report"])
        read = sentences(read_document(report.name, report.read_bytes()))
        facts = {
            n for n, sentence in enumerate(read) if _labelled(sentence.text, gold.get("facts", ()))
        }
        for line in read_lines(read, facts, settings):
            roles = {
                role for role, key in LABELS.items() if _labelled(line.text, gold.get(key, ()))
            }
            yield line.features(), roles


def _labelled(text: str, labels: Sequence[dict[str, str]]) -> bool:
    own = re.sub(r"\W", "", text)
    quotes = (re.sub(r"\W", "", label["quote"]) for label in labels)
    return any(quote in own or (len(own) >= SHORTEST_PART and own in quote) for quote in quotes)


def fit(found: Sequence[Example], role: str) -> dict[str, float]:
    """Logistic regression, drawn toward the expected weights."""
    expected, stiffness = data()["expected"][role], STIFFNESS[role]
    rows = np.array(
        [
            [0 if name.startswith(withheld) else features.get(name, 0) for name in expected]
            for withheld in WITHHELD
            for features, _ in found
        ]
    )
    truth = np.array([role in roles for _, roles in found] * len(WITHHELD))
    cost = np.where(truth, MISS_COST[role], 1) / len(WITHHELD)
    start = np.array(list(expected.values()), dtype=float)
    weights = np.zeros(len(start))
    for _ in range(STEPS):
        chance = 1 / (1 + np.exp(-rows @ weights))
        slope = rows.T @ (cost * (chance - truth)) + stiffness * (weights - start)
        curve = (rows.T * cost * chance * (1 - chance)) @ rows + stiffness * np.eye(len(start))
        weights -= np.linalg.solve(curve, slope)
    return dict(zip(expected, weights.round(2).tolist(), strict=True))


def main(folders: Sequence[str]) -> None:
    found = [example for folder in folders for example in examples(Path(folder), Settings())]
    if not found:
        raise SystemExit("Give one or more folders that hold reports with their *.gold.json.")
    fitted = yaml.safe_dump({role: fit(found, role) for role in LABELS}, sort_keys=False)
    WEIGHTS.write_text(f"# Log-odds, written by scripts/fit_theses.py.\n{fitted}", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
