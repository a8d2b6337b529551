"""Time whole processes beside the stock stack, against each speed target.

    python benchmarks/speed.py ../shared [--rows cold service help report filings] [--runs N]

Run it on an idle machine. It fails if a target is missed. An untimed check comes first, so that
the models are cached and the modules compiled, as they are after an installation's first use.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from string import ascii_uppercase

import psutil
from service_load import service

MEGABYTE = 1024 * 1024
COLD_SHARE, COLD_MEGABYTES = 0.2, 1500
SERVICE_SHARE = 0.04
HELP_SECONDS = 0.4
NOTE_BYTES, GROWTH = 12_000, 10
SAMPLE_SECONDS = 0.1
MOATCHECK = [sys.executable, "-P", "-m", "moatcheck"]


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.cpu:.1f} s of CPU, {self.megabytes:.0f} MB"


def median(costs: Sequence[Cost]) -> Cost:
    """With the highest peak of memory."""
    return Cost(
        statistics.median(cost.seconds for cost in costs),
        statistics.median(cost.cpu for cost in costs),
        max(cost.megabytes for cost in costs),
    )


class MemoryWatch:
    """The most memory that a process and its children hold together."""

    def __init__(self, pid: int) -> None:
        self._process, self._peak, self._ended = psutil.Process(pid), 0, threading.Event()
        threading.Thread(target=self._sample, daemon=True).start()

    def stop(self) -> float:
        self._ended.set()
        return self._peak / MEGABYTE

    def _sample(self) -> None:
        while not self._ended.is_set():
            with suppress(psutil.Error):
                family = [self._process, *self._process.children(recursive=True)]
                self._peak = max(self._peak, sum(each.memory_info().rss for each in family))
            self._ended.wait(SAMPLE_SECONDS)


def run(command: Sequence[object], folder: Path) -> Cost:
    """One whole process, in a new workspace."""
    with tempfile.TemporaryDirectory(dir=folder) as home, tempfile.TemporaryFile() as log:
        started = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)),
            env=os.environ | {"MOATCHECK_HOME": home},
            stdout=subprocess.DEVNULL,
            stderr=log,
        )
        watch = MemoryWatch(process.pid)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        if process.returncode:
            log.seek(0)
            sys.exit(log.read().decode(errors="replace"))
    alone = usage.ru_maxrss / (MEGABYTE if sys.platform == "darwin" else 1024)
    return Cost(seconds, usage.ru_utime + usage.ru_stime, max(alone, watch.stop()))


def longer_note(text: str, size: int) -> str:
    """Copies of a note. Their figures and sentences differ, so that no cache can flatter it."""
    copies = [text]
    while sum(len(copy.encode()) for copy in copies) < size:
        n = len(copies)
        mark = "".join(ascii_uppercase[digit] for digit in divmod(n, 26))
        copy = re.sub(r"(?<=\d\.)\d+", lambda decimals, n=n: str(int(decimals[0]) + n), text)
        copies.append(copy.replace("。", f"（{mark}）。"))
    return "\n\n".join(copies)


def earlier_filing(data: bytes, years: int) -> bytes:
    """The filing as if it were older. The years in its XML namespaces stay."""
    return re.sub(rb"(?<![/\d,.])20[123]\d(?!\d)", lambda y: b"%d" % (int(y[0]) - years), data)


Result = tuple[str, bool]
"""What was measured, and whether it meets its target."""


class Bench:
    def __init__(self, shared: Path, folder: Path, runs: int) -> None:
        self.shared, self.folder, self.runs = shared, folder, runs
        self.report = shared / "data" / "reports" / "hd-ja.md"
        self.filing = shared / "data" / "filings" / "HD-10K-2025-03-21.htm"

    def check(self, report: Path, *filings: Path) -> Cost:
        options = [word for filing in filings for word in ("--filing", filing)]
        command = [*MOATCHECK, "check", report, *options, "--out", self.folder / "out"]
        return run([*command, "--ticker", "HD"], self.folder)

    def repeated(self, work: Callable[[], Cost]) -> Cost:
        return median([work() for _ in range(self.runs)])

    def claims(self) -> int:
        return len(json.loads((self.folder / "out" / "claims.json").read_bytes())["claims"])

    @cached_property
    def baseline(self) -> Cost:
        stock = self.shared / "tools" / "stock_rag.py"
        cost = run([sys.executable, stock, self.report, self.filing], self.folder)
        show(f"The stock stack: {cost}")
        return cost

    @cached_property
    def one_check(self) -> Cost:
        return self.repeated(lambda: self.check(self.report, self.filing))

    def cold(self) -> Iterator[Result]:
        cost = self.one_check
        share = cost.seconds / self.baseline.seconds
        yield (
            f"A check in a new workspace: {cost}; {share:.3f} of the baseline "
            f"(target {COLD_SHARE}, under {COLD_MEGABYTES} MB)",
            share <= COLD_SHARE and cost.megabytes < COLD_MEGABYTES,
        )

    def service(self) -> Iterator[Result]:
        report = {"report": (self.report.name, self.report.read_bytes())}
        with service(self.folder) as (client, server):

            def check(files: dict[str, tuple[str, bytes]]) -> Cost:
                watch, cpu = MemoryWatch(server.pid), sum(server.cpu_times()[:2])
                started = time.perf_counter()
                job = client.post("/api/checks?wait=600", files=files).raise_for_status().json()
                seconds = time.perf_counter() - started
                if job["status"] != "succeeded":
                    sys.exit(f"{job['id']} is {job['status']}: {job['error']}")
                return Cost(seconds, sum(server.cpu_times()[:2]) - cpu, watch.stop())

            check({**report, "filings": (self.filing.name, self.filing.read_bytes())})
            while "Indexed the filings" not in (self.folder / "log").read_text():
                if server.status() == psutil.STATUS_ZOMBIE:
                    sys.exit((self.folder / "log").read_text())
                time.sleep(0.2)
            cost = self.repeated(lambda: check(report))
        share = cost.seconds / self.baseline.seconds
        yield (
            f"The same report through the service: {cost}; {share:.3f} of the baseline "
            f"(target {SERVICE_SHARE})",
            share <= SERVICE_SHARE,
        )

    def help(self) -> Iterator[Result]:
        cost = self.repeated(lambda: run([*MOATCHECK, "--help"], self.folder))
        yield f"--help: {cost.seconds:.2f} s (target {HELP_SECONDS} s)", cost.seconds < HELP_SECONDS

    def longer_report(self) -> Iterator[Result]:
        note, costs, sizes = self.folder / "note.md", [], []
        for size in (NOTE_BYTES, NOTE_BYTES * GROWTH):
            note.write_text(longer_note(self.report.read_text("utf-8"), size), "utf-8")
            costs.append(self.check(note, self.filing))
            sizes.append(note.stat().st_size)
            show(f"A note of {sizes[-1] / 1000:.0f} KB, {self.claims()} claims: {costs[-1]}")
        yield growth("the report", sizes[1] / sizes[0], *costs)

    def more_filings(self) -> Iterator[Result]:
        filings = [self.folder / f"10-K-{years}.htm" for years in range(GROWTH)]
        for years, filing in enumerate(filings):
            filing.write_bytes(earlier_filing(self.filing.read_bytes(), years))
        cost = self.check(self.report, *filings)
        show(f"One filing: {self.one_check}")
        show(f"{GROWTH} filings: {cost}")
        yield growth("the filings", GROWTH, self.one_check, cost)


def growth(what: str, times: float, small: Cost, large: Cost) -> Result:
    slower, larger = large.seconds / small.seconds, large.megabytes / small.megabytes
    return (
        f"{times:.1f} times {what}: {slower:.1f} times the time, {larger:.1f} times the memory",
        max(slower, larger) <= times,
    )


def show(line: str) -> None:
    print(f"{line}  [load {psutil.getloadavg()[0]:.1f} on {os.cpu_count()} cores]", flush=True)


ROWS = {
    "cold": Bench.cold,
    "service": Bench.service,
    "help": Bench.help,
    "report": Bench.longer_report,
    "filings": Bench.more_filings,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with data/ and tools/stock_rag.py")
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    parser.add_argument("--runs", type=int, default=3, help="how many to take the median of")
    args = parser.parse_args()
    for name in list(os.environ):
        own = name.startswith("MOATCHECK_") and name != "MOATCHECK_MODEL_CACHE"
        if own or name == "PYTHONDONTWRITEBYTECODE":
            del os.environ[name]

    missed = False
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(args.shared, Path(folder), args.runs)
        bench.check(bench.report, bench.filing)
        # The baseline is not charged for asking the hub whether its cached model is current.
        os.environ["HF_HUB_OFFLINE"] = "1"
        for row in args.rows:
            for line, met in ROWS[row](bench):
                show(f"{line}: {'met' if met else 'MISSED'}")
                missed |= not met
    sys.exit(missed)


if __name__ == "__main__":
    main()
