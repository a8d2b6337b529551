"""Lists joined by "respectively", in which each figure takes its own period or subject."""

from collections.abc import Sequence
from dataclasses import replace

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
    lists_periods = _lists_periods(tokens)
    for run in _runs(mentions):
        first, count = run[0], len(run)
        earlier = [m for m in mentions[: mentions.index(first)] if m.has_unit_of(first)]
        if first.compared and not any(m.terms for m in run) and _are_apart(earlier, count):
            # "Cash was $5m and debt $9m, against $4m and $8m".
            for mention, source in zip(run, earlier, strict=True):
                mention.terms, mention.compared = [*source.terms], True
                mention.measure, mention.period = source.measure, run[-1].period
            continue
        # Speakers leave the word out: "Korea and Taiwan were 22% and 19%".
        is_list = first.parts and not any(subject_terms(each.terms) for each in run[1:])
        is_dated = lists_periods and not any(m.terms or m.period for m in run[1:])
        if not (is_list or is_dated or has_cue(tokens, "respectively")):
            # "18%, 21%, 27%" runs through periods or parts, and does not say which.
            is_series = all(_is_like(each, first) for each in run[1:])
            for mention in run if is_series else ():
                mention.doubts.add("listed")
            # "Up from $5m in March and $4m a year ago".
            for mention in run[1:] if first.compared else ():
                is_another = not mention.terms and mention.measure == first.measure
                mention.compared = mention.compared or is_another
            continue
        for other in run[1:]:
            other.measure, other.direction = first.measure, other.direction or first.direction
            other.compared = first.compared
        first.over = first.over or run[-1].over
        shared = [token for token in run[-1].terms if token not in first.terms]
        places = [token for token in first.terms if token.value in glossary().places]
        if len(bases := [t for t in shared if t.value in glossary().bases]) == count:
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
        elif len(periods) >= count and len(periods) % count == 0:
            later = [p for p in periods if p.start > first.quantity.start][:count]
            chosen = later if len(later) == count and not first.period else None
            chosen = chosen or [p for p in periods if p.start < first.quantity.start][-count:]
            chosen = chosen if len(chosen) == count else periods[:count]
            for mention, period in zip(run, _completed(chosen), strict=True):
                mention.period, mention.base = period, None
                mention.terms = list(dict.fromkeys([*first.terms, *shared]))
        else:
            for mention in run:
                mention.doubts.add("listed")


def _are_apart(mentions: list[Mention], count: int) -> bool:
    return len(mentions) == count and all(m.terms and m.measure == "level" for m in mentions)


def _lists_periods(tokens: Sequence[Token]) -> bool:
    """As "for the quarter and the year" does."""
    return any(
        one.period and joint.is_cue("and") and other.period
        for one, joint, other in zip(tokens, tokens[1:], tokens[2:], strict=False)
    )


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


def _completed(periods: list[TypedPeriod]) -> list[TypedPeriod]:
    """Listed periods share their parts, as in "three and six months ended June 30, 2025"."""
    first, last = periods[0], periods[-1]
    return [
        replace(
            period,
            year=period.year or last.year,
            month=period.month or (first.month if period.year else last.month),
            day=period.day or (first.day if period.year else last.day),
            quarter=period.quarter or (first.quarter if period.year and not period.month else None),
            length=period.length or first.length,
        )
        for period in periods
    ]
