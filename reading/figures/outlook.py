"""Tell forecasts, consensus and valuation from history."""

import itertools
import re
from collections.abc import Sequence

from moatcheck.reading.figures.clauses import PREDICATES, Clause
from moatcheck.reading.figures.mentions import Mention
from moatcheck.reading.figures.tokens import Token, has_cue, has_metric

FORECAST_CUES = ("forecast", "consensus", "valuation")
_DELIVERED = ("deliveri", "ed")
_PAST = re.compile(r"ed\b|\b(?:was|were|had|rose|grew|fell|came|stood|took|spent|made|held)\b")
_WE_DID = re.compile(r"\b[Ww]e (?:also |\w+ly )?[a-z]+ed\b(?<!need)(?<!exceed)")
_JAPANESE_PAST = re.compile(r"(?:た|んだ)[。．\s*]*$")
# A verb of change, in its plain form, is of what has yet to happen.
_JAPANESE_TO_COME = re.compile(
    r"(?:向かう|てくる|[にく]なる|戻る|続く|[けせれ]る|[えび]る)[。．\s*]*$"
)


def in_past_tense(tokens: Sequence[Token], text: str, japanese: bool) -> bool:
    if any(token.is_cue(*FORECAST_CUES, "modal") for token in tokens):
        return False
    if japanese:
        return bool(_JAPANESE_PAST.search(text[-8:]))
    verbs = (t for t in tokens if t.is_cue(*PREDICATES) or (t.value, t.ending) == _DELIVERED)
    said = text[: tokens[-1].end] if tokens else ""
    return any(_PAST.search(text, t.start, t.end) for t in verbs) or bool(_WE_DID.search(said))


def has_happened(mention: Mention, tokens: Sequence[Token], text: str) -> bool:
    """In "sales rose 5%, and we expect more" the forecast comes too late to reach the figure."""
    before = [token for token in tokens if token.start <= mention.quantity.start]
    return in_past_tense(before, text, japanese=False)


def mark_forecasts(
    mentions: Sequence[Mention], clauses: Sequence[Clause], text: str, japanese: bool
) -> None:
    """A cue in a figure's own words settles it. One elsewhere in the sentence raises a doubt."""
    has_pace = any(map(_is_steady_pace, mentions))
    for mention in mentions:
        own = mention.cues & {*FORECAST_CUES, "modal"}
        reaching = _reaching(mention, clauses, japanese)
        is_multiple = mention.quantity.unit == "multiple" and mention.measure == "level"
        if (mention.period and mention.period.estimate) or (is_multiple and not mention.terms):
            mention.forecast = True
        elif own == {"valuation"} and mention.measure == "growth" and japanese:
            # The share price's move on the day has happened.
            mention.terms = [Token("term", 0, 0, "share_price")]
        elif own and mention.compared and mention.period and mention.period.year:
            # In "we see it rising from 42% in 2024" the year says whether it has happened.
            mention.doubts.add("forecast")
        elif own - {"modal"}:
            mention.forecast = not _only_compared_with(mention, japanese)
        elif _is_bracketed_forecast(mention, clauses) or _is_old_guidance(mention):
            mention.forecast = True
        elif japanese and not mention.period and has_metric(mention.clause.terms):
            mention.forecast = _is_under_a_forecast_topic(clauses, mention.quantity.start)
        is_pace = has_pace and mention.measure != "level" and not mention.period
        is_to_come = mention.clause is mentions[-1].clause and _JAPANESE_TO_COME.search(text[-8:])
        if "modal" in own or reaching or is_pace or is_to_come:
            mention.doubts.add("forecast")
    for mention, beside in itertools.pairwise(mentions):
        # What is set against consensus is usually the adjusted figure.
        is_beat = beside.compared and any(token.value == "beat" for token in beside.clause.tokens)
        if ("consensus" in beside.cues or is_beat) and not mention.forecast:
            mention.doubts.add("basis")
        is_listed = _goes_on_with(mention, beside)
        is_met = _is_old_guidance(mention) and beside.quantity.high is None
        if (beside.clause is mention.clause or is_listed) and mention.forecast and not japanese:
            beside.forecast = beside.forecast or not (beside.compared or beside.period or is_met)
    for mention, beside in reversed(list(itertools.pairwise(mentions))):
        if beside.clause is mention.clause and beside.forecast and japanese:
            mention.forecast |= has_cue(beside.after, "forecast") and not mention.period
    for earlier, mention in itertools.combinations(mentions, 2):
        if "ditto" in mention.cues and mention.compared and earlier.clause.in_brackets:
            mention.forecast = earlier.forecast


def _goes_on_with(mention: Mention, beside: Mention) -> bool:
    """As in "we expect $5m, $6m" and "guidance assumes a rate of 25% and a count of 1bn"."""
    clause = beside.clause
    if clause.opener in ("and", "comma") and clause.tokens[0].quantity:
        return True
    has_verb = clause.has(*PREDICATES, "then_up") or any(
        t.ending == "ed" for t in clause.tokens[:1]
    )
    is_governed = "forecast" in mention.cues and not mention.clause.in_brackets
    return clause.opener in ("and", "with") and is_governed and not has_verb


def _is_old_guidance(mention: Mention) -> bool:
    """As the range is in "5-6% ⇒ 5.8%"."""
    return "becomes" in mention.cues and mention.quantity.high is not None


def _is_bracketed_forecast(mention: Mention, clauses: Sequence[Clause]) -> bool:
    """As in 「市場予想（5億ドル）」."""
    if mention.clause.opener != "open" or mention.terms != _inherited(mention):
        return False
    start = mention.clause.tokens[0].start
    before = [token for clause in clauses for token in clause.tokens if token.end <= start]
    last = sorted(before, key=lambda token: token.end)[-2:]
    # 「ガイダンス上限(5億ドル)」.
    named = last if has_cue(last[-1:], "cumulative") else last[-1:]
    return has_cue(named, *FORECAST_CUES) and start - last[-1].end < 3


def _inherited(mention: Mention) -> list[Token]:
    return [token for token in mention.terms if token not in mention.clause.tokens]


def _is_steady_pace(mention: Mention) -> bool:
    """ "Half a point a year", with no years named, is a view of the future."""
    is_yearly = mention.cues & {"yearly", "cagr"} or any(t.value == "annual" for t in mention.terms)
    is_pace = bool(is_yearly) and mention.quantity.unit in ("percent", "points")
    return is_pace and mention.measure != "level" and not (mention.period or mention.base)


def _only_compared_with(mention: Mention, japanese: bool) -> bool:
    """As in "revenue of $5bn beat our estimate", where the figure is the actual one."""
    tokens = mention.clause.tokens
    place = next(i for i, token in enumerate(tokens) if token.start == mention.quantity.start)
    cues = [i for i, token in enumerate(tokens) if token.is_cue(*FORECAST_CUES)]
    if not cues or min(cues) < place:
        return False
    between = tokens[place + 1 : min(cues)]
    if japanese:
        return tokens[min(cues)].is_cue("consensus") and bool(between)
    # In "it beat the $5bn consensus" nothing stands between.
    is_own = not between and tokens[min(cues)].is_cue("consensus")
    beside = ("versus", "verb", "part", "then_up", "then_down")
    is_beside = any(token.is_cue(*beside) or token.value == "beat" for token in between)
    return is_beside or (mention.is_past and not is_own)


def _reaching(mention: Mention, clauses: Sequence[Clause], japanese: bool) -> bool:
    """English verbs govern what follows them, and Japanese ones what came before."""
    start = mention.quantity.start
    outer = (clause for clause in clauses if not clause.in_brackets or clause is mention.clause)
    tokens = [token for clause in outer if clause.opener != "open" for token in clause.tokens]
    if japanese:
        # 「ガイド 売上…」 opens a line, and a share price's move is a remark of its own.
        opening = list(itertools.takewhile(lambda token: not token.quantity, tokens))
        later = [token for token in tokens if token.start > start]
        first = next(clause for clause in clauses if clause.quantities)
        opening = opening if not has_cue(opening, "inflection") else first.tokens[:1]
        is_opened = has_cue(opening, "forecast")
        return is_opened or has_cue(later, "forecast") or _is_supposed(mention, clauses)
    return has_cue([t for t in tokens if t.start < start], "forecast", "modal", "valuation")


def _is_supposed(mention: Mention, clauses: Sequence[Clause]) -> bool:
    """In 「6月末の在庫は10億ドルで、評価損に注意したい」 the wish is a remark on a fact."""
    start = mention.quantity.start
    # Nobody supposes a figure to four digits.
    is_fact = mention.period or abs(mention.quantity.value) >= 1000 * mention.quantity.step
    later = [c for c in clauses if c.opener != "open" and c.tokens[-1].start > start]
    return any(
        has_cue((token for token in clause.tokens if token.start > start), "modal")
        for clause in later
        if clause is mention.clause or clause.quantities or not (is_fact and clause.terms)
    )


def _is_under_a_forecast_topic(clauses: Sequence[Clause], start: int) -> bool:
    """In 「会社計画は売上50億ドル、利益率20%」 the topic holds until another is named."""
    tokens = (token for clause in clauses if clause.opener != "open" for token in clause.tokens)
    topics = [
        subject
        for subject, mark in itertools.pairwise(tokens)
        if mark.is_cue("topic") and mark.end <= start
    ]
    return bool(topics) and topics[-1].is_cue("forecast", "consensus")
