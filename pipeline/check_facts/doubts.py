"""What forbids an accusation. An unknown never defaults to "latest year, whole company, GAAP"."""

from collections.abc import Callable

from moatcheck.kb.figures.table import FactTable
from moatcheck.kb.filings.model import COMPANY_FACTS
from moatcheck.pipeline.check_facts.accusation import ENOUGH, Accusation
from moatcheck.pipeline.check_facts.agreement import miss
from moatcheck.pipeline.check_facts.exact import DISTINCT
from moatcheck.pipeline.check_facts.grounds import ANCHOR, PLAIN, Grounds, Weight, is_as_apt
from moatcheck.pipeline.check_facts.readings import Reading
from moatcheck.pipeline.check_facts.weighing import Case
from moatcheck.reading.figures.glossary import glossary
from moatcheck.schemas.figures import Frame

# Long-term debt with its current part is seldom further from the filed row than this.
CURRENT_PART = 0.12
FAINT = 0.001
# The logarithm of the evidence that a segment, basis or period that went unsaid would explain it.
UNSAID = 1.6
_ADJUSTED = ("adjusted", "organic", "constant_currency")
_UNPAID = frozenset({"author", "remain", "avail"})
_YEARLESS = frozenset(
    {"period_yearless", "period_relative", "carried_yearless", "carried_relative", "carried_date"}
)
_UNEXPLAINED = frozenset(
    {f"modifier_{kind}_lacking" for kind in ("label", "known", "name", "familiar_name", "metric")}
    | {
        f"name_{kind}_{place}"
        for kind in ("scope", "qualifier")
        for place in ("missing", "context")
    }
    | {"modifier_untranslated_lacking", "modifier_scope_lacking", "name_metric_missing"}
)


def in_doubt(frame: Frame, case: Case, found: Grounds, table: FactTable) -> str | None:
    """The part of the frame that is too unsure, if one is."""
    assert found.accused and found.finding
    accusation = Accusation(frame, case, found, table, found.accused, found.finding)
    return next((name for name, is_so in DOUBTS.items() if is_so(accusation)), None)


def _may_be_another_companys(it: Accusation) -> bool:
    is_back = it.says("stranger_carried") and it.is_anchored
    return "company" in it.frame.cautions and not (it.is_among_results or it.is_mistyped or is_back)


def _may_be_a_forecast(it: Accusation) -> bool:
    is_only_carried = not (it.says("headed_forecast") or it.reading.is_astray)
    is_result = is_only_carried and (it.is_among_results or it.is_mistyped)
    return "outlook" in it.frame.cautions and not is_result


def _may_be_adjusted(it: Accusation) -> bool:
    """A basis is in hand, and the filings do not have the figure on it."""
    adjusted = glossary().bases - {"gaap"}
    filed = sum(
        weight.by_words
        for weight in it.grounds.weights
        if isinstance(reading := weight.meaning, Reading)
        and reading.match == "conflicts"
        and reading.subject.name.required & adjusted
    )
    if filed > ENOUGH or "gaap" in it.frame.terms or (it.is_shown and not it.reading.typed.is_rate):
        return False
    is_beside = any(it.says(f"{basis}_{far}") for basis in _ADJUSTED for far in ("here", "next"))
    is_against_consensus = it.says("doubt_basis") and "is_adjustable" in it.case.clues
    return "basis" in it.frame.cautions or is_beside or is_against_consensus


def _may_be_another_period(it: Accusation) -> bool:
    frame, reading = it.frame, it.reading
    assert reading.value
    is_rate, is_balance = reading.typed.is_rate, "balance" in reading.clues
    # A row gives the whole quarter, of which one day or month is a part.
    is_of_a_date = not (reading.slot.length or frame.base or is_balance)
    if it.is_of_a_row and (it.says("one_month") or (is_of_a_date and is_rate)):
        return True
    if frame.period_origins[0] in ("unknown", "earlier", "title") and frame.streak == 1:
        return it.beside("read_alike_confirmed") <= ENOUGH
    # An amount's size shows whether the quarter or the year is meant. A rate's does not.
    if is_rate and "period_first" not in reading.clues:
        return it.beside("sentence_confirmed") <= ENOUGH
    if is_rate and (it.says("period_carried_far") or it.says("period_carried_old")):
        return it.beside("read_alike_confirmed") <= ENOUGH
    if is_balance and reading.slot.length == 1:
        # A balance may have moved since the last quarter, and a count may be the whole year's.
        is_moved = reading.ask.measure != "level" and not (frame.quarters_back or frame.base)
        return is_moved or (reading.value.unit != "money" and not it.table.covers(reading.slot))
    return False


def _may_be_older(it: Accusation) -> bool:
    """In an undated text, "Q1" is the newest of several only if its neighbours show it."""
    frame, filings = it.frame, it.table.filings
    ends = {each.period.end for each in filings if each.period and each.form != COMPANY_FACTS}
    is_yearless = _YEARLESS.intersection(frame.cues) or frame.period_origins[:1] == ["earlier"]
    is_shown = it.beside("read_alike_confirmed") > 1 - ENOUGH
    return frame.undated and len(ends) > 1 and bool(is_yearless) and not is_shown


def _may_be_another_scope(it: Accusation) -> bool:
    """A segment or a stranger was named just before, and the reading is not theirs."""
    frame, reading, subject = it.frame, it.reading, it.reading.subject
    if it.says("cue_that_part") and not subject.name.scope:
        return True
    if it.says("under_a_name") and subject.series.lines[0].is_whole:
        return not it.says("cue_self") and "company_wide" not in subject.clues
    if "segment" in (*frame.terms, *frame.sentence) and not subject.name.scope:
        return "segment" not in subject.name.required
    is_fresh = any(cue.endswith(("last_next", "last_here", "opened_next")) for cue in frame.cues)
    # A filed segment of that size would be a reading of its own, and other parts are small.
    is_fresh = is_fresh and (reading.is_astray or reading.typed.is_rate)
    # Company facts have no segments, so no reading could show that the text is still in one.
    is_fresh = is_fresh or not it.table.is_documented(reading.slot)
    is_own = "name_scope_said" in subject.clues or it.says("cue_self")
    is_left = "leaves_scope_in_hand" in subject.clues and not is_own
    return is_fresh and is_left and "net_income" not in subject.name.required


def _may_be_another_metric(it: Accusation) -> bool:
    frame, subject = it.frame, it.reading.subject
    is_bare = frame.unit == "plain" and not frame.scale_stated
    is_unnamed = "has_metric" not in it.case.clues and it.reading.typed.digits < 3
    may_be_a_model = is_bare and (is_unnamed or (bool(frame.names) and not it.is_of_a_row))
    return (
        may_be_a_model
        or it.says("in_a_sum", "inherits_terms")
        or it.says("sentence_respectively", "japanese")
        or (bool(frame.parts) and it.says("doubt_grammar"))
        or any(_agrees_and_fits(weight, frame, it.reading) for weight in it.grounds.weights)
        or (frame.value is None and subject.lacks_a_word)
        or not (it.is_pointed_to or _UNEXPLAINED.isdisjoint(subject.clues))
    )


def _agrees_and_fits(weight: Weight, frame: Frame, accused: Reading) -> bool:
    """An error conflicts under every reasonable reading."""
    reading = weight.meaning
    if isinstance(reading, str) or reading.match != "agrees":
        return False
    # The talk of a last quarter runs into that of its year, with no word to mark the change.
    is_unmarked = (
        frame.period_origins[0] not in ("stated", "sentence") and "same_end" in reading.clues
    )
    if not (reading.is_as_read or (is_unmarked and reading.slot.quarter == 4)):
        return False
    fit = "fits_all_in_hand" if "scope" in frame.cautions else "fits"
    is_apt = fit in reading.subject.clues or (not reading.bar and is_as_apt(reading, accused))
    return is_apt and weight.by_words > FAINT


def _may_be_a_part(it: Accusation) -> bool:
    is_part = it.says("doubt_part") and it.is_of_a_row and not it.is_shown
    return is_part or "part" in it.frame.cautions


def _has_several_definitions(it: Accusation) -> bool:
    """A payout may be paid or only promised. Debt may be with leases, and its rise gross or net."""
    terms, reading, subject = it.frame.terms, it.reading, it.reading.subject
    assert reading.value
    if not ((subject.settled or "formula_sum" in subject.clues) and reading.value.settled):
        return True
    if "employees" in terms and "average" in subject.series.label.lower():
        return "averag" not in terms
    if "debt" in terms or "capex" in terms:
        is_raised = reading.ask.measure == "change" and "debt" in terms
        is_long = reading.ask.measure == "level" and "long" in terms
        is_near = is_long and miss(reading.typed, reading.value) < CURRENT_PART
        return is_raised or is_near or "leas" in (*terms, *it.frame.sentence)
    is_dividend, is_paid = terms == ["dividend"], _UNPAID.isdisjoint(subject.name.required)
    is_promised = it.says("promised") or (is_dividend and it.says("cue_up"))
    is_rise = is_dividend and reading.ask.measure == "growth"
    return is_rise or (is_promised and is_paid and it.is_of_a_row)


def _is_astray(it: Accusation) -> bool:
    """Deep in a running text, an amount so far off is of something that was named earlier."""
    reading, clues = it.reading, it.reading.subject.clues
    is_alone = it.says("opens_the_text") or (it.says("cue_self") and not it.says("in_an_entry"))
    is_exact = "exact" in clues and "name_has_metric" in clues and not it.says("has_other_words")
    # A rate's size tells less of its subject than the words do.
    is_rate = reading.typed.is_rate and "formula_ratio" not in clues
    is_plain_rate = is_rate and it.grounds.wrong_by_words >= PLAIN and not it.frame.cautions
    is_copied = it.finding.source and reading.evidence >= DISTINCT
    return reading.is_astray and not ((is_alone and is_exact) or is_plain_rate or is_copied)


def _follows_one_astray(it: Accusation) -> bool:
    """When the level beside a rate is a quarter of the filed one, both are of something else."""
    if it.reading.ask.measure == "level" and not it.reading.typed.is_rate:
        return False
    inherits = it.says("inherits_terms") and it.beside("sentence_astray") > ENOUGH
    return inherits or it.votes.get("sentence_same_astray", 0) > ENOUGH


def _is_right_of_something_unsaid(it: Accusation) -> bool:
    return it.grounds.against["unsaid_agrees"] > UNSAID and "spelt_out" not in it.reading.clues


def _is_guessed(it: Accusation) -> bool:
    """It names no metric, and its words are none of the line's."""
    return "has_metric" not in it.case.clues and "own_covered" not in it.reading.subject.clues


def _may_have_turned(it: Accusation) -> bool:
    """The text may have left the company's latest results, and no figure shows that it has not."""
    turns, subject = {"led_by_a_time", "led_by_a_pointer", "among_rivals"}, it.reading.subject
    if not (it.says("own_voice") or it.says("in_table")):
        turns |= {"led_by_a_stranger", "led_by_a_rival", "led_by_a_subject"}
        turns |= {"led_by_a_remark"} if it.says("in_an_entry") else set()
    if subject.name.scope or "company_wide" in subject.clues:
        turns -= {"led_by_a_subject"}
    return not (turns.isdisjoint(it.frame.cues) or it.is_anchored or it.is_mistyped)


def _is_all_off(it: Accusation) -> bool:
    """Two errors in one sentence are rarer than one misreading of it."""
    is_sure = it.is_anchored or it.is_shown or "spelt_out" in it.reading.clues
    return it.beside("sentence_missed") > ANCHOR and not is_sure


# The first that holds is named in `decided_by`.
DOUBTS: dict[str, Callable[[Accusation], bool]] = {
    "scan": lambda it: "scan" in it.frame.cautions,
    "column": lambda it: "column" in it.frame.cautions,
    "company": _may_be_another_companys,
    "outlook": _may_be_a_forecast,
    "basis": _may_be_adjusted,
    "period": lambda it: (_may_be_another_period(it) and not it.is_shown) or _may_be_older(it),
    "comparison": lambda it: it.says("compared", "doubt_period") and not it.is_shown,
    "scope": lambda it: _may_be_another_scope(it) and not it.is_pointed_to,
    "metric": _may_be_another_metric,
    "part": _may_be_a_part,
    "definition": lambda it: (
        _has_several_definitions(it) and not (it.is_shown or it.finding.source)
    ),
    "subject": lambda it: (_is_astray(it) or _follows_one_astray(it)) and not it.is_shown,
    "line": _is_right_of_something_unsaid,
    "words": lambda it: _is_guessed(it) and not it.is_pointed_to,
    "context": _may_have_turned,
    "sentence": _is_all_off,
    "result": lambda it: it.says("doubt_spoken_of") and not it.is_shown,
    # Nobody gives one line two values in a sentence, so the second is of something else.
    "repeat": lambda it: it.votes.get("sentence_same_value", 0) > ENOUGH,
}
