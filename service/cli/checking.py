"""`demo`, `check` and `verify`."""

from pathlib import Path
from typing import Annotated

import typer

from moatcheck.errors import InputError
from moatcheck.service import api
from moatcheck.service.cli.models import Llm, settings_naming, using_model
from moatcheck.service.cli.options import (
    AllowPrivate,
    AsJson,
    AsOf,
    Filings,
    Lang,
    Sources,
    Strict,
    Ticker,
    Web,
    out_option,
    path_argument,
)
from moatcheck.service.cli.terminal import progress_bar, show_json, show_line, show_warnings

app = typer.Typer()

OUT = Path("out")
OUT_HELP = "The folder for claims.json, report.md and report.html."


@app.command()
def demo(out: Annotated[Path, out_option(OUT_HELP)] = OUT / "demo") -> None:
    """Check a sample report on an invented company."""
    with progress_bar() as on_progress:
        result = api.demo(out=out, on_progress=on_progress)
    _show_result(result, as_json=False)
    show_line("Next: moatcheck check YOUR-REPORT --filing ITS-10-K", "dim")


@app.command()
def check(
    report: Annotated[
        Path, path_argument("REPORT", "DOCX, PDF, XLSX, PPTX, CSV, HTML, Markdown or text.")
    ],
    ticker: Ticker = None,
    filings: Filings = None,
    out: Annotated[
        Path | None, out_option(f"{OUT_HELP} If unset, one named after the report, under out.")
    ] = None,
    lang: Lang = None,
    as_of: AsOf = None,
    llm: Llm = None,
    research: Annotated[
        bool,
        typer.Option(
            "--research", help="Take undecided facts to rivals' stored filings, --source and --web."
        ),
    ] = False,
    sources: Sources = None,
    web: Web = False,
    allow_private: AllowPrivate = None,
    strict: Strict = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Send nothing, and estimate what --llm would be sent.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Check a report's figures, and score its competitive advantages."""
    if (sources or web or allow_private) and not research:
        raise InputError("--source, --web and --allow-private are for research. Add --research.")
    if dry_run:
        most = api.estimate_check(
            report,
            ticker=ticker,
            filings=filings or (),
            language=lang,
            as_of=as_of,
            settings=settings_naming(llm),
        )
        if as_json:
            show_json(most)
        else:
            show_line(f"At most {most.requests:,} requests and {most.input_tokens:,} input tokens.")
        return
    with using_model(llm) as settings, progress_bar() as on_progress:
        places = api.ResearchOptions(
            sources=sources or (), web=web, allow_private=allow_private or ()
        )
        result = api.check(
            report,
            ticker=ticker,
            filings=filings or (),
            out=out or OUT / report.stem,
            language=lang,
            research=places if research else None,
            as_of=as_of,
            settings=settings,
            on_progress=on_progress,
        )
    _show_result(result, as_json=as_json)
    if strict and result.contradicted:
        raise typer.Exit(1)


@app.command()
def verify(
    claim: Annotated[
        str, typer.Argument(metavar="CLAIM", help='Such as "Revenue rose 5% in fiscal 2024".')
    ],
    ticker: Ticker = None,
    filings: Filings = None,
    as_of: AsOf = None,
    llm: Llm = None,
    explain: Annotated[
        bool,
        typer.Option("--explain", help="Show how it was read, what was weighed, and what decided."),
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Check one claim against the filings."""
    with using_model(llm) as settings, progress_bar() as on_progress:
        from moatcheck.service.cli.summary import show_verdicts

        claims = api.verify(
            claim,
            ticker=ticker,
            filings=filings or (),
            as_of=as_of,
            settings=settings,
            on_progress=on_progress,
        )
    show_warnings(claims.run.warnings if claims.run else ())
    if as_json:
        show_json(claims)
    else:
        show_verdicts(claims, explain)


def _show_result(result: "api.CheckResult", *, as_json: bool) -> None:
    from moatcheck.service.cli.summary import show_summary

    warnings = list(result.run.warnings)
    if mismatches := len(result.report.mismatches):
        warnings.append(f"The report differs from the claims; {mismatches} marked in report.md.")
    show_warnings(warnings)
    if as_json:
        show_json(result.claims)
    else:
        show_summary(result)
