"""What the headings above a sentence say of its subject and its period."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from moatcheck.reading.figures.outlook import FORECAST_CUES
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


def read_headings(headings: Sequence[str], timeline: Timeline, names: Names) -> Setting:
    """`headings` are outermost first."""
    terms, periods, title = list[Token](), list[Slot](), list[Slot]()
    looks_ahead = about_rivals = False
    for depth, heading in enumerate(headings):
        tokens = tokenize(heading, names)
        names_self = has_cue(tokens, "self")
        slots = _periods_reviewed(tokens, timeline, periods)
        if depth == 0 and names_self:
            title = slots
            continue
        terms += terms_in(tokens)
        periods = slots or periods
        looks_ahead = has_cue(tokens, *FORECAST_CUES) or (looks_ahead and not slots)
        stays_with_rivals = about_rivals and depth > 1 and not names_self
        about_rivals = stays_with_rivals or _is_about_rivals(heading, tokens, names)
    return Setting(tuple(terms), tuple(periods), tuple(title), looks_ahead, about_rivals)


def _periods_reviewed(tokens: list[Token], timeline: Timeline, outer: list[Slot]) -> list[Slot]:
    typed = [token.period for token in tokens if token.period and token.period.names_results]
    slots = timeline.resolve(typed[0], outer) if typed else []
    if slots and (slots[0].quarter, slots[0].length) == (4, 1):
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
