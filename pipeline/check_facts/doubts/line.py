"""Whether the figure may mean another line than the one that it conflicts with."""

from moatcheck.kb.figures.lines import PART
from moatcheck.pipeline.check_facts.circumstances import ANCHOR, FAINT
from moatcheck.pipeline.check_facts.doubts.accusation import ENOUGH, Accusation
from moatcheck.pipeline.check_facts.grounds import Weight, is_as_apt
from moatcheck.reading.figures.clauses import DIRECTIONS
from moatcheck.reading.figures.glossary import glossary

# The logarithm of the evidence that a segment, basis or period that went unsaid would explain it.
UNSAID = 1.6
_SAY_A_WAY = frozenset({"typed_sign", "cue_added", *(f"cue_{way}" for way in DIRECTIONS)})
_PER = frozenset({"per", "per_share", "averag", "formula_per_unit"})
_MODIFIERS = frozenset(
    f"modifier_{kind}_lacking"
    for kind in ("label", "known", "name", "familiar_name", "metric", "untranslated", "scope")
)
_ASIDES = frozenset(f"aside_{kind}_lacking" for kind in ("label", "known", "metric"))


def may_be_another_metric(it: Accusation) -> bool:
    frame, subject = it.frame, it.reading.subject
    is_bare = frame.unit == "plain" and not frame.scale_stated
    is_unnamed = it.reading.typed.digits < (2 if "has_metric" in it.case.clues else 3)
    may_be_a_model = is_bare and (is_unnamed or (bool(frame.names) and not it.is_of_a_row))
    is_per_unit = it.says("cue_per") and bool(frame.over)
    return (
        may_be_a_model
        or any(_agrees_and_fits(weight, it) for weight in it.grounds.weights)
        or (subject.series.label.startswith("Other") and "other" not in frame.terms)
        or (is_per_unit and _PER.isdisjoint([*subject.name.required, *subject.clues]))
        or (it.says("passes_over_a_subject") and not (it.is_shown or it.says("compared")))
        or (it.says("guessed_initials") and not it.is_pointed_to and it.reading.typed.is_rate)
        or ((frame.value is None or it.says("on_its_own_basis")) and subject.lacks_a_word)
        or _is_narrower(it)
        or _says_more(it)
    )


def _is_narrower(it: Accusation) -> bool:
    """ "Maintenance capex" is less than capex, and may grow at any rate."""
    is_shown = it.is_pointed_to if it.reading.typed.is_rate else it.is_above or it.is_shown
    return not (is_shown or _MODIFIERS.isdisjoint(it.reading.subject.clues))


def _says_more(it: Accusation) -> bool:
    """As "a distributor's sales", "temporary staff" and "capex and acquisitions" do."""
    name, words, frame = it.reading.subject.name, glossary(), it.frame
    has = name.required | name.implied | name.sentence
    is_anothers = (words.outsiders | words.narrowing).intersection(frame.terms) - has
    is_a_sum = it.is_above and any(has.isdisjoint(part) for part in frame.parts)
    is_a_sum = is_a_sum and it.reading.ask.measure == "level" and not it.reading.typed.is_rate
    return bool(is_anothers or is_a_sum) and not it.is_pointed_to


def _agrees_and_fits(weight: Weight, it: Accusation) -> bool:
    """An error conflicts under every reasonable reading."""
    reading = weight.meaning
    if isinstance(reading, str) or reading.match != "agrees":
        return False
    # The talk of a last quarter runs into that of its year, with no word to mark the change.
    is_unmarked = not it.frame.is_dated and "same_end" in reading.clues
    is_as_likely = "period_second_stated" in reading.clues and reading.ask == it.reading.ask
    if not (reading.is_as_read or is_as_likely or (is_unmarked and reading.slot.quarter == 4)):
        return False
    fit = "fits_all_in_hand" if "scope" in it.frame.cautions else "fits"
    is_apt = fit in reading.subject.clues or is_as_apt(reading, it.reading)
    return is_apt and weight.by_words > FAINT


def may_be_a_part(it: Accusation) -> bool:
    # "83% of it" is of something that an earlier sentence named.
    points_back = it.says("points_back") or (it.frame.over == [] and it.says("cue_pronoun"))
    is_part = it.says("doubt_part") or points_back or _is_some_of_it(it)
    is_part = is_part and not (PART in it.reading.subject.name.required or it.is_shown)
    is_too_large = it.exceeds_it and not (it.says("cue_cumulative") or it.says("doubt_period"))
    return (is_part and not is_too_large) or "part" in it.frame.cautions


def may_have_its_sign(it: Accusation) -> bool:
    """The digits agree, and "a 6 cent drag" or a loss named nearby may give the sign."""
    name, words = it.reading.subject.name.required, glossary()
    is_effect = it.says("doubt_part") or PART in name or name <= words.drivers
    is_unsigned = not it.frame.direction or it.says("cue_inflow", "sentence_of_2")
    is_loss = it.reading.ask.measure == "level" and is_unsigned and it.says("sentence_loss")
    is_effect = is_effect and (is_unsigned or not it.is_of_a_row)
    is_lent = it.says("inherits_terms") or it.says("clause_and")
    is_lent = is_lent and _SAY_A_WAY.isdisjoint(it.frame.cues)
    is_lent = is_lent and it.reading.ask.measure != "level"
    # Whether more of it is better, the glossary knows only for some lines.
    is_judged = it.frame.direction in ("better", "worse")
    is_judged = is_judged and name.isdisjoint({*words.lower_is_better, *words.signed, "revenue"})
    return it.finding.slip == "wrong_direction" and (is_effect or is_loss or is_lent or is_judged)


def _is_some_of_it(it: Accusation) -> bool:
    """In "$5m of capex went on new stores" the other words say which part is meant."""
    reading = it.reading
    if reading.typed.is_rate or reading.ask.measure != "level" or it.is_above or it.is_copied:
        return False
    has_asides = not _ASIDES.isdisjoint(reading.subject.clues)
    if it.says("before_its_metric"):
        return has_asides or it.says("has_other_words") or reading.subject.lacks_a_word
    return has_asides and it.says("japanese")


def is_right_of_something_unsaid(it: Accusation) -> bool:
    if it.grounds.agreed and it.grounds.right > 2 * ENOUGH:
        return True
    is_pinned = "spelt_out" in it.reading.clues or it.line_beside > ANCHOR
    return it.grounds.against["unsaid_agrees"] > UNSAID and not is_pinned


def is_off_twice(it: Accusation) -> bool:
    """A level and its growth are both off if the line is defined otherwise, or of another time."""
    is_swapped = it.period_copied and it.frame.is_dated
    return it.vote("sentence_same_conflict") > ANCHOR and not (it.is_mistyped or is_swapped)
