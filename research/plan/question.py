"""What a question asks, apart from whom it is about: its topic, and when."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from moatcheck.reading.figures.folding import fold
from moatcheck.reading.figures.periods import TypedPeriod, find_periods
from moatcheck.research.data import listed, load
from moatcheck.research.subject import Entity
from moatcheck.research.words import bounded, plain, word_list

_WHAT_IS_SAID = re.compile(
    r"(?i)^what (?:\S+ ){1,4}?(?:say|said|think|mention|comment)s? (?:about|of|on) |^tell me about "
    r"|について(?:何と|どう|教えて).*"
)
_BEFORE_PERIOD = re.compile(r"(?i)(?:\b(?:as of|in|for|of|during|by|the|whole|its) )*$")
_ALREADY_MET = re.compile(
    r"(?i)\b(?:than|as|with|above|below|ahead of|exceed\w*|beat|met)(?: \w+){0,2}"
    r" (?:expect\w+|outlook|guidance|plan(?:s|ned)?|forecast)\b"
)


@dataclass(frozen=True, slots=True)
class Question:
    topic: str
    """Without the company and the period, which a passage has from its document."""
    with_subject: str
    """Without the period only."""
    year: int | None = None
    quarter: int | None = None
    wants_latest: bool = False
    looks_ahead: bool = False
    """It asks for guidance or a plan."""
    is_broad: bool = False
    """Whatever is on its topic helps, and no one passage answers it."""


def read_question(text: str, subjects: Sequence[Entity] = ()) -> Question:
    undated = plain(text)
    periods = [p for p in periods_in(undated) if p.year or p.quarter or p.relative]
    for period in reversed(periods):
        before = _BEFORE_PERIOD.sub("", undated[: period.start])
        undated = f"{before} {undated[period.end :].lstrip('のに')}"
    latest = "|".join(map(bounded, listed(load("words")["latest"])))
    latest = f"(?i)(?:(?:as of|in|on) the )?(?:{latest})(?: call| quarter|の)?"
    topic = undated = re.sub(latest, " ", undated)
    for subject in subjects:
        topic = subject.removed_from(topic, "the company" if topic.isascii() else "")
    # "From 2023 to 2024" is answered where the later one is reported.
    dated = max(periods, key=lambda p: (p.year or 0, p.quarter or 0), default=None)
    is_next = any(period.relative == "next" for period in periods)
    return Question(
        topic=_tidy(_WHAT_IS_SAID.sub("", plain(topic))),
        with_subject=_tidy(undated),
        year=dated.year if dated else None,
        quarter=dated.quarter if dated and dated.length != 4 else None,
        wants_latest=bool(re.search(latest, text)) or any(period.relative for period in periods),
        looks_ahead=is_next or looks_ahead(text),
    )


def _tidy(text: str) -> str:
    return re.sub(r" (?=[?,])", "", plain(text))


@lru_cache(20_000)
def periods_in(text: str) -> tuple[TypedPeriod, ...]:
    return tuple(find_periods(fold(text)))


def looks_ahead(text: str) -> bool:
    """It speaks of a plan or a forecast. "Better than expected" speaks of a result."""
    return word_list("looks_ahead").found_in(_ALREADY_MET.sub(" ", text))
