"""Growth built from its drivers, with no sign between them: sales, margin and buybacks to EPS."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations, islice, product

from moatcheck.pipeline.arithmetic.layout import nearby
from moatcheck.pipeline.arithmetic.passage import Figure, Passage, has, pattern
from moatcheck.pipeline.arithmetic.slips import Sum, slip
from moatcheck.pipeline.arithmetic.working import built_up, negated
from moatcheck.reading.figures.quantities import Quantity


@dataclass(frozen=True)
class Identity:
    totals: tuple[str, ...]
    parts: tuple[str, ...]
    extras: tuple[str, ...] = ()
    """Drivers that count if the note gives them."""
    in_results: bool = False
    """It leaves nothing out, so it holds of results too. Reported sales also move with currency."""


_BELOW_SALES = ("deals", "dividend", "other", "")
_IN_SALES = ("comps", "units", "price", "volume", "market", "share", "deals", "other", "")
IDENTITIES = (
    Identity(("eps", "cagr", "returns"), ("sales", "margin", "buyback"), _BELOW_SALES),
    Identity(("eps", "cagr", "returns"), ("organic", "margin", "buyback"), _BELOW_SALES),
    Identity(("eps", "cagr", "returns"), ("profit", "buyback"), _BELOW_SALES),
    Identity(("profit",), ("sales", "margin"), ("deals", "other")),
    Identity(("returns",), ("eps", "dividend"), ("other", "")),
    Identity(("sales",), ("organic", "deals"), ("other", "")),
    Identity(("sales", "organic"), ("comps", "units"), _IN_SALES),
    Identity(("sales", "organic"), ("market", "share"), _IN_SALES),
    Identity(("sales", "organic", "comps"), ("price", "volume"), _IN_SALES),
    Identity(("organic", "comps"), ("price", "volume"), ("other",), in_results=True),
)
# A margin or a share above this is a level, and no part of growth.
LARGEST_CONTRIBUTION = 8
# How many ways of reading one build-up are tried.
MOST_READINGS, MOST_EXTRAS = 200, 5
_SUMS_UP = "^[ +]*(?:=|<total>)<word>{0,12}<rate>"
_DILUTION = "dilution|希薄化"
LONGEST_LABEL = 32
# Companies work out traffic and ticket on slightly different stores.
IN_RESULTS = Decimal("0.3")


@dataclass(frozen=True)
class Rate:
    figure: Figure
    role: str
    clause: str
    at: int
    """The number of its sentence."""
    within: Figure | None
    """The figure whose brackets it stands in."""
    listed: bool
    """Its sentence reads as a line of a list, so it may belong to another sentence's total."""

    @property
    def signs(self) -> list[Figure]:
        figure = self.figure
        falls = has("<falling>", self.clause) if not figure.read.signed else figure.value < 0
        # A share count that falls adds to EPS.
        adds = self.role == "buyback" and not has(_DILUTION, self.clause)
        if falls and adds:
            return sorted((figure, negated(figure)), key=lambda each: -each.value)
        return [negated(figure), figure] if falls and not figure.read.signed else [figure]


def build_ups(entry: Sequence[Passage]) -> Iterator[Sum]:
    rates = [list(_rates(passage, at)) for at, passage in enumerate(entry)]
    for at, own in ((at, own) for at, own in enumerate(rates) if own):
        passage, around = entry[at], sorted([*nearby(entry, at, -1), at, *nearby(entry, at, 1)])
        near = [rate for n in around for rate in rates[n] if n == at or rate.listed]
        # No company reports what buybacks added to its growth.
        parts = near if has("<concluding>", passage.text) else own
        roles = {rate.role for rate in parts if rate.figure.kind == "percent"}
        assumed = passage.assumes or roles > {"margin", "buyback"}
        if passage.assumes:
            yield from _summed_up(entry, rates, at)
        if not assumed:
            # Results are held only to their own sentence, and the bullet under it.
            depth = len(passage.sentence.headings)
            under = [n for n in around if n == at + 1 and len(entry[n].sentence.headings) > depth]
            near = [rate for rate in near if rate.at in (at, *under)]
        for identity in IDENTITIES:
            for total in own if assumed or identity.in_results else ():
                if total.role in identity.totals:
                    yield from _built(identity, total, near, assumed)


def _summed_up(
    passages: Sequence[Passage], rates: Sequence[Sequence[Rate]], at: int
) -> Iterator[Sum]:
    """A rate that "=", "total" or "so" leads to sums those before it, whatever they are called."""
    passage = passages[at]
    text = passage.levels[0][1]
    leads = dict(zip(passage.figures_in(text), pattern("<figure>").split(text), strict=False))
    own = [rate for rate in rates[at] if rate.figure in leads]
    start = 0
    for n, total in enumerate(own):
        if n and has("<giving>", leads[total.figure]) and len(leads[total.figure]) < LONGEST_LABEL:
            yield from _sum_of(total, own[start:n])
            start = n
    if own and has(_SUMS_UP, passage.text):
        above: list[Rate] = []
        for n in nearby(passages, at, -1):
            line = [rate for rate in rates[n] if rate.listed and not rate.within]
            above = line + above
            if not line or has(_SUMS_UP, passages[n].text):
                break
        yield from _sum_of(own[0], above)
    for total in own:
        inside = [rate for rate in rates[at] if rate.within == total.figure]
        if all(rate.figure.kind == "points" for rate in inside) and total.figure.kind == "percent":
            yield from _sum_of(total, inside)


def _sum_of(total: Rate, parts: Sequence[Rate]) -> Iterator[Sum]:
    roles = {rate.role for rate in parts}
    below_sales = roles & {"margin", "buyback", "dividend"}
    # Between its parts, it may be their weighted mean.
    if len(parts) < 2 or total.figure.value <= max(rate.figure.value for rate in parts):
        return
    # Sales, profit and EPS may each be a step of one chain, and a list may have begun earlier.
    if roles & {"profit", "earnings", "eps", "cagr", "returns"} or roles == below_sales:
        return
    is_top_line = total.role in ("sales", "organic", "comps")
    if below_sales if is_top_line else total.role not in ("", "cagr") and "margin" not in roles:
        return
    if any(_is_on_margin(rate, False) or has("<compared>", rate.clause) for rate in parts):
        return
    suffixes = (parts[first:] for first in range(len(parts) - 1))
    ways = (way for some in suffixes for way in product(*(rate.signs for rate in some)))
    workings = [w for way in islice(ways, MOST_READINGS) for w in built_up(way, total.figure, True)]
    yield Sum("sum", total.figure, workings, implied=True)


def _rates(passage: Passage, at: int) -> Iterator[Rate]:
    if flat := pattern("(?:(<margin>)|<buyback>)[ :はがis]{0,4}<flat>").search(passage.text):
        nothing = Quantity(0, 0, Decimal(0), Decimal(1), "percent")
        figure = Figure(passage.sentence.start + flat.start(), "0%", nothing, passage.sentence)
        yield Rate(figure, "margin" if flat[1] else "buyback", "", at, None, listed=True)
    if not any(figure.is_rate or passage.assumes for figure in passage.figures):
        return
    lead = pattern("<figure>").split(passage.levels[0][1])[0]
    is_result = any(p.year for p in passage.periods_in(lead)) or has("<past>", passage.text)
    listed = len(lead) <= LONGEST_LABEL and not is_result
    # Beside "margin 1" and "buyback 2", bare numbers are rates.
    small = [each for each in passage.labelled if each[0].value <= LARGEST_CONTRIBUTION]
    bare = {role for figure, role, *_ in small if figure.read.unit == "plain"}
    for figure, role, clause, owner in passage.labelled:
        is_level = role in ("margin", "share", "buyback", "dividend") and (
            abs(figure.value) > LARGEST_CONTRIBUTION
        )
        is_rate = figure.is_rate or (
            figure.read.unit == "plain" and (figure.read.signed or bare >= {"margin", "buyback"})
        )
        if is_rate and not (is_level or figure in passage.replaced):
            yield Rate(figure, role, clause, at, owner, listed)


def _built(identity: Identity, total: Rate, near: Sequence[Rate], assumed: bool) -> Iterator[Sum]:
    if total.within or has("<compared>", total.clause):
        return
    if identity.in_results and total.role == "comps" and has("<adjusted>", total.clause):
        return
    for scope in (
        [rate for rate in near if rate.within == total.figure],
        [rate for rate in near if rate.at == total.at and not rate.within],
        [rate for rate in near if not rate.within],
    ):
        scope = sorted(scope, key=lambda rate: abs(rate.at - total.at))
        options = [[rate for rate in scope if rate.role == part] for part in identity.parts]
        if all(options):
            break
    else:
        return
    extras = [
        rate
        for rate in near
        if rate.role in identity.extras
        and rate.role not in identity.parts
        and rate.within in (None, total.figure)
        and rate is not total
        and (rate.role or rate.figure.read.signed or rate in scope[: len(options) + 3])
    ]
    extras = sorted(extras, key=lambda rate: abs(rate.at - total.at))[:MOST_EXTRAS]
    ways = islice(_ways(options, extras), MOST_READINGS)
    workings = [working for way in ways for working in built_up(way, total.figure, assumed)]
    allowance = IN_RESULTS if not assumed else Decimal(0)
    # Of two totals near the same parts, such as sales and organic sales, one may be theirs.
    for other in near:
        is_rival = other is not total and other.role in identity.totals and not other.within
        if is_rival and not slip(Sum("sum", other.figure, workings, allowance=allowance)):
            return
    in_points = options[-1][0].figure.kind == "points"
    open_ended = any(_is_on_margin(rate, in_points) for option in options for rate in option)
    if open_ended and any(rate.figure.value < 0 for option in options for rate in option):
        return
    yield Sum("sum", total.figure, workings, open_ended, allowance, implied=True)


def _is_on_margin(rate: Rate, others_in_points: bool) -> bool:
    """A margin's own rise of 30bp adds more than that to growth, by how thin the margin is."""
    figure = rate.figure
    is_small = abs(figure.value) < 1 and has("<annual>|bp", rate.clause + figure.typed)
    in_points = figure.kind == "points" and not others_in_points
    return rate.role == "margin" and (is_small or in_points)


def _ways(options: Sequence[Sequence[Rate]], extras: Sequence[Rate]) -> Iterator[Sequence[Figure]]:
    first = [option[0] for option in options]
    lines = range(min(rate.at for rate in first), max(rate.at for rate in first) + 2)
    listed = tuple(rate for rate in extras if rate.role and rate.at in lines)
    some = [listed, *(c for n in range(len(extras) + 1) for c in combinations(extras, n))]
    for added in some:
        for parts in product(*options):
            rates = sorted((*parts, *added), key=lambda rate: rate.figure.place)
            yield from product(*(rate.signs for rate in rates))
