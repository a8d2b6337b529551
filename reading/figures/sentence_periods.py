"""The periods that the figures of one sentence take from each other."""

from moatcheck.reading.figures.clauses import Clause
from moatcheck.reading.figures.mentions import Figure
from moatcheck.reading.figures.periods import TypedPeriod
from moatcheck.reading.figures.timeline import Timeline
from moatcheck.reading.figures.tokens import Token, has_cue, subject_terms
from moatcheck.reading.fiscal import Slot, distinct_slots

# In characters: how far a figure may stand from the one that it says again in other terms.
RESTATING_REACH = 70
_A_QUARTER_BACK = ("quarter_before", "last_quarter")


def loose_periods(clauses: list[Clause]) -> list[TypedPeriod]:
    """Those in clauses without a figure, apart from what a change is measured from."""
    return [
        token.period
        for clause in clauses
        if not clause.quantities and clause.opener not in ("reason", "since")
        for before, token in zip([None, *clause.tokens], clause.tokens, strict=False)
        if token.period and (token.period.names_results or _sets_the_date(token, clauses[0]))
        if not (before and before.is_cue("from", "versus", "since", "then_up", "then_down"))
    ]


def _sets_the_date(token: Token, first: Clause) -> bool:
    """As in "As of March 31, 2024, the group, which rents its stores, had…"."""
    is_opening = all(other.kind == "cue" for other in first.tokens if other.start < token.start)
    is_in_full = token.period and token.period.day and token.period.year
    return bool(
        is_in_full and is_opening and token in first.tokens and has_cue(first.tokens, "topic")
    )


def shared_period(
    figure: Figure, main: list[Figure], loose: list[TypedPeriod], japanese: bool
) -> TypedPeriod | None:
    """The period of its own clause, else the nearest before it, else the nearest after it."""
    mention, start = figure.mention, figure.mention.quantity.start
    others = [f.mention for f in main if f is not figure and f.mention.period]
    usable = [
        m
        for m in others
        if m.period and not m.period.is_earlier and not m.is_of_it
        if m.clause is mention.clause or m.clause.opener not in ("open", "reason")
    ]
    same_clause = [m.period for m in usable if m.clause is mention.clause and m.period]
    # In 「4億件で来年5億件へ」 next year is only the second figure's.
    same_clause = [period for period in same_clause if period.start < start or not japanese]
    periods = sorted((p for p in (*(m.period for m in usable), *loose) if p), key=lambda p: p.start)
    periods = [p for p in periods if not p.is_earlier]
    before = [p for p in periods if p.start < start]
    after = [
        p
        for p in periods
        if p.start > start and not p.estimate and p.relative not in ("last_year", "next")
        # In "we returned $7bn, and in June raised the dividend" the month is the dividend's.
        if p.names_results or p.year or p.day
    ]
    # In "EPS was $1, and $3 for the year" the later period is there to differ.
    contrasting = [
        m.period
        for m in usable
        if not subject_terms(m.clause.terms) or m.clause.opener == "break"
        # But "rose $8m, or 6%, to $133m in 2022" is all of one year.
        if not has_cue(m.clause.tokens[:1], "to")
    ]
    after = [] if japanese else [period for period in after if period not in contrasting]
    return next(iter(same_clause or before[-1:] or after), None)


def is_a_later_subjects(typed: TypedPeriod, figure: Figure, main: list[Figure]) -> bool:
    """In "sales rose 5% and debt was $2bn in June" the date may be the debt's alone."""
    mention = figure.mention
    return typed.start > mention.quantity.start and any(
        other.period is typed and other.clause is not mention.clause and other.clause.terms
        for other in (each.mention for each in main)
    )


def date_comparison(figure: Figure, main: list[Figure], timeline: Timeline) -> None:
    """Each period of the figure that it is compared with gives it one of its own."""
    mention, start = figure.mention, figure.mention.quantity.start
    anchor = min(
        main,
        key=lambda other: (
            other.mention.clause is not mention.clause,
            other.mention.quantity.start > start,
            not mention.terms or other.mention.terms != mention.terms,
            abs(other.mention.quantity.start - start),
        ),
    )
    anchored = {token.value for token in anchor.mention.terms}
    own_subject = [t for t in subject_terms(mention.terms) if t.value not in anchored]
    is_beside = (own_subject or "self" in mention.cues) and not mention.cues & {"from", "becomes"}
    typed, back = mention.period, anchor.mention.quarters_back or mention.quarters_back
    # In "30→31→32%" the first is two periods back.
    steps = sum(t.is_cue("becomes") and t.start > start for t in mention.clause.tokens)
    back = (back or 4) * steps if steps > 1 else back

    def compared_with(slot: Slot) -> list[Slot]:
        if typed and typed.relative == "last_year" and _is_of_a_year_to_come(anchor, timeline):
            return [timeline.year]
        if typed:
            slots = timeline.resolve(typed, [slot], compared=True)
            # Beside this June's figure, "last June" is a year back.
            is_itself = typed.month and not typed.year and slots[0].ordinal == slot.ordinal
            return [slots[0].shifted(-4)] if is_itself else slots
        if is_beside or mention.forecast:
            return [slot]
        since = [slot.shifted(-1), Slot(slot.year - 1, 4, 0)] if slot.length < 2 else []
        return [slot.shifted(-back)] if back else [slot.shifted(-4), *since]

    figure.periods = distinct_slots(s for slot in anchor.periods for s in compared_with(slot))
    figure.other_periods = {
        other: origin
        for slot, origin in anchor.other_periods.items()
        if (other := compared_with(slot)[0]) not in figure.periods
    }
    figure.origins["period"] = "stated" if typed and typed.year else anchor.origins["period"]
    figure.cues |= {cue for cue in anchor.cues if cue.startswith(("period_", "carried_"))}
    # In "$9m against $8m last quarter, up 12%" the move is between the two.
    later = [each for each in main if each.mention.quantity.start > start][:1]
    later = [f for f in later if not (f.mention.clause.terms or f.mention.base or f.mention.period)]
    later = [each for each in later if not each.mention.quarters_back]
    for moved in (each for each in main if each.mention.clause is mention.clause or each in later):
        is_move = moved.mention.measure in ("growth", "change", "points", "multiple")
        # A rate that quickened from an earlier one is still of a year.
        is_move = is_move and not moved.mention.measure == mention.measure == "growth"
        is_named = typed and (typed.year or typed.quarter or typed.relative in _A_QUARTER_BACK)
        is_named = is_named or (typed and (typed.years_back or 1) > 1)
        if is_named and is_move and (moved in (anchor, *later) or "from" in mention.cues):
            moved.base = next(iter(figure.periods), None)
    if not (typed or is_beside or "from" in mention.cues):
        mention.doubts.add("period")


def _is_of_a_year_to_come(figure: Figure, timeline: Timeline) -> bool:
    """A forecast for "the full year" was dated as the last one, which it cannot be."""
    return figure.mention.forecast and figure.periods[:1] == [timeline.year]


def date_base(figure: Figure, figures: list[Figure], timeline: Timeline) -> None:
    """What a change is measured from."""
    mention = figure.mention
    if mention.base and _is_a_year_back(mention.base) and mention.measure != "cagr":
        # As a distance, it follows the figure to whichever period that proves to be.
        mention.quarters_back = 4
    elif mention.base and mention.base == TypedPeriod(
        mention.base.start, mention.base.end, length=1
    ):
        # "Up 9% on the quarter" is against the last one to some, and only in this one to others.
        mention.quarters_back = 1 if any(f.mention.quarters_back == 4 for f in figures) else None
    elif mention.base:
        base = timeline.resolve(mention.base, figure.periods, compared=True)[0]
        is_late = any(base.ordinal >= slot.ordinal for slot in figure.periods[:1])
        # "The year to January 2024, against 2023" may itself be the company's 2023.
        is_back = not mention.base.year or (base in figure.periods and not mention.base.month)
        figure.base = base.shifted(-4) if is_late and is_back else base
    elif mention.measure in ("cagr", "multiple"):
        figure.base = _start_of_span(figure, figures)


def _is_a_year_back(typed: TypedPeriod) -> bool:
    return (
        typed.relative in ("year_before", "last_year")
        and (typed.years_back or 1) == 1
        and not (typed.year or typed.quarter or typed.month or typed.at_end)
    )


def _start_of_span(figure: Figure, figures: list[Figure]) -> Slot | None:
    """In "from $5bn in 2021 to $8bn in 2024, 17% a year" the rate starts in 2021."""
    dated = [other.periods[0] for other in figures if other.mention.period and other.periods]
    earlier = {
        slot for slot in dated if figure.periods and slot.ordinal < figure.periods[0].ordinal
    }
    return earlier.pop() if len(earlier) == 1 else None


def restated_figure(figure: Figure, figures: list[Figure]) -> Figure | None:
    """In "against $80m a year ago, or $2 a share" the last figure is last year's too."""
    mention, position = figure.mention, figures.index(figure)
    opens_clause = mention.clause.tokens[0].start == mention.quantity.start
    restates = mention.clause.opener in ("break", "open") and opens_clause
    # "Against $5m last year, representing 9% of sales".
    restates |= mention.clause.opener == "comma" and has_cue(mention.clause.tokens[:1], "share")
    if not (position and restates) or mention.period or mention.measure not in ("level", "share"):
        return None
    before = figures[position - 1]
    is_near = mention.quantity.start - before.mention.quantity.end < RESTATING_REACH
    return before if is_near and not before.mention.forecast else None
