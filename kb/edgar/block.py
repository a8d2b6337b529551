"""A rate block grows with each request, so every process of a workspace waits it out."""

import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path

BLOCK_SECONDS = 600
# Against a `Retry-After` or a clock that is wrong.
LONGEST_SECONDS = 3600


class RateBlock:
    def __init__(self, home: Path) -> None:
        self._file = home / "edgar-blocked-until"

    def begin(self, seconds: float | None) -> None:
        length = min(BLOCK_SECONDS if seconds is None else seconds, LONGEST_SECONDS)
        self._file.write_text(str(time.time() + length))

    def advice(self) -> str | None:
        """When to try again. None if there is no block."""
        with suppress(OSError, ValueError):
            until = float(self._file.read_text())
            if 0 < (left := until - time.time()) <= LONGEST_SECONDS:
                clock = datetime.fromtimestamp(until + 59).astimezone()
                minutes = -int(-left // 60)
                wait = {1: "a minute", 10: "ten minutes"}.get(minutes, f"{minutes} minutes")
                return f"Try again in {wait}, at {clock:%H:%M %Z}. Nothing is sent until then."
        return None
