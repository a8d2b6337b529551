"""A cascade's time and memory when every request takes a second, at the sources' real pace.

python benchmarks/research_latency.py

Every source is a mock on loopback. The targets are 60 s a step, 300 s and 512 MB a run.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from time import monotonic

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
        command = [sys.executable, "-m", "moatcheck", "research", QUESTION, "--json"]
        command += ["--engine", "cascade", "--web", "--allow-private", web.host, "--out", scratch]
        environment = {**os.environ, **web.environment(), "MOATCHECK_HOME": scratch}
        started = monotonic()
        ran = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True)
        seconds = monotonic() - started
    research = json.loads(ran.stdout)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    print("Seconds for each step:", *(f"{step['seconds']:.1f}" for step in research["steps"]))
    print(f"Run: {seconds:.0f} s, peak memory {megabytes:.0f} MB")
    print(f"Queries: {research['audit']['queries_sent']}, requests: {len(web.seen)}")
    print(f"Findings: {len(research['findings'])}, failures: {research['audit']['failures']}")


if __name__ == "__main__":
    main()
