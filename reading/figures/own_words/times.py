"""Which of a figure's periods is its own, and which is the one that it is measured from."""

from dataclasses import replace

from moatcheck.reading.figures.clauses import Span
from moatcheck.reading.figures.mentions import Mention
from moatcheck.reading.figures.periods import TypedPeriod
from moatcheck.reading.figures.tokens import Token, has_cue, opens_with

_CHANGES = ("growth", "change", "points", "multiple", "cagr")
Placed = tuple[int, TypedPeriod]
"""A period, after its distance from the figure in tokens."""


def read_periods(mention: Mention, span: Span, japanese: bool) -> None:
    tokens = [*span.before, span.figure, *span.after]
    is_change = mention.measure in _CHANGES
    own: list[Placed] = []
    for position, token in enumerate(tokens):
        if not (period := token.period):
            continue
        # Japanese names a figure's period before it. One further on is the next thought's.
        if japanese and any(
            t.is_cue("topic", "inflection") for t in tokens[len(span.before) : position]
        ):
            continue
        is_ago = period.relative == "year_before" and not is_change
        counts_years = bool(period.years_back) and not is_ago
        if counts_years and not is_change:
            # "$9bn over three years" is no one year's figure.
            mention.doubts |= {"part", "period"}
        is_base = not mention.compared and _is_base(period, position, mention, span, japanese)
        if counts_years or is_base or _starts_a_span(tokens, position):
            mention.base = period
        else:
            own.append((abs(position - len(span.before)), period))
    is_between = is_change and not japanese and has_cue(span.before, "since")
    dated = [period for _, period in own if period.year]
    if (is_between or mention.cues & {"sum", "mean"}) and not mention.base and len(dated) > 1:
        mention.base, own = dated[0], [(0, dated[-1])]
    _choose_period(mention, own)
    if mention.period and mention.base and (is_change or mention.cues & {"sum", "mean"}):
        mention.base, mention.period = _ends_of_span(mention.base, mention.period)
    mention.quarters_back = 4 if "yoy" in mention.cues else 1 if "qoq" in mention.cues else None


def _ends_of_span(first: TypedPeriod, last: TypedPeriod) -> tuple[TypedPeriod, TypedPeriod]:
    """The earlier and the later, each in full, as "between June 30, 2024 and 2023"."""
    if not (first.year and last.year):
        return first, last
    is_bare = not (last.month or last.quarter or last.fiscal)
    if is_bare and first.month and first.year > last.year:
        last = replace(first, start=last.start, end=last.end, year=last.year)
    if (first.month, first.quarter) != (last.month, last.quarter):
        return first, last
    last = replace(last, length=last.length or first.length)
    is_reversed = first.start < last.start and first.year > (last.year or 0)
    return (last, first) if is_reversed else (first, last)


def _starts_a_span(tokens: list[Token], position: int) -> bool:
    """As 2021 does in "2021 to 2024", "2021-2024" and "since 2021"."""
    before, after = _around(tokens, position)
    runs_to_another = len(after) == 2 and after[1].period and after[0].is_cue("to", "from")
    return (
        bool(runs_to_another)
        or _is_span(tokens[position], after[:1])
        or opens_with(before, "since")
        or opens_with(after[:1], "since")
    )


def _is_base(
    period: TypedPeriod, position: int, mention: Mention, span: Span, japanese: bool
) -> bool:
    """Whether the words compare the figure with this period."""
    before, after = _around(tokens := [*span.before, span.figure, *span.after], position)
    is_change, follows_figure = mention.measure in _CHANGES, position > len(span.before)
    if japanese:
        is_multiplied = mention.measure == "multiple" and after[1:] == [span.figure]
        is_marked = opens_with(after[:1], "versus", "from") or is_multiplied
    else:
        is_up_on = opens_with(before, "on") and is_change and follows_figure
        is_than_in = follows_figure and [t.value for t in tokens[:position][-2:]] == [
            "versus",
            "in",
        ]
        is_marked = opens_with(before, "from", "versus") or is_up_on or is_than_in
    is_exceeded = has_cue(span.after[:1], "then_up", "then_down") and (
        follows_figure or opens_with(after[:1], "in")
    )
    is_earlier = period.relative in ("year_before", "quarter_before") and (
        opens_with(before, "on") or (japanese and not opens_with(after[:1], "of", "topic"))
    )
    is_marked = is_marked or period.relative == "half_before"
    # 「46%と前年を上回った」 gives this year's figure.
    is_marked = is_marked or (follows_figure and has_cue(after, "then_up", "then_down"))
    return is_marked or (is_change and (is_exceeded or is_earlier))


def _around(tokens: list[Token], position: int) -> tuple[list[Token], list[Token]]:
    """The token before, and the two after."""
    return tokens[max(0, position - 1) : position], tokens[position + 1 : position + 3]


def _choose_period(mention: Mention, own: list[Placed]) -> None:
    """The nearest that names a year, a quarter or a month, completed from the others."""
    if not own:
        return
    # In "with a strong Q4, full-year revenue grew" the quarter is only the setting.
    if next((period.length for period in _nearest_first(own) if period.length), None) == 4:
        own = [(far, p) for far, p in own if p.length == 4 or p.year or not p.quarter]
    specific = [
        (far, period) for far, period in own if period.year or period.quarter or period.month
    ]
    nearest = _nearest_first(own)[0]
    if not specific:
        mention.period = nearest
    elif mention.compared and nearest.relative and not nearest.year:
        # In 「2024年は前期の5%から6%に」 the year belongs to the second figure.
        mention.period, mention.passed_on = nearest, specific[0][1]
    elif len({(period.year, period.quarter) for _, period in specific}) > 1:
        mention.period = _combined(_nearest_first(specific), mention)
    else:
        chosen = _nearest_first(specific)[0]
        mention.period = _combined([chosen, *(p for _, p in own if p is not chosen)], mention)


def _nearest_first(placed: list[Placed]) -> list[TypedPeriod]:
    return [period for _, period in sorted(placed, key=lambda pair: pair[0])]


def _is_span(first: Token, following: list[Token]) -> bool:
    """Two years with a dash between them."""
    last = following[0].period if following and following[0].start - first.end == 1 else None
    return bool(first.period and last and 0 < (first.period.year or 0) < (last.year or 0))


def _combined(periods: list[TypedPeriod], mention: Mention) -> TypedPeriod:
    """ "FY25 revenue in the second quarter" gives one period in two places."""
    nearest = periods[0]
    for other in periods[1:]:
        if other.year and not other.quarter and not other.month and not nearest.year:
            nearest = replace(nearest, year=other.year, fiscal=other.fiscal)
        elif (
            nearest.year
            and not nearest.quarter
            and not nearest.month
            and other.quarter
            and not other.year
        ):
            nearest = replace(nearest, quarter=other.quarter, length=other.length)
        elif (
            other.month
            and not other.year
            and nearest.year
            and not (nearest.month or nearest.quarter)
        ):
            nearest = replace(other, start=nearest.start, end=nearest.end, year=nearest.year)
        elif {nearest.length, other.length} == {None, 1} and not (nearest.quarter or other.quarter):
            # "The quarterly dividend in 2024" is not the year's.
            nearest = replace(nearest, length=1)
            mention.doubts.add("part")
        elif other.year and nearest.year:
            mention.doubts.add("period")
    return nearest
