"""A warm check's time through the service, and then 20 uploads at once.

    python benchmarks/service_load.py [--report FILE --filing FILE] [--uploads N]

It starts a service of its own on loopback, in a new workspace. It fails unless every upload
succeeds exactly once.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx
import psutil
from processes import MOATCHECK, environment

from moatcheck.service.checking import DEMO

WARM_CHECKS = 5


@contextmanager
def service(folder: Path) -> Iterator[tuple[httpx.Client, psutil.Process]]:
    with (
        (folder / "log").open("wb") as log,
        subprocess.Popen(
            [*MOATCHECK, "serve", "--port", "0"],
            env=environment(folder / "home"),
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
        ) as server,
    ):
        try:
            ready = re.search(r"http://\S+", server.stdout.readline())
            if not ready:
                sys.exit((folder / "log").read_text())
            with httpx.Client(base_url=ready[0], timeout=900, trust_env=False) as client:
                yield client, psutil.Process(server.pid)
        finally:
            server.terminate()


def timed(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--report", type=Path, default=DEMO / "report.md")
    parser.add_argument("--filing", type=Path, default=DEMO / "10-K.htm")
    parser.add_argument("--uploads", type=int, default=20)
    args = parser.parse_args()
    report = {"report": (args.report.name, args.report.read_bytes())}
    both = {**report, "filings": (args.filing.name, args.filing.read_bytes())}

    with tempfile.TemporaryDirectory() as folder, service(Path(folder)) as (client, server):
        log = Path(folder) / "log"

        def check(files: dict[str, tuple[str, bytes]]) -> str:
            job = client.post("/api/checks?wait=600", files=files).raise_for_status().json()
            if job["status"] != "succeeded":
                sys.exit(f"{job['id']} is {job['status']}: {job['error']}")
            return job["id"]

        while not client.get("/health").json()["warm"]:
            time.sleep(0.2)
        print(f"First check, with a new filing: {timed(lambda: check(both)):.2f} s")
        while "Indexed the filings" not in log.read_text():
            time.sleep(0.2)
        cpu = sum(server.cpu_times()[:2])
        warm = [timed(lambda: check(report)) for _ in range(WARM_CHECKS)]
        cpu = (sum(server.cpu_times()[:2]) - cpu) / WARM_CHECKS
        print(f"The same report again: median {statistics.median(warm):.2f} s, {cpu:.2f} s of CPU")

        started, health = time.perf_counter(), []
        with ThreadPoolExecutor(args.uploads) as pool:
            uploads = [pool.submit(check, both) for _ in range(args.uploads)]
            while not all(upload.done() for upload in uploads):
                health.append(timed(lambda: client.get("/health").raise_for_status()) * 1000)
                time.sleep(0.1)
        ids = {upload.result() for upload in uploads}
        starts = [id for id in re.findall(r"Started (\S+)", log.read_text()) if id in ids]
        print(
            f"{args.uploads} uploads at once: {len(ids)} succeeded in {len(starts)} attempts, "
            f"in {time.perf_counter() - started:.1f} s"
        )
        print(
            f"/health meanwhile: median {statistics.median(health):.0f} ms, "
            f"slowest {max(health):.0f} ms, of {len(health)}"
        )
        print(f"Load average {psutil.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
        sys.exit(not len(ids) == len(starts) == args.uploads)


if __name__ == "__main__":
    main()
