"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Ticker = Annotated[
    str | None,
    typer.Option(
        "--ticker", "-t", metavar="T", help="The company, such as MSFT or BRK-B. Inferred if unset."
    ),
]
Filings = Annotated[
    list[Path] | None,
    typer.Option(
        "--filing",
        "-f",
        metavar="PATH",
        readable=False,  # The API says in one line what is wrong with a path.
        help="A 10-K, 10-Q or earnings release. It is kept for later checks. Can be repeated.",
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
AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON on standard output.")]
Sources = Annotated[
    list[Path] | None,
    typer.Option(
        "--source",
        metavar="PATH",
        readable=False,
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
