"""The note against itself: sums, products and rates that its own figures do not give.

Each check finds places where the note says that figures are related, and proposes every reasonable
way to work them out. `slips.slip` accuses a figure only if none of those gives it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from moatcheck.pipeline.arithmetic.breakdowns import breakdowns, shares
from moatcheck.pipeline.arithmetic.build_ups import build_ups
from moatcheck.pipeline.arithmetic.equations import equations
from moatcheck.pipeline.arithmetic.formulas import formulas
from moatcheck.pipeline.arithmetic.growth import growth_rates
from moatcheck.pipeline.arithmetic.layout import entries, lists, slash_grids, spelt_out, table_grids
from moatcheck.pipeline.arithmetic.passage import NoteFigure, has
from moatcheck.pipeline.arithmetic.repeats import repeats
from moatcheck.pipeline.arithmetic.slips import Sum, slip
from moatcheck.pipeline.arithmetic.tables import table_formulas
from moatcheck.reading.document import Sentence
from moatcheck.schemas.inconsistencies import Inconsistency

__all__ = ["find_inconsistencies"]

_CHECKS = (equations, build_ups, formulas, growth_rates)


def find_inconsistencies(
    read: Sequence[Sentence], names: Sequence[str] = ()
) -> list[Inconsistency]:
    """In reading order. `names` are the company's ticker and name."""
    found = sorted(_sums(read, names), key=lambda each: each.stated.place)
    # A figure that one check can work out is not accused by another.
    whole = (each for each in found if each.kind != "two_values")
    right = {each.stated for each in whole if not slip(replace(each, at_least=False))}
    slips = [
        (each, wrong)
        for each in found
        if (each.stated not in right or each.kind == "two_values") and each.is_near
        if (wrong := slip(each))
    ]
    suspects = {each.stated for each, _ in slips}
    accused: dict[NoteFigure, Inconsistency] = {}
    # What is worked out from a wrong figure is the same slip.
    for each, wrong in sorted(
        slips, key=lambda pair: len(suspects & {*pair[0].workings[0].figures})
    ):
        if accused.keys().isdisjoint(each.workings[0].figures):
            accused.setdefault(each.stated, wrong)
    # Entries get pasted twice.
    last_first = (accused[figure] for figure in sorted(accused, key=lambda each: -each.place))
    once = {("".join(each.source.quote.split()), each.stated): each for each in last_first}
    return sorted(once.values(), key=lambda each: each.source.offset or 0)


def _sums(read: Sequence[Sentence], names: Sequence[str]) -> Iterator[Sum]:
    """Everything that the note lets a reader work out, right or wrong."""
    dated, grids = entries(read), list(table_grids(read))
    yield from repeats(dated, grids)
    for _, typed in dated:
        grids += slash_grids(typed)
        entry = [spelt_out(passage) for passage in typed]
        listed = list(lists(entry))
        yield from (each for check in _CHECKS for each in check(entry))
        for passage in (*entry, *listed):
            if len(passage.figures) > 1:
                yield from (*breakdowns(passage), *shares(passage, names))
        # One line of results may be adjusted and the next not. A forecast is of one piece.
        for passage in (each for each in listed if has("<forecast>", each.context)):
            yield from formulas([passage])
    for grid in grids:
        yield from table_formulas(grid)
        for line in grid.as_passages():
            yield from (*build_ups([line]), *formulas([line]))
        for cell in grid.worded:
            yield from (each for check in _CHECKS for each in check([cell]))
