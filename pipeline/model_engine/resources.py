"""The engine's prompts and phrases, which are files beside it."""

from functools import cache
from importlib.resources import files

from moatcheck.reading.phrases import load_phrases
from moatcheck.schemas.base import Language


@cache
def read(*path: str) -> str:
    return files(__package__).joinpath(*path).read_text("utf-8")


def prompt(name: str) -> str:
    return read("prompts", f"{name}.md").strip()


def phrase(key: str, language: Language, /, **values: object) -> str:
    text: str = load_phrases(__file__, "wording.toml")[language][key]
    return text.format(**values)
