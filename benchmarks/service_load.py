"""Twenty uploads at once, and how quickly the service answers meanwhile.

    python benchmarks/service_load.py

It starts a service of its own on loopback, in a new workspace. It fails unless every upload
succeeds exactly once.
"""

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

UPLOADS = 20


@contextmanager
def service(folder: Path) -> Iterator[httpx.Client]:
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
                yield client
        finally:
            server.terminate()


def timed(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


def main() -> None:
    names = {"report": "report.md", "filings": "10-K.htm"}
    files = {field: (name, (DEMO / name).read_bytes()) for field, name in names.items()}
    with tempfile.TemporaryDirectory() as folder, service(Path(folder)) as client:
        log = Path(folder) / "log"

        def check() -> str:
            job = client.post("/api/checks?wait=600", files=files).raise_for_status().json()
            if job["status"] != "succeeded":
                sys.exit(f"{job['id']} is {job['status']}: {job['error']}")
            return job["id"]

        while not client.get("/health").json()["warm"]:
            time.sleep(0.2)
        check()  # It stores the filing.
        while "Indexed the filings" not in log.read_text():
            time.sleep(0.2)

        started, health = time.perf_counter(), []
        with ThreadPoolExecutor(UPLOADS) as pool:
            uploads = [pool.submit(check) for _ in range(UPLOADS)]
            while not all(upload.done() for upload in uploads):
                health.append(timed(lambda: client.get("/health").raise_for_status()) * 1000)
                time.sleep(0.1)
        ids = {upload.result() for upload in uploads}
        starts = [id for id in re.findall(r"Started (\S+)", log.read_text()) if id in ids]
        print(
            f"{UPLOADS} uploads at once: {len(ids)} succeeded in {len(starts)} attempts, "
            f"in {time.perf_counter() - started:.1f} s"
        )
        print(
            f"/health meanwhile: median {statistics.median(health):.0f} ms, "
            f"slowest {max(health):.0f} ms, of {len(health)}"
        )
        print(f"Load average {psutil.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
        sys.exit(not len(ids) == len(starts) == UPLOADS)


if __name__ == "__main__":
    main()
