"""Recall of FinDVer's evidence in the top 10 of the product's search of filings.

    python benchmarks/evidence_recall.py DIR [--words-only] [--part tuning|held-out]

DIR holds `claims.json` and `reports/`. The ranking's weights were chosen on the tuning part alone.
"""

import argparse
import statistics
import tempfile
from pathlib import Path

from moatcheck.evaluation.findver.folder import HALVES, Folder, half_of, read_folder, read_report
from moatcheck.evaluation.findver.predicting import TOP_K
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.settings import Settings


def recalls(folder: Folder, part: str, words_only: bool, settings: Settings) -> list[float]:
    shares = []
    for name in folder.report_files:
        claims = [c for c in folder.claims if c.report == name and c.relevant_context]
        if half_of(name) != part or not claims:
            continue
        report = read_report(folder.report_files[name])
        knowledge = CompanyKnowledge(name, [report.filing], settings)
        statements = [claim.statement for claim in claims]
        if words_only:
            found = [knowledge.shortlist(statement, TOP_K) for statement in statements]
        else:
            found = knowledge.search_many(statements, TOP_K)
        for claim, hits in zip(claims, found, strict=True):
            wanted = set(claim.relevant_context)
            given = {report.context_ids[hit.passage.id] for hit in hits}
            shares.append(len(wanted & given) / len(wanted))
    return shares


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--words-only", action="store_true", help="embed nothing")
    parser.add_argument("--part", choices=HALVES)
    options = parser.parse_args()
    folder = read_folder(options.folder)
    with tempfile.TemporaryDirectory() as home:
        results = {
            part: recalls(folder, part, options.words_only, Settings(home=Path(home)))
            for part in ([options.part] if options.part else HALVES)
        }
    if not options.part:
        results["all"] = [share for shares in results.values() for share in shares]
    for part, shares in results.items():
        margin = 196 * statistics.stdev(shares) / len(shares) ** 0.5
        print(f"{part}: {100 * statistics.mean(shares):.1f} ± {margin:.1f} ({len(shares)} claims)")


if __name__ == "__main__":
    main()
