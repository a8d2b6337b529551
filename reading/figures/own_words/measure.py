"""Whether a figure is a level, a share or the size of a move, and which way it moved."""

from dataclasses import replace
from itertools import pairwise

from moatcheck.reading.figures.clauses import DIRECTIONS, METRIC_DIRECTIONS, Span
from moatcheck.reading.figures.mentions import Direction, Mention
from moatcheck.reading.figures.tokens import Token, has_cue, has_metric, opens_with, terms_in
from moatcheck.schemas.figures import Measure

_DIRECTION: dict[str, Direction] = {
    "up": "up",
    "down": "down",
    "better": "better",
    "worse": "worse",
    "revenue_up": "up",
    "revenue_down": "down",
    "profit_up": "up",
    "profit_down": "down",
}
_MOVES = frozenset({"yoy", "qoq", "growth", *DIRECTIONS})
# In percent. "Margin -2%" may be a fall, but "margin -22%" is a loss.
LARGEST_MOVE = 5


def direction_of(token: Token) -> Direction | None:
    return _DIRECTION.get(token.value) if token.kind == "cue" else None


def read_measure(mention: Mention, span: Span, japanese: bool) -> tuple[Measure, Direction | None]:
    quantity, cues = mention.quantity, mention.cues
    sign: Direction | None = None
    if quantity.signed:
        sign = "down" if quantity.value.is_signed() else "up"
    moved = sign or (_japanese_move if japanese else _english_move)(span)
    names_loss = quantity.unit != "points" and any(t.value == "loss" for t in mention.terms)
    is_lost = "loss" in cues or names_loss or _is_cash_used(span, japanese)
    lost: Direction | None = "down" if is_lost else None
    if quantity.unit == "points":
        return "points", moved or lost
    if quantity.unit == "years" or quantity.is_ordinal:
        return "level", None
    if quantity.unit == "multiple":
        return ("multiple" if _compares_two_amounts(mention, span) else "level"), None
    if quantity.unit == "percent":
        return _of_a_percentage(mention, span, japanese, moved, lost)
    if "added" in cues and quantity.unit == "money" and has_metric(terms_in(span.after)):
        return "change", moved or "up"
    is_change = moved and (sign != "down" or cues & {"yoy", "qoq", "growth"})
    if is_change or ("growth" in cues and not _ends_a_move(span, japanese)):
        return "change", moved
    return "level", "down" if sign == "down" else lost


def _is_cash_used(span: Span, japanese: bool) -> bool:
    """As in "operations consumed $5m", and not "we used $5m of operating cash flow on debt"."""

    def is_flow(token: Token) -> bool:
        return token.value == "oper" or token.value.endswith("cash_flow")

    if japanese:
        is_spent = [token.value for token in span.after[:2]] == ["of", "expens"]
        return is_spent and any(map(is_flow, span.before))
    place = next((n for n, token in enumerate(span.before) if token.is_cue("used")), None)
    is_used_in = any(a.is_cue("in", "by") and is_flow(b) for a, b in pairwise(span.after))
    return place is not None and (is_used_in or any(map(is_flow, span.before)))


def _compares_two_amounts(mention: Mention, span: Span) -> bool:
    """As "2.5 times last year's" does, where "leverage of 2.5x" is a level."""
    is_compared = span.clause.has("yoy", "qoq", "versus", "since", "from", *DIRECTIONS)
    return (
        mention.over is not None
        or mention.quantity.in_words
        or any(t.period and (t.period.year or t.period.relative) for t in span.before[-3:])
        or (is_compared and not opens_with(span.before[-1:], "to", "from"))
    )


def _of_a_percentage(
    mention: Mention, span: Span, japanese: bool, moved: Direction | None, lost: Direction | None
) -> tuple[Measure, Direction | None]:
    cues = mention.cues
    if not moved and opens_with(span.before[-1:], "added") and mention.terms:
        moved = "up"
    if not moved and (gain := _gain_beside(span)):
        mention.terms, moved = [token for token in mention.terms if token is not gain], "up"
    is_margin = any(token.value.endswith("margin") for token in mention.terms)
    is_deficit = mention.quantity.value < -LARGEST_MOVE or opens_with(span.before[-1:], "of")
    if is_margin and is_deficit and mention.quantity.signed and cues.isdisjoint(_MOVES):
        return "level", moved
    if "of_revenue" in cues and mention.quantity.value < 0 and cues.isdisjoint(_MOVES):
        return "share", moved
    if "cagr" in cues or ("yearly" in cues and (moved or "growth" in cues)):
        return "cagr", moved
    if moved or "growth" in cues or (cues & {"yoy", "qoq"} and not _ends_a_move(span, japanese)):
        return "growth", moved or lost
    if mention.over is not None:
        return ("level" if "per" in cues else "share"), "down" if "loss" in cues else None
    of_the_whole = [token.value for token in span.before[-2:]] == ["self", "of"]
    return ("share" if "share" in cues or of_the_whole else "level"), lost


def _gain_beside(span: Span) -> Token | None:
    """In "a gain of 8%" and "an 8% gain" it is a rise, and no line of the accounts."""
    before = span.before[-2:-1] if opens_with(span.before[-1:], "of") else []
    return next((token for token in (*before, *span.after[:1]) if token.value == "gain"), None)


def _english_move(span: Span) -> Direction | None:
    """The direction, if the figure is the size of the move and not where it ended."""
    if direction := _fallen_off(span) or _more_or_less(span):
        return direction
    after = _telling(span.after)
    if not opens_with(after[1:2], "from") and (direction := _move_after(span)):
        return direction
    if terms_in(after[:1]) and has_cue(after[1:2], "up", "down"):
        # "A 5% price rise" is a move, and "$5bn revenue, rising fast" is not.
        is_noun = len(after) == 2 or after[2].is_cue("in", "of") or after[2].period
        return direction_of(after[1]) if is_noun else None
    for position, token in enumerate(reversed(span.before)):
        if direction := direction_of(token):
            return None if _describes_the_level(span.before[-position - 1 :], span) else direction
        between_periods = position > 0 and span.before[-position].period is not None
        if token.is_cue("to", "from", "versus") and not between_periods:
            return None
        if (token.is_cue("in") and position == 0) or _opens_anew(span.before[-position - 1 :]):
            return None
    return None


def _opens_anew(words: list[Token]) -> bool:
    """As after the colon of "the gap is widening: R&D was $5bn"."""
    return words[0].is_cue("topic") and has_metric(words) and has_cue(words, "verb")


def _describes_the_level(words: list[Token], span: Span) -> bool:
    """As in "posted an increased net loss of $5m", and not "increased its sales by $5m"."""
    is_phrase = len(words) > 2 and words[-1].is_cue("of") and terms_in(words[1:-1]) == words[1:-1]
    return is_phrase and span.quantity.unit == "money" and span.before[: -len(words)] != []


def _japanese_move(span: Span) -> Direction | None:
    if opens_with(span.after[:1], "inflection"):
        span = replace(span, after=span.after[1:])
    if opens_with(span.after[:1], "topic") and terms_in(span.after):
        span = replace(span, after=[])
    # 「100億ドルを上回る」 is a bound, unless it is a rate or an earlier period that is exceeded.
    may_compare = span.quantity.unit == "percent" or any(token.period for token in span.before)
    exceeded = _more_or_less(span) if may_compare else None
    if direction := _fallen_off(span) or exceeded or _move_after(span):
        return direction
    with_metric = [token for token in span.before if token.is_cue(*METRIC_DIRECTIONS)]
    last = [token for token in span.before[-2:] if not token.is_cue("topic")][-1:]
    return next(filter(None, map(direction_of, with_metric or last)), None)


def _fallen_off(span: Span) -> Direction | None:
    is_fall = opens_with(span.before[-1:], "off")
    is_fall = is_fall and (span.clause.has("yoy", "qoq") or has_metric(span.before[-2:]))
    return "down" if is_fall else None


def _more_or_less(span: Span) -> Direction | None:
    if has_cue(span.after[:1], "then_up"):
        return "up"
    return "down" if has_cue(span.after[:1], "then_down") else None


def _move_after(span: Span) -> Direction | None:
    after = _telling(span.after)
    return direction_of(after[0]) if after and span.after[0].kind == "cue" else None


def _telling(after: list[Token]) -> list[Token]:
    """Without the cues that may stand between a figure and its direction."""
    return [t for t in after if not t.is_cue("of", "yoy", "qoq", "topic", "respectively")]


def _ends_a_move(span: Span, japanese: bool) -> bool:
    """Whether the figure is where a move began or ended."""
    if japanese:
        return (
            opens_with(span.after[:1], "to", "from")
            or not span.before[-1:]
            or span.before[-1].is_cue("topic")
        )
    return opens_with(span.before[::-1], "to", "from", "in")
