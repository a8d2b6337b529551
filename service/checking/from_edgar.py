"""Fetch what a text needs: company facts, then the documents on periods that they leave open."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime
from typing import TYPE_CHECKING

from moatcheck.errors import InputError, MoatcheckError, OutsideServiceError
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.kb.filings.model import Filing, is_annual
from moatcheck.reading.document import Document
from moatcheck.reading.fiscal import FiscalCalendar, Slot
from moatcheck.schemas.claims import Fact
from moatcheck.schemas.run import Run
from moatcheck.service.filings.fetching import FailedFetch, Fetcher, Filer, filer_of
from moatcheck.service.filings.stored import company_knowledge, forget_figures, with_figures
from moatcheck.service.progress import OnProgress, Progress
from moatcheck.settings import Settings
from moatcheck.store.filings import StoredFiling

if TYPE_CHECKING:
    from moatcheck.kb.edgar import ListedFiling, Listing

# No further document is begun after so many bytes. EDGAR sends about a tenth of them, compressed.
MOST_BYTES = 48_000_000
OPEN_REASONS = ("period_not_covered", "not_disclosed", "ambiguous")

_PERIOD = re.compile(r"(?:(?P<part>[QH])(?P<number>[1-4]) )?FY(?P<year>(?:19|20)\d\d)")


class FromEdgar:
    """Whatever EDGAR fails at, the check goes on with what there is."""

    def __init__(
        self, ticker: str, supplied: Sequence[Filing], settings: Settings, on_progress: OnProgress
    ) -> None:
        from moatcheck.kb.edgar import Edgar

        self._edgar = Edgar(settings)
        self._ticker, self._supplied = ticker, supplied
        self._settings, self._on_progress = settings, on_progress
        self._error: MoatcheckError | None = None

    def filer(self, held: Sequence[StoredFiling]) -> Filer | None:
        """None if EDGAR cannot say."""
        self._on_progress(Progress("Asking EDGAR"))
        try:
            return filer_of(self._edgar, self._ticker, held)
        except (InputError, OutsideServiceError) as error:
            self._error = error
            return None

    def fetch(
        self, text: Document, held: Sequence[StoredFiling], as_of: date | None
    ) -> tuple[list[str], list[str]]:
        """The names of the sources that failed, and warnings."""
        if self._error or not (filer := self.filer(held)):
            is_failure = isinstance(self._error, OutsideServiceError)
            failed = [f"the list of {self._ticker}'s filings"] if is_failure else []
            return failed, [f"Nothing was fetched. {self._error}"]
        fetcher = Fetcher(self._edgar, filer, self._settings, self._on_progress, self._supplied)
        day = as_of or date.today()
        fetcher.begin()
        fetcher.documents(fetcher.listed(lambda listing: self._always(listing, day)))
        if fetcher.listing:
            self._fetch_needed(fetcher, text, day)
        result = fetcher.result
        return [f.name for f in result.failed], [*_by_reason(result.failed), *result.warnings]

    def _always(self, listing: "Listing", as_of: date) -> list["ListedFiling"]:
        """The last annual report describes the business, which advantages are read against."""
        if "edgar_years" in self._settings.model_fields_set:
            return listing.recent(self._settings.edgar_years, as_of)
        recent = listing.recent(1, as_of)
        return [filing for filing in recent if is_annual(filing.form)] or recent

    def _fetch_needed(self, fetcher: Fetcher, text: Document, as_of: date) -> None:
        """A release is a fifth of a report's size and has most of its figures, so it goes first."""
        knowledge = None
        for choice in (_releases_first, _then_reports):
            if knowledge is None:
                self._on_progress(Progress("Finding the periods that need documents"))
                knowledge = company_knowledge(self._ticker, self._settings, self._supplied)
                needs = _needs(text, with_figures(knowledge, self._settings), as_of, self._settings)
            wanted = Counter(
                filing
                for fact, end in needs
                for filing in choice(fact, fetcher.listed(_on_quarter(end, as_of)))
            )
            ranked = sorted(wanted, key=lambda f: (wanted[f], f.filed), reverse=True)
            had = len(fetcher.result.added)
            left = fetcher.documents(ranked, MOST_BYTES)
            if len(fetcher.result.added) > had:
                forget_figures(knowledge)
                knowledge = None
            if left:
                fetcher.result.warnings.append(
                    f"One check downloads about {MOST_BYTES // 10**6} MB at most, so {left} of the "
                    "least cited filings were not fetched. Check again to fetch them."
                )
                break
        first = fetcher.listing.first_filed() if fetcher.listing else None
        too_early = (end for fact, end in needs if end and first and (first - end).days > 366)
        if any(too_early):
            fetcher.suggest_earlier_cik()


def _needs(
    text: Document, knowledge: CompanyKnowledge, as_of: date, settings: Settings
) -> list[tuple[Fact, date | None]]:
    """Each fact that a document might settle, with the day on which its period ends."""
    from moatcheck.pipeline.check_facts import check_facts
    from moatcheck.pipeline.extract import extract_figures, extract_statement
    from moatcheck.reading.sentences import detect_language

    language = detect_language(text.text)
    run = Run(
        id="", started_at=datetime.now(UTC), language=language, as_of=as_of, rulebook_version=""
    )
    if text.name:
        claims = extract_figures(text, knowledge, run)
    else:
        claims = extract_statement(text.text, knowledge, run, settings)
    calendars = (filing.calendar for filing in reversed(knowledge.filings) if filing.calendar)
    calendar = next(calendars, FiscalCalendar(date(as_of.year, 12, 31), as_of.year))
    return [
        (fact, end)
        for fact in check_facts(claims, knowledge, settings).facts
        if fact.unverifiable_reason in OPEN_REASONS
        for end in _ends(fact, calendar) or [None]
    ]


def _ends(fact: Fact, calendar: FiscalCalendar) -> Sequence[date | None]:
    periods = _PERIOD.findall((fact.reading and fact.reading.period) or "")
    return [
        calendar.end_of(Slot(int(year), int(number or 4) * (2 if part == "H" else 1), 0))
        for part, number, year in periods
    ]


def _on_quarter(end: date | None, as_of: date) -> Callable[["Listing"], list["ListedFiling"]]:
    """A fact without a period is looked for in the last quarter that had been reported."""

    def choose(listing: "Listing") -> list["ListedFiling"]:
        if end:
            return listing.on_quarter(end)
        ends = [f.period_end for f in listing.recent(1, as_of) if f.period_end and not f.is_release]
        return listing.on_quarter(max(ends)) if ends else []

    return choose


def _releases_first(fact: Fact, listed: list["ListedFiling"]) -> list["ListedFiling"]:
    return [filing for filing in listed if filing.is_release] or listed


def _then_reports(fact: Fact, listed: list["ListedFiling"]) -> list["ListedFiling"]:
    """Reports seldom hold adjusted figures, and a 10-Q adds little to its release but segments."""
    reading = fact.reading
    if reading and reading.basis:
        return []
    needs_quarter = (reading and reading.scope) or fact.unverifiable_reason == "period_not_covered"
    return [filing for filing in listed if needs_quarter or is_annual(filing.form)]


def _by_reason(failures: Sequence[FailedFetch]) -> list[str]:
    names: dict[str, list[str]] = {}
    for failure in failures:
        names.setdefault(failure.reason, []).append(failure.name)
    return [f"{'; '.join(failed)}: {reason}" for reason, failed in names.items()]
