"""Lists joined by "respectively", in which each figure takes its own period or subject."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.mentions import Mention
from moatcheck.reading.figures.periods import TypedPeriod
from moatcheck.reading.figures.tokens import Token, has_cue, subject_terms

# In characters. Figures further apart than this have more than "and" between them.
LONGEST_GAP, BRACKET_GAP = 20, 4
_TELLING = frozenset({"yoy", "qoq", "then_up", "then_down", "versus"})


def pair_respectively(mentions: list[Mention], tokens: Sequence[Token]) -> None:
    """As in "$1 and $2 in 2024 and 2023, respectively"."""
    periods = [token.period for token in tokens if token.period]
    for run in _runs(mentions):
        first, count = run[0], len(run)
        listed = _periods_of(run, tokens)
        earlier = mentions[: mentions.index(first)]
        earlier = [m for m in earlier if m.has_unit_of(first) or not first.compared][-count:]
        is_named = bool(first.terms)
        if _repeats(run, earlier):
            # "Cash was $5m and debt $9m, against $4m and $8m", or "up 5% and 7%".
            for mention, source in zip(run, earlier, strict=True):
                mention.terms = [*(first.terms if is_named else source.terms or earlier[0].terms)]
                mention.compared = first.compared
                mention.measure = source.measure if first.compared else first.measure
                mention.direction = mention.direction or first.direction
                mention.period = run[-1].period or (None if first.compared else source.period)
                mention.quarters_back = run[-1].quarters_back
            continue
        # Speakers leave the word out: "Korea and Taiwan were 22% and 19%".
        is_list = first.parts and not any(subject_terms(each.terms) for each in run[1:])
        is_dated = listed and not any(m.terms or m.period for m in run[1:])
        if not (is_list or is_dated or has_cue(tokens, "respectively")):
            # "18%, 21%, 27%" runs through periods or parts, and does not say which.
            is_series = all(_is_like(each, first) for each in run[1:])
            for mention in run if is_series else ():
                mention.doubts.add("listed")
                mention.measure = first.measure if mention.measure == "level" else mention.measure
            # "Up from $5m in March and $4m a year ago".
            for mention in run[1:] if first.compared else ():
                is_another = not mention.terms and mention.measure == first.measure
                mention.compared = mention.compared or is_another
            continue
        first.over = first.over or run[-1].over
        first.measure = "share" if run[-1].measure == "share" else first.measure
        for other in run[1:]:
            other.measure, other.direction = first.measure, other.direction or first.direction
            other.compared, other.over = first.compared, other.over or first.over
        shared = [token for token in run[-1].terms if token not in first.terms]
        places = [token for token in first.terms if token.value in glossary().places]
        bases = [token for token in (*first.terms, *shared) if token.value in glossary().bases]
        if len(bases) == count and sum(t.value in glossary().metrics for t in first.terms) < 2:
            for mention, basis in zip(run, bases, strict=True):
                mention.terms = [*(t for t in (*first.terms, *shared) if t not in bases), basis]
                mention.period = first.period
        elif len(first.parts) != count and len(places) == count and len(periods) != count:
            common = [token for token in (*first.terms, *shared) if token not in places]
            for mention, place in zip(run, places, strict=True):
                mention.terms = [place, *common]
                mention.parts, mention.period = [], first.period or run[-1].period
        elif len(first.parts) == count:
            subject = first.terms
            for mention, part in zip(run, first.parts, strict=True):
                mention.terms = [token for token in subject if token.value in part] + shared
                mention.implied = [[t.value] for t in subject if t.value in glossary().metrics]
                mention.parts, mention.period = [], first.period or run[-1].period
        elif listed or len(periods) == count:
            chosen = _completed(listed or periods, first.period or run[-1].period)
            for mention, period in zip(run, chosen, strict=True):
                mention.period, mention.base = period, None
                mention.terms = list(dict.fromkeys([*first.terms, *shared]))
        else:
            for mention in run:
                mention.doubts.add("listed")


def _repeats(run: list[Mention], earlier: list[Mention]) -> bool:
    """Whether it goes through the subjects, or the periods, of the figures before it."""
    first, *rest = run
    subjects = {tuple(each.terms) for each in earlier if each.terms and not first.terms}
    periods = {each.period for each in earlier if each.period and not first.compared}
    is_alike = len({each.measure for each in earlier}) == 1 and not any(m.compared for m in earlier)
    is_dated = len(periods) == len(run) and not any(each.period for each in run)
    is_bare = not (first.parts or any(each.terms for each in rest))
    return is_alike and is_bare and (len(subjects) == len(run) or is_dated)


def _periods_of(run: list[Mention], tokens: Sequence[Token]) -> list[TypedPeriod]:
    """A list as long as the run's: the one that follows it at once, else the nearest."""
    stretches = groupby(tokens, lambda t: bool(t.period) or t.is_cue("and", "comma", "in"))
    joined = (list(each) for is_listed, each in stretches if is_listed)
    lists = [[t.period for t in each if t.period] for each in joined if has_cue(each, "and")]
    end = run[-1].quantity.end
    before = [each for each in lists if len(each) == len(run) and each[0].start < end]
    after = [each for each in lists if len(each) == len(run) and each[0].start >= end]
    is_next = after and not any(t.quantity and end <= t.start < after[0][0].start for t in tokens)
    return next(iter(after if is_next else before[-1:] or after), [])


def _is_like(mention: Mention, first: Mention) -> bool:
    """Nothing tells it from the first: no word, period or comparison of its own."""
    has_words = mention.terms or mention.period or mention.base or mention.cues & _TELLING
    return not has_words and mention.quantity.unit == first.quantity.unit


def _runs(mentions: list[Mention]) -> list[list[Mention]]:
    """Lists of figures with nothing but "and" or commas between them."""
    runs: list[list[Mention]] = []
    end = 0
    for mention in mentions:
        last = runs[-1][-1] if runs else None
        clause, gap = mention.clause, mention.quantity.start - end
        is_dated = mention.compared and clause.tokens[-1].period
        end = clause.tokens[-1].end if clause.in_brackets or is_dated else mention.quantity.end
        # In "5% (6% organic) and 8%" the list goes on past the brackets.
        is_aside = clause.in_brackets and clause.terms and gap < BRACKET_GAP
        if last and is_aside and not last.clause.in_brackets:
            continue
        if (
            last
            and gap < LONGEST_GAP
            and last.has_unit_of(mention)
            and mention.clause.tokens[0].quantity
            and mention.clause.opener in ("and", "comma")
        ):
            runs[-1].append(mention)
        else:
            runs.append([mention])
    return [run for run in runs if len(run) > 1]


def _completed(periods: list[TypedPeriod], own: TypedPeriod | None) -> list[TypedPeriod]:
    """Listed periods share their parts, as in "three and six months ended June 30, 2025"."""
    is_part = own and own.length and not (own.year or own in periods or periods[0].length)
    first, last = own if own and is_part else periods[0], periods[-1]
    return [
        replace(
            period,
            year=period.year or last.year or (own.year if own else None),
            month=period.month or (first.month if period.year else last.month),
            day=period.day or (first.day if period.year else last.day),
            quarter=period.quarter or (first.quarter if period.year and not period.month else None),
            length=period.length or first.length,
        )
        for period in periods
    ]
