"""The finder's cues, weights and warnings, from cues.yaml."""

from functools import cache
from pathlib import Path
from typing import Any

from moatcheck.kb.rulebook import cues
from moatcheck.pipeline.judge.vocabulary import read_data


@cache
def data() -> Any:
    return read_data(Path(__file__).with_name("cues.yaml"))


@cache
def cue_list(group: str, name: str) -> tuple[str, ...]:
    return tuple(map(cues.checked, data()[group][name]))
