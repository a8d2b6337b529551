"""Why a figure is unverifiable."""

from collections.abc import Sequence

from moatcheck.kb.figures.slots import as_slot
from moatcheck.kb.figures.table import FactTable
from moatcheck.pipeline.check_facts.grounds import Weight
from moatcheck.pipeline.check_facts.readings import Reading
from moatcheck.pipeline.check_facts.subjects import printing
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.fiscal import Slot
from moatcheck.schemas.figures import Frame, UnverifiableReason

TO_COST_POINTS = 0.7
# A rival that was named in passing has been left behind, if the model gives it less than this.
STILL_A_RIVALS = 0.2
# EDGAR has nothing from before.
FIRST_YEAR = 1993
# In quarters. Its period may have been misread, so a number is sought in all the years around.
FILED_REACH = 40
_SURE_RIVALS = frozenset({"rival_carried", "rival_sentence", "rival_stated", "peers"})
_OF_STRANGERS = ("rival_", "stranger_", "cue_rival", "among_rivals", "in_a_meeting", "under_a_name")
_FADED = frozenset({"rival_far", "rival_old"})


def reason_for(
    frame: Frame, weights: Sequence[Weight], seen: float, table: FactTable
) -> tuple[UnverifiableReason, float | None]:
    """With its probability, unless a rule gave it. Two of them cost the author points.

    `seen` is the chance that a look-up of its number found the line.
    """
    silent = {w.meaning: w.probability for w in weights if isinstance(w.meaning, str)}
    unfiled = sum(w.probability for w in weights if getattr(w.meaning, "value", True) is None)
    first = as_slot(frame.periods[0]) if frame.periods else None
    if silent["forecast"] > 0.5:
        return "forecast", silent["forecast"]
    is_named_rival = _SURE_RIVALS.intersection(frame.cues) and _FADED.isdisjoint(frame.cues)
    is_passing = "rival_near" in frame.cues or {"rival_carried", "own_voice"} <= set(frame.cues)
    if is_passing and silent["other_company"] < STILL_A_RIVALS:
        is_named_rival = False
    # Another company's forecast, or what no filing has anyway, is no less another company's.
    theirs = silent["other_company"] / (1 - (silent["forecast"] + silent["not_disclosed"]) / 2)
    has_stranger = any(cue.startswith(_OF_STRANGERS) for cue in frame.cues)
    if is_named_rival or (has_stranger and theirs > TO_COST_POINTS):
        return "other_company", None if is_named_rival else silent["other_company"]
    # Where no line fits the words, that one was overlooked is half as likely as it seemed.
    absent = (unfiled + silent["not_disclosed"]) / (1 - silent["ambiguous"] / 2) * (1 - seen)
    is_unread = unfiled + sum(silent.values()) > 0.5 or frame.streak > 1
    is_filed = any(isinstance(w.meaning, Reading) and w.meaning.fits for w in weights)
    if is_unread and not (is_filed and frame.streak == 1) and lacking_period(frame, table):
        return "period_not_covered", None
    is_read = frame.terms and all(map(str.isascii, frame.terms)) and not frame.cautions
    is_read = is_read and not any(getattr(w.meaning, "match", None) == "agrees" for w in weights)
    is_loaded = first and table.is_documented(first, years_back=0)
    if is_read and is_loaded and absent >= TO_COST_POINTS and not _may_be_filed(frame, table):
        return "not_disclosed", absent
    return "ambiguous", max(weight.probability for weight in weights)


def _may_be_filed(frame: Frame, table: FactTable) -> bool:
    """Whether the filings hold its very number beside one of its sentence's words."""
    terms = {*frame.terms, *frame.sentence} - glossary().light
    names = (name for line in printing(frame, table, FILED_REACH) for name in line.names)
    return any(terms & (name.required | name.sentence) for name in names)


def lacking_period(frame: Frame, table: FactTable) -> Slot | None:
    """The period whose filing is not loaded: the figure's own, or its base."""
    is_guessed = frame.period_origins[:1] == ["unknown"] and frame.streak == 1 and table.filings
    if is_guessed or not frame.period_origins:
        return None
    first = as_slot(frame.periods[0])
    # Company facts hold neither segments nor adjusted figures.
    needs_document = frame.names or (glossary().bases - {"gaap"}).intersection(frame.terms)
    if needs_document and first.year >= FIRST_YEAR and not table.is_documented(first):
        return first
    is_move = frame.measure in ("growth", "change", "points", "direction")
    back = (frame.quarters_back or 4) * frame.streak
    base = as_slot(frame.base) if frame.base else first.shifted(-back) if is_move else first
    return next((s for s in (first, base) if s.year >= FIRST_YEAR and not table.covers(s)), None)
