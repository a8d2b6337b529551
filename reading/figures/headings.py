"""What the headings above a sentence say of its subject and its period."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from moatcheck.reading.figures.outlook import FORECAST_CUES
from moatcheck.reading.figures.periods import TypedPeriod
from moatcheck.reading.figures.timeline import Timeline
from moatcheck.reading.figures.tokenizer import tokenize
from moatcheck.reading.figures.tokens import Names, Token, has_cue, terms_in
from moatcheck.reading.fiscal import Slot, distinct_slots

_COMPANY = re.compile(r"\b(?:Inc|Corp|Corporation|Industries|Holdings|Ltd|plc)\b|^[A-Z]{3,5}$")


@dataclass(frozen=True, slots=True)
class Setting:
    terms: tuple[Token, ...] = ()
    periods: tuple[Slot, ...] = ()
    title_periods: tuple[Slot, ...] = ()
    """A title names the latest quarter, but the text under it ranges freely."""
    looks_ahead: bool = False
    about_rivals: bool = False


def years_reviewed(headings: Iterable[str], timeline: Timeline, names: Names) -> frozenset[Slot]:
    """The whole years that have a section of their own."""
    typed = (_period_named(tokenize(heading, names)) for heading in headings)
    slots = (timeline.resolve(period, [])[0] for period in typed if period)
    return frozenset(slot for slot in slots if slot.length == 4)


def read_headings(
    headings: Sequence[str], timeline: Timeline, names: Names, years: frozenset[Slot]
) -> Setting:
    """`headings` are outermost first. `years` are reviewed elsewhere in the text."""
    terms, periods, title = list[Token](), list[Slot](), list[Slot]()
    looks_ahead = about_rivals = False
    for depth, heading in enumerate(headings):
        tokens = tokenize(heading, names)
        names_self = has_cue(tokens, "self")
        slots = _periods_reviewed(tokens, timeline, periods, years)
        if depth == 0 and names_self:
            title = slots
            continue
        terms += terms_in(tokens)
        periods = slots or periods
        looks_ahead = has_cue(tokens, *FORECAST_CUES) or (looks_ahead and not slots)
        stays_with_rivals = about_rivals and depth > 1 and not names_self
        about_rivals = stays_with_rivals or _is_about_rivals(heading, tokens, names)
    return Setting(tuple(terms), tuple(periods), tuple(title), looks_ahead, about_rivals)


def _period_named(tokens: list[Token]) -> TypedPeriod | None:
    return next((t.period for t in tokens if t.period and t.period.names_results), None)


def _periods_reviewed(
    tokens: list[Token], timeline: Timeline, outer: list[Slot], years: frozenset[Slot]
) -> list[Slot]:
    typed = _period_named(tokens)
    slots = timeline.resolve(typed, outer) if typed else []
    if slots and (slots[0].quarter, slots[0].length) == (4, 1) and slots[0].lasting(4) not in years:
        # A review of the fourth quarter is also a review of the year.
        return distinct_slots([*slots, slots[0].lasting(4)])
    return slots


def _is_about_rivals(heading: str, tokens: list[Token], names: Names) -> bool:
    # A dated review, or a whole sentence, only mentions rivals.
    is_wider = any(token.period or token.is_cue("negation", "inflection") for token in tokens)
    return (has_cue(tokens, "rival") and not is_wider) or (
        bool(_COMPANY.search(heading))
        and not has_cue(tokens, "self")
        and any(token.is_name and names.is_stranger(token) for token in tokens)
    )
