"""Recall of FinDVer's evidence in the top 10 of the product's search of filings.

    python benchmarks/evidence_recall.py DIR [--words-only] [--part tuning|held-out]

DIR holds `claims.json` and `reports/`. The ranking's weights were chosen on the tuning part alone.
"""

import argparse
import json
import statistics
import tempfile
from collections import defaultdict
from pathlib import Path

from moatcheck.evaluation.findver.folder import HALVES, half_of
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.kb.filings.parse import parse_parts
from moatcheck.settings import Settings

TOP_K = 10


def recalls(folder: Path, part: str, words_only: bool, settings: Settings) -> list[float]:
    by_report = defaultdict(list)
    for claim in json.loads((folder / "claims.json").read_bytes()):
        if half_of(claim["report"]) == part:
            by_report[claim["report"]].append(claim)
    shares = []
    for report, claims in by_report.items():
        contexts = json.loads((folder / "reports" / report).read_bytes())["context"]
        filing = parse_parts(report, [context["context"] for context in contexts])
        knowledge = CompanyKnowledge(report, [filing], settings)
        statements = [claim["statement"] for claim in claims]
        if words_only:
            found = [knowledge.shortlist(statement, TOP_K) for statement in statements]
        else:
            found = knowledge.search_many(statements, TOP_K)
        for claim, hits in zip(claims, found, strict=True):
            evidence = set(claim["relevant_context"])
            shares.append(len(evidence & {hit.passage.id for hit in hits}) / len(evidence))
    return shares


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--words-only", action="store_true", help="embed nothing")
    parser.add_argument("--part", choices=HALVES)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        results = {
            part: recalls(options.folder, part, options.words_only, Settings(home=Path(home)))
            for part in ([options.part] if options.part else HALVES)
        }
    if not options.part:
        results["all"] = [share for shares in results.values() for share in shares]
    for part, shares in results.items():
        margin = 196 * statistics.stdev(shares) / len(shares) ** 0.5
        print(f"{part}: {100 * statistics.mean(shares):.1f} ± {margin:.1f} ({len(shares)} claims)")


if __name__ == "__main__":
    main()
