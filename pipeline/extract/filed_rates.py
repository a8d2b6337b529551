"""What the filings show for a growth input, to set beside what the note assumes."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

from moatcheck.kb.figures.history import yearly
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.schemas.thesis import Driver, FiledMetric, FiledRate

SPANS = (3, 5, 10)
# A share count that changes by this factor in a year shows a split or a merger. No rate spans one.
LEAP = Decimal("1.4")
# Market, share and price are not filed. Revenue is what they add up to.
_METRICS: dict[Driver, FiledMetric] = {
    "margin": "operating_margin",
    "buybacks": "share_count",
    "earnings": "eps",
}


def filed_rates(driver: Driver, filings: CompanyKnowledge) -> list[FiledRate]:
    metric = _METRICS.get(driver, "revenue")
    series = yearly(filings.ticker, filings.filings, metric)
    if metric in ("eps", "share_count"):
        counts = yearly(filings.ticker, filings.filings, "share_count")
        leaps = (year for (_, a), (year, b) in pairwise(counts) if max(a, b) > LEAP * min(a, b))
        since = max(leaps, default=0)
        series = [(year, value) for year, value in series if year >= since]
    return compound_rates(series, metric)


def compound_rates(series: Sequence[tuple[int, Decimal]], metric: FiledMetric) -> list[FiledRate]:
    """Up to the latest year. A span that starts or ends in a loss has no rate."""
    values = dict(series)
    last = max(values, default=0)
    return [
        FiledRate(
            years=years,
            metric=metric,
            percent=round(100 * (float(values[last] / first) ** (1 / years) - 1), 1),
            first_year=last - years,
            last_year=last,
        )
        for years in SPANS
        if (first := values.get(last - years, Decimal(0))) > 0 and values[last] > 0
    ]
