"""A worker's id. Each process in a workspace holds a numbered seat, by a lock on a file.

A restarted worker takes its old seat and so its old id, and a seat that is free shows at once
that its last worker is dead.
"""

import itertools
import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from moatcheck.errors import InputError
from moatcheck.settings import Settings


@contextmanager
def take_seat(settings: Settings) -> Iterator[str]:
    folder = _folder(settings)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        paths = (folder / f"{number}.id" for number in itertools.count(1))
        path, lock = next((path, lock) for path in paths if (lock := _locked(path)))
        if not path.exists() or not path.read_bytes():
            path.write_text(secrets.token_hex(4), encoding="ascii")
    except OSError as error:
        raise InputError(
            f"{settings.home}: cannot be the workspace ({error.strerror}). "
            "Set MOATCHECK_HOME to a folder that you can write to."
        ) from error
    try:
        yield _worker_id(path)
    finally:
        lock.release()


def empty_seats(settings: Settings) -> Iterator[str]:
    """Each id stays out of use until the next is asked for."""
    for path in sorted(_folder(settings).glob("*.id")):
        if lock := _locked(path):
            try:
                yield _worker_id(path)
            finally:
                lock.release()


def _folder(settings: Settings) -> Path:
    return settings.home / "workers"


def _locked(path: Path) -> FileLock | None:
    lock = FileLock(path.with_suffix(".lock"), thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return None
    return lock


def _worker_id(path: Path) -> str:
    # With the host's name, since machines made from one image have the same files.
    return f"{socket.gethostname()}-{path.read_text(encoding='ascii', errors='replace')}"
