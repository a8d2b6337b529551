"""`filings`: the workspace's filings."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from moatcheck.service.cli.options import AsJson, Ticker
from moatcheck.service.cli.terminal import (
    progress_bar,
    show_json,
    show_line,
    show_table,
    show_warnings,
)

if TYPE_CHECKING:
    from moatcheck.service.api import StoredFiling

app = typer.Typer(no_args_is_help=True, help="Keep filings for later checks.")

OnlyTicker = Annotated[
    str | None, typer.Option("--ticker", "-t", metavar="T", help="Only this company's.")
]


@app.command()
def add(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH...", readable=False, help="10-Ks, 10-Qs or earnings releases."
        ),
    ],
    ticker: Ticker = None,
    index: Annotated[
        bool, typer.Option(help="Embed every passage now, so that later checks need not.")
    ] = True,
    as_json: AsJson = False,
) -> None:
    """Store filings, and index them for search."""
    with progress_bar() as on_progress:
        from moatcheck.service import api

        added = api.add_filings(paths, ticker=ticker, index=index, on_progress=on_progress)
    show_warnings(warning for item in added for warning in item.warnings)
    if as_json:
        show_json(added)
        return
    for item in added:
        show_line(f"{'Added' if item.new else 'Already had'} {_described(item.filing)}")


@app.command("list")
def list_(ticker: OnlyTicker = None, as_json: AsJson = False) -> None:
    """List the stored filings."""
    from moatcheck.service import api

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
            metavar="WHICH...",
            help="A filing's id or file name, or a ticker for all of its filings.",
        ),
    ] = None,
    ticker: OnlyTicker = None,
) -> None:
    """Remove stored filings. Earlier runs keep their results."""
    from moatcheck.service import api

    for filing in api.remove_filings(which or (), ticker=ticker):
        show_line(f"Removed {_described(filing)}")


def _described(filing: "StoredFiling") -> str:
    period = f" to {filing.period_end}" if filing.period_end else ""
    return f"{filing.ticker} {filing.form}{period}: {filing.name} ({filing.id[:12]})"
