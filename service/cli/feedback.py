"""`feedback`: the reviewer's corrections."""

import getpass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from moatcheck.errors import InputError
from moatcheck.service import api
from moatcheck.service.cli.options import AsJson, OnlyTicker, path_argument, path_option
from moatcheck.service.cli.terminal import show_json, show_line, show_table, show_warnings

if TYPE_CHECKING:
    from moatcheck.schemas.feedback import Edit

app = typer.Typer(no_args_is_help=True, help="Teach moatcheck the reviewer's judgement.")

By = Annotated[str, typer.Option(metavar="NAME", help="Who decides. If unset, your login name.")]
SHOWN_LENGTH = 34
SHOWN_MEMBERS = 6


@app.command("import")
def import_(
    file: Annotated[Path, path_argument("FILE", "A filled-in report.md, or a CSV or XLSX table.")],
    reviewer: Annotated[
        str, typer.Option(metavar="NAME", help="If the file names none. Else your login name.")
    ] = "",
    run: Annotated[str, typer.Option(metavar="ID", help="The run, if the file names none.")] = "",
    strict: Annotated[
        bool, typer.Option("--strict", help="Import nothing if any line cannot be read.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Read a reviewer's answers. They change nothing until they are approved."""
    result = api.import_feedback(file, reviewer=reviewer or _login(), run_id=run, strict=strict)
    show_warnings(f"Skipped {line}" for line in result.skipped)
    if as_json:
        show_json(result)
        return
    if result.added:
        _show_entries(result.added)
    known = f", and already had {len(result.known)}" if result.known else ""
    skipped = f" Lines skipped: {len(result.skipped)}." if result.skipped else ""
    show_line(f"Imported {len(result.added)}{known}.{skipped}")
    if result.added:
        show_line("To apply them to later checks: moatcheck feedback approve --all")


@app.command("list")
def list_(
    ticker: OnlyTicker = None,
    status: Annotated[
        str | None, typer.Option(metavar="pending|approved|revoked", help="Only these.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the feedback, oldest first."""
    entries = api.list_feedback(ticker=ticker, status=status)
    if as_json:
        show_json(entries)
    elif entries:
        _show_entries(entries)
    elif ticker or status:
        show_line("No feedback matches.")
    else:
        show_line("No feedback yet. Fill in a report's form, then: moatcheck feedback import FILE")


@app.command()
def approve(
    ids: Annotated[
        list[int] | None, typer.Argument(metavar="ID", help="From `feedback list`.")
    ] = None,
    every: Annotated[
        bool, typer.Option("--all", help="All that is pending, and not replaced.")
    ] = False,
    by: By = "",
    as_json: AsJson = False,
) -> None:
    """Take feedback into a new rulebook version, so that it changes later checks."""
    if bool(ids) == every:
        raise InputError("Give either ids from `moatcheck feedback list`, or --all.")
    _show_decision("approve", api.approve_feedback(ids or None, by=by or _login()), as_json)


@app.command()
def revoke(
    ids: Annotated[list[int], typer.Argument(metavar="ID", help="From `feedback list`.")],
    by: By = "",
    as_json: AsJson = False,
) -> None:
    """Take feedback out of the rulebook, or decline it. It stays on record."""
    _show_decision("revoke", api.revoke_feedback(ids, by=by or _login()), as_json)


@app.command()
def themes(
    confirm: Annotated[
        str | None,
        typer.Option(metavar="KEY", help="Make a theme, by its key or number, a category."),
    ] = None,
    name: Annotated[str, typer.Option(metavar="TEXT", help="Its name, with --confirm.")] = "",
    remove: Annotated[str, typer.Option(metavar="NAME", help="Remove a category.")] = "",
    as_json: AsJson = False,
) -> None:
    """Propose categories from the advantages that were scored high or low."""
    if (name and confirm is None) or (remove and confirm is not None):
        raise InputError("Give either --confirm KEY, with or without --name, or --remove NAME.")
    done = ""
    if confirm is not None:
        done = f"Later reports show the category {api.confirm_theme(confirm, name=name).name}."
    elif remove:
        api.remove_category(remove)
        done = f"Removed the category {remove}."
    if as_json:
        show_json(api.feedback_themes())
    elif done:
        show_line(done)
    else:
        _show_themes(api.feedback_themes())


@app.command()
def plot(
    out: Annotated[Path, path_option(metavar="FILE", help="The SVG file to write.")] = Path(
        "agreement.svg"
    ),
    lang: Annotated[str, typer.Option(metavar="en|ja", help="The plot's language.")] = "en",
) -> None:
    """Plot the difference from the reviewer as feedback accumulates."""
    if out.suffix.lower() != ".svg":
        raise InputError(f"{out}: the plot is an SVG file. End its name with .svg.")
    from moatcheck.evaluation.agreement_plot import WINDOW, recent_differences
    from moatcheck.service.options import parse_path
    from moatcheck.service.outputs import write_files

    agreement = api.feedback_agreement(language=lang)
    write_files(parse_path(out).parent, {out.name: agreement.svg})
    if agreement.points:
        last = {name: curve[-1] for name, curve in recent_differences(agreement.points).items()}
        show_line(
            f"Mean difference from the reviewer over the last {min(WINDOW, len(agreement.points))} "
            f"advantages: {last['with_feedback']:.1f} with feedback, {last['rules_alone']:.1f} by "
            f"the rules alone, {last['always_50']:.1f} for always 50."
        )
    else:
        show_line("No scored advantage has been approved yet, so the plot is empty.")
    show_line(f"Wrote {out}")


def _login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container may run under a user id that has no name.
        return "unknown"


def _show_entries(entries: "list[api.StoredFeedback]") -> None:
    show_table(
        ("Id", "Status", "Ticker", "Claim", "Says", "Reviewer", "Date"),
        (
            (
                e.id,
                f"replaced by {e.replaced_by}" if e.replaced_by else e.status,
                e.ticker,
                _about(e),
                _says(e),
                e.reviewer,
                e.added_at.astimezone().date(),
            )
            for e in entries
        ),
    )


def _about(entry: "api.StoredFeedback") -> str:
    if not (subject := entry.subject):
        return "the whole report"
    words = subject.get("stated") or subject.get("label") or subject["quote"]
    return _short(f"#{entry.answer.claim} {words}" if entry.answer.claim else words)


def _says(entry: "api.StoredFeedback") -> str:
    answer = entry.answer
    parts = (
        answer.score and f"{(entry.subject or {}).get('judged')} → {answer.score}",
        answer.verdict,
        answer.edit and _edited(answer.edit),
        answer.fit and f"fit: {answer.fit}",
        answer.best and f"best #{answer.best}",
        answer.worst and f"worst #{answer.worst}",
        answer.answer or answer.note or answer.comment,
    )
    return _short(", ".join(str(part) for part in parts if part))


def _edited(edit: "Edit") -> str:
    return f"merge into #{edit.into}" if edit.into else f"{edit.action} {edit.name}".strip()


def _short(text: str) -> str:
    return text if len(text) <= SHOWN_LENGTH else text[: SHOWN_LENGTH - 1] + "…"


def _show_decision(verb: str, decided: "api.DecidedFeedback", as_json: bool) -> None:
    if as_json:
        show_json(decided)
    elif decided.changed:
        ids = ", ".join(str(entry.id) for entry in decided.changed)
        show_line(f"{verb.title()}d {ids}. The rulebook is now {decided.rulebook_version}.")
    else:
        show_line(f"Nothing to {verb}. The rulebook is still {decided.rulebook_version}.")


def _show_themes(found: "api.FeedbackThemes") -> None:
    for theme in found.themes:
        state = "confirmed" if theme.confirmed else "proposed"
        size = f"{len(theme.members)} claims, mean score {theme.mean_score:.0f}"
        show_line(f"{theme.number}. {theme.name} ({state}; {size}; key {theme.key})", "bold")
        for member in theme.members[:SHOWN_MEMBERS]:
            show_line(f"   {member.score}  {member.ticker}  {member.label or member.quote}")
    if found.tickers < found.tickers_needed:
        show_line(
            f"Themes need approved scores for advantages of {found.tickers_needed} tickers. "
            f"So far: {found.tickers}."
        )
    elif not found.themes:
        show_line("No kind of advantage recurs across companies yet.")
    elif not all(theme.confirmed for theme in found.themes):
        show_line('To show one in reports: moatcheck feedback themes --confirm KEY --name "NAME"')
    if found.categories:
        show_line(f"Categories that reports show: {'; '.join(found.categories)}")
