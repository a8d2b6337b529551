"""`kb`: the four knowledge bases."""

from pathlib import Path
from typing import Annotated

import typer

from moatcheck.errors import InputError
from moatcheck.service import api
from moatcheck.service.cli.options import AsJson, path_argument
from moatcheck.service.cli.terminal import (
    progress_bar,
    show,
    show_json,
    show_line,
    show_table,
    show_warnings,
    text,
)

app = typer.Typer(no_args_is_help=True, help="Look into the rules, patterns, examples and filings.")

Folder = Annotated[Path, path_argument("DIR", "The rulebook's folder.")]

BASES = "rules, patterns, examples or a ticker"
CONTENTS = {1: "rules", 2: "patterns", 3: "scored tickers", 4: "filings"}
SHOWN_LINES = 6
SHOWN_LENGTH = 400


@app.command("list")
def list_(
    base: Annotated[
        str | None, typer.Argument(metavar="BASE", help=f"Show what is in {BASES}.")
    ] = None,
    lang: Annotated[str, typer.Option(metavar="en|ja", help="The rulebook's language.")] = "en",
    as_json: AsJson = False,
) -> None:
    """List the knowledge bases, or what one of them holds."""
    if as_json:
        show_json(api.list_knowledge(base, language=lang) if base else api.list_knowledge_bases())
    elif base:
        entries = api.list_knowledge(base, language=lang)
        show_table(("Id", "Title"), ((entry.id[:12], entry.title) for entry in entries))
    else:
        show_table(
            ("", "Name", "Holds", "From"),
            (
                (f"KB{kb.number}", kb.name, _contents(kb.number, kb.entries), kb.source)
                for kb in api.list_knowledge_bases()
            ),
        )


@app.command()
def search(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="In English or Japanese.")],
    base: Annotated[
        str | None,
        typer.Option("--kb", metavar="BASE", help=f"Search {BASES}. If unset, the first three."),
    ] = None,
    ticker: Annotated[
        str | None,
        typer.Option("--ticker", "-t", metavar="T", help="Search this company's filings."),
    ] = None,
    top_k: Annotated[int, typer.Option("--top-k", "-k", metavar="N", help="How many to show.")] = 5,
    as_json: AsJson = False,
) -> None:
    """Search by words and meaning, as a check does."""
    if base and ticker:
        raise InputError("--kb and --ticker each choose what to search. Give only one.")
    with progress_bar() as on_progress:
        on_progress(api.Progress("Searching"))
        hits = api.search_knowledge(query, base or ticker, top_k=top_k)
    if as_json:
        show_json(hits)
        return
    for hit in hits:
        _show_hit(hit)
    if not hits:
        show_line("Nothing matches.")


@app.command()
def export(folder: Folder) -> None:
    """Write the rulebook into a new folder, as files that you can edit."""
    show_line(f"Wrote the rulebook {api.export_rulebook(folder)} to {folder}")
    show_line(f"Edit it, then: moatcheck kb import {folder}")


@app.command("import")
def import_(folder: Folder, as_json: AsJson = False) -> None:
    """Validate an edited rulebook, and use it for later checks."""
    imported = api.import_rulebook(folder)
    show_warnings(imported.warnings)
    if as_json:
        show_json(imported)
    elif imported.changes:
        show_line(f"The rulebook is now {imported.version}: {', '.join(imported.changes)}.")
    else:
        show_line(f"Nothing differs. The rulebook is still {imported.version}.")


def _contents(number: int, count: int) -> str:
    return f"{count} {CONTENTS[number].removesuffix('s') if count == 1 else CONTENTS[number]}"


def _show_hit(hit: "api.KnowledgeHit") -> None:
    from rich.padding import Padding
    from rich.text import Text

    lines = hit.text[:SHOWN_LENGTH].splitlines()[:SHOWN_LINES]
    if "\n".join(lines) != hit.text.rstrip():
        lines[-1] += "…"
    where = "" if hit.metadata else f"  {hit.base} {hit.id}"
    show(
        Text.assemble(f"{hit.score:.2f}  ", text(hit.title, "bold"), text(where, "dim")),
        Padding(Text("\n").join(map(text, lines)), (0, 0, 1, 6), expand=False),
    )
