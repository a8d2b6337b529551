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


def counts(path: Path) -> Iterator[tuple[int, int, int]]:
    """For each note: the slips found, the slips labelled, and the other accusations."""
    for note in tomllib.loads(path.read_text("utf-8"))["notes"] if path.is_file() else ():
        yield bool(slips(CHOICE.sub(r"\2", note))), 1, len(slips(CHOICE.sub(r"\1", note)))
    for each in sorted(path.glob("*.gold.json")):
        labels = json.loads(each.read_bytes())
        places = {slip["start"] for slip in labels.get("slips", ())}
        hits = []
        for slip in slips(each.with_name(labels["report"]).read_text("utf-8"), labels["ticker"]):
            spans = [(s.offset or 0, len(s.quote)) for s in (slip.source, *slip.others)]
            hits.append({at for at in places for start, size in spans if 0 <= at - start < size})
        yield len(set().union(*hits)), len(places), hits.count(set())


found, labelled, others = map(sum, zip(*counts(Path(sys.argv[1])), strict=True))
print(f"{found} of {labelled} slips found; {others} other accusations")
