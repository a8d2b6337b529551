"""What was asked of models, counted for whoever is asking. One model may serve many runs."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(slots=True)
class Usage:
    requests: int = 0
    cached: int = 0
    """Answers that came from the workspace, at no cost."""
    failed: int = 0
    """Questions that got no usable answer."""
    prompt_tokens: int = 0
    reply_tokens: int = 0
    answered: int = 0
    problem: str = ""
    """Why the first of the failed questions failed."""


_meters: ContextVar[tuple[Usage, ...]] = ContextVar("moatcheck_llm_meters", default=())
_lock = threading.Lock()


@contextmanager
def metered() -> Iterator[Usage]:
    """Counts what is asked inside the block, and in threads that copy its context."""
    usage = Usage()
    token = _meters.set((*_meters.get(), usage))
    try:
        yield usage
    finally:
        _meters.reset(token)


def record(total: Usage, problem: str = "", **counts: int) -> None:
    """Add to a model's own total, and to every open meter."""
    with _lock:
        for usage in (total, *_meters.get()):
            usage.problem = usage.problem or problem
            for name, count in counts.items():
                setattr(usage, name, getattr(usage, name) + count)
