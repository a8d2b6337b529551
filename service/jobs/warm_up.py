"""Use a long-lived worker's idle time: load the models, and embed the stored filings."""

import logging
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from moatcheck.errors import CancelledError, MoatcheckError
from moatcheck.pipeline.engine import local_engine
from moatcheck.service.filings.stored import complete_index, known_companies
from moatcheck.service.knowledge.browsing import search_knowledge
from moatcheck.settings import Settings

# Between looks for newly stored filings.
LOOK_SECONDS = 3
# Killed while it writes, embedded Chroma has to be rebuilt.
SHUTDOWN_SECONDS = 8

logger = logging.getLogger(__name__)


@contextmanager
def warming_up(settings: Settings, busy: Callable[[], bool]) -> Iterator[threading.Event]:
    """Gives an event that is set once the models are loaded. Work pauses while `busy()`."""
    warmer = _Warmer(settings, busy)
    thread = threading.Thread(target=warmer.run, name="moatcheck-warmer", daemon=True)
    thread.start()
    try:
        yield warmer.loaded
    finally:
        warmer.leaving.set()
        thread.join(SHUTDOWN_SECONDS)


class _Warmer:
    def __init__(self, settings: Settings, busy: Callable[[], bool]) -> None:
        self.loaded = threading.Event()
        self.leaving = threading.Event()
        self._settings = settings
        self._busy = busy
        self._tried: dict[str, set[str]] = {}

    def run(self) -> None:
        self._try(self._load)
        while not self.leaving.wait(LOOK_SECONDS):
            self._try(self._index)

    def _try(self, work: Callable[[], None]) -> None:
        """A check does for itself whatever is left undone here."""
        try:
            work()
        except CancelledError:
            pass
        except MoatcheckError as error:
            logger.warning("%s", error)
        except Exception:
            logger.exception("Work in the background failed")

    def _load(self) -> None:
        import moatcheck.pipeline.workflow  # noqa: F401

        local_engine()
        # The rulebook is embedded in each language.
        for query in ("advantage", "競争優位"):
            self._give_way()
            search_knowledge(query, settings=self._settings)
        self.loaded.set()

    def _index(self) -> None:
        stored = defaultdict(set)
        for filing in sorted(known_companies(self._settings).filings, key=lambda f: f.added_at):
            stored[filing.ticker].add(filing.id)
        # Oldest first, so that the newest are the ones left in memory.
        for ticker, ids in stored.items():
            if self._tried.get(ticker) != ids:
                self._tried[ticker] = ids
                complete_index(ticker, self._settings, lambda progress: self._give_way())
                logger.info("Indexed the filings of %s", ticker)

    def _give_way(self) -> None:
        while self._busy() and not self.leaving.wait(0.5):
            pass
        if self.leaving.is_set():
            raise CancelledError("The worker is leaving.")
