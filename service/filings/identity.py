"""Whose filing is this, and whose report? Checking against the wrong company must not happen."""

import re
from collections.abc import Iterable, Sequence
from pathlib import PurePath

from moatcheck.errors import InputError
from moatcheck.kb.filings.model import COMPANY_FACTS, Filing
from moatcheck.reading.document import Document
from moatcheck.service.filings.tickers import (
    abbreviates,
    as_ticker,
    has_company,
    has_ticker,
    labelled_tickers,
    normalize_ticker,
    same_ticker,
    short_name,
    title_tickers,
)
from moatcheck.store.filings import StoredFiling

# A report names its company in its title, or in the short lines under it.
TITLE_BLOCKS = 4
TITLE_LENGTH = 160
# Further down, a labelled ticker is as likely to be a rival's.
OPENING_LENGTH = 1_000


class Companies:
    """The companies that a set of filings tells of, each under one ticker."""

    def __init__(self, filings: Iterable[StoredFiling]) -> None:
        self.filings = list(filings)

    def resolve(self, typed: str) -> str:
        """The ticker that the company is kept under, so that GOOG finds what GOOGL has."""
        ticker = normalize_ticker(typed)
        kept = (f.ticker for f in self.filings if same_ticker(f.ticker, ticker))
        listed = (f.ticker for f in self.filings if _lists(f.symbols, ticker))
        return next(kept, None) or next(listed, ticker)

    def of(self, ticker: str) -> list[StoredFiling]:
        return [filing for filing in self.filings if filing.ticker == ticker]

    def owner(self, filing: Filing) -> str | None:
        """None for a filing that names no ticker and is of no known company."""
        for known in self.filings:
            if filing.id == known.id or _same_cik(filing.cik, known.cik):
                return known.ticker
        if symbol := next(filter(None, map(as_ticker, filing.tickers)), None):
            return self.resolve(symbol)
        name = short_name(filing.company)
        named = (f.ticker for f in self.filings if name and short_name(f.company) == name)
        return next(named, None)

    def admit(self, filing: Filing, ticker: str, vouched: Sequence[str] = ()) -> StoredFiling:
        """Count a filing as the ticker's, unless it says that it is another company's.

        `vouched` are CIKs that EDGAR or the user gives as the ticker's.
        """
        ciks = [*vouched, *(known.cik for known in self.of(ticker) if known.cik)]
        owner = self.owner(filing)
        ours = _lists(filing.tickers, ticker) or any(_same_cik(filing.cik, cik) for cik in ciks)
        says_otherwise = bool(filing.tickers or (filing.cik and (ciks or owner)))
        if filing.form == COMPANY_FACTS and not says_otherwise:
            # They name no ticker, and the wrong company's would contradict every figure.
            named = has_ticker(filing.name.upper(), ticker) or abbreviates(ticker, filing.company)
            says_otherwise = bool(filing.company) and not named
        if not ours and owner != ticker and says_otherwise:
            whose = f"{filing.company} ({owner or f'CIK {filing.cik}'})".strip()
            add = f"`moatcheck filings add PATH --ticker {ticker} --cik {filing.cik.lstrip('0')}`"
            way_in = f" If that is or was {ticker}, run {add}." if filing.cik and not owner else ""
            raise InputError(
                f"{filing.name}: is a filing of {whose}, not of {ticker}. "
                f"Give a filing of {ticker}, or correct --ticker.{way_in}"
            )
        record = record_of(filing, ticker)
        self.filings.append(record)
        return record

    def subject(self, report: Document) -> str | None:
        """The company that a report's title, opening or file name gives."""
        first, *others = _titles(report)
        if ticker := self._named_in(first):
            return ticker
        if labelled := labelled_tickers(report.text[:OPENING_LENGTH]):
            return self.resolve(labelled[0])
        for title in others:
            if ticker := self._named_in(title):
                return ticker
        # In lower case, only the first word counts: the "on" of "note-on-margins" is a ticker too.
        name = re.sub(r"[-_]", " ", PurePath(report.name).stem)
        return self._known_in(re.sub(r"[A-Za-z]+", lambda word: word[0].upper(), name, count=1))

    def titled_as(self, report: Document, filing: Filing, ticker: str) -> bool:
        """Whether only the report's title ties a new ticker to the filing's company."""
        return (
            not (self.owner(filing) or any(known.cik for known in self.of(ticker)))
            and has_company(_titles(report)[0], filing.company)
            and self.subject(report) in (None, ticker)
        )

    def doubts(self, ticker: str) -> list[str]:
        """Warnings of filings that were taken on trust, though they give another company's name."""
        filings = self.of(ticker)
        names = {_first_word(f.company) for f in filings if f.company and (f.symbols or f.cik)}
        return [
            f"{f.name}: was taken as a filing of {ticker}, but names {f.company}."
            for f in filings
            if names and f.company and _first_word(f.company) not in names
        ]

    def names(self, ticker: str, text: str) -> bool:
        """Whether the text gives the company's name or any of its tickers."""
        filings = self.of(ticker)
        symbols = {ticker, *(symbol for filing in filings for symbol in filing.symbols[:2])}
        return any(has_ticker(text, symbol) for symbol in symbols) or any(
            has_company(text, name) for name in {filing.company for filing in filings}
        )

    def other_subject(self, report: Document, ticker: str) -> str | None:
        """The company that a report is on, if that is clearly not this one."""
        subject = self.subject(report)
        if subject == ticker or self.names(ticker, _titles(report)[0]):
            return None
        return subject

    def _named_in(self, title: str) -> str | None:
        marked = [self.resolve(ticker) for ticker in title_tickers(title)]
        if known := next((ticker for ticker in marked if self.of(ticker)), None):
            return known
        # In "Acme and the home (DIY) market" the brackets hold no ticker. In "Newco (NEW) gains
        # on Acme" they do: whichever comes first is the subject.
        lead = re.split(r"[(（\[【:：$]", title)[0] if marked else title
        return self._known_in(lead) or next(iter(marked), None)

    def _known_in(self, text: str) -> str | None:
        # A one-letter ticker is as likely to be a word or a version.
        found = {
            filing.ticker
            for filing in self.filings
            if has_company(text, filing.company)
            or (len(filing.ticker) > 1 and has_ticker(text, filing.ticker))
        }
        return found.pop() if len(found) == 1 else None


def record_of(filing: Filing, ticker: str) -> StoredFiling:
    return StoredFiling(
        ticker=ticker,
        id=filing.id,
        name=filing.name,
        form=filing.form,
        company=filing.company,
        symbols=list(filing.tickers),
        cik=filing.cik,
        period_end=filing.period.end if filing.period else None,
        filed=filing.filed,
        url=filing.url,
    )


def _titles(report: Document) -> list[str]:
    first, *others = [block.text for block in report.blocks[:TITLE_BLOCKS]] or [""]
    title = first.partition("\n")[0][:TITLE_LENGTH]
    short = (text for text in others if len(text) <= TITLE_LENGTH)
    return [title, *(text for text in short if not _is_sentence(text))]


def _is_sentence(text: str) -> bool:
    """A sentence is as likely to name a rival. "Acme Tool Co." is too short to be one."""
    return text.endswith("。") or (text.endswith(".") and len(text.split()) > 4)


def _first_word(company: str) -> str:
    return short_name(company).partition(" ")[0]


def _lists(symbols: Sequence[str], ticker: str) -> bool:
    return any(same_ticker(symbol, ticker) for symbol in symbols)


def _same_cik(one: str, other: str) -> bool:
    return bool(one) and one.lstrip("0") == other.lstrip("0")
