"""Gather the filings that a text is checked against. Supplied ones wait for `keep_filings`."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import Connection

from moatcheck.errors import InputError
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.reading.document import Document
from moatcheck.service.fetching import fetch_for_check
from moatcheck.service.filings import (
    Supplied,
    company_knowledge,
    keep,
    known_companies,
    most_telling_first,
)
from moatcheck.service.identity import Companies
from moatcheck.service.progress import OnProgress, ignore_progress
from moatcheck.settings import Settings
from moatcheck.store.filings import StoredFiling


@dataclass(frozen=True, slots=True)
class Subject:
    knowledge: CompanyKnowledge
    warnings: list[str]
    unstored: list[tuple[StoredFiling, Supplied]]

    def keep_filings(self, connection: Connection) -> None:
        for record, supplied in self.unstored:
            keep(connection, record, supplied)


def report_subject(
    report: Document,
    ticker: str | None,
    supplied: Sequence[Supplied],
    settings: Settings,
    as_of: date | None = None,
    on_progress: OnProgress = ignore_progress,
) -> Subject:
    companies = known_companies(settings)
    chosen = _given(companies, ticker, supplied) or companies.subject(report)
    if chosen is None:
        raise InputError(
            f"{report.name}: does not say which company it is on. "
            f"Give --ticker{'' if supplied else ', or a 10-K or 10-Q with --filing'}."
        )
    subject = _gather(
        report.name, companies, chosen, supplied, settings, bool(ticker), as_of, on_progress
    )
    if other := companies.other_subject(report, chosen):
        if not ticker:
            raise InputError(
                f"{most_telling_first(supplied)[0].name}: is a filing of {chosen}, but "
                f"{report.name} is on {other}. Give a filing of {other}, or insist with "
                f"--ticker {chosen}."
            )
        subject.warnings.append(f"{report.name} seems to be on {other}, not on {chosen}.")
    elif not ticker and not companies.names(chosen, f"{report.name.upper()} {report.text}"):
        subject.warnings.append(
            f"{report.name} never names {chosen}, whose filings it was checked against."
        )
    return subject


def statement_subject(
    statement: Document,
    ticker: str | None,
    supplied: Sequence[Supplied],
    settings: Settings,
    as_of: date | None = None,
    on_progress: OnProgress = ignore_progress,
) -> Subject:
    """A lone sentence seldom names its company, so a workspace's only one is assumed."""
    companies = known_companies(settings)
    tickers = sorted({filing.ticker for filing in companies.filings})
    chosen = _given(companies, ticker, supplied) or companies.subject(statement)
    if chosen is None and len(tickers) == 1 and not supplied:
        chosen = tickers[0]
    if chosen is None:
        choices = f" (the workspace has {', '.join(tickers[:10])})" if tickers else ""
        raise InputError(
            f"The claim does not say which company it is on. Give --ticker{choices}"
            f"{'' if supplied else ', or a 10-K or 10-Q with --filing'}."
        )
    return _gather(
        "The claim", companies, chosen, supplied, settings, bool(ticker), as_of, on_progress
    )


def _given(companies: Companies, ticker: str | None, supplied: Sequence[Supplied]) -> str | None:
    if ticker:
        return companies.resolve(ticker)
    return next(filter(None, map(companies.owner, most_telling_first(supplied))), None)


def _gather(
    name: str,
    companies: Companies,
    ticker: str,
    supplied: Sequence[Supplied],
    settings: Settings,
    ticker_given: bool,
    as_of: date | None,
    on_progress: OnProgress,
) -> Subject:
    filings = most_telling_first(supplied)
    records = {filing.id: companies.admit(filing, ticker) for filing in filings}
    warnings: list[str] = []
    failed: list[str] = []
    # Filings given without a ticker are all that the user wants read.
    if settings.edgar_identity and (ticker_given or not supplied):
        failed, warnings = fetch_for_check(ticker, filings, as_of, settings, on_progress)
    knowledge = company_knowledge(ticker, settings, filings, failed, warn=warnings.append)
    if not knowledge.filings:
        raise InputError(
            f"{name}: there is no {'readable ' if knowledge.failed else ''}filing of {ticker} to "
            "check it against. Give its 10-K or 10-Q with --filing, or `moatcheck filings add`."
        )
    warnings += companies.doubts(ticker)
    for filing in knowledge.filings:
        warnings += [named(filing.name, warning) for warning in filing.warnings]
    return Subject(knowledge, warnings, [(records[item.filing.id], item) for item in supplied])


def named(name: str, warning: str) -> str:
    return warning if name in warning else f"{name}: {warning}"
