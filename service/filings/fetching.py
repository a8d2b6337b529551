"""Fetch from EDGAR the filings that the workspace lacks. Each is stored whole or not at all."""

import gzip
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from moatcheck.errors import InputError, OutsideServiceError
from moatcheck.kb.filings.cache import load_filing
from moatcheck.kb.filings.model import COMPANY_FACTS, Filing
from moatcheck.service.filings.identity import record_of
from moatcheck.service.filings.stored import (
    AddedFiling,
    company_knowledge,
    complete_index,
    keep_filing,
    known_companies,
)
from moatcheck.service.filings.supplied import Supplied
from moatcheck.service.filings.tickers import parse_cik, short_name
from moatcheck.service.options import parse_date, resolve_settings, several
from moatcheck.service.progress import OnProgress, Progress, ignore_progress
from moatcheck.settings import Settings
from moatcheck.store.database import transaction
from moatcheck.store.filings import StoredFiling

if TYPE_CHECKING:
    from moatcheck.kb.edgar import Edgar, ListedCompany, ListedFiling, Listing

T = TypeVar("T")

# After so many failures in a row EDGAR is down.
MAX_FAILURES_IN_A_ROW = 3


@dataclass(frozen=True, slots=True)
class FailedFetch:
    name: str
    """Such as `10-K filed 2025-02-25 (0000000000-25-000001)`."""
    reason: str


@dataclass(frozen=True, slots=True)
class FetchResult:
    ticker: str
    added: list[AddedFiling] = field(default_factory=list)
    already_had: list[str] = field(default_factory=list)
    failed: list[FailedFetch] = field(default_factory=list)
    """Nothing of these is stored, so the next run asks for them again."""
    warnings: list[str] = field(default_factory=list)


def fetch_filings(
    tickers: str | Iterable[str],
    *,
    years: int | None = None,
    as_of: date | str | None = None,
    cik: int | str | None = None,
    index: bool = False,
    settings: Settings | None = None,
    on_progress: OnProgress = ignore_progress,
) -> list[FetchResult]:
    """Store each company's facts, its last `years` annual reports, and all results since.

    `cik` is one under which the company filed before it was reorganised or delisted.
    A filing that EDGAR refuses raises nothing: it is named in the result's `failed`.
    """
    from moatcheck.kb.edgar import Edgar

    settings = resolve_settings(settings)
    if years is not None and years < 1:
        raise InputError(f"--years {years}: would fetch nothing. Give 1 or more.")
    years, day = years or settings.edgar_years, parse_date(as_of) or date.today()
    companies = known_companies(settings)
    chosen = [companies.resolve(ticker) for ticker in several(tickers)]
    earlier = parse_cik(cik) if cik else None
    if earlier and len(chosen) != 1:
        raise InputError(f"--cik {cik}: is one company's. Give one ticker with it.")
    edgar = Edgar(settings)
    on_progress(Progress("Asking EDGAR"))
    # Every ticker is looked up before anything is stored. Share classes are one company.
    filers: dict[str, Filer] = {}
    for ticker in chosen:
        filer = filer_of(edgar, ticker, companies.of(ticker), earlier)
        filers.setdefault(filer.ciks[0], filer)
    results = []
    for filer in filers.values():
        fetcher = Fetcher(edgar, filer, settings, on_progress)
        fetcher.begin()
        listed = fetcher.listed(lambda listing: listing.recent(years, day))
        fetcher.documents(listed)
        if fetcher.listing and fetcher.listing.successions:
            fetcher.suggest_earlier_cik()
        results.append(fetcher.result)
    if index:
        for result in results:
            complete_index(result.ticker, settings, on_progress)
    return results


@dataclass(frozen=True, slots=True)
class Filer:
    ticker: str
    name: str
    ciks: tuple[str, ...]
    """Today's first."""


def filer_of(
    edgar: "Edgar", ticker: str, held: Sequence[StoredFiling], earlier: str | None = None
) -> Filer:
    """Tickers are reused, and two companies' filings must never share one."""
    ciks = dict.fromkeys([*(f.cik.zfill(10) for f in held if f.cik), *filter(None, [earlier])])
    owners = [company for company in edgar.companies if company.cik == earlier]
    try:
        listed = edgar.company(ticker)
    except InputError:
        if not earlier or owners:
            raise
        return Filer(ticker, ticker, tuple(ciks))
    if owners and listed not in owners:
        raise InputError(
            f"--cik {int(owners[0].cik)}: is {owners[0].name} ({owners[0].ticker}), which is "
            f"listed in its own right. Give a CIK under which {ticker} used to file."
        )
    if not (listed.cik in ciks or all(_has_moved(filing, listed, earlier) for filing in held)):
        old = int(next(iter(ciks)))
        raise InputError(
            f"On EDGAR, {ticker} is another company (CIK {int(listed.cik)}) than in your filings "
            f"(CIK {old}). If it has only moved to a new CIK, run `moatcheck filings fetch "
            f"{ticker} --cik {old}`. If not, first run `moatcheck filings remove {ticker}`."
        )
    return Filer(ticker, listed.name, tuple(dict.fromkeys([listed.cik, *ciks])))


def _has_moved(held: StoredFiling, listed: "ListedCompany", earlier: str | None) -> bool:
    is_namesake = short_name(held.company) == short_name(listed.name)
    return not held.cik or held.cik.zfill(10) == earlier or is_namesake


class Fetcher:
    """Fetches one company's filings, and keeps in `result` what came of each."""

    def __init__(
        self,
        edgar: "Edgar",
        filer: Filer,
        settings: Settings,
        on_progress: OnProgress,
        supplied: Sequence[Filing] = (),
    ) -> None:
        self.edgar, self.filer = edgar, filer
        self.result = FetchResult(filer.ticker)
        self.listing: Listing | None = None
        self._settings, self._on_progress, self._supplied = settings, on_progress, supplied
        self._tried: set[ListedFiling] = set()
        self._failures_in_a_row = 0

    def begin(self) -> None:
        """Read the list of filings, and fetch company facts unless those in hand are up to date."""
        from moatcheck.kb.edgar import Listing

        ticker, (cik, *earlier) = self.filer.ticker, self.filer.ciks
        held = self._held()
        if earlier and not any(filing.cik == cik for filing in held):
            self.result.warnings.append(
                f"{ticker} has moved from CIK {int(earlier[0])} to {int(cik)}. "
                "The filings under both are used."
            )
        self.listing = self._try(self._list_name, lambda: Listing(self.edgar, self.filer.ciks))
        for each in self.filer.ciks:
            days = [f.filed for f in held if f.form == COMPANY_FACTS and f.cik == each and f.filed]
            newest = self.listing.last_reported(each) if self.listing else None
            if days and max(days) >= (newest or date.min):
                self.result.already_had.append(COMPANY_FACTS)
            else:
                self.company_facts(each)

    def company_facts(self, cik: str) -> None:
        self._on_progress(Progress(f"Fetching the company facts of {self.filer.ticker}"))
        added = self._try(f"the company facts of {self.filer.ticker}", partial(self._facts, cik))
        if added and added.new:
            self.result.added.append(added)
        elif added:
            self.result.already_had.append(COMPANY_FACTS)

    def listed(self, choose: Callable[["Listing"], list["ListedFiling"]]) -> list["ListedFiling"]:
        """Nothing if the list, or an older page of it, cannot be read."""
        if not self.listing or any(f.name == self._list_name for f in self.result.failed):
            return []
        return self._try(self._list_name, partial(choose, self.listing)) or []

    def documents(self, listed: Iterable["ListedFiling"], most_bytes: int | None = None) -> int:
        """In the order given, until EDGAR has sent `most_bytes` in all. Gives how many are left."""
        held, wanted = self._held(), []
        for filing in dict.fromkeys(listed):
            if filing not in self._tried:
                self._tried.add(filing)
                if any(_is_same(filing, other) for other in held):
                    self.result.already_had.append(filing.name)
                else:
                    wanted.append(filing)
        for done, filing in enumerate(wanted):
            if most_bytes and self.edgar.received >= most_bytes:
                return len(wanted) - done
            self._on_progress(Progress(f"Fetching {self.filer.ticker}", done, len(wanted)))
            if added := self._try(filing.name, partial(self._document, filing)):
                self.result.added.append(added)
        return 0

    def suggest_earlier_cik(self) -> None:
        ticker, (cik, *earlier) = self.filer.ticker, self.filer.ciks
        if earlier or not self.listing:
            return
        if self.listing.successions:
            since = f"took another registrant's place on {max(self.listing.successions)}"
        else:
            since = f"has filed reports only since {self.listing.first_filed()}"
        self.result.warnings.append(
            f"{ticker} (CIK {int(cik)}) {since}. If it filed under an earlier CIK, add those "
            f"years with `moatcheck filings fetch {ticker} --cik NUMBER`."
        )

    @property
    def _list_name(self) -> str:
        return f"the list of {self.filer.ticker}'s filings"

    def _held(self) -> Sequence[Filing]:
        return company_knowledge(self.filer.ticker, self._settings, self._supplied).filings

    def _try(self, name: str, fetch: Callable[[], T]) -> T | None:
        if self._failures_in_a_row == MAX_FAILURES_IN_A_ROW:
            self.result.failed.append(FailedFetch(name, self.result.failed[-1].reason))
            return None
        try:
            fetched = fetch()
        except OutsideServiceError as error:
            self.result.failed.append(FailedFetch(name, str(error)))
            self._failures_in_a_row += 1
            return None
        self._failures_in_a_row = 0
        return fetched

    def _facts(self, cik: str) -> AddedFiling | None:
        from moatcheck.kb.edgar.client import NotFoundError

        try:
            data = gzip.compress(self.edgar.company_facts(cik), compresslevel=6, mtime=0)
        except NotFoundError:
            return None
        return self._keep(f"companyfacts-CIK{cik}.json.gz", data, cik)

    def _document(self, listed: "ListedFiling") -> AddedFiling:
        from moatcheck.kb.edgar import download

        document = download(self.edgar, listed, self.filer.name)
        return self._keep(document.name, document.data, listed.cik, listed.filed, document.url)

    def _keep(
        self, name: str, data: bytes, cik: str, filed: date | None = None, url: str = ""
    ) -> AddedFiling:
        ticker = self.filer.ticker
        try:
            filing = load_filing(f"{ticker}-{name}", data, self._settings)
        except InputError as error:
            raise OutsideServiceError(f"EDGAR's document could not be read. {error}") from error
        if filing.form == COMPANY_FACTS and filing.cik != cik:
            raise OutsideServiceError(
                f"EDGAR sent the facts of another company, {filing.company} "
                f"(CIK {int(filing.cik)}). Try again later."
            )
        record = replace(record_of(filing, ticker), cik=cik, filed=filed or filing.filed, url=url)
        with transaction(self._settings) as connection:
            return keep_filing(connection, record, Supplied(filing, data), self._settings)


def _is_same(listed: "ListedFiling", held: Filing) -> bool:
    if f"/{listed.accession.replace('-', '')}/" in held.url:
        return True
    # An annual report saved by hand may lack the exhibit that holds its statements.
    return (
        held.form == listed.form
        and not held.form.endswith("/A")
        and held.period is not None
        and held.period.end == listed.period_end
        and any(figure.label.lower() == "total assets" for figure in held.figures)
    )
