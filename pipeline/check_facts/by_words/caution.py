"""When an agreement or a slip is more than chance. Fewer digits need a better fit."""

from moatcheck.pipeline.check_facts.attempts import Attempt
from moatcheck.pipeline.check_facts.candidates import own_terms
from moatcheck.pipeline.check_facts.diagnosis import Finding, may_be_forecast_again
from moatcheck.pipeline.check_facts.precision import Match, is_tight
from moatcheck.reading.figures.glossary import glossary
from moatcheck.schemas.figures import Question

# How loosely a name may fit and still confirm a figure, or show a slip, by the digits typed.
CONFIRMING_DISTANCE = {1: 1.3, 2: 2.4, 3: 4.0, 4: 5.5}
SLIP_DISTANCE = {1: 0.6, 2: 1.3, 3: 2.7, 4: 2.7}
# Two stray words.
SLIGHT_DISTANCE = 1.3
_ANOTHER_THING = frozenset({"change", "per_share", "excluding"})


def confirms(attempt: Attempt) -> bool:
    """It agrees, and its name fits well enough for the digits that were typed."""
    fit, value, digits = attempt.fit, attempt.value, attempt.typed.digits
    if attempt.match != Match.AGREES:
        return False
    if fit.exact:
        return attempt.settled or digits > 1 or not (attempt.guess and value.inputs)
    if fit.clashes or fit.narrower & (glossary().bases | _ANOTHER_THING):
        return False
    if digits < 3 and fit.narrower & glossary().places:
        return False
    is_vague = fit.distance > SLIGHT_DISTANCE or (attempt.guess and fit.unexplained)
    if is_vague and not is_tight(attempt.typed, value):
        return False
    if value.inputs and (fit.distance > SLIGHT_DISTANCE + digits // 3 or not value.settled):
        return False
    allowed = CONFIRMING_DISTANCE[min(digits, 4)] + 0.8 * (fit.matched - 1 - bool(attempt.guess))
    # A sentence has many words that a claim need not repeat.
    allowed += 0.6 * min(fit.missing, 3) if attempt.in_prose else 0
    return fit.distance <= allowed and fit.unexplained <= fit.matched + digits - 1


def might_be_meant(attempt: Attempt) -> bool:
    """It agrees, and fits too well to be ignored by a contradiction."""
    return attempt.fit.is_near and attempt.match == Match.AGREES and attempt.typed.digits > 1


def may_show_slip(attempt: Attempt) -> bool:
    """Its name fits well enough that a slip within the line would be no chance."""
    fit, words = attempt.fit, glossary()
    if (
        fit.clashes
        or fit.narrower & (words.bases | words.places | _ANOTHER_THING)
        or not attempt.value.settled
        or (attempt.guess and fit.matched < 2)
    ):
        return False
    allowed = SLIP_DISTANCE[min(attempt.typed.digits, 4)] + 0.6 * min(fit.matched - 1, 2)
    return fit.distance <= allowed


def shows_slip(attempt: Attempt, slip: Finding, question: Question, covered: bool) -> bool:
    """Whether the slip is too neat to be chance, and could not be a misreading of ours."""
    typed, value = attempt.typed, attempt.value
    if slip.slip == "wrong_scale":
        # Among a filing's sentences, two digits turn up at some power of ten by chance.
        if attempt.in_prose and typed.digits < 3 and abs(slip.power) not in (1, 3):
            return False
        return typed.digits > 1 or (attempt.fit.exact and _is_plain_scale_slip(attempt, slip))
    if typed.digits < 3 and (set(question.doubts) - {"basis"} or not value.settled):
        return False
    if slip.slip == "wrong_direction":
        return (
            value.sure
            and bool(value.amount)
            and (question.direction is not None or not typed.is_rate)
        )
    if slip.slip == "wrong_period":
        source = slip.source.slot if slip.source else None
        quarters = attempt.slot.ordinal - source.ordinal if source else 0
        # Where the period is only carried, a later one than ours may be the one that was meant.
        is_known = question.period_stated or (covered and quarters > 0 and quarters % 4 == 0)
        is_known = is_known or (covered and question.is_dated_by_heading)
        is_known = is_known and not may_be_forecast_again(question)
        return is_known and "period" not in question.doubts and typed.digits > 1
    return typed.digits > 2


def _is_plain_scale_slip(attempt: Attempt, slip: Finding) -> bool:
    """With one digit typed, only a round ten, or a million for a billion, is more than chance."""
    typed = attempt.typed
    is_neat = typed.size >= typed.step * 10 or (abs(slip.power) == 3 and not attempt.guess)
    return is_neat and not (attempt.in_prose or typed.hedge)


def names_the_difference(finding: Finding, question: Question) -> bool:
    """Another line's figure shows a slip only if the author's words rule that line out."""
    words, terms = glossary(), own_terms(question)
    scope = terms - words.metrics - words.bases - words.light - {"per_share"}
    values = (finding.source, *finding.source.inputs) if finding.source else ()
    names = [name for value in values if value.line for name in value.line.names]
    if finding.slip == "wrong_segment":
        return bool(scope) and not any(scope <= name.required for name in names)
    if any(name.required & words.bases for name in names):
        return bool(terms & words.bases)
    return bool(terms & words.metrics or scope)


def names_enough(attempt: Attempt, question: Question) -> bool:
    """A guessed metric with nothing else, or one common word in a sentence, names too little."""
    words = glossary()
    terms = own_terms(question) - words.light - words.bases
    if attempt.in_prose:
        return bool(terms & words.metrics) or attempt.fit.matched > 1
    return bool(terms) or bool(question.implied and attempt.fit.matched > 1)


def strength(attempt: Attempt) -> tuple[object, ...]:
    """Of several agreements, the one to show sorts first."""
    value, fit = attempt.value, attempt.fit
    loose = not is_tight(attempt.typed, value)
    return (
        fit.distance,
        not value.sure,
        loose,
        attempt.guess,
        not attempt.settled,
        attempt.in_prose,
        bool(value.inputs),
        len(fit.borrowed),
        -fit.polish,
        value.slack,
    )
