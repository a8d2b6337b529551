"""A rulebook as a folder of YAML files."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from moatcheck.errors import InputError
from moatcheck.kb.rulebook.model import Rulebook, Where, natural_order
from moatcheck.reading.formats import decode_text

STARTER = Path(__file__).with_name("starter")
MAIN_FILE = "rulebook.yaml"
_ONE_FILE_FOR_ALL = ("signals", "practice", "feedback", "categories")
_ONE_FILE_EACH = ("rules", "patterns")
_PRACTICE_NOTE = "# The starter's practice sentences are model-written and model-labelled.\n"


@cache
def starter_rulebook() -> Rulebook:
    return read_rulebook(STARTER)


def read_rulebook(folder: Path | str) -> Rulebook:
    """Raises InputError, naming the file and the field, if anything is amiss."""
    folder = Path(folder)
    if not (folder / MAIN_FILE).is_file():
        raise InputError(
            f"{folder}: no {MAIN_FILE} here. Start from what `moatcheck kb export` writes."
        )
    content, origins = _gather(folder)
    try:
        rulebook = Rulebook.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        problem = first["msg"].removeprefix("Value error, ")
        if first["type"] == "extra_forbidden":
            problem = "no such field; check its spelling"
        raise _fault(origins, first["loc"], problem) from error
    for where, problem in rulebook.faults():
        raise _fault(origins, where, problem)
    return rulebook


def write_rulebook(rulebook: Rulebook, folder: Path | str) -> None:
    """Into a new or empty folder, so that no edit is overwritten and no stale rule stays."""
    folder = Path(folder)
    content = rulebook.model_dump(mode="json", exclude_defaults=True)
    files = {f"{field}.yaml": content.pop(field) for field in _ONE_FILE_FOR_ALL if field in content}
    for field in _ONE_FILE_EACH:
        files |= {f"{field}/{part['id']}.yaml": part for part in content.pop(field, ())}
    for example in content.pop("examples", ()):
        name = re.sub(r"\W", "-", example["ticker"])
        files.setdefault(f"examples/{name}.yaml", []).append(example)
    scoring = rulebook.model_dump(include={"format", "name", "start", "ordinary_ceiling"})
    files[MAIN_FILE] = scoring | content
    try:
        if folder.exists() and any(folder.iterdir()):
            raise InputError(f"{folder}: the folder is not empty. Name a new or empty one.")
        for name, part in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            note = _PRACTICE_NOTE if name == "practice.yaml" else ""
            text = yaml.safe_dump(part, allow_unicode=True, sort_keys=False, width=100)
            (folder / name).write_text(note + text, encoding="utf-8")
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}. Name a folder you can write to.") from error


def _gather(folder: Path) -> tuple[dict[str, Any], dict[Where, tuple[Path, Where]]]:
    """The rulebook's content, and for each part of it the file and the place in that file."""
    content = _load(folder / MAIN_FILE, dict)
    origins: dict[Where, tuple[Path, Where]] = {(): (folder / MAIN_FILE, ())}
    for field in _ONE_FILE_FOR_ALL:
        for path in _yaml_files(folder, field):
            content[field] = _load(path, dict if field == "practice" else list)
            origins[(field,)] = (path, ())
    for field in (*_ONE_FILE_EACH, "examples"):
        parts: list[Any] = []
        for path in _yaml_files(folder / field, "*"):
            several = field == "examples"
            for place, part in enumerate(_load(path, list) if several else [_load(path, dict)]):
                origins[(field, len(parts))] = (path, (place,) if several else ())
                parts.append(part)
        if parts:
            content[field] = parts
    if "rules" not in content:
        raise InputError(f"{folder / 'rules'}: no rule here. Add at least one .yaml file.")
    return content, origins


def _yaml_files(folder: Path, stem: str) -> list[Path]:
    found = [*folder.glob(f"{stem}.yaml"), *folder.glob(f"{stem}.yml")]
    visible = (path for path in found if not path.name.startswith("."))
    return sorted(visible, key=lambda path: natural_order(path.stem))


def _load(path: Path, shape: type) -> Any:
    try:
        loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
        content = yaml.load(decode_text(str(path), path.read_bytes()), loader)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Make the file readable.") from error
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        line = f", line {mark.line + 1}" if mark else ""
        problem = getattr(error, "problem", None) or str(error).splitlines()[0]
        raise InputError(
            f"{path}{line}: not valid YAML: {problem}. Check the indentation, and quote any text "
            "that holds a colon or starts with a sign."
        ) from error
    if content is not None and not isinstance(content, shape):
        wanted = (
            "a list, each entry starting with '- '" if shape is list else "'field: value' lines"
        )
        raise InputError(f"{path}: expected {wanted}.")
    return content or shape()


def _fault(
    origins: dict[Where, tuple[Path, Where]], where: Sequence[str | int], problem: str
) -> InputError:
    depth = next(n for n in (2, 1, 0) if tuple(where[:n]) in origins)
    path, within = origins[tuple(where[:depth])]
    steps = [f"[{s + 1}]" if isinstance(s, int) else f".{s}" for s in (*within, *where[depth:])]
    problem = problem.replace("a valid tuple", "a list")
    return InputError(f"{path}: field {''.join(steps).lstrip('.')}: {problem}.")
