"""The command line. One module to a group of commands.

`api` imports a name on first use. Anything else is imported inside its command, so that `--help`
stays fast.
"""

import atexit
import gc
import os
import sys
import traceback
from collections.abc import Sequence
from contextlib import nullcontext
from typing import Annotated

import typer

from moatcheck.errors import MoatcheckError
from moatcheck.service.cli import (
    batch,
    checking,
    checks,
    evaluation,
    feedback,
    filings,
    kb,
    recheck,
    research,
    serving,
)
from moatcheck.service.cli.terminal import show_error, show_logged_warnings
from moatcheck.service.search_process import searching_aside

__all__ = ["app", "main"]

# Status 1 belongs to --strict and failed rows. These are the usual ones of sysexits.h and shells.
CRASHED = 70
INTERRUPTED = 130
OUTPUT_CLOSED = 141

app = typer.Typer(
    name="moatcheck",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    # Plain help: it is drawn in half the time, and brackets in it stay brackets.
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
app.add_typer(checking.app)
app.add_typer(research.app)
app.add_typer(batch.app)
app.add_typer(recheck.app)
app.add_typer(serving.app)
app.add_typer(checks.app, name="checks")
app.add_typer(filings.app, name="filings")
app.add_typer(kb.app, name="kb")
app.add_typer(feedback.app, name="feedback")
app.add_typer(evaluation.app, name="eval")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"moatcheck {version('moatcheck')}")
        raise typer.Exit


@app.callback()
def root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Check an equity analyst's report against SEC filings, and score its competitive advantages.

    Start with: moatcheck demo
    """


def _build_shapes_lightly() -> None:
    """A check validates few of them, and needs none of the descriptions that a schema shows."""
    from moatcheck.schemas.base import Shape

    Shape.model_config.update({"defer_build": True, "use_attribute_docstrings": False})


def main(args: Sequence[str] | None = None) -> None:
    """Always ends by raising SystemExit. Without `args`, it takes the process as its own."""
    is_check = args is None and sys.argv[1:2] in (["check"], ["demo"])
    is_brief = is_check or (args is None and sys.argv[1:2] == ["verify"])
    if args is None:
        # Imports and parsing make millions of objects that are never garbage. Searching them for
        # cycles, as they come and again at exit, would take a fifth of a check's time.
        gc.set_threshold(50_000)
        if is_brief:
            gc.disable()
        atexit.register(gc.freeze)
        # The matrices are small, and waiting threads spin on the core that reads the filings.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        # Pydantic would read every installed package's metadata to look for some.
        os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    try:
        with show_logged_warnings(), searching_aside() if is_check else nullcontext():
            if is_brief:
                _build_shapes_lightly()
            app(args, prog_name="moatcheck")
    except MoatcheckError as error:
        show_error(str(error))
        sys.exit(error.exit_status)
    except Exception as error:
        traceback.print_exc()
        show_error(f"moatcheck itself failed ({type(error).__name__}). Report the lines above.")
        sys.exit(CRASHED)
    except SystemExit as end:
        # Typer ends these two with status 1.
        if isinstance(end.__context__, typer.Abort):
            sys.exit(INTERRUPTED)
        if isinstance(end.__context__, BrokenPipeError):
            sys.exit(OUTPUT_CLOSED)
        if end.code == INTERRUPTED and args is None:
            # Python would wait for the node that is still running in its thread.
            _leave(INTERRUPTED)
        if is_brief and isinstance(end.code, int):
            # Python would free the filings and their figures, object by object.
            atexit.register(_leave, end.code)
        raise


def _leave(status: int) -> None:
    sys.stdout.flush()
    os._exit(status)
