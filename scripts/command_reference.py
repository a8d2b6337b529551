"""Write docs/commands.md from the commands' own help and the settings' own descriptions."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic.fields import FieldInfo
from typer.main import get_command

from moatcheck.service.cli import app
from moatcheck.settings import Settings

PAGE = Path(__file__).resolve().parents[1] / "docs" / "commands.md"
WIDTH = 96
OPENING = """\
# Commands

<!-- Written by `make generated`. Edit the help texts and settings, not this page. -->

Results go to standard output. Progress, warnings and errors go to standard error.

| Exit status | Meaning |
|---|---|
| 0 | The job ran. |
| 1 | `--strict` was given and something is contradicted, or a row of a batch failed. |
| 2 | Bad input or usage. Nothing stored has changed. |
| 3 | An outside service failed. |
| 70 | A fault in moatcheck itself. Its traceback is on standard error. |
| 130 | Interrupted. |
| 141 | Standard output was closed early, as by `head`. |
"""


def help_sections(command: Any, name: str, parent: Any = None) -> Iterator[str]:
    context = command.context_class(
        command, parent, info_name=name, terminal_width=WIDTH, **command.context_settings
    )
    yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"
    for child_name, child in getattr(command, "commands", {}).items():
        if not child.hidden:
            yield from help_sections(child, child_name, context)


def settings_section() -> str:
    rows = (
        f"| `MOATCHECK_{name.upper()}` | {default_of(field)} | {meaning_of(field)} |\n"
        for name, field in Settings.model_fields.items()
    )
    return (
        "## Settings\n\nEach is an environment variable.\n\n"
        f"| Variable | Default | Meaning |\n|---|---|---|\n{''.join(rows)}"
    )


def default_of(field: FieldInfo) -> str:
    if field.default_factory:
        return "depends on the user"
    unset = not field.default and not isinstance(field.default, int | float)
    return "" if unset else f"`{field.default}`"


def meaning_of(field: FieldInfo) -> str:
    return (field.description or "").replace("|", "\\|")


def reference() -> str:
    return "\n".join([OPENING, *help_sections(get_command(app), "moatcheck"), settings_section()])


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
