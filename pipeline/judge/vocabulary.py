"""The judge's word lists and fixed phrases, which are files beside the code."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

from moatcheck.schemas.base import Language


@cache
def read_data(path: Path) -> Any:
    return yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def say(key: str, language: Language, /, **values: object) -> str:
    phrase: str = read_data(Path(__file__).with_name("phrases.yaml"))[key][language]
    return phrase.format(**values)


def joined(sentences: list[str], language: Language) -> str:
    return ("" if language == "ja" else " ").join(sentences)
