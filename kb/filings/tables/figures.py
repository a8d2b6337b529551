"""A table's cells as figures."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from moatcheck.kb.filings.blocks import Tag
from moatcheck.kb.filings.model import FiledFigure
from moatcheck.kb.filings.tables.captions import Caption, is_caption
from moatcheck.kb.filings.tables.cells import Printed, without_marks
from moatcheck.kb.filings.tables.changes import (
    Comparison,
    Kind,
    compare_columns,
    kind_of,
    row_change,
)
from moatcheck.kb.filings.tables.periods import Dated, PeriodReader, Reporting
from moatcheck.kb.filings.tables.shape import Column, LineItem, NumberCell, Table
from moatcheck.kb.filings.tables.units import Measure, UnitReader
from moatcheck.kb.filings.tables.wording import is_period_label
from moatcheck.reading.fiscal import Period


class CellReading(NamedTuple):
    figure: FiledFigure
    length_guessed: bool = False
    """As in `Dated`."""


def tagged_figure(tag: Tag, passage: int, offset: int | None = None) -> FiledFigure:
    return FiledFigure(
        tag.value,
        tag.step,
        tag.unit,
        tag.printed,
        tag.period,
        passage,
        offset=offset,
        currency=tag.currency,
        concept=tag.concept,
        dimensions=tag.dimensions,
        anchor=tag.anchor,
    )


def distinct_tags(tags: list[tuple[int, Tag]]) -> list[tuple[int, Tag]]:
    """Nested tags that repeat a fact are one figure."""
    if len(tags) < 2:
        return tags
    seen: dict[object, tuple[int, Tag]] = {}
    for offset, tag in tags:
        seen.setdefault((offset, replace(tag, anchor="")), (offset, tag))
    return list(seen.values())


def table_figures(
    table: Table,
    passage: int,
    context: list[str],
    caption: Caption | None,
    reporting: Reporting,
    first_row: int = 0,
) -> list[CellReading]:
    """`context` is the title and then the headings, innermost first."""
    reader = _Reader(table.lines, context, caption, reporting)
    readings = [
        reading
        for line in table.lines
        for value in line.values
        for reading in reader.read(line, value, passage, first_row + line.row)
    ]
    return readings + [
        CellReading(replace(tagged_figure(tag, passage), row=first_row + row, cell=index))
        for row, index, tag in _tags_outside_values(table)
    ]


def _tags_outside_values(table: Table) -> Iterator[tuple[int, int, Tag]]:
    """Such as the allowance in the label "Receivables, net of $31". Each with its row and cell."""
    read = {(line.row, value.index) for line in table.lines for value in line.values}
    for row, cells in enumerate(table.rows):
        for index, cell in enumerate(cells):
            if cell.tags and (row, index) not in read:
                yield from ((row, index, tag) for _, tag in distinct_tags(cell.tags))


@lru_cache(maxsize=4096)
def _named(headers: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(text for text in dict.fromkeys(headers) if not _says_nothing(text))


def _groups(line: LineItem, value: NumberCell) -> tuple[str, ...]:
    return () if value.label else _under(value.column.band.subjects, line.groups)


@lru_cache(maxsize=4096)
def _under(corner: tuple[str, ...], groups: tuple[str, ...]) -> tuple[str, ...]:
    """The corner cell often says what the table is of, such as "Revenue per car"."""
    subjects = (
        text
        for text in corner
        if not is_period_label(text) and len(text) < 100 and text.lower() != "assets"
    )
    return tuple(without_marks(text) for text in (*subjects, *groups) if not _says_nothing(text))


def _says_nothing(text: str) -> bool:
    only_unit = is_caption(text) and not re.search(r"\bof (?!dollars|u\.?s)|^shares", text, re.I)
    return only_unit or text.lower().strip("()") in ("unaudited", "continued", "period")


class _Reader:
    def __init__(
        self,
        lines: list[LineItem],
        context: list[str],
        caption: Caption | None,
        reporting: Reporting,
    ) -> None:
        self._periods = PeriodReader(lines, context, reporting)
        self._units = UnitReader(lines, caption, context[0] if context else "")
        self._tagged: dict[Column, Counter[Period]] = defaultdict(Counter)
        for line in lines:
            for value in line.values:
                for _, tag in value.cell.tags:
                    if tag.period and value.printed:
                        self._tagged[value.column][tag.period] += 1
        self._comparisons = compare_columns(
            lines, lambda line, value: self._dated(line, value.column).period
        )

    def read(self, line: LineItem, value: NumberCell, passage: int, row: int) -> list[CellReading]:
        label, printed = value.label or line.label, value.printed
        if value.cell.tags:
            return [
                CellReading(self._tagged_cell(line, value, tag, passage, row))
                for _, tag in distinct_tags(value.cell.tags)
            ]
        if printed is None:
            return []
        comparison = self._comparisons.get(value.column)
        base = None
        if comparison:
            measure, change = self._change(line, value, printed, comparison)
            # A change may name its own period, or stand in a table of changes only.
            dated = (
                self._dated(line, comparison.later)
                if comparison.later
                else self._periods.of_cell(line, value.column)
            )
            base = self._dated(line, comparison.earlier).period if comparison.earlier else None
        else:
            measure = self._units.measure(line, value, printed)
            change = row_change(line, measure.unit == "percent")
            dated = self._dated(line, value.column)
        figure = FiledFigure(
            printed.number * Decimal(10) ** measure.power,
            Decimal(1).scaleb(measure.power - printed.decimals),
            measure.unit,
            value.cell.text,
            dated.period,
            passage,
            row,
            value.index,
            label=label,
            groups=_groups(line, value),
            columns=_named(value.column.headers),
            change=change,
            scale_known=measure.scale_known,
            currency=measure.currency,
            base=base,
        )
        return [CellReading(figure, dated.length_guessed)]

    def _tagged_cell(
        self, line: LineItem, value: NumberCell, tag: Tag, passage: int, row: int
    ) -> FiledFigure:
        unit, amount, step, printed = tag.unit, tag.value, tag.step, value.printed
        if printed and printed.suffix == "percent" and unit == "unknown":
            unit, amount = "percent", abs(printed.number).copy_sign(tag.value)
            step = Decimal(1).scaleb(-printed.decimals)
        change: Kind = ""
        if value.column in self._comparisons and self._comparisons[value.column].later:
            change = "percent" if unit == "percent" else "amount"
        return FiledFigure(
            amount,
            step,
            unit,
            value.cell.text if printed else tag.printed,
            tag.period,
            passage,
            row,
            value.index,
            label=value.label or line.label,
            groups=_groups(line, value),
            columns=_named(value.column.headers),
            change=change,
            currency=tag.currency,
            concept=tag.concept,
            dimensions=tag.dimensions,
            anchor=tag.anchor,
        )

    def _dated(self, line: LineItem, column: Column) -> Dated:
        """Where the words are unsure, the tagged cells of the column decide, if they agree."""
        dated = self._periods.of_cell(line, column)
        tagged = self._tagged.get(column)
        unsure = dated.period is None or dated.length_guessed
        if unsure and tagged and len(tagged) == 1 and not self._periods.row_is_dated(line):
            return Dated(next(iter(tagged)))
        return dated

    def _change(
        self, line: LineItem, value: NumberCell, printed: Printed, comparison: Comparison
    ) -> tuple[Measure, Kind]:
        levels = {other.column: other for other in line.values}
        later = levels.get(comparison.later) if comparison.later else None
        earlier = levels.get(comparison.earlier) if comparison.earlier else None
        level, kind = None, comparison.kind
        if later and later.printed:
            level = self._units.measure(line, later, later.printed)
            if earlier and earlier.printed:
                kind = kind_of(printed, later.printed, earlier.printed) or kind
        measure = self._units.measure(line, value, printed)
        if measure.unit == "points":
            return measure, "amount"
        if level and level.unit == "percent":
            if kind == "amount" or (not printed.suffix and measure.unit != "percent"):
                return Measure("points"), "amount"
            return Measure("percent" if kind else "unknown"), kind or "amount"
        headers = " ".join(value.column.headers)
        if not kind and "%" in headers and not re.search(r"\$|amount|dollar", headers, re.I):
            kind = "percent"
        if printed.suffix == "percent" or (kind == "percent" and not printed.currency):
            return Measure("percent"), "percent"
        if level and (kind == "amount" or printed.currency) and not printed.power:
            return level, "amount"
        return measure, "percent" if measure.unit == "percent" else "amount"
