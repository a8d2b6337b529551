"""The engine's prompts and lists, which are files beside it."""

from functools import cache
from importlib.resources import files


@cache
def read(*path: str) -> str:
    return files(__package__).joinpath(*path).read_text("utf-8")


def prompt(name: str) -> str:
    return read("prompts", f"{name}.md").strip()
