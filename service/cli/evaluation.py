"""`eval`: measure moatcheck against labels."""

from typing import TYPE_CHECKING, Annotated

import typer

from moatcheck.service.cli.options import AsJson
from moatcheck.service.cli.terminal import progress_bar, show_json, show_line, show_table

if TYPE_CHECKING:
    from moatcheck.evaluation.scores import Estimate

app = typer.Typer(no_args_is_help=True, help="Measure moatcheck against labels.")

FAR_APART = 20


@app.command()
def scores(
    lang: Annotated[
        str | None, typer.Option(metavar="en|ja", help="Only this language. If unset, both.")
    ] = None,
    misses: Annotated[
        bool, typer.Option("--misses", help=f"List the claims that are {FAR_APART} or more off.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Compare the judge's scores with the reviewer's, leaving one company out at a time."""
    with progress_bar() as on_progress:
        from moatcheck.service import api

        on_progress(api.Progress("Scoring the rulebook's examples"))
        agreements = api.evaluate_scores(language=lang)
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


def _with_interval(estimate: "Estimate") -> str:
    return f"{estimate.mean} ({estimate.low} to {estimate.high})"
