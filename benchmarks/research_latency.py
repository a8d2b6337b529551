"""A cascade's time and memory when every request takes a second, at the sources' real pace.

python benchmarks/research_latency.py

Every source is a mock on loopback. The targets are 60 s a step, 300 s and 512 MB a run.
"""

import json
import sys
import tempfile
from pathlib import Path

from processes import MOATCHECK, run

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "research"))
from mock_web import MockWeb

LATENCY = 1.0
FILLER_LINES = 60
PAGES = 60
QUESTION = "What is Kestrel Pumps' market share, and who are its suppliers?"


def main() -> None:
    filler = "\n".join(
        f"Day {n} of the fair was dry and mild, and the halls stayed open until late."
        for n in range(FILLER_LINES)
    )
    pages = [
        (f"Kestrel Pumps, region {n}", f"Kestrel Pumps has a {n}% share in region {n}.\n{filler}")
        for n in range(PAGES)
    ]
    with MockWeb(pages, latency=LATENCY) as web, tempfile.TemporaryDirectory() as scratch:
        command = [*MOATCHECK, "research", QUESTION, "--engine", "cascade", "--out", scratch]
        cost = run([*command, "--web", "--allow-private", web.host], variables=web.environment())
        research = json.loads(Path(scratch, "research.json").read_bytes())
    print("Seconds for each step:", *(f"{step['seconds']:.1f}" for step in research["steps"]))
    print(f"Run: {cost}")
    print(f"Queries: {research['audit']['queries_sent']}, requests: {len(web.seen)}")
    print(f"Findings: {len(research['findings'])}, failures: {research['audit']['failures']}")


if __name__ == "__main__":
    main()
