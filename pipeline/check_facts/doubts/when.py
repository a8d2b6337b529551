"""Whether the figure may be a forecast, or another period's."""

from moatcheck.kb.figures.series import same_time
from moatcheck.kb.figures.slots import as_slot
from moatcheck.kb.filings.model import COMPANY_FACTS
from moatcheck.pipeline.check_facts.doubts.accusation import ENOUGH, Accusation
from moatcheck.pipeline.check_facts.grounds import ANCHOR

_YEARLESS = frozenset(
    {"period_yearless", "period_relative", "carried_yearless", "carried_relative", "carried_date"}
)


def may_be_a_forecast(it: Accusation) -> bool:
    # A result is seldom given as a range, or as "about".
    if it.frame.high is not None and not (it.says("past_tense") or it.frame.is_dated):
        return True
    if it.says("period_may_be_future") and not (it.says("past_tense") or it.is_among_results):
        return not it.is_mistyped
    is_only_carried = not (it.says("headed_forecast") or it.reading.is_astray)
    is_only_carried = is_only_carried and it.frame.hedge != "about"
    is_result = is_only_carried and (it.is_among_results or it.is_mistyped)
    return "outlook" in it.frame.cautions and not is_result


def may_be_another_period(it: Accusation) -> bool:
    is_unsaid = (_is_unsaid(it) and not it.is_shown) or it.says("span_in_hand")
    return is_unsaid or _is_right_of_a_named_one(it) or _may_have_moved_on(it) or _may_be_older(it)


def _is_right_of_a_named_one(it: Accusation) -> bool:
    """Its sentence names the period whose figure it is, so the two may belong together."""
    source, named = it.period_copied, map(as_slot, it.frame.sentence_periods)
    return source is not None and any(same_time(source, each) for each in named)


def _is_unsaid(it: Accusation) -> bool:
    frame, reading = it.frame, it.reading
    assert reading.value
    is_rate, is_balance = reading.typed.is_rate, "balance" in reading.clues
    # A row gives the whole quarter, of which one day or month is a part.
    is_of_a_date = not (reading.slot.length or frame.base or is_balance)
    if it.is_of_a_row and (_may_be_a_months(it) or (is_of_a_date and is_rate)):
        return True
    if it.says("period_later") and not is_balance and it.vote("sentence_same_period") <= ENOUGH:
        return True
    # What holds "now" is no year's average.
    if is_rate and it.says("cue_now") and reading.slot.length == 4 and not it.frame.is_dated:
        return True
    if frame.period_origins[0] in ("unknown", "earlier", "title") and frame.streak == 1:
        return it.vote("read_alike_same_period") <= ENOUGH
    # An amount's size shows whether the quarter or the year is meant. A rate's does not.
    if is_rate and "period_first" not in reading.clues:
        return it.beside("sentence_confirmed") <= ENOUGH
    if is_rate and (it.says("period_carried_far") or it.says("period_carried_old")):
        return it.vote("read_alike_same_period") <= ENOUGH
    if is_balance and reading.slot.length == 1:
        # A balance may have moved since the last quarter, and a count may be the whole year's.
        is_moved = reading.ask.measure != "level" and not (frame.quarters_back or frame.base)
        return is_moved or (reading.value.unit != "money" and not it.table.covers(reading.slot))
    return False


def _may_be_a_months(it: Accusation) -> bool:
    """A month that an earlier sentence named is left behind by a quarter's amount or result."""
    is_flow = not it.reading.typed.is_rate and "balance" not in it.reading.clues
    is_left = (is_flow and not it.reading.is_astray) or it.vote("sentence_same_period") > ANCHOR
    return it.says("one_month") and (it.frame.is_dated or not is_left)


def _may_have_moved_on(it: Accusation) -> bool:
    """No word gives its period, and its digits or those before it are of another."""
    if it.frame.is_dated:
        return False
    is_later = it.period_copied and it.period_copied.ordinal > it.reading.slot.ordinal
    is_held = it.frame.period_origins[0] == "heading" or it.vote("before_same_period") > 2 * ENOUGH
    follows = it.says("inherits_terms") and not it.says("compared")
    is_apart = it.beside("sentence_confirmed") > 2 * ENOUGH and not it.vote("sentence_same_period")
    return (follows and is_apart) or bool(is_later and not is_held)


def _may_be_older(it: Accusation) -> bool:
    """In an undated text, "Q1" is the newest of several only if its neighbours show it."""
    frame, filings = it.frame, it.table.filings
    ends = {each.period.end for each in filings if each.period and each.form != COMPANY_FACTS}
    is_yearless = _YEARLESS.intersection(frame.cues) or frame.period_origins[:1] == ["earlier"]
    is_shown = max(it.vote("read_alike_same_period"), it.vote("report_same_period")) > 1 - ENOUGH
    is_shown = is_shown or it.vote("sentence_same_period") > 2 * ENOUGH
    return frame.undated and len(ends) > 1 and bool(is_yearless) and not is_shown
