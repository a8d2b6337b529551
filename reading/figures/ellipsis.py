"""Fill in what a figure's own words leave out, from the rest of its sentence."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile, pairwise, takewhile

from moatcheck.reading.figures.antecedents import bases_of, fill_terms, is_bare_cost
from moatcheck.reading.figures.asides import apply_asides, apply_opening
from moatcheck.reading.figures.clauses import (
    DIRECTIONS,
    PREDICATES,
    Clause,
    is_on_revenue,
    spans,
    split_clauses,
)
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.mentions import Mention
from moatcheck.reading.figures.own_words import read_mention
from moatcheck.reading.figures.own_words.operations import read_definition
from moatcheck.reading.figures.respectively import pair_respectively
from moatcheck.reading.figures.tokens import (
    Token,
    has_cue,
    has_metric,
    subject_terms,
    terms_in,
)

_WAYS = ("dividend", "buybacks")


def read_mentions(tokens: Sequence[Token], japanese: bool) -> tuple[list[Clause], list[Mention]]:
    """The sentence's clauses, and its figures in reading order."""
    tokens = tokens if japanese else _in_shared_units(tokens)
    clauses = split_clauses(tokens, japanese)
    mentions = [read_mention(s, japanese) for clause in clauses for s in spans(clause, japanese)]
    mentions.sort(key=lambda mention: mention.quantity.start)
    pair_respectively(mentions, tokens)
    for position, mention in enumerate(mentions):
        _fill_unit(mention, mentions[:position], japanese)
        _fill_kind(mention, tokens, japanese)
        _fill_comparison(mention, mentions[:position], japanese)
        _fill_effect(mention, mentions[:position])
        _fill_period(mention, mentions, clauses)
        _fill_ditto(mention, mentions[:position])
        if not mention.terms:
            mention.terms = _before_its_brackets(mention, mentions[:position], tokens)
        read_definition(mention, clauses)
        fill_terms(mention, mentions[:position], clauses)
        _fill_cents(mention, tokens)
    _fill_from_later(mentions)
    apply_asides(mentions, clauses)
    if mentions:
        apply_opening(mentions, clauses)
    return clauses, mentions


def _in_shared_units(tokens: Sequence[Token]) -> list[Token]:
    """In "up 17 and 14%" and "7.8 and 7.4 million" only the last figure has the unit."""
    filled = list(tokens)
    for place in range(len(filled) - 2):
        token, joint, following = filled[place : place + 3]
        own, last = token.quantity, following.quantity
        if own and last and joint.is_cue("and") and own.unit == "plain" and not own.in_words:
            shared = own.in_unit_of(last)
            is_alike = abs(shared.value) < 20 * abs(last.value) and abs(own.value) < 1000
            filled[place] = replace(token, quantity=shared) if is_alike else token
    return filled


def _fill_unit(mention: Mention, earlier: list[Mention], japanese: bool) -> None:
    """In "+1%: price +6, volume -1" every figure is a percentage."""
    quantity = mention.quantity
    if quantity.unit != "plain" or quantity.scaled or abs(quantity.value) >= 100:
        return
    last, tokens = earlier[-1] if earlier else None, mention.clause.tokens
    is_listed = mention.clause.opener in ("and", "comma") and tokens[1:] and not japanese
    is_listed = is_listed and all(token.kind == "term" for token in tokens[:-1])
    if (
        last
        and is_listed
        and last.quantity.unit == "percent"
        and quantity.step >= last.quantity.step
    ):
        # Speakers drop the sign: "sales rose 5% and profit 9".
        mention.quantity = replace(quantity, unit="percent")
        mention.measure, mention.over = last.measure, last.over
        mention.direction = mention.direction or last.direction
        return
    follows_rate = any(other.measure == "growth" for other in earlier[-2:])
    is_driver = any(token.value in glossary().drivers for token in mention.terms)
    is_shorthand = japanese and quantity.signed and quantity.step == 1
    is_rate = is_driver or (is_shorthand and not has_metric(mention.terms))
    if (quantity.signed or mention.measure == "change") + follows_rate + is_rate > 1:
        mention.quantity, mention.measure = replace(quantity, unit="percent"), "growth"


def _fill_comparison(mention: Mention, earlier: list[Mention], japanese: bool) -> None:
    """In "75.6% (74.0%)" the brackets hold last year's figure, or else consensus."""
    others = (m.compared or m.cues & {"forecast", "consensus", "rival"} for m in earlier)
    if japanese and mention.clause.opener == "versus" and earlier and all(others):
        # In 「計画85億に対し87億」 the result comes second.
        mention.compared = mention.compared and bool(mention.period)
    last = earlier[-1] if earlier else None
    if not last or mention.clause.opener != "open" or len(mention.clause.tokens) > 1:
        return
    is_alike = mention.quantity.unit == last.quantity.unit and mention.measure == last.measure
    if is_alike and not last.compared and mention.quantity.start - last.quantity.end < 3:
        mention.compared = True


def _fill_period(mention: Mention, mentions: list[Mention], clauses: list[Clause]) -> None:
    """In 「前年同期(82億ドル)から6%増」 the brackets give that period's figure."""
    if mention.clause.opener != "open" or len(mention.clause.tokens) > 1:
        return
    start = mention.quantity.start
    for clause in clauses:
        for token in (t for t in clause.tokens if t.period and 0 < start - t.end < 3):
            others = [m for m in mentions if m.clause is clause]
            # In "sales were $5m in 2024 ($4m)" the year is the first figure's.
            if any(other.period is token.period for other in others):
                return
            mention.period, mention.compared = token.period, bool(others)
            mention.terms = [*next((m.terms for m in others), clause.terms)]
            for other in others:
                is_rate = other.measure == mention.measure == "growth"
                other.base = None if is_rate and other.base is token.period else other.base


def _fill_ditto(mention: Mention, earlier: list[Mention]) -> None:
    """In 「北米+4%(1Q+2%)、欧州+9%(同+7%)」 both brackets are of one period, and of one base."""
    if "ditto" not in mention.cues or mention.period:
        return
    if last := next((each for each in reversed(earlier) if each.clause.opener == "open"), None):
        if mention.compared or mention.measure == last.measure:
            mention.period = last.period
        mention.base = mention.base or last.base
        mention.quarters_back = mention.quarters_back or last.quarters_back


def _fill_effect(mention: Mention, earlier: list[Mention]) -> None:
    """In "the deal added $5m of sales and raised EPS by $0.10" both are the deal's doing."""
    clause, first = mention.clause, mention.clause.tokens[0]
    # So are both in "added 2 points to growth and 5 cents to EPS".
    goes_on = first.is_cue(*DIRECTIONS) or (first.quantity and not clause.has(*PREDICATES))
    acts = clause.opener == "and" and goes_on
    if acts and earlier and earlier[-1].cues & {"added", "part"}:
        mention.doubts.add("part")


def _fill_kind(mention: Mention, tokens: Sequence[Token], japanese: bool) -> None:
    """Its sentence says which of several things a word means."""
    own = {token.value for token in mention.terms}
    before = (token for token in tokens if token.start < mention.quantity.start)
    is_alone = len(mention.clause.quantities) == 1
    if mention.measure == "share" and not own and "rate" in mention.cues:
        # A bare 率 is the margin.
        mention.terms, mention.measure = [Token("term", 0, 0, "margin")], "level"
    elif japanese and "acquisit" in own and any(token.value == "buybacks" for token in before):
        # 取得 is the purchase of shares as well as of companies, which are listed with に.
        is_bare = len(subject_terms(mention.terms)) == 1 and not mention.clause.has("and", "in")
        mention.terms = [replace(mention.terms[0], value="buybacks")] if is_bare else mention.terms
    elif "attributable" in mention.cues and own == {"loss"}:
        mention.terms.append(Token("term", 0, 0, "net_income"))
    elif {"return", "sharehold"} <= {token.value for token in mention.clause.terms}:
        mention.terms = [Token("term", 0, 0, "shareholder_returns")]
    elif "shareholder_returns" in own and own.isdisjoint(_WAYS) and is_alone and not japanese:
        mention.terms += [t for t in mention.clause.tokens if t.value in _WAYS]


def _before_its_brackets(
    mention: Mention, earlier: list[Mention], tokens: Sequence[Token]
) -> list[Token]:
    """In 「台湾は半減、補ったのは中国(+41%)」 the figure is China's, as in "rent ($5m)"."""
    if mention.clause.opener != "open":
        return []
    before = [token for token in tokens if token.end <= mention.clause.tokens[0].start][:-1]
    # 「売上の伸び(+6%)」.
    before = before[:-1] if has_cue(before[-1:], "growth", *DIRECTIONS) else before
    phrase = takewhile(lambda token: token.kind == "term" or token.is_cue("of"), reversed(before))
    taken = [token for each in earlier[-1:] for token in each.terms]
    return [token for token in terms_in(list(phrase)[::-1]) if token not in taken]


def _fill_cents(mention: Mention, tokens: Sequence[Token]) -> None:
    """So many cents of each dollar are so many percent of revenue."""
    quantity = mention.quantity
    of_revenue = [Token("term", 0, 0, "revenue") for token in tokens if token.is_cue("of_revenue")]
    if of_revenue and quantity.unit == "money" and quantity.scaled and quantity.value < 1:
        value, step = 100 * quantity.value, 100 * quantity.step
        mention.quantity = replace(quantity, value=value, step=step, unit="percent")
        mention.measure, mention.over = "share", of_revenue[:1]


def _fill_from_later(mentions: list[Mention]) -> None:
    """ "From $3 to $5 billion" and "a 5% rise to 302m members" say it only at the end."""
    for mention, later in reversed(list(pairwise(mentions))):
        if "becomes" in mention.cues and mention.clause is later.clause:
            mention.quantity = mention.quantity.in_unit_of(later.quantity)
        if _is_one_move(mention, later) and not (mention.base or mention.quarters_back):
            mention.base, mention.quarters_back = later.base, later.quarters_back
    for mention, later in pairwise(mentions):
        if (
            "gaap" in bases_of(later)
            and not bases_of(mention)
            and not subject_terms(later.clause.terms)
        ):
            # In "EPS was 5.10, or 4.20 under GAAP" the first is adjusted.
            mention.doubts.add("basis")
        if bases_of(later) - {"gaap"} and later.clause is mention.clause and "from" in later.cues:
            # A rise "from the adjusted $3" is on that basis.
            mention.terms += [t for t in later.terms if t.value in bases_of(later)]
        if bases_of(later) and not subject_terms(later.clause.terms):
            # "Rose 8%, and 6% adjusted, sequentially".
            mention.quarters_back = mention.quarters_back or later.quarters_back
        is_listed = (
            mention.clause.tokens[-1].quantity
            and later.clause.opener == "comma"
            and "respectively" in later.cues
        )
        if is_listed and mention.measure == "level" and later.measure == "growth":
            mention.measure, mention.direction = later.measure, later.direction
        if mention.clause is not later.clause:
            continue
        if "becomes" in mention.cues and mention.compared and not later.period:
            _pass_period_on(mention)
        later.period = later.period or mention.passed_on
        if all(token.start <= mention.quantity.start for token in subject_terms(later.terms)):
            later.cues |= mention.cues & {"excluding"}
        between = [t for t in later.clause.tokens if t.end <= later.quantity.start][-3:]
        if is_on_revenue(between) and not has_metric(mention.terms):
            mention.implied.insert(0, ["profit"])
            later.terms = [*mention.terms, *later.terms]
        elif not subject_terms(mention.terms) and not is_bare_cost(mention):
            mention.terms = [*later.terms, *mention.terms]
        if mention.compared and "growth" in mention.cues and mention.measure == "growth":
            # "Growth quickened from 4% to 6%".
            later.measure = "growth" if later.quantity.unit == "percent" else later.measure
        elif mention.compared and later.measure == "growth" and "to" in later.cues:
            later.measure, later.direction = "level", None
        if mention.compared and not mention.period and later.base:
            mention.period = later.base


def _is_one_move(mention: Mention, later: Mention) -> bool:
    """As all are in "rose $5m, or 6%, from the last quarter to $90m"."""
    is_restated = later.clause.opener == "break" and not later.has_unit_of(mention)
    is_its_end = later.measure == "level" and "to" in later.cues
    is_move = mention.measure in ("change", "growth", "points")
    is_alike = later.clause is mention.clause or not later.clause.terms
    return is_move and (is_restated or is_its_end) and is_alike


def _pass_period_on(mention: Mention) -> None:
    """In "FY24 stock 794→739" the period, unless it touches the first figure, is the second's."""
    period = mention.period
    before = takewhile(lambda token: not token.quantity, mention.clause.tokens)
    between = list(dropwhile(lambda token: not token.period, before))
    is_apart = any(token in mention.terms or token.is_cue("topic") for token in between)
    if period and is_apart and not (between[-1].period or between[-1].is_cue("of")):
        mention.period, mention.passed_on = None, period
