"""A metric over the years, for those who ask by name."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from moatcheck.kb.figures.evidence import value_evidence
from moatcheck.kb.figures.measures import Ask, is_split, measured
from moatcheck.kb.figures.named import named
from moatcheck.kb.figures.series import Series, Value
from moatcheck.kb.figures.table import FactTable, fact_table
from moatcheck.kb.figures.totals import is_slice
from moatcheck.kb.filings.model import Filing
from moatcheck.reading.figures.folding import fold
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.figures.periods import find_periods
from moatcheck.reading.fiscal import Slot
from moatcheck.schemas.figures import Evidence

# Company facts begin in about 2009.
MOST_YEARS, MOST_QUARTERS = 20, 20
TWO = Decimal(2)
_PHRASES = {"eps": "diluted eps", "share_count": "diluted share count"}


def yearly(ticker: str, filings: Sequence[Filing], metric: str) -> list[tuple[int, Decimal]]:
    """Each fiscal year's value, oldest first, as if every stock split had always been."""
    table = fact_table(ticker, filings)
    terms = glossary().terms(_PHRASES.get(metric, metric.replace("_", " ")))
    found = (over_time(table, each.series, Ask(), 4) for each in named(table, terms))
    return [(slot.year, amount) for slot, amount in max(found, key=len, default=[])]


def over_time(
    table: FactTable, series: Series, ask: Ask, length: int, reaching: Slot | None = None
) -> list[tuple[Slot, Decimal]]:
    """Years, or quarters. Each value is as last filed, and on the newest filing's share count."""
    if not table.reported:
        return []
    newest = table.reported[0]
    last = newest.lasting(1) if length < 4 else Slot(newest.year - (newest.quarter < 4), 4, 4)
    step, count = (1, MOST_QUARTERS) if length < 4 else (4, MOST_YEARS)
    if reaching and last.ordinal - reaching.ordinal >= step * count:
        last = reaching.lasting(step).shifted(step * (count // 2))
    points: list[tuple[Slot, Decimal]] = []
    factor, later = Decimal(1), list[Value]()
    for slot in (last.shifted(-step * back) for back in range(count)):
        whole = (value for value in measured(series, ask, slot) if not is_slice(value, table))
        if values := sorted(whole, key=_newest_first):
            if series.unit in ("per_share", "shares") and ask.measure == "level":
                factor *= _rebased(values[0], later)
            points.append((slot, values[0].amount * factor))
            later = values
    return points[::-1]


def _newest_first(value: Value) -> tuple[int, Decimal]:
    return -value.filed.toordinal(), value.slack


def _rebased(value: Value, later: Sequence[Value]) -> Decimal:
    """The split that the next period's figures show to have come after this one was last filed."""
    if not (later and value.filed < later[0].filed and is_split(later[0].amount, later[-1].amount)):
        return Decimal(1)
    # Cents are coarse, and a split is so many for one, or for two.
    small, large = sorted((abs(later[0].amount), abs(later[-1].amount)))
    times = Decimal(round(large / small)) if large > 4 * small else round(2 * large / small) / TWO
    return times if abs(later[0].amount) == large else 1 / times


def look_up(
    ticker: str, filings: Sequence[Filing], metric: str, period: str | None = None
) -> list[Evidence]:
    """What is filed under a name, such as "Europe revenue", for a period or the latest year."""
    table = fact_table(ticker, filings)
    timeline, typed = table.timeline(date.today()), find_periods(fold(period or ""))
    slots = timeline.resolve(typed[0], [])[:1] if typed else [timeline.year, timeline.quarter]
    terms = table.vocabulary.expand(table.vocabulary.terms(metric))
    series = [each.series for each in named(table, terms)] if typed or not period else []
    for slot in slots:
        values = {v.amount: v for each in series for v in measured(each, Ask(), slot)}
        if values:
            return [value_evidence(value) for value in values.values()]
    return []
