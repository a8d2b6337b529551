"""Fetch from EDGAR the filings that the workspace lacks. Each is stored whole or not at all."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import TYPE_CHECKING

from filelock import FileLock

from moatcheck.errors import InputError, MoatcheckError, OutsideServiceError
from moatcheck.kb.filings.cache import load_filing
from moatcheck.kb.filings.model import Filing
from moatcheck.service.filings.identity import record_of
from moatcheck.service.filings.stored import (
    AddedFiling,
    company_knowledge,
    complete_index,
    keep_filing,
    known_companies,
)
from moatcheck.service.filings.supplied import Supplied
from moatcheck.service.options import parse_date, resolve_settings
from moatcheck.service.progress import OnProgress, Progress, ignore_progress
from moatcheck.settings import Settings
from moatcheck.store.database import transaction
from moatcheck.store.filings import StoredFiling

if TYPE_CHECKING:
    from moatcheck.kb.edgar import Edgar, ListedFiling

# After so many failures in a row EDGAR is down or blocking us, and more requests prolong a block.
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


def fetch_filings(
    tickers: str | Iterable[str],
    *,
    years: int | None = None,
    as_of: date | str | None = None,
    index: bool = False,
    settings: Settings | None = None,
    on_progress: OnProgress = ignore_progress,
) -> list[FetchResult]:
    """Store each company's last `years` 10-Ks, and the 10-Qs, amendments and releases since.

    A filing that EDGAR refuses raises nothing: it is named in the result's `failed`.
    """
    from moatcheck.kb.edgar import Edgar

    settings = resolve_settings(settings)
    if years is not None:
        if years < 1:
            raise InputError(f"--years {years}: would fetch nothing. Give 1 or more.")
        settings = settings.model_copy(update={"edgar_years": years})
    day = parse_date(as_of)
    companies = known_companies(settings)
    chosen = [companies.resolve(t) for t in ([tickers] if isinstance(tickers, str) else tickers)]
    edgar = Edgar(settings)
    on_progress(Progress("Asking EDGAR"))
    # Every ticker is looked up before anything is stored. Share classes are one company.
    by_cik: dict[str, str] = {}
    for ticker in chosen:
        by_cik.setdefault(_cik(edgar, ticker, [f.cik for f in companies.of(ticker)]), ticker)
    results = [_fetch(edgar, t, cik, day, (), settings, on_progress) for cik, t in by_cik.items()]
    if index:
        for result in results:
            complete_index(result.ticker, settings, on_progress)
    return results


def fetch_for_check(
    ticker: str,
    supplied: Sequence[Filing],
    as_of: date | None,
    settings: Settings,
    on_progress: OnProgress,
) -> tuple[list[str], list[str]]:
    """The names of the sources that failed, and warnings.

    EDGAR's failure stops a check only if there is then no filing to check against.
    """
    from moatcheck.kb.edgar import Edgar

    edgar = Edgar(settings)
    on_progress(Progress("Asking EDGAR"))
    held: list[StoredFiling | Filing] = [*known_companies(settings).of(ticker), *supplied]
    try:
        cik = _cik(edgar, ticker, [filing.cik for filing in held])
    except MoatcheckError as error:
        if not held:
            raise
        failed = [_list_name(ticker)] if isinstance(error, OutsideServiceError) else []
        return failed, [f"Nothing was fetched. {error}"]
    result = _fetch(edgar, ticker, cik, as_of, supplied, settings, on_progress)
    warnings = [f"{failure.name}: {failure.reason}" for failure in result.failed]
    if warnings and not (held or result.added):
        raise OutsideServiceError(f"No filing of {ticker} could be fetched. {warnings[0]}")
    return [failure.name for failure in result.failed], warnings


def _cik(edgar: "Edgar", ticker: str, held_ciks: Sequence[str]) -> str:
    """Tickers are reused, and two companies' filings must never share one."""
    cik = edgar.cik_of(ticker)
    held = {other.lstrip("0") for other in held_ciks if other}
    if held and cik.lstrip("0") not in held:
        raise InputError(
            f"On EDGAR, {ticker} is another company (CIK {int(cik)}) than in your filings "
            f"(CIK {min(held)}). To fetch it, first run `moatcheck filings remove {ticker}`."
        )
    return cik


def _list_name(ticker: str) -> str:
    return f"the list of {ticker}'s filings"


def _fetch(
    edgar: "Edgar",
    ticker: str,
    cik: str,
    as_of: date | None,
    supplied: Sequence[Filing],
    settings: Settings,
    on_progress: OnProgress,
) -> FetchResult:
    from moatcheck.kb.edgar import recent_filings

    result = FetchResult(ticker)
    # The library's rate limit is for one process, so a workspace's processes take turns.
    with FileLock(settings.home / "edgar.lock"):
        try:
            listed = recent_filings(edgar, cik, settings.edgar_years, as_of or date.today())
        except OutsideServiceError as error:
            result.failed.append(FailedFetch(_list_name(ticker), str(error)))
            return result
        held = company_knowledge(ticker, settings, supplied).filings
        wanted = [filing for filing in listed if not any(_is_same(filing, h) for h in held)]
        result.already_had.extend(filing.name for filing in listed if filing not in wanted)
        failures_in_a_row = 0
        for done, filing in enumerate(wanted):
            on_progress(Progress(f"Fetching {ticker}", done, len(wanted)))
            if failures_in_a_row == MAX_FAILURES_IN_A_ROW:
                result.failed.append(FailedFetch(filing.name, result.failed[-1].reason))
                continue
            try:
                result.added.append(_download(edgar, ticker, filing, settings))
                failures_in_a_row = 0
            except OutsideServiceError as error:
                result.failed.append(FailedFetch(filing.name, str(error)))
                failures_in_a_row += 1
    return result


def _is_same(listed: "ListedFiling", held: Filing) -> bool:
    if f"/{listed.accession.replace('-', '')}/" in held.url:
        return True
    # A 10-K saved by hand may lack the exhibit that holds its statements.
    return (
        listed.form in ("10-K", "10-Q")
        and held.form == listed.form
        and held.period is not None
        and held.period.end == listed.period_end
        and any(figure.label.lower() == "total assets" for figure in held.figures)
    )


def _download(
    edgar: "Edgar", ticker: str, listed: "ListedFiling", settings: Settings
) -> AddedFiling:
    from moatcheck.kb.edgar import trimmed

    document = trimmed(edgar.submission(listed.cik, listed.accession), listed)
    try:
        filing = load_filing(f"{ticker}-{document.name}", document.data, settings)
    except InputError as error:
        raise OutsideServiceError(f"EDGAR's document could not be read. {error}") from error
    record = replace(
        record_of(filing, ticker), cik=listed.cik, filed=listed.filed, url=document.url
    )
    with transaction(settings) as connection:
        return keep_filing(connection, record, Supplied(filing, document.data))
