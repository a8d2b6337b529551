"""Words without a figure that change what others measure, as "after stripping out fuel" does."""

from itertools import takewhile

from moatcheck.reading.figures.antecedents import bases_of
from moatcheck.reading.figures.clauses import (
    DIRECTIONS,
    PREDICATES,
    Clause,
)
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.mentions import Mention
from moatcheck.reading.figures.own_words.measure import direction_of
from moatcheck.reading.figures.tokens import (
    Token,
    has_cue,
    has_metric,
    subject_terms,
)


def apply_opening(mentions: list[Mention], clauses: list[Clause]) -> None:
    """ "Sequentially,", "Against Q1," and "Without the charge," hold for the whole sentence."""
    opening = list(takewhile(lambda token: token.kind == "cue", clauses[0].tokens))
    if len(opening) > 1 and opening[0].is_cue(*DIRECTIONS, "change") and opening[1].is_cue("in"):
        _read_as_a_move(mentions[0], opening[0])
    is_without = has_cue(opening if clauses[0].quantities else clauses[0].tokens, "excluding")
    for mention in mentions:
        may_be_a_move = mention.measure != "level" or mention.quantity.unit == "percent"
        if has_cue(opening, "qoq") and may_be_a_move:
            mention.quarters_back = mention.quarters_back or 1
        if has_cue(opening, "versus") and mention.measure != "level" and not mention.quarters_back:
            mention.base = mention.base or mentions[0].base
        is_since = clauses[0].opener == "since" or has_cue(opening[:1], "since")
        if (is_since and mention.measure == "level") or (
            has_cue(opening, "cumulative") and not clauses[0].terms
        ):
            mention.doubts.add("part")
        if is_without and mention.clause is not clauses[0]:
            mention.cues.add("excluding")
            mention.doubts.add("part")


def _read_as_a_move(mention: Mention, opening: Token) -> None:
    """As in "the fall in stock from June to December was 22%"."""
    before = [token for token in mention.clause.tokens if token.end <= mention.quantity.start]
    if mention.quantity.unit == "percent" and has_cue(before[-1:], "verb"):
        mention.measure = "growth"
        mention.direction = mention.direction or direction_of(opening)


def apply_asides(mentions: list[Mention], clauses: list[Clause]) -> None:
    for clause, aside in zip([Clause(), *clauses], clauses, strict=False):
        is_unfinished = not clause.has(*PREDICATES) or aside.in_brackets
        is_included = aside.opener == "with" and is_unfinished
        if not aside.quantities:
            is_more = is_included and (aside.in_brackets or has_metric(clause.terms))
            _qualify(mentions, clause, aside, is_more)
        elif is_included and not (clause.quantities or aside.terms):
            # "Accrued taxes include $5m for the ruling" does not give them all.
            for mention in (each for each in mentions if each.clause is aside):
                mention.doubts.add("part")


def _qualify(mentions: list[Mention], clause: Clause, aside: Clause, is_more: bool) -> None:
    """`is_more`: "capex, including leases, was $5bn" is more than the filed line."""
    basis = [token for token in aside.terms[:1] if token.value in glossary().bases - {"gaap"}]
    is_basis = bool(basis) and not (aside.has(*PREDICATES) or aside.opener == "reason")
    is_basis = is_basis and (len(aside.terms) == 1 or basis[0].value == "constant_currency")
    is_less = bool(clause.tokens) and has_cue(aside.tokens[:2], "excluding")
    for mention in _qualified_by(aside, mentions) if is_basis or is_more or is_less else ():
        if is_basis and bases_of(mention).isdisjoint(("gaap", basis[0].value)):
            mention.terms = [*mention.terms, *basis]
        if is_less or (is_more and mention.quantity.start > aside.tokens[0].start):
            mention.cues.add("excluding")
        if is_less or (is_basis and aside.terms[1:]):
            mention.doubts.add("part")


def _qualified_by(aside: Clause, mentions: list[Mention]) -> list[Mention]:
    """The figure before it, or else the next. "8% in 2024 and 5% in 2023" count as one."""
    start = aside.tokens[0].start
    before = [each for each in mentions if each.quantity.start < start]

    def goes_on(mention: Mention) -> bool:
        return mention.clause.opener == "and" and not subject_terms(mention.clause.terms)

    if before:
        return before[-2:] if goes_on(before[-1]) and before[-1].period else before[-1:]
    return [*mentions[:1], *takewhile(goes_on, mentions[1:])]
