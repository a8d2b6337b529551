"""What no weight may outweigh. A reading that fails a gate is no outcome at all.

The signs that are named here are explained in `weights.toml`.
"""

from collections.abc import Sequence

from moatcheck.pipeline.check_facts.candidates import own_terms
from moatcheck.pipeline.check_facts.diagnosis import Finding, may_be_forecast_again
from moatcheck.pipeline.check_facts.precision import Match, is_tight
from moatcheck.pipeline.check_facts.subjects import is_of_another_subject
from moatcheck.pipeline.check_facts.weighing.readings import Reading
from moatcheck.reading.figures.glossary import glossary
from moatcheck.schemas.figures import Question

# The claim names a basis, a segment or an opposite that the line lacks.
_ANOTHER_FIGURE = frozenset(
    {
        "said_basis",
        "said_basis_nearby",
        "basis_missing",
        "said_scope",
        "said_other_scope",
        "said_opposite",
    }
)
# Agreement may survive these. A contradiction may not.
_NOT_WHAT_WAS_SAID = _ANOTHER_FIGURE | {
    "said_scope_nearby",
    "said_other_metric",
    "said_name",
    "said_familiar_name",
    "metric_in_sentence",
    "scope_missing",
    "structure_missing",
    "no_word_shared",
    "other_measure",
}
# The line is another segment's or another metric's.
_MISNAMED = frozenset({"said_scope_nearby", "said_metric_nearby", "said_other_metric"})
# What is measured was guessed.
_UNNAMED = frozenset({"only_implied", "metric_alike", "metric_missing", "said_untranslated"})
# The line has a segment or a metric that nothing near the figure names.
_UNSAID = frozenset({"scope_missing", "metric_missing"})
# The claim has a word of the line's name besides its metric.
_TELLING = frozenset({"word_said", "scope_said"})
# The claim has a proper name that the line lacks.
_NAMES = frozenset({"said_name", "said_familiar_name"})
# The text around names the line's segment.
_IN_CONTEXT = frozenset({"scope_in_context", "scope_in_sentence", "scope_implied"})
# The figures around point to the line.
_CARRIED = frozenset({"line_of_a_mate", "agrees_in_a_pair", "scope_of_the_last"})
# Its own sentence points to the line.
_LINKS = frozenset({"sentence_overlap", "line_of_a_mate", "agrees_in_a_pair"})


def may_confirm(reading: Reading, question: Question) -> bool:
    """Finding the number proves nothing, however many digits it has."""
    signs, name, attempt = reading.signs.keys(), reading.name, reading.attempt
    if question.surely_rival and not set(question.names) & (name.required | name.nearby):
        return False
    if is_of_another_subject(attempt, question):
        return False
    if attempt.value.unit == "points" and attempt.typed.digits < 2 and question.unit != "points":
        return False
    if signs & _ANOTHER_FIGURE or (_may_be_chance(reading) and not signs & _CARRIED):
        return False
    if "other_measure" in signs and not _may_be_remeasured(reading, question):
        return False
    links = _LINKS if attempt.typed.digits > 1 else _LINKS & _CARRIED
    return "no_word_shared" not in signs or bool(signs & links and "said_name" not in signs)


def _may_be_remeasured(reading: Reading, question: Question) -> bool:
    """Whether a level may have been read as growth, or the like. "Up 5% on the year" is plain."""
    attempt = reading.attempt
    if reading.strays or not all(value.amount for value in attempt.value.inputs):
        return False
    is_plain = question.measure == "growth" and question.direction and question.quarters_back
    return not is_plain or attempt.binding.series.lines[0].is_rate


def _may_be_chance(reading: Reading) -> bool:
    """Little was typed, or little of it was understood."""
    signs, attempt, strays = reading.signs.keys(), reading.attempt, reading.strays
    digits = attempt.typed.digits
    doubts = {"forecast", "rival"} & set(reading.question.doubts)
    is_rough = not is_tight(attempt.typed, attempt.value) or (attempt.typed.hedge and digits < 3)
    if digits < 2 and ("forecast" in doubts or (strays and (signs & _UNSAID or is_rough))):
        return True
    is_stretched = strays > 3 or (strays and (doubts or not is_tight(attempt.typed, attempt.value)))
    if digits < 3 and attempt.value.inputs and (signs & _NAMES or is_stretched):
        return True
    is_anothers = "said_name" in signs or (signs & _NAMES and attempt.typed.is_rate)
    if not signs & _TELLING and digits < 3 and is_anothers:
        return True
    if not signs & (_TELLING | {"metric_said"}) and reading.signs.get("said_label", 0) > 1:
        return True
    if digits < 3 and "scope_missing" in signs and reading.name.scope & glossary().places:
        return True
    if "rival" in doubts and not is_tight(attempt.typed, attempt.value):
        return True
    is_doubted = doubts and not attempt.repeats_prose
    if is_rough and (("only_implied" in signs and strays) or is_doubted):
        return True
    return bool(strays) and not signs & {"period_as_read", "period_second_reading", "period_votes"}


def rules_out(conflict: Reading, agreeing: Reading) -> bool:
    """Whether the words plainly name the conflicting line, and not the one that agrees."""
    if conflict.attempt.slot != agreeing.attempt.slot or conflict.score < agreeing.score + 1:
        return False
    is_less_sure = agreeing.attempt.value.sure and not conflict.attempt.value.sure
    if conflict.question is not agreeing.question or is_less_sure:
        return False
    is_whole_name = not any("missing" in sign for sign in conflict.signs)
    is_beside = conflict.attempt.is_beside(agreeing.attempt)
    explains_more = conflict.strays < agreeing.strays or (
        conflict.strays == agreeing.strays and _is_misnamed(agreeing) and not _is_misnamed(conflict)
    )
    is_told_alike = conflict.attempt.is_told_like(agreeing.attempt)
    return ((is_beside or is_told_alike) and explains_more) or (
        is_whole_name and (explains_more or (is_beside and not conflict.strays))
    )


def _is_misnamed(reading: Reading) -> bool:
    """The line is another segment's or metric's, and no figure around it says that it is meant."""
    signs = reading.signs.keys()
    return bool(signs & _MISNAMED or ("scope_missing" in signs and not signs & _CARRIED))


def may_contradict(reading: Reading, agreeing: Sequence[Reading]) -> bool:
    attempt, signs = reading.attempt, reading.signs.keys()
    if attempt.match != Match.CONFLICTS or not (attempt.value.amount or attempt.typed.is_rate):
        return False
    if signs & _NOT_WHAT_WAS_SAID or ("word_missing" in signs and not signs & _TELLING):
        return False
    if is_of_another_subject(attempt, reading.question):
        return False
    # A line that agrees under one reasonable reading is not contradicted under another.
    agrees_elsewhere = any(
        (other.attempt.binding.series.label, other.name)
        == (attempt.binding.series.label, reading.name)
        for other in agreeing
        if other.signs.keys() & {"period_as_read", "period_second_reading"}
    )
    return not (agrees_elsewhere or _may_be_narrower(reading, agreeing))


def _may_be_narrower(reading: Reading, agreeing: Sequence[Reading]) -> bool:
    """The figure is that of a narrower line, which the words do not rule out."""
    said = own_terms(reading.question) & reading.name.required

    def may_be_meant(other: Reading) -> bool:
        signs = other.signs.keys()
        if signs & _IN_CONTEXT and not signs & (_NOT_WHAT_WAS_SAID | {"metric_missing"}):
            return True
        is_named = bool(said - glossary().metrics) and said <= other.name.required
        return is_named and not signs & (_MISNAMED | _UNNAMED)

    return reading.attempt.typed.digits > 2 and any(
        other.attempt.slot == reading.attempt.slot and may_be_meant(other) for other in agreeing
    )


def is_a_slip(finding: Finding, reading: Reading) -> bool:
    """Another line's figure is a slip only if the author cannot have meant that line."""
    signs = reading.signs.keys()
    is_unnamed = not signs & _TELLING and not set(reading.question.terms) & glossary().metrics
    if is_unnamed and reading.strays and reading.attempt.typed.digits < 3:
        return False
    if finding.slip == "wrong_period":
        if may_be_forecast_again(reading.question) or "period" in reading.question.doubts:
            return False
        return bool(signs & {"period_as_read", "period_second_reading", "period_voted"})
    if finding.slip == "wrong_scale":
        return reading.attempt.typed.digits > 1
    if finding.slip not in ("wrong_segment", "wrong_metric"):
        return True
    if {"rival", "forecast"} & set(reading.question.doubts):
        return False
    if "word_missing_from_prose" in signs or ("metric_implied" in signs and reading.strays):
        return False
    if finding.slip == "wrong_segment":
        return "scope_said" in signs or ("word_said" in signs and not reading.attempt.in_prose)
    # Where the metric is our guess, the other metric's figure shows that we guessed wrong.
    is_bare = len(reading.name.required) == 1 and reading.strays
    return "metric_said" in signs and not (is_bare or "metric" in reading.question.doubts)


def may_miss(reading: Reading) -> bool:
    """With no slip to show that the line is right, the words must leave no doubt of it."""
    is_named = not reading.signs.keys() & _UNNAMED
    is_named = is_named and bool(own_terms(reading.question))
    is_undoubted = not {"forecast", "rival", "part", "metric"} & set(reading.question.doubts)
    if reading.attempt.in_prose and (
        "metric_said" in reading.signs and reading.signs.get("word_missing_from_prose", 0) > 1
    ):
        return False
    attempt = reading.attempt
    return is_named and is_undoubted and attempt.is_plausible and attempt.value.sure
