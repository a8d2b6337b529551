"""What research knows, as files that an analyst can read: presets, cues, tiers and wording."""

from typing import Any

from moatcheck.reading.phrases import load_phrases
from moatcheck.schemas.base import Language


def load(name: str) -> dict[str, Any]:
    return load_phrases(__file__, f"{name}.toml")


def listed(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def say(language: Language, key: str, **values: object) -> str:
    return str(load("wording")[key][language]).format(**values)
