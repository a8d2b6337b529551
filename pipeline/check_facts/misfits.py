"""Readings that have the figure's value, and are not what its words say."""

from moatcheck.kb.figures.lines import CHANGE, NOTHING, PART
from moatcheck.pipeline.check_facts.exact import DISTINCT
from moatcheck.pipeline.check_facts.readings import Reading
from moatcheck.reading.figures.glossary import glossary
from moatcheck.schemas.figures import Frame

_IS_SUBJECT = frozenset({"stranger_stated", "stranger_sentence", "rival_sentence", "rival_stated"})
_OF_A_MOVE = frozenset({"addit", "new", CHANGE, PART})


def may_verify(reading: Reading, frame: Frame) -> bool:
    is_chance = reading.evidence < DISTINCT and (
        _is_a_strangers(reading, frame) or _is_altered(reading, frame)
    )
    return not (
        reading.bar or is_chance or _is_wider(reading, frame) or _is_unmoved(reading, frame)
    )


def _is_a_strangers(reading: Reading, frame: Frame) -> bool:
    """What is said of a stranger is this company's only if three digits, or the line, show it."""
    familiar = reading.subject.name.required | glossary().known
    is_explained = frame.names and familiar.issuperset(frame.names)
    is_said = "company" in frame.cautions and not _IS_SUBJECT.isdisjoint(frame.cues)
    return is_said and not is_explained


def _is_altered(reading: Reading, frame: Frame) -> bool:
    """A figure that is supposed, or leaves something out, may come near the plain one by chance."""
    is_less = {"cue_excluding", "doubt_part"}.issubset(frame.cues)
    is_plain = reading.subject.name.required.isdisjoint({"excluding", *glossary().bases})
    return (is_less and is_plain) or "what_if" in frame.cues


def _is_wider(reading: Reading, frame: Frame) -> bool:
    """Online sales are not all sales, nor restricted cash all cash, however well digits agree."""
    name, words = reading.subject.name, glossary()
    said = frozenset(frame.modifiers)
    kinds = said & words.narrowing if name.required - name.scope <= words.metrics else NOTHING
    if name.required == {"revenue"} and "revenue" in frame.terms:
        kinds |= (said & words.known) - words.light - words.bases - words.metrics
    has = name.required | name.implied | name.nearby | name.sentence
    is_per_unit = "cue_per" in frame.cues and frame.over and "per" not in name.required
    is_a_total = reading.clues.keys() >= {"standard", "printed"}
    return bool(kinds - has or (is_per_unit and is_a_total))


def _is_unmoved(reading: Reading, frame: Frame) -> bool:
    """A margin that "rose 18%" is not 18%, and "we added 9m members" does not count them all."""
    if reading.ask.measure != "level" or "typed_sign" in frame.cues:
        return False
    if frame.measure == "growth":
        return any(term.endswith("_margin") for term in frame.terms)
    is_moved = frame.measure == "change" or not {"cue_added", "cue_loss"}.isdisjoint(frame.cues)
    name = reading.subject.name
    is_a_count = reading.subject.series.unit == "count"
    return is_moved and is_a_count and name.required.isdisjoint(_OF_A_MOVE | glossary().actions)
