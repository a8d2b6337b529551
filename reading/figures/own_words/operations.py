"""Sentences that name an operation and then give its result: "the ratio of A to B is 0.4"."""

from itertools import dropwhile, pairwise

from moatcheck.reading.figures.clauses import DIRECTIONS, Clause, Span
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.mentions import Mention
from moatcheck.reading.figures.own_words.measure import direction_of
from moatcheck.reading.figures.tokens import Token, has_cue, subject_terms, terms_in


def read_operation(mention: Mention, span: Span) -> None:
    said = list(dropwhile(_is_lead_in, span.before))
    if has_cue(said[-1:], "of") and has_cue(said[-2:-1], *DIRECTIONS):
        # "The change in cash is an increase of $5m".
        said = said[:-2]
    if len(said) < 3 or not said[-1].is_cue("verb"):
        return
    head, operands = said[0], said[1:-1]
    periods = [token.period for token in operands if token.period and token.period.year]
    # Between two dates, "ending" and "paid" are words of a row's label.
    if has_cue(operands, "verb") and not (has_cue(operands, "from") and len(periods) > 1):
        return
    is_between = has_cue(operands, "since")
    if head.is_cue("change") and is_between and len(mention.parts) == 2 and len(periods) < 2:
        mention.measure, mention.direction = "level", None
        mention.cues = mention.cues - {"change", "growth"} | {"difference"}
    elif head.is_cue(*DIRECTIONS, "change", "growth") and operands[0].is_cue("in", "since"):
        _read_move(mention, head)
    elif head.is_cue("share"):
        _read_ratio(mention, operands)
    elif len(periods) > 1 and mention.measure == "level" and not has_cue(operands, "versus"):
        mention.cues.add("mean" if head.value == "averag" else "sum")
        mention.terms = [t for t in mention.terms if t is not head or head.value != "averag"]


def read_definition(mention: Mention, clauses: list[Clause]) -> None:
    """As in "liquidity, defined as cash divided by debt, was 0.4"."""
    for clause, following in pairwise(clauses):
        is_its_subject = following is mention.clause and not subject_terms(mention.terms)
        if is_its_subject and clause.opener == "defined" and not clause.quantities:
            _read_ratio(mention, clause.tokens)


def _is_lead_in(token: Token) -> bool:
    is_light = token.kind == "term" and token.value in glossary().light
    return is_light or bool(token.period) or token.is_cue("self", "pronoun", "in", "topic", "yoy")


def _read_move(mention: Mention, head: Token) -> None:
    quantity = mention.quantity
    if mention.measure == "level" and quantity.unit != "multiple":
        mention.measure = "growth" if quantity.unit == "percent" else "change"
    mention.direction = mention.direction or direction_of(head)
    # In "the net change in cash" it is the change that is net.
    mention.terms = [token for token in mention.terms if token.start > head.start]


def _read_ratio(mention: Mention, operands: list[Token]) -> None:
    for place, token in enumerate(operands):
        first, second = terms_in(operands[:place]), terms_in(operands[place:])
        if first and second and token.is_cue("to", "versus", "by", "among"):
            # "The share of sales represented by Asia" names the whole first.
            mention.terms, mention.over = (second, first) if token.is_cue("by") else (first, second)
            mention.parts = []
            return
