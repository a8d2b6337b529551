"""`--llm`, and what the model was asked."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from moatcheck.errors import OutsideServiceError
from moatcheck.service import api
from moatcheck.service.cli.terminal import console, show_warnings, text

_SILENT = "The model answered nothing, so any result is the local engine's alone."

Llm = Annotated[
    str | None,
    typer.Option(
        "--llm",
        metavar="SPEC",
        help="A language model to read and judge with, such as ollama:qwen3:8b. "
        "The text is sent to it. If unset, MOATCHECK_LLM; 'none' turns that off.",
    ),
]


def settings_naming(llm: str | None) -> "api.Settings":
    from moatcheck.service.options import resolve_settings

    settings = resolve_settings()
    if llm is None:
        return settings
    return settings.model_copy(update={"llm": "" if llm.lower() == "none" else llm})


def settings_with(llm: str | None) -> "api.Settings":
    """A model that is named wrongly, or lacks its key, is refused before any work starts."""
    from moatcheck.llm import connect

    settings = settings_naming(llm)
    if settings.llm:
        connect(settings.llm, settings)
    return settings


@contextmanager
def using_model(llm: str | None) -> Iterator["api.Settings"]:
    """Says at the end what it cost. A model that answered nothing at all is an error."""
    from moatcheck.llm import connect, metered

    settings = settings_with(llm)
    with metered() as usage:
        yield settings
    if not settings.llm:
        return
    name = connect(settings.llm, settings).name
    if usage.failed and not usage.answered:
        raise OutsideServiceError(f"{_SILENT} {usage.problem}")
    spent = (
        f"{name}: {usage.requests:,} requests, {usage.prompt_tokens:,} tokens in and "
        f"{usage.reply_tokens:,} out; {usage.cached:,} answers from the cache."
    )
    console(stderr=True).print(text(spent, "dim"), soft_wrap=True)
    if usage.failed:
        unanswered = f"Requests with no usable answer: {usage.failed:,}."
        show_warnings([f"{unanswered} The result is not {name}'s alone."])


def require_answers(batch: "api.Batch") -> None:
    """A batch's rows may be checked in other processes, so their records are asked."""
    rows = [row for row in batch.rows if row.summary]
    if rows and all(row.summary and row.summary.model_failed for row in rows):
        claims = (api.get_run(str(row.job_id)).claims for row in rows)
        runs = [each.run for each in claims if each and each.run]
        if not any(node.llm and node.engine == run.engine for run in runs for node in run.nodes):
            raise OutsideServiceError(f"{_SILENT} {runs[0].warnings[-1]}")
