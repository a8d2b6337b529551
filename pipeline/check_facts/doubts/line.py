"""Whether the figure may mean another line than the one that it conflicts with."""

from moatcheck.kb.figures.lines import PART
from moatcheck.pipeline.check_facts.doubts.accusation import ENOUGH, Accusation
from moatcheck.pipeline.check_facts.grounds import ANCHOR, Weight, is_as_apt
from moatcheck.reading.figures.clauses import DIRECTIONS
from moatcheck.reading.figures.glossary import glossary

FAINT = 0.001
# As log-odds, with a margin.
EVEN_ODDS = 0.5
# The logarithm of the evidence that a segment, basis or period that went unsaid would explain it.
UNSAID = 1.6
_VAGUE = frozenset({"other", "loss", "gain", "charg"})
_SAY_A_WAY = frozenset({"typed_sign", *(f"cue_{way}" for way in DIRECTIONS)})
_PER = frozenset({"per", "per_share", "averag", "formula_per_unit"})
_ASIDES = frozenset(f"aside_{kind}_lacking" for kind in ("label", "known", "metric"))
_UNEXPLAINED = frozenset(
    {f"modifier_{kind}_lacking" for kind in ("label", "known", "name", "familiar_name", "metric")}
    | {
        f"name_{kind}_{place}"
        for kind in ("scope", "qualifier")
        for place in ("missing", "context")
    }
    | {"modifier_untranslated_lacking", "modifier_scope_lacking", "name_metric_missing"}
)


def may_be_another_metric(it: Accusation) -> bool:
    frame, subject = it.frame, it.reading.subject
    is_bare = frame.unit == "plain" and not frame.scale_stated
    is_unnamed = it.reading.typed.digits < (2 if "has_metric" in it.case.clues else 3)
    may_be_a_model = is_bare and (is_unnamed or (bool(frame.names) and not it.is_of_a_row))
    is_per_unit = it.says("cue_per") and bool(frame.over)
    return (
        may_be_a_model
        or (is_bare and subject.series.unit == "percent" and it.reading.is_astray)
        or it.says("in_a_sum", "inherits_terms")
        or it.says("sentence_respectively", "japanese")
        or (bool(frame.parts) and it.says("doubt_grammar"))
        or any(_agrees_and_fits(weight, it) for weight in it.grounds.weights)
        or (subject.series.label.startswith("Other") and "other" not in frame.terms)
        or subject.name.required <= _VAGUE
        or ("excluding" in subject.name.required and not (it.says("cue_excluding") or frame.bases))
        or (is_per_unit and _PER.isdisjoint([*subject.name.required, *subject.clues]))
        or _leaves_the_lists_metric(it)
        or (it.says("passes_over_a_subject") and not (it.is_shown or it.says("compared")))
        or (it.says("guessed_initials") and not it.is_pointed_to and it.reading.typed.is_rate)
        or (frame.value is None and subject.lacks_a_word)
        or (_has_unexplained_words(it) and not it.is_pointed_to)
        or _is_narrower(it)
    )


def _is_narrower(it: Accusation) -> bool:
    """Most of a line grows as the line does, so a rate that agrees does not show it to be all."""
    is_below = not (it.reading.typed.is_rate or it.is_above or it.is_shown)
    clues = it.reading.subject.clues
    return is_below and any(clue.startswith("modifier") for clue in _UNEXPLAINED & clues.keys())


def is_loosely_named(it: Accusation) -> bool:
    """The words make the line only half likely, or it is a sentence's and lacks one."""
    reading, subject = it.reading, it.reading.subject
    is_part = "name_part_missing" in subject.clues and "has_metric" not in it.case.clues
    # A speaker retells much of the filing, so a sentence that is only alike is of something else.
    is_alike = it.says("own_voice") and "fits" not in subject.clues
    is_loose = not it.is_of_a_row and (is_part or is_alike or subject.lacks_a_word)
    is_unlikely = it.grounds.against["conflicts"] < EVEN_ODDS
    # A sentence counts things in its own way: "four customers passed 10%".
    is_rough = it.frame.in_words and not (it.frame.is_dated and it.is_of_a_row)
    is_stretched = not (reading.is_as_read or _is_its_year(it)) or is_rough
    return ((is_loose or is_unlikely) and not it.is_pointed_to) or (
        is_stretched and not it.is_shown
    )


def _is_its_year(it: Accusation) -> bool:
    """A review of the last quarter is one of the year too, and size or a neighbour shows which."""
    reading = it.reading
    is_open = reading.clues.keys() >= {"period_second", "same_end"} and reading.slot.length == 4
    is_told = reading.typed.is_rate or reading.ask.measure != "level"
    is_shown = it.vote("sentence_same_period") > ANCHOR if is_told else not reading.is_astray
    return is_open and reading.is_as_measured and is_shown


def _leaves_the_lists_metric(it: Accusation) -> bool:
    """In "comps +9%, Europe +7%" the second is Europe's comps, filed or not."""
    is_default = "name_metric_implied" in it.reading.subject.clues
    if not (is_default and it.says("metric_in_sentence") and it.reading.typed.is_rate):
        return False
    name, listed = it.reading.subject.name, glossary().metrics.intersection(it.frame.implied[0])
    return not listed <= name.required | name.implied


def _has_unexplained_words(it: Accusation) -> bool:
    """A segment's first word stands for its whole name, but never for one of its regions."""
    subject = it.reading.subject
    found = _UNEXPLAINED.intersection(subject.clues)
    regions = subject.name.scope & glossary().places - set(it.frame.terms)
    if "name_scope_said" in subject.clues and not regions:
        found -= {"name_scope_missing", "name_scope_context"}
    return bool(found)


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
    name = it.reading.subject.name.required
    is_effect = it.says("doubt_part") or PART in name or name <= glossary().drivers
    is_unsigned = not it.frame.direction or it.says("cue_inflow", "sentence_of_2")
    is_loss = it.reading.ask.measure == "level" and is_unsigned and it.says("sentence_loss")
    is_effect = is_effect and (is_unsigned or not it.is_of_a_row)
    is_lent = it.says("inherits_terms") and _SAY_A_WAY.isdisjoint(it.frame.cues)
    is_lent = is_lent and it.reading.ask.measure != "level"
    return it.finding.slip == "wrong_direction" and (is_effect or is_loss or is_lent)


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


def is_guessed(it: Accusation) -> bool:
    """It names no metric, and its words are none of the line's."""
    frame, name = it.frame, it.reading.subject.name
    said = (name.required | name.implied).intersection(frame.terms)
    said -= glossary().bases | glossary().light - {"segment"} | {"averag"}
    # A segment's name alone stands for its sales, but not beside "lost", nor for a percentage.
    is_open = (frame.measure, frame.unit) == ("level", "percent")
    is_open = is_open or it.says("cue_loss") or "loss" in frame.terms
    is_unnamed = "has_metric" not in it.case.clues and not (said - name.scope if is_open else said)
    is_shown = it.is_mistyped or (it.is_shown and "no_words" in it.case.clues and it.is_copied)
    # Japanese may name what a figure is only after it.
    goes_on = it.says("inherits_terms") or not (frame.terms or it.says("japanese"))
    goes_on = goes_on and not it.reading.subject.lacks_a_word
    is_beside = goes_on and it.line_beside > ENOUGH
    # In "the margin was 58% in Asia and 23% in Europe" the first shows what both are.
    is_listed = it.says("metric_in_sentence") and it.vote("sentence_same_metric") > 2 * ENOUGH
    return is_unnamed and not (is_shown or is_beside or (is_listed and bool(said)))


def is_all_off(it: Accusation) -> bool:
    """Two errors in one sentence are rarer than one misreading of it."""
    reading = it.reading
    # An amount of about the filed size, under the line's own name, has not been misread.
    is_named = "name_metric_said" in reading.subject.clues and not it.says("inherits_terms")
    is_apt = is_named and reading.fits and not (reading.typed.is_rate or reading.is_astray)
    is_sure = is_apt or it.is_anchored or it.is_shown or "spelt_out" in reading.clues
    # A level and its growth are both off if the line is defined otherwise, or of another period.
    is_swapped = it.period_copied and it.frame.is_dated
    is_twice = it.vote("sentence_same_conflict") > ANCHOR and not (it.is_mistyped or is_swapped)
    return is_twice or (it.beside("sentence_missed") > ANCHOR and not is_sure)
