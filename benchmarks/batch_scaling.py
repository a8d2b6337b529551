"""Time and peak memory of `moatcheck batch`, as the number of reports grows.

    python benchmarks/batch_scaling.py [SIZE...]

Each size gets a new workspace. The reports are the demo's, each with figures of its own, and are
checked against the demo's filing. Where cores are shared, CPU time is the steadier measure.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from moatcheck.service.checking import DEMO


def write_manifest(folder: Path, size: int) -> Path:
    report = (DEMO / "report.md").read_text(encoding="utf-8")
    rows = ["ticker,report,filings"]
    for number in range(size):
        varied = report.replace("312", str(312 + number)).replace("$171", f"${171 + number}")
        (folder / f"{number}.md").write_text(varied, encoding="utf-8")
        rows.append(f'TRNW,{number}.md,"{DEMO / "10-K.htm"}"')
    (folder / "manifest.csv").write_text("\n".join(rows), encoding="utf-8")
    return folder / "manifest.csv"


def measure(folder: Path, size: int) -> tuple[float, float, float]:
    """Seconds, CPU seconds and megabytes."""
    environment = {k: v for k, v in os.environ.items() if not k.startswith("MOATCHECK_")}
    command = [sys.executable, "-m", "moatcheck", "batch", write_manifest(folder, size)]
    started = time.perf_counter()
    process = subprocess.Popen(
        [*command, "--out", folder / "out"],
        env=environment | {"MOATCHECK_HOME": str(folder / "home")},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status or len(list(folder.glob("out/*/claims.json"))) != size:
        sys.exit(f"The batch of {size} did not finish.")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", metavar="SIZE", type=int, nargs="*", default=[8, 32, 80])
    print("Reports  Seconds  CPU s  CPU s per added report  Peak MB  Load average")
    earlier = None
    for size in sorted(set(parser.parse_args().sizes)):
        with tempfile.TemporaryDirectory() as folder:
            seconds, cpu, megabytes = measure(Path(folder), size)
        added = f"{(cpu - earlier[1]) / (size - earlier[0]):.2f}" if earlier else ""
        load = os.getloadavg()[0]
        print(f"{size:7}  {seconds:7.1f}  {cpu:5.1f}  {added:>22}  {megabytes:7.0f}  {load:12.1f}")
        earlier = size, cpu


if __name__ == "__main__":
    main()
