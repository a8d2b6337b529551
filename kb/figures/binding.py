"""From a claim's words to the series that they could mean: filed lines, and formulas over them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

from moatcheck.kb.figures.formulas import AVERAGE, Formula, formulas
from moatcheck.kb.figures.lines import Kind, Line, Terms
from moatcheck.kb.figures.matching import Fit, Wanted, matching_lines
from moatcheck.kb.figures.series import Filed, Series, Value
from moatcheck.kb.figures.table import FactTable
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.fiscal import Slot

# Beyond this a line shares a word with the claim and little else.
FARTHEST = 7.5
MOST_LOOSE_LINES = 150
# The payout ratio rests on shareholder returns, and they on dividends.
DEEPEST_FORMULA = 3
# A note asks for about 250 sets of words, whose bindings take some megabytes.
REMEMBERED_WORDINGS, REMEMBERED_TABLES = 1_000, 4
_AMOUNTS = ("money", "per_share", "count", "shares", "unknown")


@dataclass(frozen=True, slots=True)
class Binding:
    series: Series
    fit: Fit
    terms: Terms
    settled: bool = True
    """False where the claim's word has several customary meanings."""


class Binder:
    def __init__(self, table: FactTable) -> None:
        self.table = table
        self._bound: dict[tuple[Wanted, frozenset[Formula]], list[Binding]] = {}
        self._fits: dict[Wanted, dict[Line, Fit]] = {}

    @classmethod
    def shared(cls, table: FactTable) -> "Binder":
        """Later checks of a company ask for much the same words. Any thread may use it."""
        if len(_remembered(table)._fits) > REMEMBERED_WORDINGS:
            _remembered.cache_clear()
        return _remembered(table)

    def fits(self, wanted: Wanted) -> dict[Line, Fit]:
        if wanted not in self._fits:
            self._fits.setdefault(wanted, matching_lines(self.table, wanted))
        return self._fits[wanted]

    def bind(self, wanted: Wanted, using: frozenset[Formula] = frozenset()) -> list[Binding]:
        """Best fit first. `using` are the formulas being worked out, which must not recur."""
        if (wanted, using) not in self._bound:
            self._bound.setdefault((wanted, using), self._bind(wanted, using))
        return self._bound[wanted, using]

    def _bind(self, wanted: Wanted, using: frozenset[Formula]) -> list[Binding]:
        ranked = sorted(
            self.fits(wanted).items(),
            key=lambda item: (item[1].rank, item[0].source == "prose", not item[0].is_whole),
        )
        close = [(line, fit) for line, fit in ranked if fit.distance <= FARTHEST][:MOST_LOOSE_LINES]
        bindings = [Binding(Filed([line]), fit, wanted.terms) for line, fit in close]
        pools: dict[tuple[Terms, str], list[tuple[Line, Fit]]] = defaultdict(list)
        for line, fit in close:
            if fit.exact and line.source != "prose":
                pools[fit.borrowed, line.unit].append((line, fit))
        bindings += [
            Binding(_Pooled([line for line, _ in pool]), pool[0][1], wanted.terms)
            for pool in pools.values()
            if len(pool) > 1
        ]
        filed = {borrowed for borrowed, unit in pools if unit != "percent"}
        for metric in sorted(wanted.terms & formulas().keys()):
            bindings += self._by_formulas(metric, wanted, using, filed)
            if any(f.kind == "customary" and len(f.operands) == 1 for f in formulas()[metric]):
                # A word such as "profit" may mean any of several lines, whatever they are called.
                bindings = [replace(binding, settled=False) for binding in bindings]
        return sorted(bindings, key=lambda binding: binding.fit.rank[:2])

    def _by_formulas(
        self, metric: str, wanted: Wanted, using: frozenset[Formula], filed: set[Terms]
    ) -> Iterator[Binding]:
        """`filed`: the borrowed scopes for which some line has the very name."""
        scope = wanted.saying(wanted.terms - {metric})
        for formula in formulas()[metric] if len(using) < DEEPEST_FORMULA else ():
            # The parts of debt are themselves called debt.
            if any(used.metric == formula.metric for used in using):
                continue
            for binding in self._work_out(formula, scope, using | {formula}):
                if formula.kind != "stand_ins" or binding.fit.borrowed not in filed:
                    yield binding
                elif formula.operators:
                    yield replace(binding, settled=False)

    def operands(
        self, wanted: Wanted, using: frozenset[Formula] = frozenset()
    ) -> dict[Terms, list[Binding]]:
        """Exact amounts, by the scope that they borrow: tagged lines, then tables, then prose."""
        found: dict[Terms, list[Binding]] = defaultdict(list)
        for binding in self.bind(wanted, using):
            if (
                binding.fit.exact
                and binding.series.unit in _AMOUNTS
                and not isinstance(binding.series, _Pooled)
            ):
                found[binding.fit.borrowed].append(binding)
        for borrowed, bindings in found.items():
            tabled = [
                b for b in bindings if all(line.source != "prose" for line in b.series.lines)
            ] or bindings
            by_unit: dict[str, list[Binding]] = defaultdict(list)
            for binding in tabled:
                if isinstance(binding.series, Filed):
                    by_unit[binding.series.unit].append(binding)
            pooled = [
                replace(same[0], series=_Ranked([line for b in same for line in b.series.lines]))
                for same in by_unit.values()
            ]
            found[borrowed] = pooled + [b for b in tabled if not isinstance(b.series, Filed)][:6]
        return found

    def _work_out(
        self, formula: Formula, scope: Wanted, using: frozenset[Formula]
    ) -> Iterator[Binding]:
        settled = formula.kind != "customary"
        wanted = [
            scope.saying(scope.terms | glossary().terms(text.removeprefix(AVERAGE)))
            for text in formula.operands
        ]
        if len(wanted) == 1:
            bindings = [
                b for b in self.bind(wanted[0], using) if b.fit.distance <= 2 and not b.fit.narrower
            ]
            yield from (
                replace(binding, settled=binding.settled and settled) for binding in bindings[:20]
            )
            return
        if formula.operators == ("/",):
            # An adjusted margin is taken on revenue as reported.
            wanted[1] = wanted[1].saying(wanted[1].terms - glossary().bases)
        choices = [self.operands(each, using) for each in wanted]
        terms = scope.terms | glossary().terms(formula.metric)
        for borrowed, firsts in choices[0].items():
            rest: list[Sequence[Binding | None]] = [
                [*found.get(borrowed, ())] or [None] * formula.is_optional(place)
                for place, found in enumerate(choices[1:], start=1)
            ]
            for chosen in product(firsts, *rest):
                present = {place: binding for place, binding in enumerate(chosen) if binding}
                if len({each.series.unit for each in present.values()} - {"unknown"}) < 2:
                    worked = formula.over({place: each.series for place, each in present.items()})
                    is_settled = settled and all(each.settled for each in present.values())
                    yield Binding(worked, present[0].fit, terms, is_settled)


_remembered = lru_cache(REMEMBERED_TABLES)(Binder)


class _Pooled(Filed):
    """Lines of one name in different tables, for arithmetic that none of them allows alone."""


class _Ranked(Filed):
    """In a period that a tagged line has, the untagged ones are not asked."""

    def printed(self, kind: Kind, slot: Slot) -> list[Value]:
        values = Filed.printed(self, kind, slot)
        return [value for value in values if value.line and value.line.source == "tagged"] or values


def is_pooled(series: Series) -> bool:
    return isinstance(series, _Pooled)
