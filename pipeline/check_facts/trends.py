"""Facts without a figure that can be computed: a direction, a streak or a rank."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import TYPE_CHECKING

from moatcheck.kb.figures.lines import Line
from moatcheck.kb.figures.measures import measured
from moatcheck.kb.figures.series import Filed
from moatcheck.kb.figures.table import FactTable
from moatcheck.pipeline.check_facts.agreement import Match
from moatcheck.reading.fiscal import Slot
from moatcheck.schemas.figures import Frame

if TYPE_CHECKING:
    from moatcheck.pipeline.check_facts.readings import Reading

# A smaller move than this may fairly be called either way.
LEAST_MOVE = Decimal("0.05")
# A line's size against all the others of its table.
SLIVER, PROBABLE_SUBTOTAL = Decimal("0.05"), Decimal("0.6")
# Every subset of them is added up.
MOST_PARTS = 14


def trend(reading: "Reading", frame: Frame, table: FactTable) -> "Iterator[Reading]":
    """The reading with what the filings show, if they show it."""
    series = reading.subject.series
    if all(line.source != "prose" for line in series.lines):
        clues = {"whole_company": 1.0, "standard": 1.0} if series.lines[0].is_whole else {}
        reading = replace(reading, clues=reading.clues | clues)
        yield from (
            _rank(reading, frame, table) if frame.measure == "rank" else _moves(reading, frame)
        )


def _moves(reading: "Reading", frame: Frame) -> "Iterator[Reading]":
    sign, step = reading.typed.sign, 1 if reading.slot.length == 1 else 4
    slots = (reading.slot.shifted(-step * back) for back in range(frame.streak))
    moves = (measured(reading.subject.series, reading.ask, slot) for slot in slots)
    known = [values[-1] for values in moves if values and values[-1].signed]
    if known and sign:
        # "Has risen for three years" may count three figures, and so only two moves.
        counted = known[: max(1, frame.streak - 1)]
        is_shown = len(known) == frame.streak and all(each.amount * sign > 0 for each in known)
        is_wrong = any(value.amount * sign < -LEAST_MOVE for value in counted)
        match: Match = "conflicts" if is_wrong else "agrees" if is_shown else "close"
        yield replace(reading, value=known[0], also=known[1:], match=match)


def _rank(reading: "Reading", frame: Frame, table: FactTable) -> "Iterator[Reading]":
    line, *others = reading.subject.series.lines
    slot, by_growth = reading.slot, bool(frame.quarters_back)
    peers = [] if others or line.is_whole else _peers(table, line, slot)
    values = {p: found[-1] for p in peers if (found := measured(Filed([p]), reading.ask, slot))}
    if line not in values or len(values) < 2:
        return
    ranked = sorted(values, key=lambda peer: values[peer].amount, reverse=frame.direction == "up")
    # A subtotal or a sliver may lead the list without being what the author ranked.
    sizes = {peer: abs(found[0].amount) for peer in values if (found := Filed([peer]).levels(slot))}
    size, rest = sizes.pop(ranked[0], Decimal(0)), list(sizes.values())
    if by_growth:
        is_comparable = sum(rest) * SLIVER < size < sum(rest) * PROBABLE_SUBTOTAL
    else:
        is_comparable = len(values) == 2 or not _is_subtotal(size, rest)
    match: Match = "agrees" if ranked[0] is line else "conflicts" if is_comparable else "close"
    also = [values[peer] for peer in ranked[:2] if peer is not line]
    yield replace(reading, value=values[line], also=also, match=match)


def _peers(table: FactTable, line: Line, slot: Slot) -> list[Line]:
    """The lines of the same tables that are tagged with the same concept on the same axes."""

    def places(each: Line) -> set[tuple[object, ...]]:
        return {
            (e.filing.id, e.passage, frozenset(dict(e.figure.dimensions)))
            for e in each.entries
            if e.slot == slot and e.figure and e.figure.concept
        }

    own = places(line)
    alike = (other for other in table.lines if other.concept == line.concept)
    return [other for other in alike if not other.is_whole and places(other) & own]


def _is_subtotal(amount: Decimal, amounts: list[Decimal]) -> bool:
    sums = {Decimal(0)}
    for other in [each for each in amounts if each < amount][:MOST_PARTS]:
        sums |= {total + other for total in sums}
    return any(abs(total - amount) <= amount / 1000 for total in sums)
