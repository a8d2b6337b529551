"""Run a step's queries, a thread to each role, and read what they find."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace

from moatcheck.errors import MoatcheckError
from moatcheck.research.merge import filter_by_entity
from moatcheck.research.presets import Engine
from moatcheck.research.queries import Task
from moatcheck.research.results import Search
from moatcheck.research.sources import Library, Page, Query, Source, SourceError
from moatcheck.research.sources.http import Pace
from moatcheck.research.sources.page import is_under
from moatcheck.research.subject import Subject

# Seconds. A server that asks for a longer wait than this is not tried again.
LONGEST_WAIT = 60.0
# A result from a file is one paragraph, where one from the web is a whole page.
PASSAGES_PER_PAGE = 3


@dataclass
class Haul:
    """One role's work in one step. It grows as the role works, so a timeout loses nothing."""

    role: str
    queries: int = 0
    searches: list[Search] = field(default_factory=list)
    received: set[str] = field(default_factory=set)
    pages: list[Page] = field(default_factory=list)
    unread: dict[str, str] = field(default_factory=dict)
    error: str | None = "the step timed out"
    seconds: float = 0

    def snapshot(self) -> "Haul":
        return replace(
            self,
            searches=list(self.searches),
            received=set(self.received),
            pages=list(self.pages),
            unread=dict(self.unread),
        )


class Gatherer:
    def __init__(
        self, library: Library, sources: Sequence[str], engine: Engine, subjects: Sequence[Subject]
    ) -> None:
        self._library = library
        self._usual = list(sources)
        self._engine = engine
        self._subjects = subjects
        self._pace = Pace(engine.seconds_between_queries)
        self._failures: Counter[str] = Counter()
        self._fetched: dict[str, Page | str] = {}
        """Each page that was asked for, or why it could not be read."""
        self._page_locks: dict[str, threading.Lock] = {}
        self.given_up: list[str] = []
        self.interrupted = False

    @property
    def has_sources(self) -> bool:
        return any(self._library.sources[name].name not in self.given_up for name in self._usual)

    def gather(
        self, step: int, tasks: Sequence[Task], notify: Callable[[str, bool], None]
    ) -> list[Haul]:
        """`notify` gets a role, and whether it has finished."""
        hauls = [Haul(role) for role in self._engine.roles if any(t.role == role for t in tasks)]
        earlier, over = frozenset(self._fetched), threading.Event()
        crashes: list[Exception] = []

        def work(haul: Haul) -> None:
            started = time.monotonic()
            try:
                notify(haul.role, False)
                mine = [task for task in tasks if task.role == haul.role]
                haul.error = self._work(step, mine, haul, earlier, _Clock(self._engine, over))
            except MoatcheckError as error:
                haul.error = str(error)
            except Exception as error:  # A fault of ours must not pass for a failed search.
                crashes.append(error)
            haul.seconds = time.monotonic() - started
            if not over.is_set():
                notify(haul.role, True)

        # Daemons, so that a request which hangs cannot keep the process alive.
        threads = [threading.Thread(target=work, args=(haul,), daemon=True) for haul in hauls]
        deadline = time.monotonic() + self._engine.step_timeout
        try:
            for thread in threads:
                thread.start()
            for thread in threads:
                thread.join(max(deadline - time.monotonic(), 0))
        except KeyboardInterrupt:
            self.interrupted = True
        taken = [haul.snapshot() for haul in hauls]
        over.set()
        if crashes:
            raise crashes[0]
        return taken

    def _work(
        self,
        step: int,
        tasks: Sequence[Task],
        haul: Haul,
        earlier: Collection[str],
        clock: "_Clock",
    ) -> str | None:
        """Returns why the role failed, if it did."""
        tried = set(earlier)
        for task in tasks:
            sources = self._sources_for(task.query)
            if clock.is_up:
                return "it timed out"
            if not sources:
                continue
            if any(source.outside for source in sources):
                self._pace.wait()
            haul.queries += 1
            found: list[Page] = []
            for source in sorted(sources, key=lambda source: source.outside):
                pages = self._search(source, task.query, step, haul, clock)
                haul.received.update(page.url for page in pages)
                pages = filter_by_entity(
                    pages, [task.lead.subject] if task.lead else self._subjects
                )
                haul.pages += [self._ranked(page) for page in pages if page.quotables]
                found += pages
            unread = [page for page in found if page.to_fetch and page.url not in tried]
            for page in unread[: self._engine.pages_per_query]:
                if not clock.is_up:
                    tried.add(page.url)
                    self._read(page, haul)
        if not self.has_sources and not haul.searches:
            return "no source is left"
        errors = [search.error for search in haul.searches]
        return errors[-1] if errors and all(errors) else None

    def _sources_for(self, query: Query) -> list[Source]:
        names = dict.fromkeys([*self._usual, *query.extra_sources])
        sources = [self._library.sources[name] for name in names if name in self._library.sources]
        return [
            s for s in sources if s.name not in self.given_up and not (s.outside and query.private)
        ]

    def _search(
        self, source: Source, query: Query, step: int, haul: Haul, clock: "_Clock"
    ) -> list[Page]:
        if clock.is_up:
            return []
        if not source.outside:
            query = replace(query, limit=query.limit * PASSAGES_PER_PAGE)
        # Logged before it is sent: a query that left the machine is listed whatever becomes of it.
        record = Search(
            query=query.text,
            source=source.name,
            left_the_machine=source.outside,
            step=step,
            role=haul.role,
            status="failed",
            error="no answer before the step ended",
        )
        haul.searches.append(record)
        for attempt in range(1, self._engine.retries + 2):
            try:
                pages = source.search(query)
            except SourceError as error:
                haul.searches[-1] = record.model_copy(
                    update={"attempts": attempt, "error": str(error)}
                )
                wait = max(self._engine.retry_wait * 2 ** (attempt - 1), error.wait)
                may_retry = (
                    error.passing and attempt <= self._engine.retries and wait <= LONGEST_WAIT
                )
                if not may_retry or not clock.sleep(wait):
                    break
            else:
                outcome = {"status": "found" if pages else "empty", "results": len(pages)}
                haul.searches[-1] = record.model_copy(
                    update={**outcome, "attempts": attempt, "error": None}
                )
                self._failures[source.name] = 0
                return pages
        self._failures[source.name] += 1
        if self._failures[source.name] >= self._engine.failures_in_a_row:
            self.given_up = sorted({*self.given_up, source.name})
        return []

    def _read(self, page: Page, haul: Haul) -> None:
        if not (fetcher := self._library.fetcher):
            return
        with self._page_locks.setdefault(page.url, threading.Lock()):
            if page.url not in self._fetched:
                try:
                    self._fetched[page.url] = self._ranked(fetcher.read(page))
                except SourceError as error:
                    self._fetched[page.url] = str(error)
        result = self._fetched[page.url]
        if isinstance(result, Page):
            haul.pages.append(result)
        else:
            haul.unread[page.url] = result

    def _ranked(self, page: Page) -> Page:
        is_official = any(is_under(page.url, s.official_domains) for s in self._subjects)
        return replace(page, tier="primary") if is_official else page


class _Clock:
    """A role's time. Once it is up, the role starts no new request."""

    def __init__(self, engine: Engine, step_is_over: threading.Event) -> None:
        self._deadline = time.monotonic() + engine.agent_timeout
        self._step_is_over = step_is_over

    @property
    def is_up(self) -> bool:
        return self._step_is_over.is_set() or time.monotonic() >= self._deadline

    def sleep(self, seconds: float) -> bool:
        """False, at once, if the time would be up by then."""
        return time.monotonic() + seconds < self._deadline and not self._step_is_over.wait(seconds)
