"""Facts without a figure that can be computed: a direction, a streak or a rank."""

from dataclasses import dataclass
from decimal import Decimal

from moatcheck.kb.figures.binding import Binder, Binding
from moatcheck.kb.figures.lines import Line
from moatcheck.kb.figures.series import Filed, Value
from moatcheck.kb.figures.slots import as_slot
from moatcheck.pipeline.check_facts.attempts import expected_sign
from moatcheck.pipeline.check_facts.candidates import candidates
from moatcheck.pipeline.check_facts.measures import measured
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.fiscal import Slot
from moatcheck.schemas.figures import Question, Status, UnverifiableReason

# A smaller move than this may fairly be called either way.
LEAST_MOVE = Decimal("0.05")
# A line's size against all the others of its table.
SLIVER, PROBABLE_SUBTOTAL = Decimal("0.05"), Decimal("0.6")
# Every subset of them is added up.
MOST_PARTS = 14


@dataclass(frozen=True, slots=True)
class Trend:
    status: Status
    values: tuple[Value, ...] = ()
    reason: UnverifiableReason | None = None
    leader: str = ""
    """For a wrong rank, the segment that really holds it."""


def check_trend(binder: Binder, question: Question) -> Trend:
    """Every reasonable reading must give the same answer."""
    growth = question.model_copy(update={"measure": "direction"})
    found = [c for c in candidates(binder, growth) if c.binding.fit.exact]
    bindings = [
        c.binding
        for c in found
        if c.guess == found[0].guess
        and all(line.source != "prose" for line in c.binding.series.lines)
    ]
    slots = [as_slot(period) for period in question.periods]
    check = _rank if question.measure == "rank" else _direction
    trends = [
        trend
        for binding in bindings
        for slot in slots
        if (trend := check(binder, question, binding, slot))
    ]
    if not trends:
        return Trend("unverifiable", reason="period_not_covered" if bindings else "ambiguous")
    settled = all(binding.settled for binding in bindings) and not question.doubts
    if len({trend.status for trend in trends}) > 1 or (
        trends[0].status == "contradicted"
        and not (settled and (question.period_stated or question.streak > 1))
    ):
        return Trend("unverifiable", trends[0].values, "ambiguous")
    return trends[0]


def _direction(binder: Binder, question: Question, binding: Binding, slot: Slot) -> Trend | None:
    sign = expected_sign(question, binding)
    step = 1 if slot.length == 1 else 4
    moves = [
        measured(binding.series, question, slot.shifted(-step * back))
        for back in range(question.streak)
    ]
    known = tuple(values[-1] for values in moves if values and values[-1].signed)
    if not known or not sign:
        return None
    # "Has risen for three years" may count three figures, and so only two moves.
    counted = known[: max(1, question.streak - 1)]
    if any(value.amount * sign < -LEAST_MOVE for value in counted):
        return Trend("contradicted", known)
    if len(known) == question.streak and all(value.amount * sign > 0 for value in known):
        return Trend("verified", known)
    return Trend(
        "unverifiable", known, "period_not_covered" if len(known) < question.streak else "ambiguous"
    )


def _rank(binder: Binder, question: Question, binding: Binding, slot: Slot) -> Trend | None:
    line, *others = binding.series.lines
    if others or line.is_whole or not binding.terms & glossary().metrics:
        return None
    by_growth = bool(question.quarters_back)
    asked = question.model_copy(
        update={"measure": "growth" if by_growth else "level", "unit": "money"}
    )
    values = {
        peer: found[-1]
        for peer in _peers(binder, line, slot)
        if (found := measured(Filed([peer]), asked, slot))
    }
    if line not in values or len(values) < 2:
        return None
    ranked = sorted(
        values, key=lambda peer: values[peer].amount, reverse=question.direction == "up"
    )
    leader, shown = ranked[0], tuple(values[peer] for peer in dict.fromkeys((line, *ranked[:2])))
    if leader is line:
        return Trend("verified", shown)
    # A subtotal or a sliver may lead the list without being what the author ranked.
    sizes = {peer: abs(found[0].amount) for peer in values if (found := Filed([peer]).levels(slot))}
    size = sizes.pop(leader, Decimal(0))
    rest = list(sizes.values())
    if by_growth:
        is_comparable = sum(rest) * SLIVER < size < sum(rest) * PROBABLE_SUBTOTAL
    else:
        is_comparable = len(values) == 2 or not _is_subtotal(size, rest)
    if not is_comparable:
        return Trend("unverifiable", shown, "ambiguous")
    return Trend("contradicted", shown, leader=leader.label)


def _peers(binder: Binder, line: Line, slot: Slot) -> list[Line]:
    """The lines of the same tables that are tagged with the same concept on the same axes."""

    def places(each: Line) -> set[tuple[object, ...]]:
        return {
            (e.filing.id, e.passage, e.figure.concept, frozenset(dict(e.figure.dimensions)))
            for e in each.entries
            if e.slot == slot and e.figure and e.figure.concept
        }

    own = places(line)
    return [other for other in binder.table.lines if not other.is_whole and places(other) & own]


def _is_subtotal(amount: Decimal, amounts: list[Decimal]) -> bool:
    sums = {Decimal(0)}
    for other in [each for each in amounts if each < amount][:MOST_PARTS]:
        sums |= {total + other for total in sums}
    return any(abs(total - amount) <= amount / 1000 for total in sums)
