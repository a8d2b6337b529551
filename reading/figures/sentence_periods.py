"""Which figures of a sentence share a period that only one of them names."""

from moatcheck.reading.figures.clauses import Clause
from moatcheck.reading.figures.mentions import Figure
from moatcheck.reading.figures.periods import TypedPeriod
from moatcheck.reading.figures.tokens import subject_terms
from moatcheck.reading.fiscal import Slot

# In characters: how far a figure may stand from the one that it says again in other terms.
RESTATING_REACH = 70


def loose_periods(clauses: list[Clause]) -> list[TypedPeriod]:
    """Those in clauses without a figure, apart from what a change is measured from."""
    return [
        token.period
        for clause in clauses
        if not clause.quantities and clause.opener != "reason"
        for before, token in zip([None, *clause.tokens], clause.tokens, strict=False)
        if token.period and token.period.names_results
        if not (before and before.is_cue("from", "versus", "since"))
    ]


def shared_period(
    figure: Figure, main: list[Figure], loose: list[TypedPeriod], japanese: bool
) -> TypedPeriod | None:
    """The period of its own clause, else the nearest before it, else the nearest after it."""
    mention, start = figure.mention, figure.mention.quantity.start
    others = [f.mention for f in main if f is not figure and f.mention.period]
    usable = [
        m
        for m in others
        if m.period and not m.period.is_earlier
        if m.clause is mention.clause or m.clause.opener not in ("open", "reason")
    ]
    same_clause = [m.period for m in usable if m.clause is mention.clause and m.period]
    periods = sorted((p for p in (*(m.period for m in usable), *loose) if p), key=lambda p: p.start)
    periods = [p for p in periods if not p.is_earlier]
    before = [p for p in periods if p.start < start]
    after = [
        p
        for p in periods
        if p.start > start and not p.estimate and p.relative not in ("last_year", "next")
    ]
    # In "EPS was $1, and $3 for the year" the later period is there to differ.
    contrasting = [
        m.period for m in usable if not subject_terms(m.clause.terms) or m.clause.opener == "break"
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


def start_of_span(figure: Figure, figures: list[Figure]) -> Slot | None:
    """In "from $5bn in 2021 to $8bn in 2024, 17% a year" the rate starts in 2021."""
    dated = [other.periods[0] for other in figures if other.mention.period and other.periods]
    earlier = {
        slot for slot in dated if figure.periods and slot.ordinal < figure.periods[0].ordinal
    }
    return earlier.pop() if len(earlier) == 1 else None


def restated_figure(figure: Figure, figures: list[Figure]) -> Figure | None:
    """In "against $80m a year ago, or $2 a share" the last figure is last year's too."""
    mention, position = figure.mention, figures.index(figure)
    restates = mention.clause.opener in ("break", "open") and mention.clause.tokens[0].quantity
    if not (position and restates) or mention.period or mention.measure != "level":
        return None
    before = figures[position - 1]
    is_near = mention.quantity.start - before.mention.quantity.end < RESTATING_REACH
    return before if is_near and not before.mention.forecast else None
