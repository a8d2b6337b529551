"""What the words around one figure say of it, before anything is carried from elsewhere."""

from itertools import pairwise, takewhile

from moatcheck.reading.figures.clauses import DIRECTIONS, Span
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.mentions import Mention
from moatcheck.reading.figures.own_words.english import english_terms, first_phrases
from moatcheck.reading.figures.own_words.japanese import japanese_terms
from moatcheck.reading.figures.own_words.measure import read_measure
from moatcheck.reading.figures.own_words.operations import read_operation
from moatcheck.reading.figures.own_words.times import read_periods
from moatcheck.reading.figures.tokens import (
    Token,
    has_cue,
    has_metric,
    opens_with,
    subject_terms,
    terms_in,
)

# In "5m users of our tools in target markets" the target is too far off to make it a forecast.
MOST_WORDS_TO_A_FORECAST = 10
# What a Japanese counter says is counted.
_COUNTERS = {
    "店": "stores",
    "店舗": "stores",
    "人": "employees",
    "名": "employees",
    "社": "customers",
    "株": "share count",
    "マイル": "miles",
    "ケース": "cases",
    "杯": "servings",
    "拠点": "locations",
    "州": "states",
}
_COUNTERS |= dict.fromkeys(("カ国", "か国", "ヶ国", "ヵ国"), "countries")
_CUE_TERMS = {"revenue_up": "revenue", "revenue_down": "revenue", "of_revenue": "revenue"}
_CUE_TERMS |= {"profit_up": "profit", "profit_down": "profit"}


def read_mention(span: Span, japanese: bool) -> Mention:
    mention = Mention(span.clause, span.quantity, _cues(span, japanese))
    mention.compared = _is_compared(span, japanese)
    mention.terms, mention.over = (japanese_terms if japanese else english_terms)(span)
    if span.quantity.unit in ("money", "percent", "points"):
        # In "we delivered growth of 5%" nothing is shipped.
        verbs = [t for t in mention.terms if t.value == "deliveri" and t.ending == "ed"]
        mention.terms = [token for token in mention.terms if token not in verbs]
    _add_cued_terms(mention, span)
    mention.parts = _parts(mention.terms, span.words)
    mention.measure, mention.direction = read_measure(mention, span, japanese)
    if not japanese:
        read_operation(mention, span)
    if mention.measure == "growth":
        if has_cue(span.words, "growth") and not has_cue(span.words, *DIRECTIONS, "negation"):
            mention.direction = mention.direction or "up"
        if "among" in mention.cues and "per" not in mention.cues:
            mention.over = None
    elif "added" in mention.cues:
        mention.implied.append(["addit"])
        mention.doubts.add("part")
    if mention.measure == "share" and mention.over is None and _is_bare_metric(mention.terms):
        # In 「粗利益では47%を占める」 the metric is the whole, and the part went unsaid.
        mention.doubts.add("grammar")
    if counted := glossary().terms(_COUNTERS.get(mention.quantity.counter, "")):
        mention.implied.append(sorted(counted))
        # 「838店」 counts stores whatever else is said. 人 may be members as well as staff.
        if counted == {"stores"} and not has_metric(mention.terms):
            mention.terms.append(Token("term", 0, 0, "stores"))
    read_periods(mention, span, japanese)
    # "Exceeded last year's by $5m" gives no level.
    is_margin = mention.measure == "level" and opens_with(span.before[-1:], "by")
    if is_margin or _may_be_a_part(mention, japanese) or _is_an_effect(mention, span):
        mention.doubts.add("part")
    if _is_of_the_last_figure(span, japanese):
        mention.doubts.add("part")
    following = [token.value for token in span.after[:2]]
    if following == ["in", "negation"] if japanese else has_cue(span.before[-2:], "negation"):
        mention.doubts.add("denied")
    if japanese and _is_only_spoken_of(mention, span):
        mention.doubts.add("spoken_of")
    if japanese and following == ["of", "revenue"]:
        mention.cues.add("inflow")
    return mention


def _cues(span: Span, japanese: bool) -> set[str]:
    cues = {token.value for token in span.words if token.kind == "cue"}
    near = (*span.before, *first_phrases(span.after)[:MOST_WORDS_TO_A_FORECAST])
    if not japanese and not any(token.value == "forecast" for token in near):
        cues.discard("forecast")
    if "that_part" in cues:
        cues.add("pronoun")
    if "change" in cues:
        cues.add("growth")
    return cues


def _may_be_a_part(mention: Mention, japanese: bool) -> bool:
    """A contribution to a line, a remainder of it or a running total is not the line itself."""
    return (
        bool(mention.cues & {"part", "excluding"})
        or ("cumulative" in mention.cues and not mention.base)
        or ("cagr" in mention.cues and mention.quantity.unit == "money")
        or mention.clause.opener == "of_which"
        # "Asia accounted for $5m of the rise".
        or (mention.measure == "level" and _is_of_a_move(mention))
        or (mention.clause.opener == "reason" and mention.measure in ("change", "points"))
        # As in "a point above our plan".
        or (
            bool(mention.cues & {"then_up", "then_down", "versus"})
            and _is_beside_no_period(mention)
        )
        or ("negation" in mention.cues and not japanese)
        # "Lost $5m of sales".
        or ({"earned", "loss", "of"} <= mention.cues and has_metric(mention.terms))
    )


def _is_an_effect(mention: Mention, span: Span) -> bool:
    """As in "the extra week raised EPS by $0.30", and "$3m of our cash is abroad"."""
    move = next((n for n, token in enumerate(span.before) if token.is_cue(*DIRECTIONS)), None)
    acts_on = move is not None and has_metric(span.before[move:]) and span.clause.opener != "and"
    is_caused = acts_on and not has_cue(span.before, "self", "in")
    is_of_ours = has_cue(span.after[:1], "of") and has_cue(span.after[1:2], "self")
    is_some_of = (is_of_ours or mention.is_of_it) and not has_metric(span.before)
    is_cash = [token.value for token in subject_terms(mention.terms)] == ["cash"]
    is_cash = is_cash and not any(token.value == "oper" for token in mention.terms)
    is_spent = is_cash and bool(mention.cues & {"used", "inflow", "loss"})
    # "40 basis points came from freight".
    is_caused |= any(a.is_cue("from") and b.kind == "term" for a, b in pairwise(span.after))
    is_caused &= mention.measure in ("change", "points")
    cause = span.after[1 : 3 if has_cue(span.after[1:2], *DIRECTIONS) else 2]
    is_from = has_cue(span.after[:1], "from") and bool(terms_in(cause))
    is_money = mention.quantity.unit == "money" or mention.quantity.scaled
    is_amount = mention.measure == "level" and is_money
    return (
        is_caused
        or (is_from and mention.quantity.unit == "percent")
        or (is_amount and (is_some_of or is_spent))
    )


def _is_of_the_last_figure(span: Span, japanese: bool) -> bool:
    """As the rate is in 「利益78億ドルの54%」, and the rise in "fuel made $3m of the $5m rise"."""
    tokens = span.clause.tokens
    before = tokens[: tokens.index(span.figure)][-2:]
    is_of = len(before) == 2 and bool(before[0].quantity) and before[1].is_cue("of")
    if not japanese:
        return is_of and not has_metric(span.after)
    # 「+80bpの41.2%」 is where the move ended.
    is_moved = is_of and before[0].quantity and before[0].quantity.unit == "points"
    is_fraction = span.quantity.unit == "percent" and not (
        is_moved or has_cue(span.after, *DIRECTIONS)
    )
    return is_of and (is_fraction or span.quantity.unit == "multiple")


def _is_only_spoken_of(mention: Mention, span: Span) -> bool:
    """「OPM 20%は難しい」 and 「20%への道筋」 name a figure, and do not say that it was so."""
    is_stressed = has_cue(span.after[:1], "topic") and has_cue(span.after[1:2], *DIRECTIONS)
    if is_stressed or (mention.quantity.signed and has_cue(span.after[:1], "to_particle")):
        return False
    said_of_it = [
        t for t in terms_in(span.after) if t not in (*mention.terms, *(mention.over or ()))
    ]
    return has_cue(span.after[:2], "topic") or bool(said_of_it)


def _is_of_a_move(mention: Mention) -> bool:
    after = mention.after
    return "share" in mention.cues and has_cue(after[:1], "of") and has_cue(after, *DIRECTIONS)


def _is_beside_no_period(mention: Mention) -> bool:
    is_size = mention.measure in ("change", "points") and "versus" not in mention.cues
    is_surprise = mention.measure != "level" and mention.cues & {"forecast", "consensus"}
    return bool(is_size or is_surprise) and not (mention.base or mention.quarters_back)


def _is_compared(span: Span, japanese: bool) -> bool:
    before, after, clause = span.before, span.after, span.clause
    if japanese and opens_with(after[:1], "from"):
        # 「営業CF 116億から設備投資 18億を引く」 takes one line from another.
        later = (token for token in clause.tokens if token.start > span.figure.start)
        own = {token.value for token in before}
        between = takewhile(lambda token: not token.quantity, later)
        is_last = span.figure is clause.quantities[-1]
        return is_last or not has_metric(t for t in between if t.value not in own)
    if japanese and before[-2:-1] and before[-1].is_cue("of") and (typed := before[-2].period):
        # 「前期の5%」 is last year's figure, and 「前期の2倍」 is this year's.
        is_past = typed.relative in ("year_before", "last_year", "quarter_before")
        return (
            is_past
            and span.quantity.unit != "multiple"
            and not ({token.value for token in terms_in(before)} - {"per_share"})
        )
    if clause.opener == "open" and [token.value for token in before] in (["verb"], ["ditto"]):
        # "(was 5%)" and 「(同 5%)」, where 「(同 +5%)」 is a change.
        return before[0].value == "verb" or not span.quantity.signed
    if japanese and clause.in_brackets and (typed := before[0].period if before else None):
        return typed.is_earlier and not has_cue(span.words, "versus", "from", "yoy", "qoq")
    if japanese and before[-1:] and (typed := before[-1].period) and not terms_in(before):
        # 「5.79/前年 5.20」.
        is_past = typed.relative in ("year_before", "last_year")
        if is_past and span.figure is not clause.quantities[0] and not span.quantity.signed:
            return span.quantity.unit != "percent"
    if has_cue(after, "becomes") and len(clause.quantities) > 1:
        return True
    if clause.opener == "reason" and not before and not terms_in(after):
        # "after 5% in 2023"
        return any(token.period for token in after)
    is_anothers = has_cue(before[:1], "from") and any(token.period for token in before[1:2])
    is_anothers = is_anothers and span.figure is not clause.quantities[0]
    earlier = clause.tokens[: clause.tokens.index(span.figure)]
    # "Swung to a profit of $1m from a loss of $4m".
    said = [token for token in before if not token.is_cue(*DIRECTIONS)]
    is_named = has_cue(said[:1], "from") and has_cue(said[-1:], "of")
    is_named = is_named and span.figure is not clause.quantities[0]
    is_anothers |= is_named and has_cue(earlier, "to", *DIRECTIONS)
    # "80 basis points below last year's 61%".
    link = earlier[: -len(before) or None] if has_cue(before[-1:], "of") else earlier
    is_anothers |= any(token.quantity for token in link[-3:]) and (
        opens_with(reversed(link), "then_up", "then_down")
    )
    if not japanese and (is_anothers or opens_with(reversed(before), "from")):
        return True
    # "Compared with last year, sales rose to $5m" gives this year's.
    sets_the_base = has_cue(before[:3], "topic") and has_cue(before[:1], "versus")
    # So does 「19年比で売上は+70%」.
    sets_the_base |= bool(before and before[0].period) and has_cue(before[1:2], "versus")
    opened = (clause.opener == "versus" or opens_with(before, "versus")) and not sets_the_base
    return opened and span.figure is clause.quantities[0]


def _is_bare_metric(terms: list[Token]) -> bool:
    return len(terms) == 1 and terms[0].value in glossary().signed | {"revenue"}


def _add_cued_terms(mention: Mention, span: Span) -> None:
    """Some cues name a metric too: 増収 is a rise in revenue, and a net loss is net income."""
    after = span.after[:2] if opens_with(span.after[:1], "of") else span.after[:1]
    for token in (*span.before, *after):
        term = Token("term", token.start, token.end, _CUE_TERMS.get(token.value, ""))
        if token.is_cue("of_revenue"):
            mention.over = [term]
        elif token.kind == "cue" and term.value and not has_metric(mention.terms):
            mention.terms.append(term)
    is_earned = span.quantity.unit in ("money", "plain") and has_cue(span.before[-3:], "earned")
    if is_earned and not has_metric(mention.terms):
        if any(token.value == "per_share" for token in mention.terms):
            mention.terms.append(Token("term", 0, 0, "net_income"))
        elif span.quantity.scaled:
            mention.implied.append(["profit"])


def _parts(terms: list[Token], words: list[Token]) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    for token in words:
        if token in terms:
            parts[-1].append(token.value)
        elif token.is_cue("and", "to_particle") and parts[-1]:
            parts.append([])
    parts = [part for part in parts if part]
    return parts if len(parts) > 1 else []
