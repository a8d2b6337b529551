"""The one loader of the phrase lists, glossaries and wordings that ship beside the code."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import yaml


@cache
def load_phrases(module_file: str, name: str) -> dict[str, Any]:
    """`load_phrases(__file__, "cues.yaml")`: TOML or YAML, read once. Do not change the result."""
    text = (Path(module_file).parent / name).read_text("utf-8")
    return tomllib.loads(text) if name.endswith(".toml") else yaml.load(text, yaml.CSafeLoader)
