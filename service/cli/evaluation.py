"""`eval`: measure moatcheck against labels."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from moatcheck.service import api
from moatcheck.service.cli.models import Llm, using_model
from moatcheck.service.cli.options import AsJson, path_argument, path_option
from moatcheck.service.cli.terminal import progress_bar, show_json, show_line, show_table

if TYPE_CHECKING:
    from moatcheck.evaluation.intervals import Interval
    from moatcheck.evaluation.scores import Average

app = typer.Typer(no_args_is_help=True, help="Measure moatcheck against labels.")

# One step of the reviewer's scale.
FAR_APART = 20
MEANINGS = {
    "found": "% of labelled figures that were extracted",
    "right": "% of labelled figures with the labelled verdict",
    "confirmed": "% of true figures that were verified",
    "caught": "% of wrong figures that were contradicted",
    "false_alarms": "% of all other figures that were contradicted",
    "false_passes": "% of figures not labelled true that were verified",
    "advantage_recall": "% of labelled advantages that were found",
    "advantage_precision": "% of reported advantages that are labelled",
    "score_error": "Mean distance from the labelled score, in points",
    "score_error_of_50": "The same, for always saying 50",
    "link_recall": "% of labelled links that were found",
    "link_precision": "% of reported links that are labelled",
}


@app.command()
def reports(
    folder: Annotated[Path, path_argument("DIR", "Reports, each with a NAME.gold.json.")],
    filings: Annotated[Path, path_option(metavar="DIR", help="The filings that the labels name.")],
    only: Annotated[
        str, typer.Option(metavar="TEXT", help="Only the reports whose NAME holds this text.")
    ] = "",
    misses: Annotated[bool, typer.Option("--misses", help="List each wrong answer.")] = False,
    llm: Llm = None,
    as_json: AsJson = False,
) -> None:
    """Check labelled reports, and score the verdicts and advantages.

    Each report gets an empty workspace.
    """
    with using_model(llm) as settings, progress_bar() as on_progress:
        result = api.evaluate_reports(
            folder, filings=filings, only=only, settings=settings, on_progress=on_progress
        )
    if as_json:
        show_json(result)
        return
    for miss in result.misses if misses else ():
        subject = f"{miss.figure} is {miss.expected}, got" if miss.figure else miss.expected
        detail = f" ({miss.detail})" if miss.detail else ""
        says = f" [{miss.filing_says}]" if miss.filing_says else ""
        show_line(f"{miss.report}: {subject} {miss.got}{detail}: {miss.quote}{says}")
    show_line(f"Reports: {result.reports}. Labelled figures: {result.facts}.", "bold")
    show_table(
        ("Measure", "Value", "95% interval", "Cases", "Meaning"),
        ((name, *_cells(measure), MEANINGS[name]) for name, measure in result.measures.items()),
    )


@app.command()
def findver(
    folder: Annotated[Path, path_argument("DIR", "Holds claims.json and reports/.")],
    predictions: Annotated[
        Path | None, path_option(metavar="FILE", help="Write a JSON line for each claim.")
    ] = None,
    llm: Llm = None,
    as_json: AsJson = False,
) -> None:
    """Call FinDVer's claims entailed or refuted, and score those that have labels."""
    with using_model(llm) as settings, progress_bar() as on_progress:
        result = api.evaluate_findver(
            folder, predictions=predictions, settings=settings, on_progress=on_progress
        )
    if as_json:
        show_json(result)
        return
    entailed = sum(prediction.entailed for prediction in result.predictions)
    show_line(f"Claims: {len(result.predictions)}. Called entailed: {entailed}.", "bold")
    if not (result.parts[0].accuracy or result.parts[0].evidence_recall):
        kept = "" if predictions else " Keep the answers with --predictions FILE."
        show_line(f"The claims have no labels, so there is nothing to score.{kept}")
        return
    show_table(
        ("Part", "Measure", "Value", "95% interval", "Cases"),
        (
            (part.part, name, *_cells(measure))
            for part in result.parts
            for name, measure in (
                ("accuracy", part.accuracy),
                ("evidence recall in 10", part.evidence_recall),
            )
        ),
    )
    show_line(
        "The halves are split by company. The search was tuned on testmini claims "
        "of the tuning half, which flatters those claims and any part that holds them.",
        "dim",
    )


@app.command()
def scores(
    lang: Annotated[
        str | None, typer.Option(metavar="en|ja", help="Only this language. If unset, both.")
    ] = None,
    misses: Annotated[
        bool, typer.Option("--misses", help=f"List the claims that are {FAR_APART} or more off.")
    ] = False,
    llm: Llm = None,
    as_json: AsJson = False,
) -> None:
    """Compare the judge's scores with the reviewer's, leaving one company out at a time."""
    with using_model(llm) as settings, progress_bar() as on_progress:
        on_progress(api.Progress("Scoring the rulebook's examples"))
        agreements = api.evaluate_scores(language=lang, settings=settings)
    if as_json:
        show_json(agreements)
        return
    show_line("Mean absolute difference from the reviewer, in points, with 95% intervals.", "bold")
    show_table(
        ("Claims", "Language", "Count", "moatcheck", "Always 50", "Gain"),
        (
            (
                f"{a.subject}s",
                a.language,
                len(a.comparisons),
                *map(_with_interval, (a.error, a.error_of_50, a.gain)),
            )
            for a in agreements
        ),
    )
    show_line(
        "Each company's examples were left out when it was scored. Rules and cues that were "
        "written with these claims in view still flatter the result.",
        "dim",
    )
    if misses:
        show_table(
            ("Example", "Reviewer", "moatcheck", "Claim"),
            (
                (f"{c.ticker} {c.number} {a.subject}", c.reviewer, c.judge, c.claim)
                for a in agreements
                for c in a.comparisons
                if abs(c.judge - c.reviewer) >= FAR_APART
            ),
        )


def _with_interval(estimate: "Average") -> str:
    return f"{estimate.mean} ({estimate.low} to {estimate.high})"


def _cells(measure: "Interval | None") -> tuple[object, ...]:
    if measure is None:
        return "-", "-", 0
    return measure.value, f"{measure.low} to {measure.high}", measure.count
