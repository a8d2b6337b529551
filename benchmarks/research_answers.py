"""How often research puts the answer among its first three findings, on real calls and filings.

python benchmarks/research_answers.py DATA [--half tuning|held-out] [--engine NAME]... [--misses]

DATA holds `calls/` and `filings/`. The questions are in research_questions.toml.
"""

import argparse
import statistics
import tempfile
import time
import tomllib
from collections import defaultdict
from pathlib import Path

from moatcheck.service import api
from moatcheck.settings import Settings

FIRST = 3


def is_answer(finding, answer, folder):
    if isinstance(answer, str):
        return answer in finding.quote
    name, start, end = answer
    if not finding.source.url.endswith(name):
        return False
    text = (folder / name).read_text("utf-8")
    return finding.quote in text[max(end - len(finding.quote), 0) : start + len(finding.quote)]


def measure(data, half, engine, show_misses):
    sets = tomllib.loads(Path(__file__).with_name("research_questions.toml").read_text("utf-8"))
    tally, seconds, queries, lengths, disputes = defaultdict(list), [], [], [], 0
    for group in (group for group in sets["sets"] if group["half"] == half):
        folder = data / group["folder"]
        options = api.ResearchOptions(sources=[folder / n for n in group["sources"]], engine=engine)
        with tempfile.TemporaryDirectory() as home:
            for question in group["questions"]:
                ask, answers = question["ask"], question["answers"]
                started = time.process_time()
                research = api.research(ask, options, settings=Settings(home=home)).research
                seconds.append(time.process_time() - started)
                queries.append(research.audit.queries_sent)
                disputes += len(research.contradictions)
                first = research.findings[:FIRST]
                lengths += [len(finding.quote) for finding in first]
                right = [any(is_answer(f, a, folder) for a in answers) for f in first]
                if answers:
                    for kind in ("all", group["folder"], research.language):
                        tally[f"in the first three: {kind}"].append(any(right))
                    tally["first"].append(any(right[:1]))
                else:
                    tally["no answer, and says so"].append(not first)
                if show_misses and (not any(right) if answers else first):
                    print(ask, *(f"\n    {f.source.title}: {f.quote[:200]}" for f in first))
    print(f"{engine}, {half} half")
    for name, results in sorted(tally.items()):
        print(f"  {name}: {sum(results)} of {len(results)} ({statistics.fmean(results):.0%})")
    print(
        f"  medians: {statistics.median(seconds):.1f} CPU seconds, "
        f"{statistics.median(queries):.0f} queries, {statistics.median(lengths):.0f} characters "
        f"a quote; {disputes} disputes in all"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--half", choices=("tuning", "held-out"), default="tuning")
    parser.add_argument("--engine", action="append")
    parser.add_argument("--misses", action="store_true", help="Not for the held-out half.")
    given = parser.parse_args()
    for name in given.engine or ["quick"]:
        measure(given.data, given.half, name, given.misses and given.half == "tuning")
