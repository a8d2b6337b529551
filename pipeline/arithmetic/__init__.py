"""The note against itself: sums, products and rates that its own figures do not give.

Each check finds places where the note says that figures are related, and proposes every reasonable
way to work them out. `working.slip` accuses a figure only if none of those gives it.
"""

from collections.abc import Sequence
from dataclasses import replace

from moatcheck.pipeline.arithmetic.breakdowns import breakdowns, listed_totals, shares
from moatcheck.pipeline.arithmetic.build_ups import build_ups
from moatcheck.pipeline.arithmetic.equations import equations
from moatcheck.pipeline.arithmetic.growth import growth_rates
from moatcheck.pipeline.arithmetic.passage import Passage, read_passage
from moatcheck.pipeline.arithmetic.ratios import ratios
from moatcheck.pipeline.arithmetic.repeats import repeats
from moatcheck.pipeline.arithmetic.tables import table_formulas, tables
from moatcheck.pipeline.arithmetic.working import Sum, slip
from moatcheck.reading.document import Sentence
from moatcheck.schemas.inconsistencies import Inconsistency

__all__ = ["find_inconsistencies"]


def find_inconsistencies(
    read: Sequence[Sentence], names: Sequence[str] = ()
) -> list[Inconsistency]:
    """In reading order. `names` are the company's ticker and name."""
    found = sums(read, names)
    # A figure that one check can work out is not accused by another.
    whole = (each for each in found if each.kind != "two_values")
    right = {each.stated for each in whole if not slip(replace(each, at_least=False))}
    once: dict[tuple[object, ...], Inconsistency] = {}
    for each in sorted(found, key=lambda each: each.stated.place):
        if (each.stated not in right or each.kind == "two_values") and (wrong := slip(each)):
            # Entries get pasted twice.
            once.setdefault((wrong.source.quote, wrong.stated), wrong)
    return list(once.values())


def sums(read: Sequence[Sentence], names: Sequence[str] = ()) -> list[Sum]:
    """Everything that the note lets a reader work out, right or wrong."""
    prose = [read_passage(sentence) for sentence in read if sentence.kind != "row"]
    grids = list(tables(read))
    lines: list[Passage] = [line for grid in grids for line in grid.as_passages()]
    found = list(build_ups(prose))
    for passage in prose:
        if len(passage.figures) > 1:
            found += (*equations(passage), *growth_rates(passage), *breakdowns(passage))
            found += shares(passage, names)
    found += (*ratios(prose), *listed_totals(prose))
    for line in lines:
        found += (*build_ups([line]), *ratios([line]))
    for grid in grids:
        found += table_formulas(grid)
        for cell in grid.worded:
            found += (*equations(cell), *growth_rates(cell), *build_ups([cell]))
    return [*found, *repeats(prose, grids)]
