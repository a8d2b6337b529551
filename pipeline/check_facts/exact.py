"""The rule of the exact name: where the words name a line, no narrower one verifies them."""

from collections.abc import Sequence
from dataclasses import replace

from moatcheck.pipeline.check_facts.readings import Reading
from moatcheck.reading.figures.glossary import glossary
from moatcheck.schemas.figures import Frame

_UNSAID_SCOPE = frozenset({"name_scope_missing", "name_scope_context"})
_OTHER_SCOPE = frozenset({"modifier_scope_lacking", "modifier_scope_nearby"})
_UNSAID = frozenset(f"name_{kind}_missing" for kind in ("scope", "metric", "qualifier", "part"))
_OPEN_CUES = frozenset(
    {"doubt_part", "doubt_metric", "doubt_grammar", "doubt_period", "cue_consensus"}
    | {"under_a_name"}
)
_UNADJUSTED = frozenset(
    {"revenue", "debt", "cash", "inventory", "buybacks", "dividend", "deferred_revenue", "backlog"}
)
# A sentence's "$0.5 billion" leaves no doubt where a table gives $481.2 million.
COARSER = 5
# The evidence of about three digits.
DISTINCT = 100


def narrowed(frame: Frame, readings: Sequence[Reading]) -> list[Reading]:
    """If the figure is also spelt out in full, what needs other words is no reading at all."""
    if any(each.fits and "balance" in each.clues for each in readings):
        # A balance is filed at a year's end, though that quarter's flows are not.
        readings = [each for each in readings if each.value]
    if "scope" in frame.cautions:
        return _under_a_segment(readings)
    if "cue_that_part" in frame.cues and not frame.scopes:
        # "The unit" is one that the text has named, and never the whole company.
        return [
            each
            if each.subject.name.scope and "name_scope_missing" not in each.subject.clues
            else replace(each, bar=each.bar or "scope")
            for each in readings
        ]
    exact = [reading for reading in readings if is_exact(reading, frame)]
    if not exact:
        return list(readings)
    if not _is_spelt_out(frame):
        return [
            replace(each, bar=each.bar or "scope") if _is_of_another_segment(each) else each
            for each in readings
        ]
    finest = min(reading.value.slack for reading in exact if reading.value)
    is_denied = all(reading.match == "conflicts" for reading in exact)
    return [
        replace(
            reading,
            clues=reading.clues | {"spelt_out": 1.0},
            bar=reading.bar or _bar(reading, is_denied),
        )
        for reading in readings
        if reading.value and not _needs_other_words(reading)
        if not (reading.match == "close" and reading.value.slack > COARSER * finest)
    ]


def _is_of_another_segment(reading: Reading) -> bool:
    """One that was not named, or the last one where the figure names the next."""
    clues = reading.subject.clues
    if "name_scope_in_hand_first" in clues:
        return not _OTHER_SCOPE.isdisjoint(clues)
    return not _UNSAID_SCOPE.isdisjoint(clues)


def _under_a_segment(readings: Sequence[Reading]) -> list[Reading]:
    """The company's figure is meant only if the segment has none, as with debt or buybacks."""
    metrics = glossary().metrics
    own = {
        each.subject.name.required & metrics
        for each in readings
        if each.value and "name_scope_in_hand_first" in each.subject.clues
    }

    def is_barred(reading: Reading) -> bool:
        name = reading.subject.name
        is_distinct = reading.match == "agrees" and reading.evidence >= DISTINCT
        is_only = name.required & metrics not in own and is_distinct
        # A product that is named under its segment's heading is within it.
        is_within = "name_word_said" in reading.subject.clues and not name.required & metrics - {
            "revenue"
        }
        return not (name.scope or is_only or is_within)

    return [
        replace(each, bar=each.bar or "scope") if is_barred(each) else each
        for each in readings
        if "name_scope_missing" not in each.subject.clues
        or each.subject.name.required & metrics not in own
    ]


def is_exact(reading: Reading, frame: Frame) -> bool:
    # Stores and staff are often filed only in a sentence.
    is_count = frame.terms in (["stores"], ["employees"]) and frame.measure == "level"
    return reading.is_named_exactly and (is_count or "in_prose" not in reading.clues)


def _is_spelt_out(frame: Frame) -> bool:
    """Its own words give the metric and the period, and nothing else is in hand."""
    is_dated = frame.is_dated and "period_yearless" not in frame.cues
    # Nobody adjusts the amount of sales, debt or buybacks.
    has_one_basis = frame.measure == "level" and _UNADJUSTED.intersection(frame.terms)
    cautions = {*frame.cautions, *(["basis"] if frame.bases else [])}
    cautions -= {"basis"} if has_one_basis and frame.unit == "money" else set()
    is_clear = not (cautions or frame.scopes or _OPEN_CUES.intersection(frame.cues))
    return is_dated and is_clear and "period_later" not in frame.cues


def _needs_other_words(reading: Reading) -> bool:
    """A sentence's name is never as tidy as a row's, so its stray words are forgiven."""
    clues = reading.subject.clues
    has_stray = "name_word_missing" in clues and "in_prose" not in reading.clues
    # A region and a segment may go by one name.
    is_namesake = "name_scope_said" in clues and clues.get("own_covered") == 1
    return has_stray or not (_UNSAID.isdisjoint(clues) or is_namesake)


def _bar(reading: Reading, is_denied: bool) -> str | None:
    """`is_denied`: every row of just that name has another value."""
    if is_denied and "in_prose" in reading.clues and "exact" not in reading.subject.clues:
        return "exact name"
    if "name_basis_missing" in reading.subject.clues:
        return "basis"
    return None if _UNSAID_SCOPE.isdisjoint(reading.subject.clues) else "scope"
