"""`filings`: the workspace's filings."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from moatcheck.errors import OutsideServiceError
from moatcheck.service import api
from moatcheck.service.cli.options import AsJson, OnlyTicker, Ticker, path_argument
from moatcheck.service.cli.terminal import (
    progress_bar,
    show_json,
    show_line,
    show_table,
    show_warnings,
)

if TYPE_CHECKING:
    from moatcheck.service.progress import OnProgress

app = typer.Typer(no_args_is_help=True, help="Keep filings for later checks.")

Index = Annotated[
    bool, typer.Option(help="Embed every passage now, so that later checks need not.")
]
Cik = Annotated[
    str | None,
    typer.Option(metavar="NUMBER", help="Another CIK of this company's, such as an earlier one."),
]


@app.command()
def add(
    paths: Annotated[
        list[Path], path_argument("PATH", "Reports, earnings releases or company facts.")
    ],
    ticker: Ticker = None,
    cik: Cik = None,
    index: Index = True,
    as_json: AsJson = False,
) -> None:
    """Store filings, and index them for search."""
    with progress_bar() as on_progress:
        added = api.add_filings(paths, ticker=ticker, cik=cik, index=index, on_progress=on_progress)
        _read_ahead((item.filing.ticker for item in added), on_progress)
    show_warnings(warning for item in added for warning in item.warnings)
    if as_json:
        show_json(added)
        return
    for item in added:
        _show_added(item)


@app.command()
def fetch(
    tickers: Annotated[list[str], typer.Argument(metavar="TICKER", help="Such as HD or BRK-B.")],
    years: Annotated[
        int | None,
        typer.Option(metavar="N", help="The last N annual reports and all since. Default: 2."),
    ] = None,
    as_of: Annotated[
        str | None, typer.Option(metavar="DATE", help="Count back from this day, not from today.")
    ] = None,
    cik: Cik = None,
    index: Index = False,
    as_json: AsJson = False,
) -> None:
    """Fetch company facts, reports and earnings releases from SEC EDGAR.

    First set MOATCHECK_EDGAR_IDENTITY to your firm's name and your email address.
    """
    with progress_bar() as on_progress:
        results = api.fetch_filings(
            tickers, years=years, as_of=as_of, cik=cik, index=index, on_progress=on_progress
        )
        _read_ahead((result.ticker for result in results), on_progress)
    if as_json:
        show_json(results)
    for result in results:
        show_warnings(warning for item in result.added for warning in item.warnings)
        show_warnings(result.warnings)
        show_warnings(f"{result.ticker}: {f.name}: {f.reason}" for f in result.failed)
        if not (result.added or result.already_had or result.failed):
            show_warnings([f"{result.ticker}: EDGAR lists no report or earnings release."])
        if not as_json:
            for item in result.added:
                _show_added(item)
            if result.already_had:
                show_line(f"Already had {len(result.already_had)} of {result.ticker}'s filings")
    if failed := sum(len(result.failed) for result in results):
        raise OutsideServiceError(f"{failed} could not be fetched. Run this again to retry.")


@app.command("list")
def list_(ticker: OnlyTicker = None, as_json: AsJson = False) -> None:
    """List the stored filings."""
    filings = api.list_filings(ticker)
    if as_json:
        show_json(filings)
    elif filings:
        show_table(
            ("Ticker", "Form", "Period end", "Company", "File", "Id"),
            ((f.ticker, f.form, f.period_end, f.company, f.name, f.id[:12]) for f in filings),
        )
    else:
        whose = f" of {ticker}" if ticker else ""
        show_line(f"No filings{whose} yet. Add one with: moatcheck filings add PATH")


@app.command()
def remove(
    which: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="WHICH", help="A filing's id or file name, or a ticker for all of its filings."
        ),
    ] = None,
    ticker: OnlyTicker = None,
) -> None:
    """Remove stored filings. Earlier runs keep their results."""
    for filing in api.remove_filings(which or (), ticker=ticker):
        show_line(f"Removed {_described(filing)}")


def _show_added(added: "api.AddedFiling") -> None:
    show_line(f"{'Added' if added.new else 'Already had'} {_described(added.filing)}")


def _described(filing: "api.StoredFiling") -> str:
    period = f" to {filing.period_end}" if filing.period_end else ""
    return f"{filing.ticker} {filing.form}{period}: {filing.name} ({filing.id[:12]})"


def _read_ahead(tickers: Iterable[str], on_progress: "OnProgress") -> None:
    from moatcheck.service.filings.stored import read_ahead
    from moatcheck.service.options import resolve_settings

    for ticker in dict.fromkeys(tickers):
        read_ahead(ticker, resolve_settings(), on_progress)
