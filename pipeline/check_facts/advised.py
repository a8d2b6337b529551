"""A figure as a language model has read it: its frame, the lines that could fill it, the verdict.

The model's frame replaces what the local reader guessed or carried on. It never replaces what the
author wrote beside the figure, so no other text can talk a figure onto a line that agrees with it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from moatcheck.kb.figures.slots import as_period, as_slot, period_name
from moatcheck.kb.figures.table import FactTable
from moatcheck.pipeline.check_facts.decide import IF_CLEAR, Verdict, decide
from moatcheck.pipeline.check_facts.grounds import grounds
from moatcheck.pipeline.check_facts.readings import Reading
from moatcheck.pipeline.check_facts.weighing import SILENCES, case_of
from moatcheck.pipeline.check_facts.words import Wording
from moatcheck.reading.fiscal import Slot
from moatcheck.schemas import figures
from moatcheck.schemas.figures import Frame, Measure

# How far a model's choice of a line is trusted.
CHOSEN = 0.93
# What the model cannot see, or may have overlooked, still forbids an accusation.
_KEPT_CAUTIONS = ("scan", "column", "basis")
_KEPT_CUES = ("cue_", "period_", "carried_", "adjusted_")
_UNSURE_WORDS = frozenset({"doubt_metric", "doubt_grammar", "inherits_terms"})
_UNSURE_YEAR = frozenset({"period_yearless", "period_relative"})


@dataclass(frozen=True, slots=True)
class Meaning:
    name: str
    """In the filings' words, with its segment and basis. A sum has ` + ` between its parts."""
    over: str
    measure: Measure
    direction: Literal["up", "down"] | None
    period: Slot
    base: Slot | None


def reframed(read: figures.Reading, meaning: Meaning, table: FactTable) -> list[figures.Reading]:
    """In the model's period and measure: by the model's name for it, then by the author's."""
    assert read.question
    frame, terms = read.question, table.vocabulary.terms
    base, parts = meaning.base, meaning.name.split(" + ")
    is_shifted = base and base.length == meaning.period.length and meaning.measure != "cagr"
    by_author = frame.model_copy(
        update={
            "measure": frame.measure if frame.value is None else meaning.measure,
            "direction": frame.direction or meaning.direction,
            "periods": [as_period(meaning.period)],
            "period_origins": ["stated"],
            "base": as_period(base) if base and not is_shifted else None,
            "quarters_back": meaning.period.ordinal - base.ordinal if base and is_shifted else None,
            "forecast": False,
            "surely_rival": False,
            "cautions": [caution for caution in frame.cautions if caution in _KEPT_CAUTIONS],
            "cues": [cue for cue in frame.cues if cue.startswith(_KEPT_CUES)],
        }
    )
    by_model = by_author.model_copy(
        update={
            **{name: [] for name in ("names", "implied", "scopes", "sentence", "context")},
            "terms": sorted(terms(meaning.name)),
            "modifiers": [],
            "parts": [sorted(terms(part)) for part in parts if parts[1:]],
            "over": sorted(terms(meaning.over)) or None,
        }
    )
    said: dict[str, object] = {
        "metric": " / ".join(filter(None, (meaning.name, meaning.over))),
        "period": period_name(meaning.period),
        "scope": None,
        "basis": None,
        "origins": {},
    }
    return [read.model_copy(update={**said, "question": each}) for each in (by_model, by_author)]


def may_be_chosen(reading: Reading, read: figures.Reading, table: FactTable) -> bool:
    """Whether it is filed, is as the frame asks, and leaves the author's own words standing."""
    assert read.question
    frame, slot, origins = read.question, reading.slot, read.origins
    if reading.bar or not reading.value or any(clue.startswith("as_") for clue in reading.clues):
        return False
    if origins.get("period") == "stated" and "doubt_period" not in frame.cues:
        # A balance has no length, and "Q2" or "last year" no year of its own.
        any_year, any_length = _UNSURE_YEAR.intersection(frame.cues), "balance" in reading.clues
        if not any(
            (any_year or own.year == slot.year)
            and own.quarter == slot.quarter
            and (any_length or own.length in (0, slot.length))
            for own in map(as_slot, frame.periods)
        ):
            return False
    rule = Wording(frame, table).ruled_out(reading.subject.name)
    if rule == "metric":
        return bool(_UNSURE_WORDS.intersection(frame.cues))
    is_scope = rule == "scope" and origins.get("scope") == "stated"
    return not (is_scope or (rule == "basis" and origins.get("basis") == "stated"))


def verdict_as(frame: Frame, line: Reading | None, table: FactTable) -> Verdict:
    """With no line, all that is left to decide is why the filings do not say."""
    lines: Sequence[Reading] = [line] if line else []
    trust = CHOSEN * len(lines)
    priors = [*[trust] * len(lines), *((1 - trust) * (each == "ambiguous") for each in SILENCES)]
    case = case_of(frame, Wording(frame, table), lines, table, (None, None))
    return decide(frame, case, grounds(frame, lines, case, priors, table), None, table, IF_CLEAR)
