"""Whether a passage is of the period that was asked about.

A passage is of its document's period, unless it names another. The amounts are added to the
reranker's log-odds.
"""

from collections.abc import Sequence

from moatcheck.reading.fiscal import Slot
from moatcheck.research.assess.candidate import RankedQuote
from moatcheck.research.plan.question import Question, looks_ahead, periods_in

SUITS, MISSES = 1.0, -1.5
# For a company's older documents: a little unless the latest was asked for, and more with age.
OLDER, NOT_LATEST, EACH_QUARTER, MOST_QUARTERS = -1.0, -8.0, -0.25, 8


def timeliness(question: Question, candidates: Sequence[RankedQuote]) -> dict[RankedQuote, float]:
    """Those of another period than was asked for are left out."""
    suited = {c: fit for c in candidates if (fit := _fit(question, c)) is not None}
    if question.year and not (question.wants_latest or question.looks_ahead):
        return suited
    dated = {c: when for c in suited if (when := _when(c))}
    newest = dict(sorted(dated.values()))
    for candidate, (calendar, quarter) in dated.items():
        if age := min(newest[calendar] - quarter, MOST_QUARTERS):
            suited[candidate] += NOT_LATEST if question.wants_latest else OLDER
            suited[candidate] += EACH_QUARTER * age
    return suited


def _when(candidate: RankedQuote) -> tuple[str, int] | None:
    """A calendar, and a quarter in it. Each company counts its own fiscal years."""
    page = candidate.page
    if page.period:
        return candidate.about or (page.owner.name if page.owner else page.url), page.period.ordinal
    day = page.published
    return ("", day.year * 4 + (day.month - 1) // 3) if day else None


def _fit(question: Question, candidate: RankedQuote) -> float | None:
    named = periods_in(f"{candidate.quotable.table_head} {candidate.quote}")
    own, years = candidate.page.period, {period.year for period in named if period.year}
    is_plan = looks_ahead(candidate.quote)
    wants_plan = question.looks_ahead or bool(own and (question.year or 0) > own.year)
    fit = MISSES if is_plan != wants_plan else 0
    lengths = {period.length or 4 for period in named if period.length or period.year}
    wanted = 1 if question.quarter else 4 if question.year else None
    if wanted and lengths:
        fit += SUITS if wanted in lengths else MISSES
    if not question.year:
        return fit + (MISSES if own and question.quarter not in (None, own.quarter) else 0)
    asked = Slot(question.year, question.quarter or 4, 0).ordinal
    is_named = question.year in years and (
        not question.quarter or any(p.quarter == question.quarter for p in named)
    )
    if own is None:
        return None if years and question.year not in years else fit + SUITS * is_named
    ahead = asked - own.ordinal
    if is_plan and 0 < ahead <= (1 if question.quarter else 4):
        return fit + SUITS * is_named + (SUITS if question.looks_ahead else 0)
    if ahead == 0:
        return fit + SUITS
    is_in_year = not question.quarter and own.year == question.year
    return fit if is_named else fit + MISSES if is_in_year else None
