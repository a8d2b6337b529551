"""How many labelled slips in a set of notes are found, and how much else is accused.

python benchmarks/slips.py evaluation/sets/running-notes
"""

import json
import sys
from pathlib import Path

from moatcheck.pipeline.arithmetic import find_inconsistencies
from moatcheck.reading.formats import read_document
from moatcheck.reading.sentences import sentences

labelled = found = others = 0
for path in sorted(Path(sys.argv[1]).glob("*.gold.json")):
    labels = json.loads(path.read_bytes())
    note = read_document(labels["report"], path.with_name(labels["report"]).read_bytes())
    places = {slip["start"] for slip in labels.get("slips", ())}
    hits = []
    for slip in find_inconsistencies(sentences(note), [labels["ticker"]]):
        spans = [(each.offset or 0, len(each.quote)) for each in (slip.source, *slip.others)]
        hits.append({at for at in places for start, size in spans if start <= at < start + size})
    labelled += len(places)
    found += len(set().union(*hits))
    others += hits.count(set())
print(f"{found} of {labelled} slips found; {others} other accusations")
