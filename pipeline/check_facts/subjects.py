"""Lines that are plainly about something else, however many digits agree."""

import calendar
import re

from moatcheck.kb.figures.lines import Line, Terms
from moatcheck.pipeline.check_facts.attempts import Attempt
from moatcheck.reading.figures.glossary import glossary
from moatcheck.schemas.figures import Question

_SECURITIES = frozenset({"marketable_securities", "invest"})
_NET_DEBT = frozenset({"net_debt", "net_debt_to_capital"})
_GROSS_DEBT = frozenset({"debt", "debt_to_capital"})
_LONG_TERM_DEBT = re.compile(r"long.term debt", re.IGNORECASE)
_MONTHS = {calendar.month_name[number]: number for number in range(1, 13)}


def is_of_another_subject(attempt: Attempt, question: Question) -> bool:
    own = frozenset((*question.terms, *(question.over or ())))
    near = own.union(question.sentence, question.context, *question.implied)
    # The context lacks the places that the sentence names only later.
    said = own | set(question.sentence) & set(question.context)
    is_small_rate = attempt.typed.is_rate and attempt.typed.digits < 3
    line = attempt.binding.series.lines[0]
    return (
        _is_another_entitys(line, near)
        or _is_another_places(line, said, near)
        or (is_small_rate and _is_a_listed_part(line, near))
        or (attempt.typed.digits < 3 and _is_another_items(attempt, own, near))
        or ("attributable" in question.narrowed and _includes_the_minority(attempt))
        or (own - glossary().light == {"cash"} and _adds_to_cash(attempt, question))
        or _is_another_debt(attempt, own)
        or _is_an_earlier_months(attempt)
    )


def _is_another_entitys(line: Line, near: Terms) -> bool:
    """A filing repeats its statements for the parent company alone, or for its guarantors."""
    return all(name.required & glossary().entities - near for name in line.names)


def _is_another_places(line: Line, said: Terms, near: Terms) -> bool:
    """The sentence is about one place, and the line about one that the text has not named."""
    places = glossary().places
    return bool(said & places) and all(
        name.scope & places and not name.scope & near for name in line.names
    )


def _is_a_listed_part(line: Line, near: Terms) -> bool:
    """In a filing's "volume rose 3%, with 1% in juice" the 1% is named by "juice" alone."""
    words = glossary()
    own = line.names[0].required - {"part"}
    near = near.union(*(words.alike.get(term, ()) for term in near))
    is_carried = line.source == "prose" and len(line.names) > 1
    return is_carried and bool(own - words.light - words.bases) and not own & near


def _is_another_items(attempt: Attempt, own: Terms, near: Terms) -> bool:
    """A deal's table lists its receivables and its debts, and none of them is its price."""
    words, line = glossary(), attempt.binding.series.lines[0]
    items = words.metrics - words.signed - {"revenue"}
    is_amount = line.unit == "money" and not attempt.typed.is_rate
    has_another = all(name.required & items - near for name in line.names)
    return is_amount and has_another and not own & words.metrics and attempt.fit.unexplained > 0


def _includes_the_minority(attempt: Attempt) -> bool:
    entries = attempt.binding.series.lines[0].entries
    return any(entry.figure and entry.figure.concept.endswith("ProfitLoss") for entry in entries)


def _adds_to_cash(attempt: Attempt, question: Question) -> bool:
    """Analysts count securities as cash, but not as "cash and equivalents"."""
    is_narrow = "cash_only" in question.narrowed and not _SECURITIES.intersection(question.sentence)
    return is_narrow and question.measure == "level" and bool(attempt.value.inputs)


def _is_another_debt(attempt: Attempt, own: Terms) -> bool:
    """Net debt is not gross debt, and total debt is not its long-term part, however tagged."""
    if len(entries := attempt.value.entries) != 1:
        return False
    if own & _NET_DEBT:
        named = {term for name in attempt.binding.series.lines[0].names for term in name.required}
        return bool(named & _GROSS_DEBT) and not named & _NET_DEBT
    figure = entries[0].figure
    return own == {"total", "debt"} and bool(figure and _LONG_TERM_DEBT.fullmatch(figure.label))


def _is_an_earlier_months(attempt: Attempt) -> bool:
    """A table of buybacks gives what is left after each month, not only at the end."""
    entry, month = attempt.value.entry, _MONTHS.get(attempt.binding.series.lines[0].label.strip())
    is_sum = attempt.value.unit == "money" and attempt.value.amount >= 10**6
    period = entry.filing.period if entry and month and is_sum else None
    return period is not None and month != period.end.month
