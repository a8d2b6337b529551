"""Time whole processes beside the stock stack, against each speed target.

    python benchmarks/speed.py ../shared [--baseline SECONDS] [--rows ROW...] [--runs N]

Run it on an idle machine. It fails if a target is missed. The baseline needs
`pip install sentence-transformers`, unless its time is given. An untimed check comes first, so that
the models are cached and the modules compiled, as they are after an installation's first use.
"""

import argparse
import itertools
import json
import os
import re
import statistics
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from string import ascii_uppercase

import psutil
from processes import MOATCHECK, Cost, run

REPORT_SHARE, NOTE_SHARE, VERIFY_SHARE = 0.08, 0.18, 0.04
MOST_MEGABYTES = 700
NOTE_BYTES, GROWTH = 88_000, 10
TOO_MANY_CLAIMS, REFUSAL_SECONDS = 20_001, 3
CLAIM = "Data Center revenue rose 112% to $30.8 billion in Q3 FY2025."
SENTENCE, NUMBER = re.compile(r"[^。\n<>]{20,}"), re.compile(r"\d[\d,.]*")


def note_of(text: str, size: int) -> str:
    """Copies of a note. Their figures and sentences differ, so that no cache can flatter it."""
    # A real note of this size has about 670 figures, so most sentences lose theirs.
    kept = itertools.cycle((True, False, True, False, False))
    text = SENTENCE.sub(lambda s: s[0] if next(kept) else NUMBER.sub("未確認", s[0]), text)
    copies = [text]
    for n in range(1, size // len(text.encode()) + 1):
        copy = re.sub(r"(?<=\d\.)\d+", lambda decimals, n=n: str(int(decimals[0]) + n), text)
        copies.append(
            re.sub(
                r"(?=。)|(?<=[ぁ-ヿ一-鿿])$", f"（{ascii_uppercase[n]}）", copy, flags=re.MULTILINE
            )
        )
    return "\n\n".join(copies).encode()[:size].rpartition(b"\n")[0].decode()


Result = tuple[str, bool]
"""What was measured, and whether it meets its target."""


@dataclass
class Bench:
    shared: Path
    folder: Path
    runs: int
    known_baseline: float | None

    def data(self, path: str) -> Path:
        return self.shared / "data" / path

    @property
    def report_and_filing(self) -> tuple[Path, Path]:
        return self.data("reports/hd-ja.md"), self.data("filings/HD-10K-2025-03-21.htm")

    @cached_property
    def baseline(self) -> float:
        if self.known_baseline:
            return self.known_baseline
        cost = run([sys.executable, self.shared / "tools/stock_rag.py", *self.report_and_filing])
        show(f"The stock stack: {cost}")
        return cost.seconds

    def check(self, report: Path, filing: Path, status: int = 0) -> Cost:
        command = [*MOATCHECK, "check", report, "--filing", filing, "--out", self.folder / "out"]
        return run(command, status=status)

    def check_note(self, size: int) -> Cost:
        text, note = self.data("running-notes/nvda-running.md").read_text("utf-8"), "note.md"
        (self.folder / note).write_text(note_of(text, size), "utf-8")
        return self.check(self.folder / note, self.data("filings/NVDA-10K-2025-02-26.htm"))

    def median(self, work: Callable[[], Cost]) -> Cost:
        """With the highest peak of memory."""
        costs = [work() for _ in range(self.runs)]
        return Cost(
            statistics.median(cost.seconds for cost in costs),
            statistics.median(cost.cpu for cost in costs),
            max(cost.megabytes for cost in costs),
        )

    def against(self, what: str, cost: Cost, target: float) -> Iterator[Result]:
        share = cost.seconds / self.baseline
        yield f"{what}: {cost}; {share:.3f} of the baseline (target {target})", share <= target
        yield f"  Memory under {MOST_MEGABYTES} MB", cost.megabytes < MOST_MEGABYTES

    def report(self) -> Iterator[Result]:
        cost = self.median(lambda: self.check(*self.report_and_filing))
        yield from self.against("hd-ja.md with a new 10-K", cost, REPORT_SHARE)

    def note(self) -> Iterator[Result]:
        cost = self.median(lambda: self.check_note(NOTE_BYTES))
        claims = json.loads((self.folder / "out" / "claims.json").read_bytes())["claims"]
        figures = sum(bool(claim.get("stated")) for claim in claims)
        what = f"A running note of {NOTE_BYTES // 1000} KB and {figures} figures, with a new 10-K"
        yield from self.against(what, cost, NOTE_SHARE)
        tenth = self.check_note(NOTE_BYTES // GROWTH)
        slower = cost.seconds / tenth.seconds
        yield f"  {slower:.1f} times the time of a tenth of it ({tenth})", slower <= GROWTH

    def verify(self) -> Iterator[Result]:
        home, documents = self.folder / "desk", sorted(self.data("filings").glob("NVDA-*"))
        add = [*MOATCHECK, "filings", "add", *documents, "--ticker", "NVDA", "--no-index"]
        show(f"Storing {len(documents)} documents: {run(add, home)}")
        cost = self.median(lambda: run([*MOATCHECK, "verify", CLAIM], home))
        yield from self.against(f"verify, with {len(documents)} stored", cost, VERIFY_SHARE)

    def refusal(self) -> Iterator[Result]:
        lines = (f"Revenue was ${1000 + n:,} million in 2024." for n in range(TOO_MANY_CLAIMS))
        (report := self.folder / "long.md").write_text("\n\n".join(lines))
        cost = self.check(report, self.report_and_filing[1], status=2)
        yield (
            f"Refusing {TOO_MANY_CLAIMS:,} claims: {cost} (target {REFUSAL_SECONDS} s)",
            cost.seconds <= REFUSAL_SECONDS,
        )


def show(line: str) -> None:
    print(f"{line}  [load {psutil.getloadavg()[0]:.1f} on {os.cpu_count()} cores]", flush=True)


ROWS = {row.__name__: row for row in (Bench.report, Bench.note, Bench.verify, Bench.refusal)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with data/ and tools/stock_rag.py")
    parser.add_argument("--baseline", type=float, help="its seconds on this machine, if known")
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    parser.add_argument("--runs", type=int, default=3, help="how many to take the median of")
    args = parser.parse_args()

    missed = False
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(args.shared, Path(folder), args.runs, args.baseline)
        bench.check(*bench.report_and_filing)
        # The baseline is not charged for asking the hub whether its cached model is current.
        os.environ["HF_HUB_OFFLINE"] = "1"
        for row in args.rows:
            for line, met in ROWS[row](bench):
                show(f"{line}: {'met' if met else 'MISSED'}")
                missed |= not met
    sys.exit(missed)


if __name__ == "__main__":
    main()
