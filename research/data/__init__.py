"""What research knows, as files that an analyst can read: presets, cues, tiers and wording."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from moatcheck.schemas.base import Language


@cache
def load(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(f"{name}.toml").read_text(encoding="utf-8"))


def listed(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def say(language: Language, key: str, **values: object) -> str:
    return str(load("wording")[key][language]).format(**values)
