"""Read filings in a second process. Threads would not help: reading holds the GIL.

That process only fills caches. Whatever it fails at is done again by the caller, who then gets
the error.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property


class SecondCore(ExitStack):
    """Its process starts with the first task, and ends with the `with` block."""

    @contextmanager
    def running(self, task: Callable[..., object], *arguments: object) -> Iterator[None]:
        """The task runs during the block, whose end waits for it."""
        pool = ThreadPoolExecutor(1)
        done = pool.submit(_ask, self._process, pickle.dumps((task, arguments)))
        pool.shutdown(wait=False)
        yield
        done.result()

    @cached_property
    def _process(self) -> subprocess.Popen[bytes] | None:
        try:
            # -P keeps a user's own modules in the working directory from shadowing libraries.
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        except OSError:
            return None
        self.enter_context(suppress(BrokenPipeError))
        self.enter_context(process)
        self.callback(process.kill)
        return process


def _ask(process: subprocess.Popen[bytes] | None, task: bytes) -> None:
    if process and process.stdin and process.stdout:
        with suppress(OSError, ValueError):  # It has ended.
            process.stdin.write(task)
            process.stdin.flush()
            process.stdout.read(1)


if __name__ == "__main__":
    gc.set_threshold(200_000)
    while True:
        function, given = pickle.load(sys.stdin.buffer)
        with suppress(Exception):
            function(*given)
        os.write(sys.stdout.fileno(), b"\n")
