"""How many labelled slips are found, and how much else is accused.

python benchmarks/slips.py evaluation/sets/running-notes   # whole notes with labels
python benchmarks/slips.py benchmarks/slips.toml           # short ones, each right and wrong
"""

import json
import re
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

from moatcheck.pipeline.arithmetic import find_inconsistencies
from moatcheck.reading.formats import read_document
from moatcheck.reading.sentences import sentences
from moatcheck.schemas.inconsistencies import Inconsistency

CHOICE = re.compile("«(.*?)[|](.*?)»")


def slips(note: str, ticker: str = "") -> list[Inconsistency]:
    return find_inconsistencies(sentences(read_document("note.md", note.encode())), [ticker])


def counts(path: Path) -> Iterator[tuple[int, int, int, int]]:
    """For each note: slips found, slips labelled, other accusations, and those by a wrong figure.

    A figure that was made to contradict the filings can also spoil the sum that it stands in.
    """
    for note in tomllib.loads(path.read_text("utf-8"))["notes"] if path.is_file() else ():
        yield bool(slips(CHOICE.sub(r"\2", note))), 1, len(slips(CHOICE.sub(r"\1", note))), 0
    for each in sorted(path.glob("*.gold.json")):
        labels = json.loads(each.read_bytes())
        places = {slip["start"] for slip in labels.get("slips", ())}
        text = each.with_name(labels["report"]).read_text("utf-8")
        wrong = (fact for fact in labels["facts"] if fact["status"] == "contradicted")
        planted = {
            fact.get("start") or text.index(fact["figure"], text.index(fact["quote"]))
            for fact in wrong
        }
        hits = []
        for slip in slips(text, labels["ticker"]):
            spans = [(s.offset or 0, len(s.quote)) for s in (slip.source, *slip.others)]
            hits.append({at for at in places | planted for a, size in spans if 0 <= at - a < size})
        others = [hit for hit in hits if not hit & places]
        yield len(places & set().union(*hits)), len(places), len(others), sum(map(bool, others))


found, labelled, others, spoilt = map(sum, zip(*counts(Path(sys.argv[1])), strict=True))
print(f"{found} of {labelled} slips found; {others} other accusations")
print(f"{spoilt} of those quote a figure that is labelled as contradicted")
