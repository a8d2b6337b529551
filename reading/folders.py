"""The documents in a user's folder, without what moatcheck has written there."""

import os
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

DOCUMENTS = (".md", ".markdown", ".txt", ".text", ".pdf", ".docx", ".htm", ".html", ".xhtml")
# Beside each of these files, results and their kept copies start so. Read back as a source, one
# would seem to confirm what it quotes.
_RESULTS = {
    "claims.json": ("claims.json", "report.", "annotated."),
    "comparison.csv": ("comparison.",),
    "research.json": ("brief.",),
}
_RESEARCH_FOLDERS = ("drafts", "sources")


def is_hidden(name: str) -> bool:
    """Also Office's lock files."""
    return name.startswith((".", "~$"))


def documents_in(
    folder: Path,
    suffixes: tuple[str, ...] = DOCUMENTS,
    but: Collection[Path] = (),
    on_error: Callable[[OSError], None] | None = None,
) -> Iterator[Path]:
    """At any depth, except in the folders `but`. `on_error` hears of one that cannot be read."""
    for root, folders, names in os.walk(folder, onerror=on_error):
        results = tuple(start for name in names for start in _RESULTS.get(name, ()))
        kept = _RESEARCH_FOLDERS if "research.json" in names else ()
        folders[:] = sorted(
            name
            for name in folders
            if not (is_hidden(name) or name in kept or Path(root, name).resolve() in but)
        )
        for name in sorted(names):
            if name.lower().endswith(suffixes) and not (
                is_hidden(name) or name.startswith(results)
            ):
                yield Path(root, name)
