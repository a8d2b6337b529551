"""Figures whose names, or the words between them, say how they are related."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import product as every
from typing import NamedTuple

from moatcheck.pipeline.arithmetic.layout import nearby
from moatcheck.pipeline.arithmetic.passage import NoteFigure, NotePassage, has, pattern
from moatcheck.pipeline.arithmetic.slips import Sum, slip
from moatcheck.pipeline.arithmetic.working import (
    Working,
    as_factor,
    difference,
    growth,
    over_time,
    product,
    quotient,
    scaled,
    share_of,
    tidied,
)
from moatcheck.schemas.inconsistencies import SlipKind


class Relation(NamedTuple):
    kind: SlipKind
    roles: str
    """Of the result and of its two inputs. A % marks a rate."""
    work: Callable[[NoteFigure, NoteFigure], Working]
    unless: str
    """Words that show the figures to be on different footings."""
    needs: str = ""
    spread: str | None = None
    """The words that let it run over several sentences, if any do."""


def _priced(earnings: NoteFigure, multiple: NoteFigure) -> Working:
    return product(earnings, as_factor(multiple))


_NOT_OPERATING = "<adjusted>|gross|GP?M|粗利|総利益"
_NOT_NET = f"{_NOT_OPERATING}|operating|EBIT|OPM|営業"
_BOUGHT_BACK = "<adjusted>|buyback|repurchas|買い?戻|自社株|取得"
_OWN_FCF = "<adjusted>|<dividend>|lease|リース"
_NOT_APPLIED = "<discounted>|<current>"
FORMULAS = (
    Relation("product", "target eps multiple", _priced, _NOT_APPLIED, "<at>", "<applied>"),
    Relation("ratio", "multiple quote eps", quotient, "<discounted>|<target>|×"),
    Relation("growth", "upside% quote target", growth, "<dividend>", spread=""),
    Relation("ratio", "margin% profit sales", share_of, f"{_NOT_OPERATING}|net margin|純利益率"),
    Relation("ratio", "margin% earnings sales", share_of, f"{_NOT_NET}|(?<!純)利益率"),
    Relation("ratio", "margin% fcf sales", share_of, f"{_NOT_NET}|net|利益率"),
    Relation("ratio", "payout% dividend eps", share_of, "<adjusted>|quarter|total|四半期|総"),
    Relation("ratio", "dividend% dividend quote", share_of, "quarter|/Q|四半期|FCF|還元|<target>"),
    Relation("ratio", "dividend% fcf cap", share_of, "配当|dividend|<adjusted>"),
    Relation("ratio", "eps earnings shares", quotient, _BOUGHT_BACK),
    # A company may define its own, so only a forecast or a subtraction is held to this one.
    Relation("sum", "fcf capex cash_flow", difference, _OWN_FCF, "<forecast>|引"),
)
_QUALIFIER = "<region>|<period>|<years>|EBITDA|incremental|増分|限界|segment|セグメント|部門|事業"
_PRODUCT = (
    "(?=(?P<all>(?P<first><figure>)<multiplying>(?P<second><figure>)<making>(?P<made><amount>)))"
)
_PART, _WHOLE = "(?P<part><amount>)", "(?P<whole><amount>)"
_SHARE = " ?(?:about |~|約)?(?P<share><percent>)"
_PART_OF = (
    rf"{_PART}(?: [a-z]+){{0,2}} of (?:the |its |a )?(?:total )?{_WHOLE}(?: [a-z]+){{0,3}}"
    rf"(?:,? or| ?[(=]){_SHARE}(?! of (?!the total|it))",
    rf"{_PART}(?:,? or| is| was|,| ?[(=]){_SHARE} of"
    rf"(?: (?:the|its|total|<period>|<sales>|of))* {_WHOLE}",
    rf"{_WHOLE} ?(?:のうち|中|に対し)、?(?:(?![,、])<word>){{0,16}}{_PART}"
    rf" ?(?:\( ?(?:構成比|比率)?|[でと]、? ?(?:構成比|比率|全体の)は?){_SHARE}",
    rf"{_PART} ?[はでと]、? ?(?:全社|連結|総)?<sales> ?{_WHOLE} ?の{_SHARE}",
)
# EPS is on average diluted shares, and a note may give the latest count.
SHARE_COUNTS = Decimal("0.04")
MOST_SENTENCES, MOST_TRIED = 4, 4


def formulas(entry: Sequence[NotePassage]) -> Iterator[Sum]:
    """Each is worked from the fewest sentences that name all three of its figures."""
    for at, passage in enumerate(entry):
        yield from _in_words(passage) if len(passage.figures) > 2 else ()
        for formula in FORMULAS:
            roles = formula.roles.split()
            if passage.named.keys().isdisjoint(roles):
                continue
            before = (
                nearby(entry, at, -1)[: MOST_SENTENCES - 1] if formula.spread is not None else []
            )
            for size in range(len(before) + 1):
                scope = [passage, *(entry[n] for n in before[:size])]
                figures = [[f for each in scope for f in each.named.get(r, ())] for r in roles]
                if all(figures):
                    yield from _worked(formula, figures, scope)
                    break


def _in_words(passage: NotePassage) -> Iterator[Sum]:
    """Such as `25x our EPS of $4 gives $100`, and `$30bn of the $120bn, or 25%`."""
    for match in pattern(_PRODUCT).finditer(passage.text):
        first, second, made = map(passage.figure, match.group("first", "second", "made"))
        kinds = {first.kind, second.kind} - {"amount"}
        # Beside words of change, a rate is growth and no factor.
        is_growth = second.read.signed or has("<moved>(?!て)|<annual>", match["all"])
        # What a fall in sales costs in profit also turns on the margin.
        falls = has("減[るれ][とば]|を失", match["all"])
        is_growth = has("益|EPS", passage.text[match.start("second") :]) if falls else is_growth
        is_priced = not kinds and has("<each>", passage.folded)
        is_product = is_priced or kinds == {"multiple"} or (kinds == {"percent"} and not is_growth)
        is_alike = made.is_like(first) or made.is_like(second)
        if is_product and is_alike and not has("<discounted>", passage.folded):
            both = as_factor(first), as_factor(second)
            # A fall, or a ratio of costs, leaves the rest.
            rest = [product(both[0], second.but(value=100 - second.value))] * second.is_rate
            workings = [*over_time(product(*both), passage.folded), quotient(*both), *rest]
            yield Sum("product", made, workings, False, tidied(made), True)
    for shape in _PART_OF:
        for match in pattern(shape).finditer(passage.text):
            part, whole, share = map(passage.figure, match.group("part", "whole", "share"))
            if part.is_like(whole) and not share.read.signed:
                yield Sum("ratio", share, [share_of(part, whole), growth(whole, part)])


def _are_levels(
    ratio: NoteFigure, part: NoteFigure, whole: NoteFigure, passage: NotePassage
) -> bool:
    """Of one business and one period: `sales $20bn, profit $3bn, US margin 22%` is of two."""
    clauses = {figure: clause for figure, _, clause, _ in passage.labelled}
    qualifiers = pattern(_QUALIFIER).findall(clauses.get(ratio, ""))
    is_shared = all(any(q in clauses.get(each, "") for each in (part, whole)) for q in qualifiers)
    is_change = ratio.read.signed or (whole.read.signed and whole.value > 0)
    return is_shared and not is_change and part.read.scaled == whole.read.scaled


def _worked(
    formula: Relation, figures: list[list[NoteFigure]], scope: list[NotePassage]
) -> Iterator[Sum]:
    words = " ".join(each.folded for each in scope)
    if has(formula.unless, words) or not has(formula.needs, f"{scope[0].context} {words}"):
        return
    years = {(p.year, p.relative) for each in scope for p in each.periods_in(each.text)}
    if scope[1:] and (len(years) > 1 or not has(formula.spread or "", words)):
        return
    for stated, first, second in every(*(each[:MOST_TRIED] for each in figures)):
        if formula.work is share_of and not _are_levels(stated, first, second, scope[0]):
            continue
        allowance = tidied(stated) if formula.kind == "product" else Decimal(0)
        if "shares" in formula.roles:
            allowance = abs(stated.value) * SHARE_COUNTS
        workings = [formula.work(first, second)]
        # A dividend is declared by the quarter.
        workings += [scaled(workings[0], 4)] * (formula.roles.split()[1] == "dividend")
        # A further amount in a target's brackets is a part that is valued apart.
        beside = (o for o, role, _, owner in scope[0].labelled if owner == stated and not role)
        is_open = formula.kind == "product" and any(map(stated.is_like, beside))
        found = Sum(formula.kind, stated, workings, is_open, allowance, True)
        # Among several figures of one name, it is not known which were meant.
        if sum(map(len, figures)) == len(figures) or not slip(found):
            yield found
