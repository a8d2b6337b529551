"""Parallel lists, matched in order: `売上/EPS +9/+14%`, `-12/+4% yy/qq`, `23/24FY 1.2/1.4bn`."""

import re
from dataclasses import replace
from itertools import pairwise

from moatcheck.reading.figures.periods import TypedPeriod
from moatcheck.reading.figures.quantities import Quantity
from moatcheck.reading.figures.tokens import Token

_YEARS = re.compile(
    r"(?<![\d/.])(?P<lead>[FC]Y ?)?(?P<years>(?:20)?\d\d(?:/(?:20)?\d\d){1,6})"
    r"(?P<tail> ?(?:FY|年度?|期))?(?![\d/.%])"
)
_BETWEEN_FIGURES = re.compile(r"(?<=[\d%bnmMtpルx倍億万$]) ?/(?= ?[+\-▲$]{0,2} ?\d)")
_ARROWS = ("→", "⇒", "->")
# Two small whole numbers about a slash are a date or a ratio's name, as in 3/4.
_NO_LIST = re.compile(r"(?<![\d.+▲\-])\d\d?/\d\d?(?![\d.%,]| ?[bmM億]|/\d+[.%])")


def listed_years(folded: str) -> list[Token]:
    tokens = []
    for match in _YEARS.finditer(folded) if "/" in folded else ():
        years = [int(year) % 100 + 2000 for year in match["years"].split("/")]
        is_marked = match["lead"] or match["tail"] or (len(years) > 2 and years[0] > 2012)
        if is_marked and all(b - a == 1 for a, b in pairwise(years)):
            slashes = [match.start() + m.start() for m in re.finditer("/", match[0])]
            edges = pairwise([match.start() - 1, *slashes, match.end()])
            for year, (left, end) in zip(years, edges, strict=True):
                period = TypedPeriod(left + 1, end, year=year, fiscal=True)
                tokens.append(Token("period", left + 1, end, period=period))
    return tokens


def without_slashes(folded: str) -> str:
    """So that each figure of a list is found."""
    kept = {match.start() + match[0].index("/") for match in _NO_LIST.finditer(folded)}
    return _BETWEEN_FIGURES.sub(
        lambda match: match[0] if match.end() - 1 in kept else match[0].replace("/", ";"), folded
    )


def paired_lists(tokens: list[Token], folded: str) -> list[Token]:
    """Each figure of a list becomes a clause of its own, with its label."""
    lists, used = _lists(tokens, folded), list[list[list[Token]]]()
    for figures in (each for each in lists if each[0][0].quantity):
        labels = [each for each in lists if len(each) == len(figures) and not each[0][0].quantity]
        start, end = figures[0][0].start, figures[-1][-1].end
        after = [each for each in labels if 0 <= each[0][0].start - end < 3]
        before = [each for each in labels if each[-1][-1].end <= start]
        chosen: list[list[Token]] = next(iter(after or before[-1:]), [[] for _ in figures])
        # A period that leads the list is every figure's.
        lead = [t for t in tokens if t.period and 0 <= start - t.end < 3 and chosen[0][:1] != [t]]
        lead = [] if any(token.period for label in chosen for token in label) else lead
        # In 「+9/+2% yy/qq（前四半期 +7/+1%）」 the period is the figures' own, and no base.
        own = [Token("cue", start, start, "topic")] if lead else []
        last, clauses = figures[-1][0].quantity, list[Token]()
        for (figure, *_), label in zip(figures, chosen, strict=True):
            comma = [Token("cue", figure.start, figure.start, "comma")] if clauses else []
            moved = [token for token in label if token.kind != "cue"]
            ways = [token for token in label if token.kind == "cue"]
            clauses += [
                *comma,
                *(lead if clauses else ()),
                *own,
                *moved,
                _in_unit_of(figure, last),
                *ways,
            ]
        spans = [(start, end)]
        if chosen[0] and chosen not in used:
            spans.append((chosen[0][0].start, chosen[-1][-1].end))
            used.append(chosen)
        rest = [t for t in tokens if not any(a <= t.start < b for a, b in spans)]
        place = sum(token.start < start for token in rest)
        tokens = [*rest[:place], *clauses, *rest[place:]]
    return tokens


def _lists(tokens: list[Token], folded: str) -> list[list[list[Token]]]:
    """Runs of like items with a slash between them. An item is the tokens of one word."""
    words: dict[int, list[Token]] = {}
    for token in tokens:
        if token.kind != "cue" or token.is_cue("yoy", "qoq"):
            word = next(reversed(words.values()), [token])
            goes_on = word[-1].kind == token.kind == "term" and token.start == word[-1].end
            words.setdefault(word[0].start if goes_on else token.start, []).append(token)
    runs: list[list[list[Token]]] = []
    for word in words.values():
        last = runs[-1][-1][-1] if runs else None
        gap = folded[last.end : word[0].start].strip() if last else ""
        # After "22/23/24", arrows part the years' figures as slashes do.
        is_dated = word[0].quantity and any(len(run) > 2 and run[0][0].period for run in runs[-3:])
        if last and last.kind == word[0].kind and (gap == "/" or (is_dated and gap in _ARROWS)):
            runs[-1].append(word)
        else:
            runs.append([word])
    return [run for run in runs if len(run) > 1]


def _in_unit_of(figure: Token, last: Quantity | None) -> Token:
    own = figure.quantity
    return replace(figure, quantity=own.in_unit_of(last)) if own and last else figure
