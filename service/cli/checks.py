"""`checks`: the workspace's earlier checks."""

import sys
from typing import Annotated

import typer

from moatcheck.errors import InputError
from moatcheck.service import api
from moatcheck.service.cli.options import AsJson, OnlyTicker
from moatcheck.service.cli.terminal import show_json, show_line, show_table, show_warnings

app = typer.Typer(no_args_is_help=True, help="List and remove earlier checks.")


@app.command("list")
def list_(ticker: OnlyTicker = None, as_json: AsJson = False) -> None:
    """List the checks, newest first."""
    from moatcheck.service.filings.stored import known_companies
    from moatcheck.service.jobs import list_jobs
    from moatcheck.service.options import resolve_settings

    chosen = ticker and known_companies(resolve_settings()).resolve(ticker)
    checks = [job for job in list_jobs(limit=sys.maxsize) if not chosen or job.ticker == chosen]
    if as_json:
        show_json(checks)
    elif checks:
        rows = (
            (c.id, c.ticker, c.name, c.status, c.verdicts.get("contradicted", 0)) for c in checks
        )
        show_table(("Id", "Ticker", "Report", "Status", "Contradicted"), rows, whole="Id")
    else:
        whose = f" of {ticker}" if ticker else ""
        show_line(f"No checks{whose} yet. Make one with: moatcheck check REPORT")


@app.command()
def remove(
    ids: Annotated[list[str], typer.Argument(metavar="ID", help="As `checks list` shows it.")],
    yes: Annotated[
        bool,
        typer.Option("--yes", "-y", help="Do not ask. Feedback that quotes the report goes too."),
    ] = False,
    keep_feedback: Annotated[
        bool, typer.Option("--keep-feedback", help="Keep the feedback that quotes the report.")
    ] = False,
) -> None:
    """Remove checks for good. With its last check, a report's text leaves the workspace."""
    planned = api.remove_checks(ids, dry_run=True)
    _show_plan(planned)
    if not (yes or not planned.checks or _agrees("Remove for good?")):
        raise InputError("Nothing was removed. Answer y, or give --yes.")
    offered = bool(planned.feedback) and not keep_feedback
    removal = api.remove_checks(
        ids, feedback=offered and (yes or _agrees("Remove that feedback too?"))
    )
    if removal.checks:
        show_line(f"Removed {', '.join(check.id for check in removal.checks)}.")
    if removal.feedback_removed:
        show_line(f"Removed feedback {', '.join(str(entry.id) for entry in removal.feedback)}.")
    show_warnings(_what_stays(removal))


def _show_plan(planned: "api.Removal") -> None:
    for check in planned.checks:
        show_line(f"{check.id}  {check.ticker}  {check.report_name}")
    if planned.feedback:
        show_line("This feedback quotes the report:", "bold")
        show_table(
            ("Id", "Status", "Reviewer", "On"),
            (
                (e.id, e.status, e.reviewer, e.subject["quote"] if e.subject else "The report")
                for e in planned.feedback
            ),
        )


def _agrees(question: str) -> bool:
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def _what_stays(removal: "api.Removal") -> list[str]:
    stays = [
        f"It is also stored as a filing. Remove it with: moatcheck filings remove {filing.id[:12]}"
        for filing in removal.filings
    ]
    if removal.other_checks:
        others = " ".join(removal.other_checks)
        stays.append(f"The report stays until its other checks are removed: {others}")
    if removal.feedback and not removal.feedback_removed:
        ids = " ".join(dict.fromkeys(entry.run_id for entry in removal.feedback))
        stays.append(f"Feedback still quotes it. Remove that with: moatcheck checks remove {ids}")
    return stays
