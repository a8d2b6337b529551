"""`recheck`: what new filings have changed."""

from typing import Annotated

import typer

from moatcheck.errors import OutsideServiceError
from moatcheck.service import api
from moatcheck.service.cli.models import Llm, using_model
from moatcheck.service.cli.options import AsJson
from moatcheck.service.cli.terminal import (
    progress_bar,
    show_json,
    show_line,
    show_table,
    show_warnings,
)

app = typer.Typer()


@app.command()
def recheck(
    tickers: Annotated[
        list[str] | None, typer.Argument(metavar="TICKER", help="If unset, every company.")
    ] = None,
    strict: Annotated[
        bool,
        typer.Option("--strict", help="Exit with status 1 if anything is newly contradicted."),
    ] = False,
    llm: Llm = None,
    as_json: AsJson = False,
) -> None:
    """Fetch new filings, check each company's newest report again, and list what changed.

    Without MOATCHECK_EDGAR_IDENTITY it uses the filings that you have added since.
    """
    with using_model(llm) as settings, progress_bar() as on_progress:
        companies = api.recheck(tickers or (), settings=settings, on_progress=on_progress)
    if not settings.edgar_identity:
        show_warnings(["Nothing was fetched, since MOATCHECK_EDGAR_IDENTITY is not set."])
    show_warnings(f"{company.ticker}: {error}" for company in companies for error in company.errors)
    failed = [company.ticker for company in companies if company.errors]
    if as_json:
        show_json(companies)
    elif changed := [company for company in companies if company.changes]:
        for company in changed:
            _show_changes(company)
    elif not failed:
        show_line("Nothing has changed." if companies else "No report has been checked yet.")
    if failed:
        raise OutsideServiceError(f"{', '.join(failed)}: is not up to date. Run this again.")
    if strict and any(c.kind == "contradicted" for company in companies for c in company.changes):
        raise typer.Exit(1)


def _show_changes(company: "api.Recheck") -> None:
    show_line(f"{company.ticker} {company.report_name} (check {company.run})", "bold")
    show_line(f"New: {', '.join(company.new_filings)}", "dim")
    show_table(
        ("Now", "Stated", "Filed", "Period", "In the report"),
        ((c.kind, c.stated, c.filed, c.period, c.quote) for c in company.changes),
    )
