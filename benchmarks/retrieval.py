"""What retrieval from the four knowledge bases adds to the advantages of labelled reports.

python benchmarks/retrieval.py FILINGS FOLDER... [--show]

It checks no figures, so the scores are those of the rules alone. `--show` prints what was found.
"""

import argparse
import json
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import patch

from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.kb.filings.parse import parse_filing
from moatcheck.kb.rulebook import starter_rulebook
from moatcheck.kb.search.vectors import VectorCollection
from moatcheck.pipeline.apply_rules import apply_rules
from moatcheck.pipeline.extract.node import linked_claims
from moatcheck.pipeline.extract.theses import find_theses
from moatcheck.pipeline.judge.judge import Judge
from moatcheck.pipeline.verify_claims import verify_claims
from moatcheck.reading.formats import read_document
from moatcheck.reading.sentences import detect_language, sentences
from moatcheck.schemas.claims import Advantage
from moatcheck.schemas.run import Run
from moatcheck.schemas.stages import CheckedClaims, ExtractedClaims
from moatcheck.settings import Settings


def extracted(labels: Path, filings: Path, settings: Settings) -> ExtractedClaims:
    gold = json.loads(labels.read_text(encoding="utf-8"))
    report = read_document(gold["report"], labels.with_name(gold["report"]).read_bytes())
    annual = [name for name in gold["filings"] if "10K" in name][:1]
    parsed = [parse_filing(name, (filings / name).read_bytes()) for name in annual]
    read, language = sentences(report), detect_language(report.text)
    quotes = [fact["quote"] for fact in gold["facts"] if "quote" in fact]
    facts = {n for n, sentence in enumerate(read) if any(q in sentence.text for q in quotes)}
    theses = find_theses(read, facts, settings, language, [gold["ticker"]])
    now = datetime.now(UTC)
    return ExtractedClaims(
        ticker=gold["ticker"],
        company=parsed[0].company if parsed else None,
        report_source=report.name,
        run=Run(id="", started_at=now, language=language, as_of=now.date(), rulebook_version=""),
        claims=list(
            linked_claims(read, [], theses, CompanyKnowledge(gold["ticker"], parsed, settings))
        ),
    )


def scored(claims: ExtractedClaims, settings: Settings) -> list[Advantage]:
    ruled = apply_rules(claims, starter_rulebook(), settings)
    return verify_claims(CheckedClaims(**dict(ruled)), starter_rulebook(), settings).advantages


def without_retrieval(claims: ExtractedClaims, settings: Settings) -> list[Advantage]:
    with (
        patch.object(VectorCollection, "nearest", lambda _, searches: [{} for _ in searches]),
        patch.object(Judge, "retrieve", lambda _, kb, cases, top_k: [[] for _ in cases]),
    ):
        return scored(claims, settings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("filings", type=Path)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--show", action="store_true")
    args, settings, count = parser.parse_args(), Settings(), Counter[str]()
    for labels in (path for folder in args.folders for path in sorted(folder.glob("*.gold.json"))):
        claims = extracted(labels, args.filings, settings)
        pairs = zip(scored(claims, settings), without_retrieval(claims, settings), strict=True)
        for claim, bare in pairs:
            judged = claim.rule_evaluation
            found = {
                "for": [each.quote for each in claim.filing_for],
                "against": [each.quote for each in claim.filing_against],
                "example": [each.claim for each in judged.precedents],
            }
            count["advantages"] += 1
            count["with a 10-K"] += claims.company is not None
            count["score moved"] += judged.confidence != bare.rule_evaluation.confidence
            count.update(kind for kind, quotes in found.items() if quotes)
            if args.show:
                print(claims.ticker, claim.claim)
                for kind, quotes in found.items():
                    print(f"    {kind}: {quotes[0]}" if quotes else "", end="\n" * bool(quotes))
    print(json.dumps(count))


if __name__ == "__main__":
    main()
