"""After "in two years" or "from 2021 to 2024", another change may run over those years too."""

from collections.abc import Sequence

from moatcheck.reading.figures.in_hand import Said
from moatcheck.reading.figures.mentions import Figure
from moatcheck.reading.figures.signposts import signpost
from moatcheck.reading.fiscal import Slot


def take_span(said: Said, earlier: Slot | None) -> None:
    """`earlier` is where a span began that the last sentences named."""
    counted = {
        t: years for t in said.tokens if t.period and (years := t.period.years_back or 0) > 1
    }
    if not (earlier or counted):
        return
    same = earlier if signpost("same_span").search(said.text) else None
    for figure in said.figures:
        mention = figure.mention
        is_move = mention.measure not in ("level", "share")
        is_move = is_move and not (figure.base or mention.quarters_back)
        is_start = mention.compared and (not mention.period or mention.period.relative == "same")
        years = next((counted[token] for token in mention.clause.tokens if token in counted), 0)
        ends = (f for f in said.figures if f.mention.clause is mention.clause)
        end = next((f.periods[0] for f in ends if f.periods and not f.mention.compared), None)
        start = end.shifted(-4 * years) if end and years else same
        if start and is_start:
            figure.periods, figure.other_periods = [start], {}
        elif same and is_move:
            figure.base = same
        elif (is_move or is_start) and (counted or (earlier and not mention.period)):
            figure.cues.add("span_in_hand")


def start_of_years(figures: Sequence[Figure]) -> Slot | None:
    """The period that a sentence compares with, if that is over a year before its latest."""
    results = [figure for figure in figures if figure.periods and not figure.mention.forecast]
    latest = max((figure.periods[0].ordinal for figure in results), default=0)
    starts = (f.periods[0] if f.mention.compared else f.base for f in results)
    return next((start for start in starts if start and start.ordinal < latest - 4), None)
