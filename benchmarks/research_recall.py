"""How many planted facts each engine cites, beside a single search. Local files only.

python benchmarks/research_recall.py [--seed N] [--companies N]
"""

import argparse
import tempfile
from pathlib import Path
from statistics import fmean

from research_corpus import Case, plant

from moatcheck.research.data import load
from moatcheck.research.results import Research
from moatcheck.research.sources import Query, open_library
from moatcheck.service import api


def row(name: str, cases: list[Case], cited: list[list[str]], queries: float, shown: str) -> None:
    def recall(kind: str) -> str:
        pairs = zip(cases, cited, strict=True)
        found = [fact in quotes for case, quotes in pairs for fact in getattr(case, kind)]
        return f"{sum(found)}/{len(found)} ({fmean(found):.0%})"

    pairs = zip(cases, cited, strict=True)
    stray = fmean(quote not in case.related for case, quotes in pairs for quote in quotes)
    cells = [name, recall("facts"), recall("second_step"), shown, f"{stray:.0%}", f"{queries:.1f}"]
    print("|", " | ".join(cells), "|", flush=True)


def conflicts_shown(cases: list[Case], runs: list[Research]) -> str:
    """How many questions got their planted conflict, and how many others were reported."""
    planted = [set(case.conflict) for case in cases]
    reported = [
        [{run.findings[side - 1].quote for side in c.findings} for c in run.contradictions]
        for run in runs
    ]
    shown = sum(own in pairs for own, pairs in zip(planted, reported, strict=True))
    false = sum(pair not in planted for pairs in reported for pair in pairs)
    return f"{shown}/{len(cases)}, {false} false"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--companies", type=int, default=6)
    arguments = parser.parse_args()
    texts, cases = plant(arguments.seed, arguments.companies)
    print(f"{len(texts)} documents, {len(cases)} questions\n")
    print("| Engine | Recall | Two-step facts | Conflicts shown | Distractors | Queries |")
    print("|---" * 6 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        folder, settings = Path(scratch, "corpus"), api.Settings(home=Path(scratch, "home"))
        folder.mkdir()
        for number, (title, text) in enumerate(texts):
            (folder / f"{number}.md").write_text(f"# {title}\n\n{text}\n", encoding="utf-8")
        documents = open_library(settings, [folder]).sources["documents"]
        # The single search is credited with everything that it returns, unread and unfiltered.
        for limit in (10, 20, 50):
            pages = [documents.search(Query(case.question, limit=limit)) for case in cases]
            returned = [[q.text for page in found for q in page.quotables] for found in pages]
            row(f"single search, top {limit}", cases, returned, 1, "-")
        for engine in load("engines"):
            options = api.ResearchOptions(engine=engine, sources=folder)
            runs = [api.research(c.question, options, settings=settings).research for c in cases]
            quotes = [[finding.quote for finding in run.findings] for run in runs]
            queries = fmean(run.audit.queries_sent for run in runs)
            row(engine, cases, quotes, queries, conflicts_shown(cases, runs))


if __name__ == "__main__":
    main()
