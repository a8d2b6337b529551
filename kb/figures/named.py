"""The series that go by just some terms: filed lines, totals, and formulas over them."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from moatcheck.kb.figures.formulas import AVERAGE, Formula, formulas
from moatcheck.kb.figures.lines import Line, Terms
from moatcheck.kb.figures.series import Filed, Series
from moatcheck.kb.figures.table import FactTable
from moatcheck.kb.figures.totals import totals
from moatcheck.reading.figures.glossary import glossary

# The payout ratio rests on shareholder returns, and they on dividends.
DEEPEST_FORMULA = 3
MOST_OPERANDS = 3


class Named(NamedTuple):
    series: Series
    settled: bool = True
    """False where the terms have several customary meanings."""


def named(table: FactTable, terms: Terms, using: frozenset[str] = frozenset()) -> list[Named]:
    """`using` are the metrics being worked out, which must not recur."""
    key = (terms, using)
    if key not in table.memo:
        table.memo[key] = list(_named(table, terms, using))
    return list(table.memo[key])


def amounts(table: FactTable, terms: Terms, using: frozenset[str] = frozenset()) -> list[Named]:
    """Those that arithmetic can be done on."""
    found = named(table, terms, using)
    return [each for each in found if each.series.unit != "percent"][:MOST_OPERANDS]


def _named(table: FactTable, terms: Terms, using: frozenset[str]) -> Iterator[Named]:
    said = terms - glossary().light
    is_liquid = "cash" in said and said <= {"cash", "securities", "invest", "short", "term"}
    summed = (
        totals(table, "cash" if is_liquid else min(said)) if len(said) == 1 or is_liquid else []
    )
    is_debt = said == {"debt"} and bool(summed)
    yield from (Named(series) for series in summed if is_debt)
    by_unit: dict[str, list[Line]] = {}
    for line in table.called(terms):
        if any(entry.kind == "level" for entry in line.entries):
            by_unit.setdefault(f"{line.unit} {line.is_rate} {line.currency}", []).append(line)
    for lines in by_unit.values():
        # A sentence's figure is no operand where a table has the same thing.
        yield Named(Filed([line for line in lines if line.source != "prose"] or lines))
    yield from (Named(series) for series in summed if not is_debt)
    is_filed = any(
        line.source != "prose" and line.unit != "percent" for line in table.called(terms)
    )
    for metric in sorted(terms & formulas().keys() - using) if len(using) < DEEPEST_FORMULA else ():
        for formula in formulas()[metric]:
            is_spare = formula.kind == "stand_ins" and is_filed
            if not is_spare or formula.operators:
                for found in _worked(table, formula, terms - {metric}, using | {metric}):
                    yield Named(found.series, found.settled and not is_spare)


def _is_another(found: Named, terms: Terms) -> bool:
    """ "Net earnings" goes by "profit" too, and is no operating income."""
    is_headline = any(line.is_whole and line.is_standard for line in found.series.lines)
    return is_headline and not terms.isdisjoint({"profit", "segment_profit"})


def _worked(
    table: FactTable, formula: Formula, scope: Terms, using: frozenset[str]
) -> Iterator[Named]:
    words, settled = glossary(), formula.kind != "customary"
    wanted = [scope | words.terms(text.removeprefix(AVERAGE)) for text in formula.operands]
    if len(wanted) == 1:
        found = named(table, wanted[0], using)
        if formula.kind == "stand_ins":
            # A line named "Profit" may stand in for net income. Any profit at all may not.
            found = [each for each in found if each.settled and not _is_another(each, wanted[0])]
        yield from (Named(each.series, each.settled and settled) for each in found)
        return
    if formula.operators == ("/",):
        # An adjusted margin is taken on revenue as reported.
        wanted[1] -= words.bases
    for chosen in product(*(amounts(table, each, using) for each in wanted)):
        if len({each.series.unit for each in chosen} - {"unknown"}) < 2:
            series = formula.over([each.series for each in chosen])
            yield Named(series, settled and all(each.settled for each in chosen))
