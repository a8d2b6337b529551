"""Run a step's queries, a thread to each role, and read what they find."""

import re
import threading
import time
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace

from moatcheck.errors import MoatcheckError
from moatcheck.research.data.presets import EnginePreset
from moatcheck.research.gather.queries import SearchTask
from moatcheck.research.gather.sources.http import Pace
from moatcheck.research.gather.sources.library import Library
from moatcheck.research.gather.sources.page import (
    Page,
    Query,
    SearchSource,
    SourceError,
    credibility,
    is_under,
)
from moatcheck.research.results import Search
from moatcheck.research.subject import Entity, core_name

# Seconds. A server that asks for a longer wait than this is not tried again.
LONGEST_WAIT = 60.0
# A page may be about the subject without saying so in its snippet, so a few others are read too.
FEWEST_KEPT = 10
# A shorter name is part of many an address by chance.
SHORTEST_ALIAS_IN_URL = 5


@dataclass
class RoleWork:
    """One role's work in one step. It grows as the role works, so a timeout loses nothing."""

    role: str
    queries: int = 0
    searches: list[Search] = field(default_factory=list)
    received: set[str] = field(default_factory=set)
    pages: list[Page] = field(default_factory=list)
    unread: dict[str, str] = field(default_factory=dict)
    error: str | None = "the step timed out"
    seconds: float = 0

    def snapshot(self) -> "RoleWork":
        return replace(
            self,
            searches=list(self.searches),
            received=set(self.received),
            pages=list(self.pages),
            unread=dict(self.unread),
        )


class Gatherer:
    def __init__(
        self,
        library: Library,
        sources: Sequence[str],
        engine: EnginePreset,
        subjects: Sequence[Entity],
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
        self, step: int, tasks: Sequence[SearchTask], notify: Callable[[str, bool], None]
    ) -> list[RoleWork]:
        """`notify` gets a role, and whether it has finished."""
        works = [
            RoleWork(role) for role in self._engine.roles if any(t.role == role for t in tasks)
        ]
        earlier, over = frozenset(self._fetched), threading.Event()
        crashes: list[Exception] = []

        def run(work: RoleWork) -> None:
            started = time.monotonic()
            try:
                notify(work.role, False)
                mine = [task for task in tasks if task.role == work.role]
                work.error = self._work(step, mine, work, earlier, _Clock(self._engine, over))
            except MoatcheckError as error:
                work.error = str(error)
            except Exception as error:  # A fault of ours must not pass for a failed search.
                crashes.append(error)
            work.seconds = time.monotonic() - started
            if not over.is_set():
                notify(work.role, True)

        # Daemons, so that a request which hangs cannot keep the process alive.
        threads = [threading.Thread(target=run, args=(work,), daemon=True) for work in works]
        deadline = time.monotonic() + self._engine.step_timeout
        try:
            for thread in threads:
                thread.start()
            for thread in threads:
                thread.join(max(deadline - time.monotonic(), 0))
        except KeyboardInterrupt:
            self.interrupted = True
        taken = [work.snapshot() for work in works]
        over.set()
        if crashes:
            raise crashes[0]
        return taken

    def _work(
        self,
        step: int,
        tasks: Sequence[SearchTask],
        work: RoleWork,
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
            work.queries += 1
            found: list[Page] = []
            for source in sorted(sources, key=lambda source: source.outside):
                pages = self._search(source, task.query, step, work, clock)
                work.received.update(page.url for page in pages)
                pages = filter_by_entity(pages, task.query.subjects)
                work.pages += [self._with_tier(page) for page in pages if page.quotables]
                found += pages
            unread = [page for page in found if page.to_fetch and page.url not in tried]
            for page in unread[: self._engine.pages_per_query]:
                if not clock.is_up:
                    tried.add(page.url)
                    self._read(page, work)
        if not self.has_sources and not work.searches:
            return "no source is left"
        errors = [search.error for search in work.searches]
        return errors[-1] if errors and all(errors) else None

    def _sources_for(self, query: Query) -> list[SearchSource]:
        names = dict.fromkeys([*self._usual, *query.extra_sources])
        sources = [self._library.sources[name] for name in names if name in self._library.sources]
        return [
            s for s in sources if s.name not in self.given_up and not (s.outside and query.private)
        ]

    def _search(
        self, source: SearchSource, query: Query, step: int, work: RoleWork, clock: "_Clock"
    ) -> list[Page]:
        if clock.is_up:
            return []
        # Logged before it is sent: a query that left the machine is listed whatever becomes of it.
        record = Search(
            query=query.text,
            source=source.name,
            left_the_machine=source.outside,
            step=step,
            role=work.role,
            status="failed",
            error="no answer before the step ended",
        )
        work.searches.append(record)
        for attempt in range(1, self._engine.retries + 2):
            try:
                pages = source.search(query)
            except SourceError as error:
                work.searches[-1] = record.model_copy(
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
                work.searches[-1] = record.model_copy(
                    update={**outcome, "attempts": attempt, "error": None}
                )
                self._failures[source.name] = 0
                return pages
        self._failures[source.name] += 1
        if self._failures[source.name] >= self._engine.failures_in_a_row:
            self.given_up = sorted({*self.given_up, source.name})
        return []

    def _read(self, page: Page, work: RoleWork) -> None:
        if not (fetcher := self._library.fetcher):
            return
        with self._page_locks.setdefault(page.url, threading.Lock()):
            if page.url not in self._fetched:
                try:
                    self._fetched[page.url] = self._with_tier(fetcher.read(page))
                except SourceError as error:
                    self._fetched[page.url] = str(error)
        result = self._fetched[page.url]
        if isinstance(result, Page):
            work.pages.append(result)
        else:
            work.unread[page.url] = result

    def _with_tier(self, page: Page) -> Page:
        is_official = any(is_under(page.url, s.official_domains) for s in self._subjects)
        return replace(page, tier="primary") if is_official else page


def filter_by_entity(pages: Sequence[Page], subjects: Sequence[Entity]) -> list[Page]:
    """Official sites, then results that name a subject, then the best of the rest up to ten."""
    if not subjects:
        return list(pages)
    domains = [domain for subject in subjects for domain in subject.official_domains]
    named, rest = list[Page](), list[Page]()
    for page in pages:
        (named if any(_is_about(page, subject) for subject in subjects) else rest).append(page)
    named.sort(key=lambda page: not is_under(page.url, domains))
    rest.sort(key=lambda page: -credibility(page.tier))
    return named + rest[: max(FEWEST_KEPT - len(named), 0)]


def _is_about(page: Page, subject: Entity) -> bool:
    """By its owner, its site, its address or its words."""
    aliases = [re.sub(r"\W", "", core_name(n).lower()) for n in (subject.name, *subject.aliases)]
    address = re.sub(r"[-_]", "", page.url.lower())
    return (
        page.is_by(subject)
        or is_under(page.url, subject.official_domains)
        or any(len(alias) >= SHORTEST_ALIAS_IN_URL and alias in address for alias in aliases)
        or subject.named_in(f"{page.title} . {page.snippet} . {page.text}")
    )


class _Clock:
    """A role's time. Once it is up, the role starts no new request."""

    def __init__(self, engine: EnginePreset, step_is_over: threading.Event) -> None:
        self._deadline = time.monotonic() + engine.agent_timeout
        self._step_is_over = step_is_over

    @property
    def is_up(self) -> bool:
        return self._step_is_over.is_set() or time.monotonic() >= self._deadline

    def sleep(self, seconds: float) -> bool:
        """False, at once, if the time would be up by then."""
        return time.monotonic() + seconds < self._deadline and not self._step_is_over.wait(seconds)
