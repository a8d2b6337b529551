"""Every series that a claim could be about, with what its words leave unsaid filled in."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import product

from moatcheck.kb.figures.binding import Binder, Binding
from moatcheck.kb.figures.formulas import ratio, total
from moatcheck.kb.figures.lines import NOTHING, Terms
from moatcheck.kb.figures.matching import Wanted
from moatcheck.kb.figures.meanings import in_unit
from moatcheck.kb.figures.series import Series
from moatcheck.reading.figures.glossary import glossary
from moatcheck.schemas.figures import Question

REVENUE: Terms = frozenset({"revenue"})
_COSTS = frozenset({"expens", "cost", "charg", "loss", "provis"})
_FILED_PER_SHARE = frozenset({"net_income", "profit", "dividend"})
_UNITS = {
    "money": ("money", "per_share", "unknown"),
    "count": ("count", "shares", "unknown"),
    "years": ("count", "unknown"),
    "multiple": ("count", "unknown"),
}


@dataclass(frozen=True, slots=True)
class Candidate:
    binding: Binding
    guess: int
    """0 for the claim's own words; higher for each less likely guess at an unsaid metric."""

    @property
    def is_exact_row(self) -> bool:
        """The words name it exactly, and more than a passing sentence gives it."""
        lines = self.binding.series.lines
        return self.binding.fit.exact and any(line.source != "prose" for line in lines)


def own_terms(question: Question) -> Terms:
    terms = in_unit(frozenset(question.terms), question.unit)
    return terms - {"loss"} if terms & glossary().signed or question.measure == "points" else terms


def readings(question: Question) -> list[Terms]:
    """Its own words, then with each metric that it may imply."""
    words, terms = glossary(), own_terms(question)
    found = [terms]
    if not terms & words.metrics:
        if "per_share" in terms:
            return [terms - {"loss"} | {"net_income"}, terms | {"dividend"}]
        implied = [frozenset(each) for each in question.implied]
        implied = [each - {"loss"} if each & words.signed else each for each in implied]
        defaults = [] if terms & _COSTS or question.unit in ("count", "years") else [REVENUE]
        is_segment = bool(defaults) and question.unit == "money" and bool(terms - words.light)
        defaults += [frozenset({"profit"})] if "loss" in terms or is_segment else []
        found += [in_unit(terms - {"loss"} | each, question.unit) for each in (*implied, *defaults)]
    elif (
        question.unit == "money"
        and terms & {"dividend", "net_income", "profit"}
        and abs(question.value or Decimal(0)) < 1000
        and question.measure == "level"
    ):
        found.insert(0, terms | {"per_share"})
    return [
        each for each in dict.fromkeys(found) if each - words.light - words.bases or each & _COSTS
    ]


def candidates(binder: Binder, question: Question) -> list[Candidate]:
    found = []
    for guess, terms in enumerate(readings(question)):
        wanted = Wanted(terms, frozenset(question.context), frozenset(question.names))
        bindings = [b for b in _bindings(binder, question, wanted) if suits(b.series, question)]
        found += [Candidate(binding, guess) for binding in bindings]
    return found


def suits(series: Series, question: Question) -> bool:
    if (
        any(line.currency != question.currency for line in series.lines)
        and question.unit == "money"
    ):
        return False
    if question.measure not in ("level", "change") or question.unit in ("percent", "plain"):
        return True
    return series.unit in _UNITS.get(question.unit, ())


def _bindings(binder: Binder, question: Question, wanted: Wanted) -> Iterator[Binding]:
    over = None if question.over is None else in_unit(frozenset(question.over), "")
    terms, metrics = wanted.terms, glossary().metrics
    if question.measure == "multiple" and over:
        yield from _ratios(binder, wanted, over, percent=False, settled=False)
    elif (over and question.unit not in ("percent", "points")) or (
        over and question.measure == "growth"
    ):
        yield from binder.bind(wanted.saying(terms | over | {"per"}))
        yield from _ratios(binder, wanted, over, percent=False, settled=False, per=True)
    elif question.measure == "share" or over is not None:
        said = terms | (over or NOTHING)
        for each in dict.fromkeys((said, said if said & metrics else said | REVENUE)):
            yield from (b for b in binder.bind(wanted.saying(each)) if b.series.unit == "percent")
        yield from _ratios(binder, wanted, over or NOTHING, percent=True, settled=True)
    else:
        yield from binder.bind(wanted)
        is_ratio = question.measure == "points" or (
            question.measure == "level" and question.unit == "percent"
        )
        if is_ratio:
            yield from _ratios(binder, wanted, NOTHING, percent=True, settled=False)
        if "per_share" in terms and terms & metrics and not terms & _FILED_PER_SHARE:
            whole = wanted.saying(terms - {"per_share"})
            shares = frozenset({"share_count"})
            yield from _ratios(binder, whole, shares, percent=False, settled=False, per=True)
        if question.parts:
            yield from _sums(binder, question, wanted)


def _ratios(
    binder: Binder, wanted: Wanted, over: Terms, percent: bool, settled: bool, per: bool = False
) -> Iterator[Binding]:
    for top, bottom in _fractions(binder, wanted.terms, over, percent, per):
        tops, bottoms = binder.operands(wanted.saying(top)), binder.operands(wanted.saying(bottom))
        for borrowed, numerators in tops.items():
            for one, other in product(
                numerators,
                bottoms.get(borrowed) or (bottoms.get(NOTHING, []) if top > bottom else []),
            ):
                same_unit = len({one.series.unit, other.series.unit} - {"unknown"}) < 2
                if set(one.series.lines) != set(other.series.lines) and (same_unit or per):
                    series = ratio(
                        f"{one.series.label} ÷ {other.series.label}",
                        one.series,
                        other.series,
                        percent,
                    )
                    yield Binding(series, one.fit, top, settled and one.settled and other.settled)


def _fractions(
    binder: Binder, terms: Terms, over: Terms, percent: bool, per: bool
) -> list[tuple[Terms, Terms]]:
    """What stands above and below the line, with the words that the two share filled in."""
    words = glossary()
    metric, scope = terms & words.metrics, terms & binder.table.vocabulary.segment_terms
    over -= words.light
    if per:
        return [(terms, over | scope), (terms, over), (terms, over | scope | {"averag"})]
    if not over:
        whole = [metric] if terms - metric - words.light and metric else []
        wholes = [*whole, *([REVENUE | scope] if metric - REVENUE else [])]
        return [(terms, each) for each in wholes] if metric else []
    if not percent:
        return [(terms, over if over & words.metrics else over | metric)]
    if not over & words.metrics:
        return [
            (terms | over, over),
            *(
                [(terms | over, over | metric)]
                if metric
                else [(terms | over | REVENUE, over | REVENUE)]
            ),
            (terms, over),
        ]
    if metric and metric != over & words.metrics:
        return list(dict.fromkeys([(terms | (over - words.metrics), over | scope), (terms, over)]))
    return [(terms | over, over), (terms, over)]


def _sums(binder: Binder, question: Question, wanted: Wanted) -> Iterator[Binding]:
    metrics = glossary().metrics
    shared = wanted.terms & metrics
    parts = [frozenset(part) for part in question.parts]
    found = [
        binder.operands(wanted.saying(p if p & metrics else p | shared)).get(NOTHING, [])
        for p in parts
    ]
    for chosen in product(*(each[:2] for each in found)):
        if len({binding.series.unit for binding in chosen}) == 1:
            label = " + ".join(binding.series.label for binding in chosen)
            series = total(label, [binding.series for binding in chosen], [1] * len(chosen))
            yield replace(chosen[0], series=series, terms=wanted.terms, settled=False)
