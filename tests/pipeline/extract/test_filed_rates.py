from decimal import Decimal

import pytest

from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.kb.filings.parse import parse_filing
from moatcheck.pipeline.extract.filed_rates import compound_rates, filed_rates
from moatcheck.settings import Settings


def rates(**values):
    series = [(int(year[1:]), Decimal(value)) for year, value in values.items()]
    return [(rate.years, rate.percent) for rate in compound_rates(series, "eps")]


def test_each_span_that_is_filed_and_starts_in_a_profit_has_a_rate():
    assert rates(y2014=-1, y2019=2662, y2021=1000, y2024=1331) == [(3, 10.0), (5, -12.9)]
    assert rates(y2021=5, y2024=-1) == rates(y2023=1, y2024=2) == rates() == []


def company_facts(shared, ticker):
    path = shared / "data" / "edgar" / f"companyfacts-{ticker}.json"
    return CompanyKnowledge(ticker, [parse_filing(path.name, path.read_bytes())], Settings())


@pytest.mark.shared_data
def test_company_facts_give_three_five_and_ten_years(shared):
    filings = company_facts(shared, "MSFT")
    revenue, eps = filed_rates("price", filings), filed_rates("earnings", filings)
    assert [(rate.years, rate.metric) for rate in revenue] == [(n, "revenue") for n in (3, 5, 10)]
    assert revenue[1].percent == 14.5  # From $143.0bn to $281.7bn.
    assert eps[2].percent == 24.9  # From $1.48 to $13.64.


@pytest.mark.shared_data
def test_a_stock_split_is_not_taken_for_growth_in_the_share_count(shared):
    rates = filed_rates("buybacks", company_facts(shared, "NVDA"))
    assert rates
    assert all(abs(rate.percent) < 3 for rate in rates)
