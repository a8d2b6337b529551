"""How well the advantages of labelled running notes, and what became of them, are found.

python benchmarks/theses.py evaluation/sets/running-notes evaluation/sets/varied-notes
python benchmarks/theses.py evaluation/sets/running-notes --no-table   # with no list of their own
"""

import argparse
import json
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from moatcheck.pipeline.extract.theses import find_theses
from moatcheck.reading.document import Sentence
from moatcheck.reading.formats import read_document
from moatcheck.reading.sentences import detect_language, sentences
from moatcheck.reading.sentences.reviews import opening_table
from moatcheck.settings import Settings

SHAKEN = ("doubted", "dropped")
ROWS = {
    "Listed advantages that are real and distinct": ("distinct", "listed"),
    "Core advantages listed": ("core_listed", "core"),
    "All advantages listed": ("distinct", "labelled"),
    "Gathered mentions in entries that belong": ("belong", "gathered"),
    "Gathered, but labelled as a doubt or as another's": ("misplaced", "gathered"),
    "Labelled mentions in entries that are gathered": ("belong", "mentions"),
    "Doubted or dropped, and shown as either": ("shaken_shown", "shaken"),
    "Dropped, and shown as dropped": ("dropped_shown", "dropped"),
    "Shown as dropped, and dropped": ("dropped_shown", "said_dropped"),
    "Held, but shown as doubted or dropped": ("held_shaken", "held"),
    "Links for the notes": ("links", "notes"),
}


def covered(read: Sequence[Sentence], spans: Sequence[Sequence[int]]) -> set[int]:
    return {n for n, s in enumerate(read) for a, b in spans if a < s.end - 1 and s.start + 1 < b}


def count(path: Path, keep_table: bool) -> Counter[str]:
    gold = json.loads(path.read_bytes())
    text = path.with_name(gold["report"]).read_text("utf-8")
    read = sentences(read_document("note.md", text.encode()))
    table = opening_table(read)
    if not keep_table and (rows := [s for s in read if s.block == table]):
        # Blanked, so that the labels' offsets still hold.
        start, end = text.rfind("\n", 0, rows[0].start) + 1, text.index("\n", rows[-1].end)
        text = text[:start] + re.sub(".", " ", text[start:end]) + text[end:]
        read, table = sentences(read_document("note.md", text.encode())), None
    theses = find_theses(read, set(), Settings(), detect_language(text), [gold.get("ticker", "")])
    entries = {n for n, s in enumerate(read) if s.block != table and s.section_date}
    total = Counter(notes=1, listed=len(theses.advantages), links=len(theses.links))
    labelled = covered(read, [at for each in gold["distinct_advantages"] for at in each["spans"]])
    unmatched = list(theses.advantages)
    for label in sorted(gold["distinct_advantages"], key=lambda label: not label["core"]):
        doubts = covered(read, label.get("doubts", ()))
        places = covered(read, label["spans"]) - doubts
        fate = label.get("fate")
        total.update(labelled=1, core=label["core"], mentions=len(places & entries))
        total.update(shaken=fate in SHAKEN, dropped=fate == "dropped")
        if found := next((each for each in unmatched if each.sentence in places), None):
            unmatched.remove(found)
            shown = found.history[-1].kind if found.history else None
            gathered = entries & {*found.mentions} - {found.sentence}
            total.update(
                distinct=1,
                core_listed=label["core"],
                gathered=len(gathered),
                belong=len(gathered & places),
                misplaced=len(gathered & labelled - places),
                shaken_shown=fate in SHAKEN and shown in SHAKEN,
                dropped_shown=fate == shown == "dropped",
                said_dropped=bool(fate) and shown == "dropped",
                held=fate == "held",
                held_shaken=fate == "held" and shown in SHAKEN,
            )
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--no-table", action="store_true")
    args = parser.parse_args()
    total = Counter[str]()
    for path in (path for folder in args.folders for path in sorted(folder.glob("*.gold.json"))):
        if "distinct_advantages" in json.loads(path.read_bytes()):
            total.update(count(path, not args.no_table))
    for name, (part, whole) in ROWS.items():
        print(f"{name}: {total[part]} of {total[whole]}")


if __name__ == "__main__":
    main()
