"""Which terms of an English clause name its figure, and which name what it is a part of."""

from itertools import pairwise, takewhile

from moatcheck.reading.figures.clauses import DIRECTIONS, Span
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.tokens import Token, has_cue, has_metric, opens_with, terms_in

# What follows a figure describes it for this many noun phrases, and then moves on.
MOST_PHRASES = 2
# "As a percent of" is followed by the whole. The short cues of a share, as "mix of", are not.
LONGEST_PLAIN_SHARE_CUE = 10
_SPENT = frozenset({"buybacks", "dividend", "capex", "acquisit"})
_COUNTED = frozenset(
    {"employees", "stores", "volume", "share_count", "buybacks", "backlog", "dividend"}
)


def english_terms(span: Span) -> tuple[list[Token], list[Token] | None]:
    """What is measured, and what it is divided by, if anything."""
    terms, over = _terms_before(span)
    counted = list(takewhile(lambda token: token.kind == "term", span.after[2:]))
    if counted and has_cue(span.after[1:2], "amount") and span.quantity.unit == "percent":
        return [*(t for t in terms if not has_metric([t])), *counted], None
    if span.quantity.unit in ("plain", "count") and terms_in(span.after[:1]):
        # In "capex on 838 warehouses" it is warehouses that are counted.
        terms = [token for token in terms if token.value not in glossary().metrics - _COUNTED]
    terms, over = _with_terms_after(span, terms, over)
    # "$5m of cash spent on buybacks" gives the buybacks.
    spent_on = [t for on, t in pairwise(span.after) if on.is_cue("on", "in") and t.value in _SPENT]
    is_cash = [token.value for token in terms if token.value in glossary().metrics] == ["cash"]
    return spent_on[:1] if spent_on and is_cash else terms, over


def _terms_before(span: Span) -> tuple[list[Token], list[Token] | None]:
    terms: list[Token] = []
    over: list[Token] | None = None
    target = terms
    # In "as a share of sales they fell to 8%" the part was named before.
    has_pronoun = has_cue(span.before, "pronoun")
    for token in _after_lead_in(span.before):
        is_whole = (terms or has_pronoun) and _names_the_whole(span, token)
        if is_whole or token.is_cue("per", "among"):
            target = over = []
        elif token.kind == "term":
            target.append(token)
        elif token.kind == "cue" and target is over and over:
            target = terms
    return terms, over


def _with_terms_after(
    span: Span, terms: list[Token], over: list[Token] | None
) -> tuple[list[Token], list[Token] | None]:
    """Each cue sends the terms after it to `terms`, to `over`, or nowhere."""
    unit, target = span.quantity.unit, terms
    is_named = terms_in(span.before) or (span.clause.opener == "break" and has_metric(span.after))
    ends_a_move = opens_with(span.before[-1:], "to", "from", "loss", *DIRECTIONS)
    for position, token in enumerate(first_phrases(span.after)):
        is_fraction = unit == "percent" and not position
        if token.is_cue("as") and target is over and not over:
            # In "kept 30% of it as profit" the profit is the part.
            target, over = terms, None
        elif token.is_cue("per", "share") or (token.is_cue("of", "among") and is_fraction):
            target = over = []
        elif token.kind == "term" and unit == "multiple" and over is None and is_named:
            target = over = [token]
        elif token.kind == "term":
            is_basis = token.value in glossary().bases and has_cue(span.after[:position], "on")
            (terms if is_basis else target).append(token)
        elif (
            token.is_cue("versus", "excluding", "then_up", "then_down")
            or (token.is_cue("on") and (has_metric(terms) or ends_a_move))
            or (token.is_cue("and") and not position and (has_metric(terms) or is_fraction))
        ):
            target = []
        elif token.is_cue("verb") and target is over:
            target = terms
        elif token.is_cue("verb", "to") and terms:
            target = []
    return terms, over


def _after_lead_in(before: list[Token]) -> list[Token]:
    """In "That shows in pricing: margin was 8%" only names and bases cross the colon."""
    colon = max((i for i, token in enumerate(before) if token.is_cue("topic")), default=0)
    lead, rest = before[:colon], before[colon:]
    # In "Excluding the charge, adjusted margin was 8%" the opening only says what is adjusted.
    is_defined = opens_with(lead, "excluding") and any(t.value == "adjusted" for t in rest)
    is_remark = any(token.is_cue("verb", "pronoun") for token in lead)
    if not (has_metric(terms_in(rest)) and (is_remark or is_defined)):
        return before
    kept = glossary().bases | glossary().places
    return [t for t in lead if t.value in kept or (t.is_name and t is not lead[0])] + rest


def first_phrases(after: list[Token]) -> list[Token]:
    """The tokens after a figure that still describe it."""
    phrases = 0
    for position, token in enumerate(after):
        previous = after[position - 1 : position] if position else []
        follows_term = bool(terms_in(previous))
        goes_on = follows_term or has_cue(previous, "and", "per", "self")
        phrases += token.kind == "term" and not goes_on
        if phrases > MOST_PHRASES or (token.is_participle and follows_term):
            return after[:position]
    return after


def _names_the_whole(span: Span, token: Token) -> bool:
    """Whether it is "as a percent of", with words after it before the figure comes."""
    if not token.is_cue("share") or token.end - token.start <= LONGEST_PLAIN_SHARE_CUE:
        return False
    return bool(terms_in(span.before[span.before.index(token) + 1 :][:1]))
