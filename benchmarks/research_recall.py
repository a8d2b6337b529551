"""How many planted facts each engine cites, beside a single search. Local files only.

python benchmarks/research_recall.py [--seed N] [--companies N]
"""

import argparse
import tempfile
from pathlib import Path
from statistics import fmean

from research_corpus import Case, plant

from moatcheck.research.data import load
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
            shown = sum(
                any(
                    {said[side - 1] for side in c.findings} == set(case.conflict)
                    for c in run.contradictions
                )
                for case, run, said in zip(cases, runs, quotes, strict=True)
            )
            false = sum(
                not any(
                    {said[side - 1] for side in c.findings} == set(case.conflict) for case in cases
                )
                for run, said in zip(runs, quotes, strict=True)
                for c in run.contradictions
            )
            queries = fmean(run.audit.queries_sent for run in runs)
            row(engine, cases, quotes, queries, f"{shown}/{len(cases)}, {false} false")


if __name__ == "__main__":
    main()
