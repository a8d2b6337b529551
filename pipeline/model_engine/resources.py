"""The engine's prompts and phrases, which are files beside it."""

import tomllib
from functools import cache
from importlib.resources import files

from moatcheck.schemas.base import Language


@cache
def read(*path: str) -> str:
    return files(__package__).joinpath(*path).read_text("utf-8")


def prompt(name: str) -> str:
    return read("prompts", f"{name}.md").strip()


def phrase(key: str, language: Language, /, **values: object) -> str:
    return _phrases()[language][key].format(**values)


@cache
def _phrases() -> dict[str, dict[str, str]]:
    return tomllib.loads(read("wording.toml"))
