"""What the words around one figure say of it, before anything is carried from elsewhere."""

from dataclasses import dataclass, field, replace
from typing import Literal

from moatcheck.reading.figures.clauses import DIRECTIONS, Clause, Span
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.periods import TypedPeriod
from moatcheck.reading.figures.quantities import Quantity
from moatcheck.reading.figures.tokens import Token
from moatcheck.schemas.figures import Doubt, Measure

Direction = Literal["up", "down", "better", "worse", "flat"]
PER_SHARE, PER, LOSS = "per_share", "per", "loss"
MOST_PHRASES = 2
MOST_WORDS_TO_A_CUE = 10
_COUNTED = frozenset(
    {"employees", "stores", "volume", "share_count", "buybacks", "backlog", "dividend"}
)
_DIRECTION: dict[str, Direction] = {
    "up": "up",
    "down": "down",
    "better": "better",
    "worse": "worse",
}
_DIRECTION |= {"revenue_up": "up", "revenue_down": "down", "profit_up": "up", "profit_down": "down"}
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


@dataclass(slots=True)
class Mention:
    clause: Clause
    quantity: Quantity
    cues: set[str]
    terms: list[Token] = field(default_factory=list)
    over: list[Token] | None = None
    measure: Measure = "level"
    direction: Direction | None = None
    period: TypedPeriod | None = None
    base: TypedPeriod | None = None
    passed_on: TypedPeriod | None = None
    """A period among its words that is the next figure's."""
    quarters_back: int | None = None
    compared: bool = False
    """It is what another figure is compared with: "up from 70.8", "vs 7%"."""
    implied: list[list[str]] = field(default_factory=list)
    parts: list[list[str]] = field(default_factory=list)
    doubts: set[Doubt] = field(default_factory=set)
    forecast: bool = False


def direction_of(token: Token) -> Direction | None:
    return _DIRECTION.get(token.value) if token.kind == "cue" else None


def read_mention(span: Span, japanese: bool) -> Mention:
    assert span.figure.quantity
    words = [*span.before, *span.after]
    mention = Mention(
        span.clause, span.figure.quantity, {t.value for t in words if t.kind == "cue"}
    )
    if not japanese:
        # In "5m users of our tools in target markets" the target is no forecast of the figure.
        near = (*span.before, *_first_phrases(span.after)[:MOST_WORDS_TO_A_CUE])
        mention.cues -= {"forecast"} - {token.value for token in near}
    mention.compared = _is_compared(span, japanese)
    mention.cues |= {"pronoun"} if "that_part" in mention.cues else set()
    rises = "growth" in mention.cues
    mention.cues |= {"growth"} if "change" in mention.cues else set()
    mention.terms, mention.over = (_japanese_terms if japanese else _english_terms)(span)
    _add_cued_terms(mention, span)
    mention.parts = _parts(mention.terms, words)
    mention.measure, mention.direction = _measure(mention, span, japanese)
    if mention.measure == "growth" and rises and not span.clause.has(*DIRECTIONS, "negation"):
        mention.direction = mention.direction or "up"
    if mention.measure == "share" and mention.over is None and _is_bare_metric(mention.terms):
        # In 「粗利益では47%を占める」 the metric is the whole, and the part went unsaid.
        mention.doubts.add("grammar")
    if mention.measure == "growth" and "per" not in mention.cues and "among" in mention.cues:
        mention.over = None
    if "added" in mention.cues and mention.measure != "growth":
        mention.implied.append(["addit"])
        mention.doubts.add("part")
    if counted := glossary().terms(_COUNTERS.get(mention.quantity.counter, "")):
        mention.implied.append(sorted(counted))
    _read_periods(mention, span, japanese)
    if (
        mention.cues & {"part", "excluding"}
        or ("cumulative" in mention.cues and not mention.base)
        or span.clause.opener == "of_which"
        or ("negation" in mention.cues and not japanese)
    ):
        mention.doubts.add("part")
    return mention


def _terms(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if token.kind == "term"]


def _next_to(tokens: list[Token], *cues: str) -> bool:
    """Whether the first token that is no period is one of `cues`."""
    return next((token.is_cue(*cues) for token in tokens if not token.period), False)


def _is_compared(span: Span, japanese: bool) -> bool:
    if japanese and _next_to(span.after[:1], "from"):
        return True
    if (
        japanese
        and span.before[-2:-1]
        and span.before[-1].is_cue("of")
        and (typed := span.before[-2].period)
    ):
        is_past = typed.relative in ("year_before", "last_year", "quarter_before")
        is_multiple = span.figure.quantity and span.figure.quantity.unit == "multiple"
        return is_past and not (is_multiple or _terms(span.before))
    if span.clause.opener == "open" and [t.value for t in span.before] == ["verb"]:
        return True
    if any(token.is_cue("becomes") for token in span.after) and len(span.clause.quantities) > 1:
        return True
    if span.clause.opener == "reason" and not span.before and not _terms(span.after):
        return any(token.period for token in span.after)
    if _next_to(span.before[::-1], "from") and not japanese:
        return True
    opened = span.clause.opener == "versus" or _next_to(span.before, "versus")
    return opened and span.figure is span.clause.quantities[0]


def _english_terms(span: Span) -> tuple[list[Token], list[Token] | None]:
    quantity = span.figure.quantity
    assert quantity
    terms: list[Token] = []
    over: list[Token] | None = None
    target = terms
    for token in _after_lead_in(span.before):
        if (
            token.is_cue("per")
            or (
                token.is_cue("share")
                and token.end - token.start > 10
                and terms
                and _is_ratio_phrase(span, token)
            )
            or token.is_cue("among")
        ):
            target = over = []
        elif token.kind == "term":
            target.append(token)
        elif token.kind == "cue" and target is over and over:
            target = terms
    if quantity.unit in ("plain", "count") and span.after[:1] and span.after[0].kind == "term":
        # In "capex on 838 warehouses" it is warehouses that are counted.
        terms = [token for token in terms if token.value not in glossary().metrics - _COUNTED]
    target, previous = terms, span.figure
    for token in _first_phrases(span.after):
        is_fraction = quantity.unit == "percent" and previous is span.figure
        if token.is_cue("per", "share") or (token.is_cue("of", "among") and is_fraction):
            target = over = []
        elif (
            quantity.unit == "multiple"
            and over is None
            and token.kind == "term"
            and _terms(span.before)
        ):
            target = over = [token]
        elif token.kind == "term":
            target.append(token)
        elif token.is_cue("versus", "excluding", "then_up", "then_down") or (
            token.is_cue("on")
            and (
                _has_metric(terms) or _next_to(span.before[-1:], "to", "from", "loss", *DIRECTIONS)
            )
        ):
            target = []
        elif token.is_cue("verb") and target is over:
            target = terms
        elif token.is_cue("verb", "to") and terms:
            target = []
        previous = token
    return terms, over


def _after_lead_in(before: list[Token]) -> list[Token]:
    """In "That shows in pricing: margin was 8%" only names and bases cross the colon."""
    colon = max((i for i, token in enumerate(before) if token.is_cue("topic")), default=0)
    lead, rest = before[:colon], before[colon:]
    if not (_has_metric(_terms(rest)) and any(token.is_cue("verb", "pronoun") for token in lead)):
        return before
    kept = glossary().bases | glossary().places
    return [t for t in lead if t.value in kept or (t.is_name and t is not lead[0])] + rest


def _first_phrases(after: list[Token]) -> list[Token]:
    """What follows a figure describes it for a phrase or two, and then moves on."""
    phrases = 0
    for position, token in enumerate(after):
        follows_term = position > 0 and after[position - 1].kind == "term"
        phrases += (
            token.kind == "term"
            and not follows_term
            and not (position and after[position - 1].is_cue("and", "per", "self"))
        )
        if phrases > MOST_PHRASES or (token.is_participle and follows_term):
            return after[:position]
    return after


def _is_ratio_phrase(span: Span, cue: Token) -> bool:
    """Whether words follow "as a percent of" before the figure does."""
    rest = span.before[span.before.index(cue) + 1 :]
    return bool(rest) and rest[0].kind == "term"


def _is_bare_metric(terms: list[Token]) -> bool:
    return len(terms) == 1 and terms[0].value in glossary().signed | {"revenue"}


def _has_metric(terms: list[Token]) -> bool:
    return any(token.value in glossary().metrics for token in terms)


def _japanese_terms(span: Span) -> tuple[list[Token], list[Token] | None]:
    quantity = span.figure.quantity
    assert quantity
    before, over = _last_phrase(span.before), None
    marks = [i for i, token in enumerate(before) if token.is_cue("among", "per")]
    if marks and before[marks[-1]].is_cue("among") and quantity.unit == "percent":
        over, before = _terms(before[: marks[-1]]), before[marks[-1] :]
    elif marks and _is_fraction_bar(before, marks[-1]):
        over, before = _terms(before[marks[-1] :]) or None, before[: marks[-1]]
    elif marks and before[marks[-1]].is_cue("per"):
        start = _phrase_start(before, marks[-1], joined=False)
        over, before = _terms(before[start : marks[-1]]), before[:start] + before[marks[-1] :]
    elif before and before[-1].is_cue("of", "pronoun") and quantity.unit in ("percent", "multiple"):
        start = _phrase_start(before, len(before) - 1, joined=True)
        whole = _terms(before[start:])
        is_fraction = (
            span.clause.has("share")
            or _next_to(span.after[:1], "topic")
            or bool(_terms(before[:start]))
        )
        if (whole or before[-1].is_cue("pronoun")) and (is_fraction or _has_metric(whole)):
            over, before = whole, before[:start]
    terms = _terms(_without_excluded(before))
    # Where nothing before it names the figure, a phrase after it may: 「950億ドルを配当に」.
    links = ("of", "per", *(() if _has_metric(terms) else ("topic",)))
    links += ("in",) if not terms and _has_metric(span.after[1:2]) else ()
    opens_phrase = bool(span.after) and (
        span.after[0].kind == "term" or span.after[0].is_cue(*links)
    )
    for position, token in enumerate(span.after if opens_phrase else []):
        if token.is_cue("per") and _terms(span.after[position:][:2]):
            over = _terms(span.after[position:][:2])
            break
        if token.kind == "term":
            terms.append(token)
        elif position and not token.is_cue("of", "and"):
            break
    return terms, over


def _is_fraction_bar(tokens: list[Token], place: int) -> bool:
    """A slash between two words divides the first by the second, in any language."""
    return place > 0 and tokens[place].end - tokens[place - 1].end == 1


def _without_excluded(before: list[Token]) -> list[Token]:
    """In 「ガソリン・為替除く」 the first noun is left out along with the second."""
    for position, token in enumerate(before):
        if (
            position > 1
            and before[position - 1].is_cue("and")
            and (token.is_cue("excluding") or token.value == "constant_currency")
        ):
            return [*before[: position - 2], *before[position:]]
    return before


def _last_phrase(before: list[Token]) -> list[Token]:
    """Without a relative clause, as in 「会社が重視する営業利益は」, if a metric follows it."""
    ends = [i for i, token in enumerate(before) if token.is_cue("inflection")]
    bases = glossary().bases
    for end in reversed(ends):
        if _has_metric(_terms(before[end:])) and any(t.is_cue("topic") for t in before[end:]):
            named = [t for t in before[:end] if t.value in bases or t.period or t.is_name]
            return (
                named + before[end:]
                if not named or _terms(before[:end]) == _terms(named)
                else before
            )
    return before


def _phrase_start(tokens: list[Token], end: int, joined: bool) -> int:
    start = end
    while start and (
        tokens[start - 1].kind == "term" or (joined and tokens[start - 1].is_cue("of", "self"))
    ):
        start -= 1
    return start


def _add_cued_terms(mention: Mention, span: Span) -> None:
    """Some cues name a metric too: 増収 is a rise in revenue, and a net loss is net income."""
    after = span.after[:2] if _next_to(span.after[:1], "of") else span.after[:1]
    for token in (*span.before, *after):
        term = Token("term", token.start, token.end, _CUE_TERMS.get(token.value, ""))
        if token.is_cue("of_revenue"):
            mention.over = [term]
        elif token.kind == "cue" and term.value and not _has_metric(mention.terms):
            mention.terms.append(term)


def _parts(terms: list[Token], words: list[Token]) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    for token in words:
        if token in terms:
            parts[-1].append(token.value)
        elif token.is_cue("and", "to_particle") and parts[-1]:
            parts.append([])
    parts = [part for part in parts if part]
    return parts if len(parts) > 1 else []


def _moved(span: Span, japanese: bool) -> Direction | None:
    """The direction, if the figure is the size of the move and not where it ended."""
    if japanese and _next_to(span.after[:1], "inflection"):
        span = replace(span, after=span.after[1:])
    if japanese and _next_to(span.after[:1], "topic") and _terms(span.after):
        span = replace(span, after=[])
    if _next_to(span.before[-1:], "off") and span.clause.has("yoy", "qoq"):
        return "down"
    if (
        span.after
        and span.after[0].is_cue("then_up", "then_down")
        and span.figure.quantity
        and not (
            japanese
            and span.figure.quantity.unit != "percent"
            and not any(t.period for t in span.before)
        )
    ):
        return "up" if span.after[0].is_cue("then_up") else "down"
    after = [
        token
        for token in span.after
        if not token.is_cue("of", "yoy", "qoq", "topic", "respectively")
    ]
    is_own = japanese or not _next_to(after[1:2], "from")
    if after and is_own and (direction := direction_of(after[0])) and span.after[0].kind == "cue":
        return direction
    if japanese:
        named = [t for t in span.before if t.is_cue(*DIRECTIONS[4:])] or [
            t for t in span.before[-2:] if not t.is_cue("topic")
        ][-1:]
        return next(filter(None, map(direction_of, named)), None)
    if after[:1] and after[0].kind == "term" and len(after) > 1 and after[1].is_cue("up", "down"):
        return (
            direction_of(after[1])
            if len(after) == 2 or after[2].is_cue("in", "of") or after[2].period
            else None
        )
    for position, token in enumerate(reversed(span.before)):
        if direction := direction_of(token):
            return direction
        between_periods = position > 0 and span.before[-position].period is not None
        if token.is_cue("to", "from", "versus") and not between_periods:
            return None
        if token.is_cue("in") and position == 0:
            return None
    return None


def _measure(mention: Mention, span: Span, japanese: bool) -> tuple[Measure, Direction | None]:
    quantity, cues = mention.quantity, mention.cues
    sign: Direction | None = None
    if quantity.signed:
        sign = "down" if quantity.value.is_signed() else "up"
    moved = sign or _moved(span, japanese)
    values = {token.value for token in mention.terms}
    negative = "loss" in cues or (LOSS in values and quantity.unit != "points")
    if quantity.unit == "points":
        return "points", moved or ("down" if negative else None)
    if quantity.unit == "years" or (quantity.counter.isascii() and quantity.counter):
        return "level", None
    if quantity.unit == "multiple":
        compares = (
            mention.over is not None or quantity.in_words or any(t.period for t in span.before[-3:])
        )
        grows = span.clause.has("yoy", "qoq", "versus", "since", "from", *DIRECTIONS)
        return ("multiple" if compares or grows else "level"), None
    if quantity.unit == "percent":
        moved = moved or ("up" if _next_to(span.before[-1:], "added") and mention.terms else None)
        if "cagr" in cues or ("yearly" in cues and (moved or "growth" in cues)):
            return "cagr", moved
        changes = cues & {"yoy", "qoq", "growth"} and not (
            _ends_at(span, japanese) and "growth" not in cues
        )
        if mention.over is not None and not (moved or changes):
            return ("level" if "per" in cues else "share"), None
        if moved or changes:
            return "growth", moved or ("down" if negative else None)
        of_the_whole = [token.value for token in span.before[-2:]] == ["self", "of"]
        is_share = "share" in cues or of_the_whole
        return ("share" if is_share else "level"), "down" if negative else None
    if "added" in cues and quantity.unit == "money" and _has_metric(_terms(span.after)):
        return "change", moved or "up"
    is_change = moved and (sign != "down" or cues & {"yoy", "qoq", "growth"})
    if is_change or ("growth" in cues and not _ends_at(span, japanese)):
        return "change", moved
    return "level", "down" if negative or sign == "down" else None


def _ends_at(span: Span, japanese: bool) -> bool:
    """Whether the figure is where a move began or ended."""
    if japanese:
        return (
            _next_to(span.after[:1], "to", "from")
            or not span.before[-1:]
            or span.before[-1].is_cue("topic")
        )
    return _next_to(span.before[::-1], "to", "from", "in")


def _read_periods(mention: Mention, span: Span, japanese: bool) -> None:
    tokens = [*span.before, span.figure, *span.after]
    is_change = mention.measure in ("growth", "change", "points", "multiple", "cagr")
    own: list[tuple[int, TypedPeriod]] = []
    for position, token in enumerate(tokens):
        if not token.period:
            continue
        before, after = tokens[max(0, position - 1) : position], tokens[position + 1 : position + 3]
        starts_span = len(after) == 2 and after[1].period and after[0].is_cue("to", "from")
        starts_span = starts_span or _is_span(token, after[:1])
        starts_span = starts_span or _next_to(before, "since") or _next_to(after[:1], "since")
        if japanese:
            is_base = _next_to(after[:1], "versus", "from") or (
                mention.measure == "multiple" and after[1:] == [span.figure]
            )
        else:
            is_base = _next_to(before, "from", "versus") or (
                _next_to(before, "on") and is_change and position > len(span.before)
            )
        is_base = (
            is_base
            or token.period.relative == "half_before"
            or (
                is_change
                and any(t.is_cue("then_up", "then_down") for t in span.after[:1])
                and (position > len(span.before) or _next_to(after[:1], "in"))
            )
        )
        is_past = (
            token.period.relative in ("year_before", "quarter_before")
            and is_change
            and (_next_to(before, "on") or (japanese and not _next_to(after[:1], "of", "topic")))
        )
        is_ago = token.period.relative == "year_before" and not is_change
        if token.period.years_back and not (is_ago or is_change):
            # "$9bn over three years" is no one year's figure.
            mention.doubts |= {"part", "period"}
        if (
            (token.period.years_back and not is_ago)
            or starts_span
            or ((is_base or is_past) and not mention.compared)
        ):
            mention.base = token.period
        else:
            own.append((abs(position - len(span.before)), token.period))
    specific = [
        (distance, period)
        for distance, period in own
        if period.year or period.quarter or period.month
    ]
    nearest = min(own, key=lambda pair: pair[0])[1] if own else None
    if mention.compared and nearest and nearest.relative and not nearest.year and specific:
        # In 「2024年は前期の5%から6%に」 the year belongs to the second figure.
        mention.passed_on, own, specific = specific[0][1], [(0, nearest)], []
    mention.period = min(specific or own, key=lambda pair: pair[0])[1] if own else None
    if len({(period.year, period.quarter) for _, period in specific}) > 1:
        mention.period = _combined(
            [period for _, period in sorted(specific, key=lambda p: p[0])], mention
        )
    elif mention.period and specific:
        mention.period = _combined(
            [mention.period, *(p for _, p in own if p is not mention.period)], mention
        )
    mention.quarters_back = 4 if "yoy" in mention.cues else 1 if "qoq" in mention.cues else None


def _is_span(first: Token, following: list[Token]) -> bool:
    """Two years with a dash between them."""
    last = following[0].period if following and following[0].start - first.end == 1 else None
    return bool(first.period and last and 0 < (first.period.year or 0) < (last.year or 0))


def _combined(periods: list[TypedPeriod], mention: Mention) -> TypedPeriod:
    """ "FY25 revenue in the second quarter" gives one period in two places."""
    nearest = periods[0]
    for other in periods[1:]:
        if other.year and not other.quarter and not other.month and not nearest.year:
            nearest = replace(nearest, year=other.year, fiscal=other.fiscal)
        elif (
            nearest.year
            and not nearest.quarter
            and not nearest.month
            and other.quarter
            and not other.year
        ):
            nearest = replace(nearest, quarter=other.quarter, length=other.length)
        elif other.year and nearest.year:
            mention.doubts.add("period")
    return nearest
