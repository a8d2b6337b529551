"""Learns what a table leaves unsaid from the same numbers elsewhere in the filing."""

from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import chain

from moatcheck.kb.filings.model import FiledFigure, FiledUnit
from moatcheck.kb.filings.tables.figures import Reading
from moatcheck.reading.fiscal import Period

# Shorter numbers meet by chance.
_FEWEST_DIGITS = 3
_AMOUNTS = ("money", "unknown", "shares", "count")

Key = tuple[Decimal, date]


def settle(tables: list[list[Reading]]) -> list[FiledFigure]:
    scaled: dict[Key, list[FiledFigure]] = defaultdict(list)
    lengths: dict[Key, set[int]] = defaultdict(set)
    for figure, guessed in chain.from_iterable(tables):
        if (key := _key(figure)) and figure.period:
            if figure.scale_known and figure.unit != "unknown":
                scaled[key].append(figure)
            if not guessed and figure.period.months is not None:
                lengths[key].add(figure.period.months)
    figures = [
        figure for table in tables for figure in _with_scale(_with_lengths(table, lengths), scaled)
    ]
    return _in_whole_dollars(figures)


def _in_whole_dollars(figures: list[FiledFigure]) -> list[FiledFigure]:
    """A small company reports to the dollar, and then prints no captions."""
    money = [figure for figure in figures if figure.unit == "money" and figure.row is not None]
    unscaled = [figure for figure in money if figure.step <= 1]
    large = sum(abs(figure.value) >= 10**5 for figure in unscaled)
    if len(unscaled) < 0.8 * len(money) or large < max(5, 0.2 * len(unscaled)):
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
    significant = len(digits.normalize().as_tuple().digits)
    return (digits, figure.period.end) if significant >= _FEWEST_DIGITS else None


def _with_lengths(table: list[Reading], lengths: dict[Key, set[int]]) -> list[FiledFigure]:
    by_row: dict[int | None, set[int]] = defaultdict(set)
    by_column: dict[tuple[object, ...], Counter[int]] = defaultdict(Counter)
    for figure, guessed in table:
        if guessed and (key := _key(figure)) and len(found := lengths.get(key, set())) == 1:
            by_row[figure.row] |= found
            by_column[figure.columns, figure.cell].update(found)
    if not by_row:
        return [figure for figure, _ in table]
    votes = sum(by_column.values(), Counter[int]())
    usual, agreeing = votes.most_common(1)[0]
    figures = []
    for figure, guessed in table:
        period = figure.period
        if guessed and period:
            months = period.months
            key = _key(figure)
            own = lengths.get(key, set()) if key else set()
            if len(by_row[figure.row]) == 1 and (len(votes) == 1 or 0 in votes):
                (months,) = by_row[figure.row]
            elif len(own) == 1:
                (months,) = own
            elif agreeing > 1 and len(votes) == 1:
                months = usual
            if months != period.months and (agreeing > 1 or period.months is None):
                base = figure.base and Period(figure.base.end, months)
                figure = replace(figure, period=Period(period.end, months), base=base)
        figures.append(figure)
    return figures


def _with_scale(
    figures: list[FiledFigure], scaled: dict[Key, list[FiledFigure]]
) -> list[FiledFigure]:
    unsure = [f for f in figures if not f.scale_known and f.unit in _AMOUNTS]
    if not unsure:
        return figures
    votes: dict[tuple[FiledUnit, Decimal], Counter[tuple[FiledUnit, Decimal]]] = defaultdict(
        Counter
    )
    for figure in unsure:
        twins = scaled.get(key, []) if (key := _key(figure)) else []
        votes[figure.unit, figure.step].update(
            {(twin.unit, twin.step) for twin in twins if figure.unit in (twin.unit, "unknown")}
        )
    for figure in figures:
        if figure.concept and figure.unit == "money" and figure.row is not None:
            printed_step = Decimal(1).scaleb(-len(figure.printed.strip("$()").partition(".")[2]))
            votes["money", printed_step][figure.unit, figure.step] += 1
    learnt = {
        kind: found.most_common(1)[0][0]
        for kind, found in votes.items()
        if found and found.most_common(1)[0][1] >= max(2, 0.8 * found.total())
    }
    rows_with_twins = {f.row for f in unsure if (key := _key(f)) and key in scaled}
    settled = []
    for figure in figures:
        found = None if figure.scale_known else learnt.get((figure.unit, figure.step))
        # A table's money has one scale, but each row may count something else.
        if found and (figure.unit == "money" or figure.row in rows_with_twins):
            figure = replace(
                figure,
                value=figure.value * (found[1] / figure.step),
                step=found[1],
                unit=found[0],
                scale_known=True,
            )
        settled.append(figure)
    return settled
