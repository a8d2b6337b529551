"""Decide which company a text is on, and gather the filings that it is checked against."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import Connection

from moatcheck.errors import InputError, OutsideServiceError
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.kb.filings.model import COMPANY_FACTS
from moatcheck.reading.document import Document
from moatcheck.service.checking.from_edgar import FromEdgar
from moatcheck.service.filings.identity import Companies
from moatcheck.service.filings.stored import (
    company_knowledge,
    keep_filing,
    known_companies,
)
from moatcheck.service.filings.supplied import Supplied, most_telling_first
from moatcheck.service.progress import OnProgress
from moatcheck.settings import Settings
from moatcheck.store.filings import StoredFiling


@dataclass(frozen=True, slots=True)
class Given:
    """What the caller gave beside the text."""

    ticker: str | None
    filings: Sequence[Supplied]
    as_of: date | None
    settings: Settings
    on_progress: OnProgress


@dataclass(frozen=True, slots=True)
class CheckedCompany:
    knowledge: CompanyKnowledge
    warnings: list[str]
    unstored: list[tuple[StoredFiling, Supplied]]
    """They wait for `keep_filings`, so that a check that fails stores none."""

    def keep_filings(self, connection: Connection, settings: Settings) -> None:
        for record, supplied in self.unstored:
            keep_filing(connection, record, supplied, settings)


def report_subject(report: Document, given: Given) -> CheckedCompany:
    companies = known_companies(given.settings)
    ticker = _ticker(report, given, companies)
    if ticker is None:
        raise _no_company(f"{report.name}:", given)
    subject = _gather(report, ticker, given, companies)
    if other := companies.other_subject(report, ticker):
        if not given.ticker:
            raise InputError(
                f"{most_telling_first(given.filings)[0].name}: is a filing of {ticker}, but "
                f"{report.name} is on {other}. Give a filing of {other}, or insist with "
                f"--ticker {ticker}."
            )
        subject.warnings.append(f"{report.name} seems to be on {other}, not on {ticker}.")
    elif (
        subject.knowledge.filings
        and not given.ticker
        and not companies.names(ticker, f"{report.name.upper()} {report.text}")
    ):
        subject.warnings.append(
            f"{report.name} never names {ticker}, whose filings it was checked against."
        )
    return subject


def statement_subject(statement: Document, given: Given) -> CheckedCompany:
    """A lone sentence seldom names its company, so a workspace's only one is assumed."""
    companies = known_companies(given.settings)
    stored = sorted({filing.ticker for filing in companies.filings})
    ticker = _ticker(statement, given, companies)
    if ticker is None and len(stored) == 1 and not given.filings:
        ticker = stored[0]
    if ticker is None:
        raise _no_company("The claim", given, stored)
    subject = _gather(statement, ticker, given, companies)
    if not subject.knowledge.filings:
        # Unlike a report, a lone claim has nothing to be scored, so there would be no answer.
        is_edgars_fault = subject.knowledge.failed and not companies.of(ticker)
        raise (OutsideServiceError if is_edgars_fault else InputError)(
            f"The claim: there is no filing of {ticker} to check it against. "
            + (
                " ".join(subject.warnings[:1])
                or "Give its company facts, 10-K or 10-Q with --filing, or set "
                "MOATCHECK_EDGAR_IDENTITY to fetch them."
            )
        )
    return subject


def named(name: str, warning: str) -> str:
    return warning if name in warning else f"{name}: {warning}"


def _ticker(text: Document, given: Given, companies: Companies) -> str | None:
    """The one that was typed, or else that of a supplied filing, or else the text's own."""
    if given.ticker:
        return companies.resolve(given.ticker)
    owners = filter(None, map(companies.owner, most_telling_first(given.filings)))
    return next(owners, None) or companies.subject(text)


def _no_company(what: str, given: Given, stored: Sequence[str] = ()) -> InputError:
    choices = f" (the workspace has {', '.join(stored[:10])})" if stored else ""
    otherwise = "" if given.filings else ", or a 10-K or 10-Q with --filing"
    return InputError(
        f"{what} does not say which company it is on. Give --ticker{choices}{otherwise}."
    )


def _gather(text: Document, ticker: str, given: Given, companies: Companies) -> CheckedCompany:
    settings, filings = given.settings, most_telling_first(given.filings)
    # Filings given without a ticker are all that the user wants read.
    fetches = settings.edgar_identity and (given.ticker or not filings)
    edgar = FromEdgar(ticker, filings, settings, given.on_progress) if fetches else None
    listed = filer.ciks if edgar and (filer := edgar.filer(companies.of(ticker))) else ()
    records = {}
    for filing in filings:
        # Company facts name no ticker, so EDGAR or the text's title has to say whose they are.
        vouched = listed or ([filing.cik] if companies.titled_as(text, filing, ticker) else [])
        is_facts = filing.form == COMPANY_FACTS
        records[filing.id] = companies.admit(filing, ticker, vouched if is_facts else ())
    failed, warnings = edgar.fetch(text, companies.of(ticker), given.as_of) if edgar else ([], [])
    knowledge = company_knowledge(ticker, settings, filings, failed, warn=warnings.append)
    warnings += companies.doubts(ticker)
    for filing in knowledge.filings:
        warnings += [named(filing.name, warning) for warning in filing.warnings]
    return CheckedCompany(
        knowledge, warnings, [(records[item.filing.id], item) for item in given.filings]
    )
