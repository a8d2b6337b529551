"""Results go to standard output; progress, warnings and errors to standard error.

Users' words are shown through `plain` or `text`, so that none is read as markup or as an escape.
"""

import logging
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console, RenderableType
    from rich.text import Text

    from moatcheck.service.progress import OnProgress, Progress

# Control characters, lone surrogates, and the marks that reorder a line.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
WIDEST = 110


def plain(words: object) -> str:
    """On one line, with nothing that a terminal would obey."""
    return _UNSAFE.sub("\ufffd", re.sub(r"\s*[\t\n\r\u2028\u2029]\s*", " ", str(words)))


def text(words: object, style: str = "") -> "Text":
    from rich.text import Text

    return Text(plain(words), style)


def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    stream = sys.stderr if stderr else sys.stdout
    if hasattr(stream, "reconfigure"):
        stream.reconfigure(errors="replace")  # A legacy code page has no Japanese.
    made = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    made.width = min(made.width, WIDEST) if made.is_terminal else WIDEST
    return made


def show(*parts: "RenderableType") -> None:
    out = console()
    with out.capture() as drawn:
        for part in parts:
            out.print(part)
    # Rich pads tables with spaces, which would wrap once pasted into a narrower window.
    print(*(line.rstrip() for line in drawn.get().splitlines()), sep="\n")


def show_line(words: object, style: str = "") -> None:
    """Never wrapped, so that a path can be copied."""
    console().print(text(words, style), soft_wrap=True)


def show_table(columns: Sequence[str], rows: Iterable[Sequence[object]], whole: str = "") -> None:
    """The column named `whole` is never folded, so that it can be copied."""
    from rich.table import Table

    table = Table(box=None, pad_edge=False, header_style="bold")
    for column in columns:
        table.add_column(column, overflow="fold", no_wrap=column == whole)
    for row in rows:
        table.add_row(*(text("" if cell is None else cell) for cell in row))
    show(table)


def show_json(value: object) -> None:
    """Models, dataclasses and plain data, in UTF-8 whatever the terminal's encoding."""
    from pydantic_core import to_json

    # JSON escapes the C0 controls but not these, which some terminals obey.
    data = re.sub(
        r"[\x7f-\x9f]", lambda c: f"\\u{ord(c[0]):04x}", to_json(value, indent=2).decode()
    )
    sys.stdout.flush()
    sys.stdout.buffer.write(f"{data}\n".encode())
    sys.stdout.buffer.flush()


def show_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        _say("Warning:", "yellow", warning)


def show_error(message: str) -> None:
    _say("Error:", "bold red", message)


def _say(label: str, style: str, message: str) -> None:
    console(stderr=True).print(text(label, style), text(message), soft_wrap=True)


class _WarningHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Through sys.stderr, which a live progress bar redirects to the lines above itself.
        print(plain(record.getMessage()), file=sys.stderr)


@contextmanager
def show_logged_warnings() -> Iterator[None]:
    logger, handler = logging.getLogger("moatcheck"), _WarningHandler(logging.WARNING)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)


@contextmanager
def progress_bar() -> Iterator["OnProgress"]:
    """A live bar on a terminal. In a log, a line for each step whose length is known."""
    errors = console(stderr=True)
    if not errors.is_interactive:
        yield _ProgressLog(errors)
        return

    from rich import progress as bars

    columns = (
        bars.SpinnerColumn(),
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeElapsedColumn(),
    )
    with bars.Progress(*columns, console=errors, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Starting", total=None)

        def update(progress: "Progress") -> None:
            bar.tasks[0].total = progress.total  # `update` cannot make a total unknown again.
            bar.update(task, description=plain(progress.task), completed=progress.done)

        yield update


class _ProgressLog:
    """Silent until the input has been accepted, so that bad input gets its one line alone."""

    LINES_PER_TASK = 5

    def __init__(self, errors: "Console") -> None:
        self._errors = errors
        self._last = ("", 0)

    def __call__(self, progress: "Progress") -> None:
        if not progress.total:
            return
        if progress.trace:
            line, part = f"[{progress.trace.position}/{progress.total}] {progress.task}", 0
        else:
            line = f"{progress.task}: {progress.done:,} of {progress.total:,}"
            part = progress.done * self.LINES_PER_TASK // progress.total
        if (progress.task, part) != self._last:
            self._last = (progress.task, part)
            self._errors.print(text(line), soft_wrap=True)
