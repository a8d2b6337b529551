"""Work in a second process. Threads would not help: importing and reading hold the GIL.

If that process is lost, the caller does the work itself, and so gets any error in full.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property, partial, wraps
from typing import Any, ParamSpec, TypeVar

from moatcheck.errors import InputError, OutsideServiceError

P = ParamSpec("P")
T = TypeVar("T")

# An answer that takes longer is worth a chore.
LONG_WAIT_SECONDS = 0.01


class LostError(Exception):
    pass


class SecondCore(ExitStack):
    """Its process starts with the first task, does them in order, and ends with the block."""

    def __init__(self) -> None:
        super().__init__()
        self.chores: list[Callable[[], object]] = []

    def submit(self, task: Callable[P, T], *given: P.args, **named: P.kwargs) -> Future[T]:
        return self._asking.submit(_ask, self._process, pickle.dumps((task, given, named)))

    @cached_property
    def _asking(self) -> ThreadPoolExecutor:
        return self.enter_context(ThreadPoolExecutor(1, "moatcheck-second-core"))

    @cached_property
    def _process(self) -> subprocess.Popen[bytes] | None:
        # -P keeps a user's own modules in the working directory from shadowing libraries.
        command = [sys.executable, "-P", "-m", __name__]
        try:
            process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except OSError:
            return None
        self.enter_context(suppress(BrokenPipeError))
        self.enter_context(process)
        self.callback(process.kill)
        return process


_standing: list[SecondCore] = []


@contextmanager
def standing_by() -> Iterator[None]:
    """For a command that does one check. A service loads its libraries once, and needs none."""
    _standing.append(SecondCore())
    try:
        yield
    finally:
        stand_down()


def stand_down() -> None:
    """End the process that stands by, if any. This one does the later tasks."""
    while _standing:
        _standing.pop().close()


def is_standing_by() -> bool:
    return bool(_standing)


def ahead(task: Callable[..., object], *given: object) -> None:
    """Have the process that stands by, if any, prepare for later tasks. Nobody waits for it."""
    for core in _standing:
        core.submit(task, *given)


def meanwhile(task: Callable[..., object], *given: object) -> None:
    """Prepare for later work in this process, if it comes to wait for the one that stands by."""
    for core in _standing:
        core.chores.append(partial(task, *given))


def on_second_core(task: Callable[P, T]) -> Callable[P, T]:
    """Done by the process that stands by, if any. It must be safe to repeat."""

    @wraps(task)
    def done(*given: P.args, **named: P.kwargs) -> T:
        for core in _standing:
            with suppress(LostError):
                answer = core.submit(done, *given, **named)
                wait([answer], LONG_WAIT_SECONDS)
                while core.chores and not answer.done():
                    with suppress(IndexError):  # Another thread took the last.
                        core.chores.pop()()
                return answer.result()
        return task(*given, **named)

    return done


def _ask(process: subprocess.Popen[bytes] | None, task: bytes) -> Any:
    if not (process and process.stdin and process.stdout):
        raise LostError
    try:
        process.stdin.write(task)
        process.stdin.flush()
        answer = pickle.load(process.stdout)
    except (OSError, ValueError, EOFError, pickle.UnpicklingError) as error:
        raise LostError from error
    if isinstance(answer, Exception):
        raise answer
    return answer


def _serve() -> None:
    gc.set_threshold(500_000)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not pass for an answer.
    while True:
        task, given, named = pickle.load(sys.stdin.buffer)
        try:
            answer = task(*given, **named)
        except (InputError, OutsideServiceError) as error:
            answer = error
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    try:
        _serve()
    finally:
        os._exit(1)  # Without a traceback: the caller has gone, or will meet the fault itself.
