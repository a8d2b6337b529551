"""Learns what a table leaves unsaid from the same numbers elsewhere in the filing."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import lru_cache
from itertools import chain

from moatcheck.kb.filings.model import FiledFigure, FiledUnit
from moatcheck.kb.filings.tables.figures import CellReading
from moatcheck.kb.filings.tables.row_periods import names_a_balance, names_a_flow
from moatcheck.reading.fiscal import Period

# Shorter numbers meet by chance, even under like labels; the longest do not under any.
_FEWEST_DIGITS = 2
_DIGITS_BEYOND_CHANCE = 5
# Repeats, or a filing's tables, settle a scale only if this share of them agree.
_AGREEMENT = 0.8
_AMOUNTS = ("money", "unknown", "shares", "count")
_EMPTY_WORDS = frozenset({"total", "other", "from", "less", "with"})

Key = tuple[Decimal, date]
Index = dict[Key, list[FiledFigure]]
Scale = tuple[FiledUnit, Decimal]
"""A unit, and what the last printed digit is worth."""


def settle(tables: list[list[CellReading]]) -> list[FiledFigure]:
    """All figures. One that is unsure of its length or scale takes that of its sure repeats."""
    scaled: Index = defaultdict(list)
    timed: Index = defaultdict(list)
    for figure, guessed in chain.from_iterable(tables):
        if (key := _key(figure)) and figure.period:
            if figure.scale_known and figure.unit != "unknown":
                scaled[key].append(figure)
            if not guessed and figure.period.months is not None:
                timed[key].append(figure)
    figures = [
        figure for table in tables for figure in _with_scale(_with_lengths(table, timed), scaled)
    ]
    return _in_whole_dollars(figures)


def _in_whole_dollars(figures: list[FiledFigure]) -> list[FiledFigure]:
    """A small company reports to the dollar, and then prints no captions."""
    money = [figure for figure in figures if figure.unit == "money" and figure.row is not None]
    unscaled = [figure for figure in money if figure.step <= 1]
    # A large company's captionless figures are short, since they are in thousands or millions.
    large = sum(abs(figure.value) >= 10**5 for figure in unscaled)
    if len(unscaled) < _AGREEMENT * len(money) or large < max(5, 0.2 * len(unscaled)):
        return figures
    return [
        replace(figure, scale_known=True)
        if figure.unit in ("money", "shares") and figure.step == 1
        else figure
        for figure in figures
    ]


def _key(figure: FiledFigure) -> Key | None:
    """The printed digits and the date."""
    if figure.period is None or figure.change or figure.unit in ("percent", "points"):
        return None
    digits = abs(figure.value / figure.step)
    return (digits, figure.period.end) if digits >= 10**_FEWEST_DIGITS else None


def _repeats(figure: FiledFigure, index: Index) -> list[FiledFigure]:
    key = _key(figure)
    if key is None:
        return []
    repeats = index.get(key, [])
    if len(key[0].normalize().as_tuple().digits) >= _DIGITS_BEYOND_CHANCE:
        return repeats
    return [repeat for repeat in repeats if _stems(repeat.label) & _stems(figure.label)]


@lru_cache(maxsize=4096)
def _stems(label: str) -> set[str]:
    return {word[:5] for word in re.findall(r"[a-z]{4,}", label.lower())} - _EMPTY_WORDS


def _with_lengths(table: list[CellReading], timed: Index) -> list[FiledFigure]:
    """A guessed length yields to that of the cell's repeats, else its row's, else its table's."""
    by_row: dict[int | None, set[int | None]] = defaultdict(set)
    votes: Counter[int | None] = Counter()
    lengths = []
    for figure, guessed in table:
        found = (
            {repeat.period.months for repeat in _repeats(figure, timed) if repeat.period}
            if guessed
            else set()
        )
        lengths.append(found)
        if len(found) == 1:
            by_row[figure.row] |= found
            votes.update(found)
    figures = []
    for (figure, guessed), own in zip(table, lengths, strict=True):
        if guessed and figure.period and votes:
            row = by_row[figure.row]
            # Quarter and year to date differ by column; balances and flows differ by row.
            if len(own) != 1 and len(row) == 1 and len(votes.keys() - {0}) <= 1:
                own = row
            if len(own) != 1 and len(votes) == 1 and votes.total() > 1:
                own = set(votes) if _spreads(figure, next(iter(votes))) else own
            months = next(iter(own)) if len(own) == 1 else figure.period.months
            # One balance may equal one flow, as a new loan does its proceeds.
            if months != figure.period.months and (
                figure.period.months is None or votes[months] > 1
            ):
                base = figure.base and Period(figure.base.end, months)
                figure = replace(figure, period=Period(figure.period.end, months), base=base)
        figures.append(figure)
    return figures


def _spreads(figure: FiledFigure, months: int | None) -> bool:
    """Whether a length found in other rows holds for this one: assets may stand among sales."""
    if figure.period and figure.period.months == 0:
        return not names_a_balance(figure.label)
    return months != 0 or not names_a_flow(figure.label)


def _learnt_scales(
    figures: list[FiledFigure], unsure: list[FiledFigure], scaled: Index
) -> dict[Scale, Scale]:
    """What each scale as printed really is, by the repeats and by the table's own tagged cells."""
    votes: dict[Scale, Counter[Scale]] = defaultdict(Counter)
    for figure in unsure:
        repeats = _repeats(figure, scaled)
        votes[figure.unit, figure.step].update(
            {
                (repeat.unit, repeat.step)
                for repeat in repeats
                if figure.unit in (repeat.unit, "unknown")
            }
        )
    for figure in figures:
        if figure.concept and figure.unit == "money" and figure.row is not None:
            printed_step = Decimal(1).scaleb(-len(figure.printed.strip("$()").partition(".")[2]))
            votes["money", printed_step][figure.unit, figure.step] += 1
    return {
        printed: scale
        for printed, found in votes.items()
        for scale, count in found.most_common(1)
        if count >= max(2, _AGREEMENT * found.total())
    }


def _with_scale(figures: list[FiledFigure], scaled: Index) -> list[FiledFigure]:
    unsure = [f for f in figures if not f.scale_known and f.unit in _AMOUNTS]
    if not unsure:
        return figures
    learnt = _learnt_scales(figures, unsure, scaled)
    rows_with_repeats = {f.row for f in unsure if _repeats(f, scaled)}
    settled = []
    for figure in figures:
        found = None if figure.scale_known else learnt.get((figure.unit, figure.step))
        # A table's money has one scale, but each row may count something else.
        if found and (figure.unit == "money" or figure.row in rows_with_repeats):
            figure = replace(
                figure,
                value=figure.value * (found[1] / figure.step),
                step=found[1],
                unit=found[0],
                scale_known=True,
            )
        settled.append(figure)
    return settled
