"""Why a figure is unverifiable. "Not disclosed" costs the author points, so it is said last."""

from moatcheck.kb.figures.matching import Wanted
from moatcheck.kb.figures.slots import as_slot
from moatcheck.pipeline.check_facts.by_words.trial import Trial
from moatcheck.pipeline.check_facts.candidates import own_terms
from moatcheck.pipeline.check_facts.verdict import Verdict
from moatcheck.reading.figures.glossary import glossary
from moatcheck.schemas.figures import UnverifiableReason


def why_undecided(trial: Trial, withheld: Verdict | None, rival: bool) -> UnverifiableReason:
    """`withheld` is what the words led to, if anything, before it was doubted."""
    question = trial.question
    if "forecast" in question.doubts:
        return "forecast"
    was_decided = withheld and withheld.attempt
    if rival or (
        "rival" in question.doubts and not was_decided and "market_share" not in question.terms
    ):
        return "other_company"
    if withheld or trial.exact:
        return "ambiguous"
    lacks_base = question.base and not trial.binder.table.covers(as_slot(question.base))
    if lacks_base or not trial.is_covered:
        return "period_not_covered"
    if any(candidate.is_exact_row for candidate in trial.candidates):
        return "ambiguous" if question.measure == "cagr" else "period_not_covered"
    is_unread = not own_terms(question) - glossary().light
    is_nearly_named = any(a.fit.is_near and not a.fit.unexplained for a in trial.tried)
    is_our_limit = is_unread or is_nearly_named or _has_both_parts(trial)
    return "ambiguous" if is_our_limit else "not_disclosed"


def _has_both_parts(trial: Trial) -> bool:
    """If a ratio's parts are both filed, it is we who could not work it out."""
    parts = (own_terms(trial.question), frozenset(trial.question.over or ()))
    return all(
        part and any(fit.distance < 1 for fit in trial.binder.fits(Wanted(part)).values())
        for part in parts
    )
