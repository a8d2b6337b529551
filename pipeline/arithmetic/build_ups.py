"""Growth built from its drivers, with no sign between them: sales, margin and buybacks to EPS."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations, islice, product

from moatcheck.pipeline.arithmetic.layout import nearby
from moatcheck.pipeline.arithmetic.passage import (
    NoteFigure,
    NotePassage,
    has,
    pattern,
    role_of,
    roles_in,
)
from moatcheck.pipeline.arithmetic.slips import Sum, slip
from moatcheck.pipeline.arithmetic.working import built_up, negated, weighted
from moatcheck.reading.figures.quantities import Quantity

# The rungs from same-store sales up to the total return. A total is a lower one, and the steps
# that lead from there up to its own rung.
COMPS, ORGANIC, SALES, PROFIT, EPS, RETURN = range(1, 7)
TOTALS = {"comps": COMPS, "organic": ORGANIC, "sales": SALES, "profit": PROFIT}
TOTALS |= {"earnings": PROFIT, "eps": EPS, "cagr": RETURN, "returns": RETURN}
STEPS = {"price": COMPS, "volume": COMPS, "units": ORGANIC, "market": ORGANIC, "share": ORGANIC}
STEPS |= {"deals": SALES, "margin": PROFIT, "buyback": EPS, "dividend": RETURN}
# A writer may count these on any rung, or leave them out.
OPTIONAL = ("", "other", "deals", "dividend")
# Drivers that leave nothing of sales unexplained.
PAIRS = ({"comps", "units"}, {"price", "volume"}, {"market", "share"}, {"organic", "deals"})
# A margin or a share above this is a level, and no part of growth. Nor is any part above the last.
LARGEST_CONTRIBUTION, LARGEST_UNNAMED, LARGEST_PART = 8, 4, 40
# How many ways of reading one build-up are tried.
MOST_READINGS, MOST_PARTS = 200, 8
LONGEST_LABEL = 32
# Companies work out traffic and ticket on slightly different stores.
IN_RESULTS = Decimal("0.3")
# A mix moves as its parts grow.
IN_A_MIX = Decimal("0.5")
_TITLE = r"(?:(?![はがで]|<period>)<word>){1,24}<figure>(?: ?[→⇒] ?<figure>)?(?:<aside>|\W)*"
_WEIGHTED = (
    r"\(<word>{0,8}(<percent>)\)[ :はがの年率]{0,5}(<percent>)"
    r"|(<percent>) ?\((?:<mix>|<sales>の|同) ?(<percent>)\)"
)


@dataclass(frozen=True)
class Rate:
    figure: NoteFigure
    role: str
    clause: str
    at: int
    """The number of its sentence."""
    within: NoteFigure | None = None
    """The figure whose brackets it stands in."""
    listed: bool = True
    """Its sentence reads as a line of a list, so it may belong to another sentence's total."""
    given: bool = False
    """A sign or a word, such as "=" or "so", says that it sums those before it."""

    @property
    def signs(self) -> list[NoteFigure]:
        figure = self.figure
        falls = has("<falling>", self.clause) if not figure.read.signed else figure.value < 0
        # A share count that falls adds to EPS.
        adds = self.role == "buyback" and not has("dilution|希薄化", self.clause)
        if falls and adds:
            return sorted((figure, negated(figure)), key=lambda each: -each.value)
        return [negated(figure), figure] if falls and not figure.read.signed else [figure]


def build_ups(entry: Sequence[NotePassage]) -> Iterator[Sum]:
    rates = [_rates(passage, at) for at, passage in enumerate(entry)]
    for at, own in enumerate(rates):
        for total in (r for r in own if r.role in (*TOTALS, "buyback") and not r.within):
            passage, around = entry[at], sorted([*nearby(entry, at, -1), at, *nearby(entry, at, 1)])
            concludes = has("<concluding>", passage.text)
            near = [rate for n in around for rate in rates[n] if n == at or rate.listed]
            # No company reports what buybacks added to its growth.
            roles = {r.role for r in (near if concludes else own) if r.figure.kind != "points"}
            assumed = passage.assumes or roles > {"margin", "buyback"}
            if not assumed or _is_aside(passage):
                # Results are held only to their own sentence, and the bullet under it.
                depth = len(passage.sentence.headings)
                around = [
                    n for n in around if n == at + 1 and len(entry[n].sentence.headings) > depth
                ]
                near = [rate for rate in near if rate.at in (at, *around)]
            near = sorted(set(near) - {total}, key=lambda rate: _distance(rate, total))
            yield from _built(total, near, entry, assumed)
            if assumed and total.role in ("sales", "organic"):
                yield from _mixed(total, [entry[n] for n in (at, *nearby(entry, at, 1))])


def _distance(rate: Rate, total: Rate) -> tuple[int, int]:
    return abs(rate.at - total.at), abs(rate.figure.place - total.figure.place)


def _is_aside(passage: NotePassage) -> bool:
    """It gives results, the company's aims or another case."""
    lead = pattern("<figure>").split(passage.levels[0][1])[0]
    is_dated = any(period.year and not period.month for period in passage.periods_in(lead))
    return is_dated or has("<past>", passage.text) or has("<theirs>|<compared>", lead)


def _rates(passage: NotePassage, at: int) -> list[Rate]:
    rates = []
    if flat := pattern("(?:(<margin>)|<buyback>)[ :はがis]{0,4}<flat>").search(passage.text):
        nothing = Quantity(0, 0, Decimal(0), Decimal(1), "percent")
        figure = NoteFigure(passage.sentence.start + flat.start(), "0%", nothing, passage.sentence)
        rates.append(Rate(figure, "margin" if flat[1] else "buyback", "", at))
    if not any(figure.is_rate or passage.assumes for figure in passage.figures):
        return rates
    text = passage.levels[0][1]
    gaps = pattern("<figure>").split(text)
    leads = dict(zip(passage.figures_in(text), gaps, strict=False))
    listed = len(gaps[0]) <= LONGEST_LABEL and not _is_aside(passage)
    # Beside "margin 1" and "buyback 2", bare numbers are rates.
    small = [each for each in passage.labelled if each[0].value <= LARGEST_CONTRIBUTION]
    bare = {role for figure, role, *_ in small if figure.read.unit == "plain"}
    for figure, role, clause, owner in passage.labelled:
        lead, before = leads.get(figure, ""), [rate for rate in rates if not rate.within]
        sums = len(before) > 1 and figure.value > max(rate.figure.value for rate in before)
        given = has("<giving>", lead) and len(lead) < LONGEST_LABEL and (sums or not before)
        if given and not role_of(clause):
            role = "cagr"
        elif before and before[-1].figure in passage.replaced and not owner:
            rates.remove(before[-1])
        is_level = STEPS.get(role, 0) > SALES or role == "share"
        is_level &= abs(figure.value) > LARGEST_CONTRIBUTION or has("<years>[でに間]", clause)
        is_rate = figure.is_rate or (
            figure.read.unit == "plain" and (figure.read.signed or bare >= {"margin", "buyback"})
        )
        is_old = has("<compared>", clause) or (owner and figure in passage.replaced)
        if is_rate and not (is_level or is_old):
            rates.append(Rate(figure, role, clause, at, owner, listed, given))
    return rates


def _built(
    total: Rate, near: list[Rate], entry: Sequence[NotePassage], assumed: bool
) -> Iterator[Sum]:
    """From its brackets, else its own sentence, else the lines around it."""
    outer = [rate for rate in near if not rate.within]
    inside = [rate for rate in near if rate.within == total.figure]
    if total.role == "buyback":
        if assumed and sorted(rate.role for rate in inside) == ["buyback", "dividend"]:
            yield Sum(
                "sum", total.figure, [*built_up([r.figure for r in inside], total.figure, True)]
            )
        return
    scopes = inside, [rate for rate in outer if rate.at == total.at], outer
    readings = [parts for scope in scopes for parts in _readings(total, scope)]
    whole = (parts for parts in readings if _is_whole(total, parts, entry, assumed))
    if not (plain := next(whole, None)):
        return
    opening = {entry[rate.at].figures[0] for rate in outer if rate.figure.read.signed}
    spare = [rate for rate in (*inside, *outer) if rate.role in OPTIONAL]
    spare = [rate for rate in spare if rate.role or rate.at == total.at or rate.figure in opening]
    ways = (way for parts in (plain, *readings) for way in _ways(parts, spare))
    signed = (figures for way in ways for figures in product(*(rate.signs for rate in way)))
    workings = [
        w for way in islice(signed, MOST_READINGS) for w in built_up(way, total.figure, assumed)
    ]
    in_points = all(rate.figure.kind == "points" for rate in plain[1:])
    is_open = any(_is_on_a_ratio(rate, in_points and len(plain) > 2) for rate in plain)
    is_open |= has("<unsaid>", entry[total.at].text)
    found = Sum("sum", total.figure, workings, is_open, IN_RESULTS * (not assumed), implied=True)
    # Of two totals near the same parts, such as sales and organic sales, one may be theirs.
    highest = TOTALS[total.role] if any(rate.role == "dividend" for rate in outer) else RETURN
    rivals = (r for r in outer if 0 < TOTALS.get(r.role, 0) <= highest and r not in plain)
    if all(slip(Sum("sum", rival.figure, workings[:2])) for rival in rivals) and not (
        is_open and any(rate.figure.value < 0 for rate in plain)
    ):
        yield found


def _readings(total: Rate, scope: Sequence[Rate]) -> Iterator[list[Rate]]:
    """Each lower total with the steps from there, the highest first, and then the steps alone."""
    rung = TOTALS[total.role]
    lower = [rate for rate in scope if TOTALS.get(rate.role, rung) < rung]
    for base in (*sorted(lower, key=lambda rate: -TOTALS[rate.role]), None):
        floor = TOTALS[base.role] if base and TOTALS[base.role] >= SALES else 0
        parts = [base] if base else []
        parts += (rate for rate in scope if floor < STEPS.get(rate.role, 0) <= rung)
        lines = {rate.at for rate in (total, *parts)}
        lines |= {at for at, rates in Counter(rate.at for rate in scope).items() if rates == 1}
        # What stands before the base, or between it and the first step, is a part of the base.
        places = sorted(rate.figure.place for rate in parts) if floor else [0]
        parts += (
            rate
            for rate in scope
            if rate.role in OPTIONAL and rate not in parts and rate.at in lines
            if rate.figure.place > places[:2][0 if rate.role else -1]
            if rate.role != "dividend" or rung >= EPS
            if rate.role or not floor or abs(rate.figure.value) <= LARGEST_UNNAMED
        )
        if len(parts) > 1:
            yield parts[:MOST_PARTS]


def _is_whole(
    total: Rate, parts: Sequence[Rate], entry: Sequence[NotePassage], assumed: bool
) -> bool:
    """The note offers these as all of its parts."""
    rung, roles = TOTALS[total.role], {rate.role for rate in parts}
    lines, own = {rate.at for rate in (total, *parts)}, entry[total.at]
    words = " ".join(each.text for each in entry[min(lines) : max(lines) + 1 + assumed])
    is_summed = total.given and all(rate.figure.place < total.figure.place for rate in parts)
    # "Online grows at a CAGR of 15%" is no total of the lines around it.
    is_titled = pattern(_TITLE).fullmatch(own.levels[0][1])
    if (
        len(lines) > 1
        and not (is_summed or is_titled)
        and pattern("<heading>").sub("", total.clause)
    ):
        return False
    if rung <= SALES or (is_summed and total.role == "cagr" and max(map(_rung, parts)) <= SALES):
        if has("<unsaid>", words) or any(has("<region>", rate.clause) for rate in parts):
            return False
        if not assumed:
            # Reported sales also move with currency, and an adjusted figure may leave out more.
            closed = {"organic", "deals", "other"} if rung == SALES else {"price", "volume"}
            return roles >= closed and not (rung == COMPS and has("<adjusted>", own.text))
        left = {role for role in roles_in(words) - roles if STEPS.get(role, RETURN) <= rung}
        return _explains_sales(total, parts, is_summed) and not (left and len(lines) == 1)
    floor = TOTALS.get(parts[0].role, 0)
    drivers = [rate for rate in parts if _rung(rate) <= SALES and rate.role != "other"]
    has_base = floor >= ORGANIC or sum(bool(r.role) or is_summed for r in drivers) > (not is_summed)
    steps = [
        rate for rate in parts if SALES < STEPS.get(rate.role, 0) <= rung and rate.figure.value
    ]
    left = {role for role in ("margin", "buyback") if floor < STEPS[role] <= rung} - roles
    # Only in the writer's own bare list does a step that goes unmentioned add nothing.
    is_own = (is_summed or has("CAGR", own.context)) and not has("<theirs>", own.text)
    is_bare = left.isdisjoint(roles_in(words)) and not has(
        r"<unsaid>|[。.]", words.replace(own.text, "")
    )
    return (
        assumed
        and has_base
        and bool(steps)
        and (not left or (is_own and (is_bare or (is_summed and len(lines) == 1 and "" in roles))))
    )


def _explains_sales(total: Rate, parts: Sequence[Rate], is_summed: bool) -> bool:
    roles, values = {rate.role for rate in parts}, [rate.figure.value for rate in parts]
    if any(roles >= pair for pair in PAIRS):
        return max(values) < LARGEST_PART
    unnamed = [abs(rate.figure.value) for rate in parts if not rate.role]
    is_list = (
        all(rate.at == total.at for rate in parts) and max(unnamed, default=0) <= LARGEST_UNNAMED
    )
    is_list &= len(roles) > 1 and not roles.isdisjoint(("market", "comps", "organic"))
    in_points = all(rate.figure.kind == "points" for rate in parts)
    # Between its parts, it may be their weighted mean.
    return total.figure.value > max(values) and (is_list or is_summed or in_points)


def _rung(rate: Rate) -> int:
    return TOTALS.get(rate.role) or STEPS.get(rate.role, 0)


def _is_on_a_ratio(rate: Rate, all_in_points: bool) -> bool:
    """A margin's own rise of 30bp adds more than that to growth, by how thin the margin is."""
    figure = rate.figure
    is_small = abs(figure.value) < 1 and has("<annual>|bp", rate.clause + figure.typed)
    in_points = figure.kind == "points" and not all_in_points
    return rate.role in ("margin", "share") and (is_small or in_points)


def _ways(parts: Sequence[Rate], spare: Sequence[Rate]) -> Iterator[Sequence[Rate]]:
    """With one of each step at least. The first has the nearest of each, and all that is listed."""
    needed = {rate.role for rate in parts if rate.role not in OPTIONAL}
    nearest = {rate.role or rate: rate for rate in reversed(parts)}
    every = list(dict.fromkeys((*parts, *spare)))[:MOST_PARTS]
    some = (way for size in range(2, len(every) + 1) for way in combinations(every, size))
    for way in (nearest.values(), *some):
        if needed <= {rate.role for rate in way}:
            yield sorted(way, key=lambda rate: rate.figure.place)


def _mixed(total: Rate, lines: Sequence[NotePassage]) -> Iterator[Sum]:
    """Such as `Sales +7%: US (60%) +5%, abroad (40%) +10%`."""
    pairs = [
        (line.figure(first or last), line.figure(after or before))
        for line in lines
        for first, after, before, last in pattern(_WEIGHTED).findall(line.text)
    ]
    if len(pairs) > 1 and sum(weight.value for weight, _ in pairs) == 100:
        yield Sum("sum", total.figure, [weighted(pairs)], allowance=IN_A_MIX, implied=True)
