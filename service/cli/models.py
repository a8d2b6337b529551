"""`--llm`, and what the model was asked."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from moatcheck.errors import OutsideServiceError
from moatcheck.service.cli.terminal import console, show_warnings, text

if TYPE_CHECKING:
    from moatcheck.settings import Settings

Llm = Annotated[
    str | None,
    typer.Option(
        "--llm",
        metavar="SPEC",
        help="A language model to read and judge with, such as ollama:qwen3:8b. "
        "The text is sent to it. If unset, MOATCHECK_LLM; 'none' turns that off.",
    ),
]


def settings_with(llm: str | None) -> "Settings":
    """A model that is named wrongly, or lacks its key, is refused before any work starts."""
    from moatcheck.llm import connect
    from moatcheck.service.options import resolve_settings

    settings = resolve_settings()
    if llm is not None:
        settings = settings.model_copy(update={"llm": "" if llm.lower() == "none" else llm})
    if settings.llm:
        connect(settings.llm, settings)
    return settings


@contextmanager
def using_model(llm: str | None, *, measured: bool = False) -> Iterator["Settings"]:
    """Says at the end what it cost. If `measured`, a model that never replied is an error."""
    from moatcheck.llm import connect, metered

    settings = settings_with(llm)
    with metered() as usage:
        yield settings
    if not settings.llm:
        return
    name = connect(settings.llm, settings).name
    if measured and usage.failed and not (usage.requests or usage.cached):
        raise OutsideServiceError(
            f"{name} never replied, so there is nothing to measure. Run one check to see why."
        )
    spent = (
        f"{name}: {usage.requests:,} requests, {usage.prompt_tokens:,} tokens in and "
        f"{usage.reply_tokens:,} out; {usage.cached:,} answers from the cache."
    )
    console(stderr=True).print(text(spent, "dim"), soft_wrap=True)
    if usage.failed:
        unanswered = f"Questions with no usable answer: {usage.failed:,}."
        show_warnings([f"{unanswered} The result is not {name}'s alone."])
