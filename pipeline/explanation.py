"""Why a fact has its verdict, in the reader's words: for `verify --explain` and the review page."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from moatcheck.reading.phrases import load_phrases
from moatcheck.schemas.base import Language
from moatcheck.schemas.claims import Fact
from moatcheck.schemas.figures import Part, Reading, Weighed


class FramePart(NamedTuple):
    name: str
    value: str
    origin: str


class WeighedLine(NamedTuple):
    meaning: str
    by_words: str
    with_value: str


@dataclass(frozen=True, slots=True)
class Explanation:
    words: dict[str, Any]
    """Its headings."""
    decided_by: str
    frame: list[FramePart]
    readings: list[WeighedLine]


def explanation(fact: Fact, language: Language) -> Explanation | None:
    """None for a fact that an earlier release checked."""
    if not fact.decided_by:
        return None
    words = load_phrases(__file__, "wording/explanation.toml")[language]
    reading = fact.reading or Reading()
    kind, _, name = fact.decided_by.partition(" ")
    is_chance = kind == "probability"
    is_forecast = fact.unverifiable_reason == "forecast"
    values: dict[Part, str | None] = {
        "metric": reading.metric,
        "period": reading.period,
        "scope": reading.scope,
        "basis": reading.basis,
        "company": reading.subject,
        "outlook": words["silence"]["forecast"] if is_forecast else None,
    }
    return Explanation(
        words,
        words["probability"].format(probability=name)
        if is_chance
        else words["rule"].get(name, name),
        [
            FramePart(
                words["part"][part], values[part] or words["unsaid"][part], words["origin"][origin]
            )
            for part, origin in reading.origins.items()
        ],
        [_weighed(each, words) for each in fact.weighed],
    )


def _weighed(reading: Weighed, words: dict[str, Any]) -> WeighedLine:
    if not reading.period:
        meaning = words["silence"][reading.meaning]
    elif reading.match:
        match = words["match"][reading.match]
        meaning = f"{reading.meaning}, {reading.period}: {reading.value} ({match})"
    else:
        meaning = f"{reading.meaning}, {reading.period}: {words['not_filed']}"
    return WeighedLine(meaning, f"{reading.by_words:.0%}", f"{reading.probability:.0%}")
