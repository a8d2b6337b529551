"""Run a whole process, and measure it."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

MOATCHECK = [sys.executable, "-P", "-m", "moatcheck"]
MEGABYTE = 1024 * 1024
SAMPLE_SECONDS = 0.1


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.cpu:.1f} s of CPU, {self.megabytes:.0f} MB"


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


def environment(home: Path | str) -> dict[str, str]:
    """The user's models, but none of their other settings."""
    return {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("MOATCHECK_", "PYTHONDONTWRITEBYTECODE"))
        or name == "MOATCHECK_MODEL_CACHE"
    } | {"MOATCHECK_HOME": str(home)}


def run(
    command: Sequence[object],
    home: Path | None = None,
    status: int = 0,
    variables: Mapping[str, str] | None = None,
) -> Cost:
    """In a new workspace unless one is given."""
    with tempfile.TemporaryDirectory() as new_home, tempfile.TemporaryFile() as log:
        started = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)),
            env=environment(home or new_home) | dict(variables or {}),
            stdout=subprocess.DEVNULL,
            stderr=log,
        )
        watch = MemoryWatch(process.pid)
        _, ended, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(ended)
        if process.returncode != status:
            log.seek(0)
            sys.exit(f"Exit status {process.returncode}\n{log.read().decode(errors='replace')}")
    alone = usage.ru_maxrss / (MEGABYTE if sys.platform == "darwin" else 1024)
    return Cost(seconds, usage.ru_utime + usage.ru_stime, max(alone, watch.stop()))
