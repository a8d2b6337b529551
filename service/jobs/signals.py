"""Tell this process at once of what other processes learn by polling the database."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

QUEUED = "a job was queued"

_listeners: list[tuple[str, Callable[[], object]]] = []
_lock = threading.Lock()


def announce(topic: str) -> None:
    """A topic is `QUEUED`, or the id of a job that has changed."""
    with _lock:
        for wanted, listener in _listeners:
            if wanted == topic:
                listener()


@contextmanager
def listening(topic: str, listener: Callable[[], object]) -> Iterator[None]:
    with _lock:
        _listeners.append((topic, listener))
    try:
        yield
    finally:
        with _lock:
            _listeners.remove((topic, listener))
