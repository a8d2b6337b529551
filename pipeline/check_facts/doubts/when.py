"""Whether the figure may be a forecast, or another period's."""

from moatcheck.kb.figures.lines import PART
from moatcheck.kb.figures.series import Filed, same_time
from moatcheck.kb.figures.slots import as_slot
from moatcheck.kb.filings.model import COMPANY_FACTS
from moatcheck.pipeline.check_facts.agreement import compare
from moatcheck.pipeline.check_facts.circumstances import ANCHOR
from moatcheck.pipeline.check_facts.doubts.accusation import ENOUGH, Accusation
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.tokenizer import label_tokens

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


def may_be_another_columns(it: Accusation) -> bool:
    """The report's row has several values and no headers, or the company's name is a segment's."""
    return "column" in it.frame.cautions or it.says("doubt_listed") or _is_a_namesakes(it)


def _is_a_namesakes(it: Accusation) -> bool:
    reading, names = it.reading, it.table.vocabulary.names
    parts = it.table.called(reading.subject.name.required & glossary().metrics | {PART})
    values = (value for line in parts for value in Filed([line]).levels(reading.slot))
    agreeing = (value for value in values if compare(reading.typed, value) == "agrees")
    cells = (entry.figure for value in agreeing for entry in value.entries if entry.figure)
    headers = (label_tokens(text, names) for cell in cells for text in (cell.label, *cell.columns))
    return any(len(tokens) == 1 and tokens[0].is_own_name for tokens in headers)


def may_be_another_period(it: Accusation) -> bool:
    is_unsaid = (_is_unsaid(it) and not it.is_shown) or it.says("span_in_hand")
    return is_unsaid or _is_right_of_a_named_one(it) or _may_have_moved_on(it) or _may_be_older(it)


def _is_right_of_a_named_one(it: Accusation) -> bool:
    """Its sentence names the period whose figure it is, so the two may belong together."""
    source, named = it.period_copied, map(as_slot, it.frame.sentence_periods)
    return source is not None and any(same_time(source, each) for each in named)


def _is_unsaid(it: Accusation) -> bool:
    frame, reading = it.frame, it.reading
    is_rate, is_balance = reading.typed.is_rate, "balance" in reading.clues
    # A row gives the whole quarter, of which one day or month is a part.
    is_of_a_date = not (reading.slot.length or frame.base or is_balance)
    if it.is_of_a_row and (_may_be_a_months(it) or (is_of_a_date and is_rate)):
        return True
    if frame.period_origins[0] in ("unknown", "earlier", "title") and frame.streak == 1:
        return it.vote("read_alike_same_period") <= ENOUGH
    if is_rate and (it.says("period_carried_far") or it.says("period_carried_old")):
        return it.vote("read_alike_same_period") <= ENOUGH
    # A balance may have moved since the last quarter, or since the last year.
    is_moved = is_balance and reading.slot.length == 1 and reading.ask.measure != "level"
    return is_moved and not (frame.quarters_back or frame.base)


def _may_be_a_months(it: Accusation) -> bool:
    """A month that an earlier sentence named is left behind by a quarter's amount or result."""
    is_flow = not it.reading.typed.is_rate and "balance" not in it.reading.clues
    is_left = (is_flow and not it.reading.is_astray) or it.vote("sentence_same_period") > ANCHOR
    return it.says("one_month") and (it.frame.is_dated or not is_left)


def _may_have_moved_on(it: Accusation) -> bool:
    """No word gives its period, and its digits are a later one's."""
    if it.frame.is_dated:
        return False
    is_later = it.period_copied and it.period_copied.ordinal > it.reading.slot.ordinal
    is_held = it.frame.period_origins[0] == "heading" or it.vote("before_same_period") > 2 * ENOUGH
    return bool(is_later and not is_held)


def _may_be_older(it: Accusation) -> bool:
    """In an undated text, "Q1" is the newest of several only if its neighbours show it."""
    frame, filings = it.frame, it.table.filings
    ends = {each.period.end for each in filings if each.period and each.form != COMPANY_FACTS}
    is_yearless = _YEARLESS.intersection(frame.cues) or frame.period_origins[:1] == ["earlier"]
    is_shown = max(it.vote("read_alike_same_period"), it.vote("report_same_period")) > 1 - ENOUGH
    is_shown = is_shown or it.vote("sentence_same_period") > 2 * ENOUGH
    return frame.undated and len(ends) > 1 and bool(is_yearless) and not is_shown
