"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer


def path_argument(metavar: str, help: str) -> Any:
    """Typer does not test the path: the API says in one line what is wrong with it."""
    return typer.Argument(metavar=metavar, readable=False, help=help)


def path_option(*names: str, metavar: str, help: str) -> Any:
    return typer.Option(*names, metavar=metavar, readable=False, help=help)


def out_option(help: str) -> Any:
    return path_option("--out", "-o", metavar="DIR", help=help)


Ticker = Annotated[
    str | None,
    typer.Option(
        "--ticker", "-t", metavar="T", help="The company, such as MSFT or BRK-B. Inferred if unset."
    ),
]
OnlyTicker = Annotated[
    str | None, typer.Option("--ticker", "-t", metavar="T", help="Only this company's.")
]
Filings = Annotated[
    list[Path] | None,
    path_option(
        "--filing",
        "-f",
        metavar="PATH",
        help="A report, release or company facts. It is kept for later checks. Can be repeated.",
    ),
]
AsOf = Annotated[
    str | None,
    typer.Option(
        "--as-of",
        metavar="DATE",
        help="The day that the text speaks from, such as 2025-03-31. "
        "If unset, the report's latest date, else today.",
    ),
]
Lang = Annotated[
    str | None,
    typer.Option(metavar="en|ja", help="The language of the results. If unset, the report's."),
]
Strict = Annotated[
    bool, typer.Option("--strict", help="Exit with status 1 if anything is contradicted.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON on standard output.")]
Sources = Annotated[
    list[Path] | None,
    path_option(
        "--source",
        metavar="PATH",
        help="A file or folder of your own documents to research in. Can be repeated.",
    ),
]
Web = Annotated[
    bool, typer.Option("--web", help="Also search the web. Only short queries are sent.")
]
AllowPrivate = Annotated[
    list[str] | None,
    typer.Option(
        "--allow-private",
        metavar="HOST",
        help="Read pages from this host though its address is private. Can be repeated.",
    ),
]
