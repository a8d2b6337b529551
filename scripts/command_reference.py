"""Write docs/commands.md from the commands' own help and the settings' own descriptions."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from pydantic.fields import FieldInfo
from typer.main import get_command

from moatcheck.service.cli import app
from moatcheck.settings import Settings

PAGE = Path(__file__).resolve().parents[1] / "docs" / "commands.md"
Row = tuple[str, str]
OPENING = """\
# Commands

<!-- Written by `make generated`. Edit the help texts and settings, not this page. -->

Results go to standard output. Progress, warnings and errors go to standard error.
Every command takes `--help`, and `moatcheck --version` gives the version.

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


def commands(command: Any, name: str, parent: Any = None) -> Iterator[tuple[str, str, list[Row]]]:
    """Each one's usage, what it does, and its arguments and options."""
    context = command.context_class(command, parent, info_name=name)
    for child_name, child in getattr(command, "commands", {}).items():
        yield from commands(child, child_name, context)
    if not hasattr(command, "commands"):
        arguments = (p.metavar for p in command.params if p.param_type_name == "argument")
        rows = [parameter.get_help_record(context) for parameter in command.params]
        rows = [(re.sub(r" <\w+>$", "", name), text) for name, text in rows]
        yield " ".join([context.command_path, *arguments]), " ".join(command.help.split()), rows


def table(rows: Iterable[Row]) -> str:
    lines = (f"| `{escaped(name)}` | {escaped(' '.join(text.split()))} |\n" for name, text in rows)
    return f"| Option | Meaning |\n|---|---|\n{''.join(lines)}"


def command_sections() -> Iterator[str]:
    every = list(commands(get_command(app), "moatcheck"))
    uses = Counter(row for *_, rows in every for row in rows if row[0].startswith("-"))
    # One meaning to a name, so that a command can refer to it.
    shared = {name: text for (name, text), count in uses.most_common()[::-1] if count > 1}
    yield f"## Shared options\n\n{table(sorted(shared.items()))}"
    for usage, purpose, rows in every:
        own = [row for row in rows if row not in shared.items()]
        names = [re.findall(r"--[\w-]+", row[0])[0] for row in rows if row not in own]
        takes = f" Shared options: `{'`, `'.join(names)}`." if names else ""
        yield f"## {usage}\n\n{purpose}{takes}\n"
        if own:
            yield table(own)


def settings_section() -> str:
    rows = (
        f"| `MOATCHECK_{name.upper()}` | {default_of(field)} | {escaped(field.description)} |\n"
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


def escaped(text: str | None) -> str:
    return (text or "").replace("|", "\\|")


def reference() -> str:
    return "\n".join([OPENING, *command_sections(), settings_section()])


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
