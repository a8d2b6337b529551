"""Parse large filings on a second core. Threads would not help: parsing holds the GIL.

The child process only fills the cache. Whatever it fails at is parsed again by the caller, who
then gets the error.
"""

import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from moatcheck.errors import InputError
from moatcheck.kb.filings.cache import is_parsed, load_filing
from moatcheck.service.progress import OnProgress, Progress, ignore_progress
from moatcheck.settings import Settings

# A smaller filing is parsed in less time than a process takes to start.
LARGE_BYTES = 500_000

File = tuple[str, bytes]


def parse_ahead(
    files: Sequence[File],
    settings: Settings,
    meanwhile: Callable[[], None] | None = None,
    on_progress: OnProgress = ignore_progress,
) -> None:
    """The child works from the first file, and this process from the last, after `meanwhile`."""
    waiting = [f for f in files if len(f[1]) >= LARGE_BYTES and not is_parsed(*f, settings)]
    if len(waiting) < (1 if meanwhile else 2):
        return
    with suppress(OSError), ThreadPoolExecutor(1) as pool:
        # -P keeps a user's own modules in the working directory from shadowing libraries.
        child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            ended = pool.submit(child.communicate, pickle.dumps((waiting, settings)))
            on_progress(Progress(f"Reading {waiting[0][0]}"))
            if meanwhile:
                meanwhile()
            _parse(reversed(waiting[1:]), settings, on_progress)
            ended.result()
        finally:
            child.kill()


def _parse(
    files: Iterable[File], settings: Settings, on_progress: OnProgress = ignore_progress
) -> None:
    with suppress(InputError):
        for name, data in files:
            on_progress(Progress(f"Reading {name}"))
            load_filing(name, data, settings)


if __name__ == "__main__":
    _parse(*pickle.load(sys.stdin.buffer))
