"""Quantities and periods in the notations that real notes use."""

from datetime import date
from decimal import Decimal

import pytest

from moatcheck.reading.figures.timeline import Timeline
from moatcheck.reading.figures.tokenizer import tokenize
from moatcheck.reading.fiscal import FiscalCalendar


def quantities(text):
    return [token.quantity for token in tokenize(text) if token.quantity]


def periods(text):
    return [token.period for token in tokenize(text) if token.period]


@pytest.mark.parametrize(
    ("text", "value", "step", "unit"),
    [
        ("+7%", "7", "1", "percent"),
        ("▲3%", "-3", "1", "percent"),
        ("△3%", "-3", "1", "percent"),
        ("−3%", "-3", "1", "percent"),
        ("-3.0%", "-3", "0.1", "percent"),
        ("(3)%", "-3", "1", "percent"),
        ("＋５％", "5", "1", "percent"),
        ("7.5 per cent", "7.5", "0.1", "percent"),
        ("$1,234²", "1234", "1", "money"),
        ("①5%", "5", "1", "percent"),
        ("$4.2b", "4.2e9", "1e8", "money"),
        ("$16.70 billion", "16.7e9", "1e7", "money"),
        ("USD329bn", "329e9", "1e9", "money"),
        ("US$ 1.2 tn", "1.2e12", "1e11", "money"),
        ("$5,849mil", "5849e6", "1e6", "money"),
        ("$4.2\u00a0billion", "4.2e9", "1e8", "money"),
        ("$(37.4) million", "-37.4e6", "1e5", "money"),
        ("41 cents", "0.41", "0.01", "money"),
        ("42 億ドル", "42e8", "1e8", "money"),
        ("470億6,100万ドル", "47061e6", "1e4", "money"),
        ("470 億 6,100 万 ドル", "47061e6", "1e4", "money"),
        ("1兆2,000億ドル", "1.2e12", "1e8", "money"),
        ("△５億ドル", "-5e8", "1e8", "money"),
        ("90 百万人", "90e6", "1e6", "count"),
        ("1.2兆ドル", "1.2e12", "1e11", "money"),
        ("+1.3pt", "1.3", "0.1", "points"),
        ("▲0.4ポイント", "-0.4", "0.1", "points"),
        ("125bps", "1.25", "0.01", "points"),
        ("2.9x", "2.9", "0.1", "multiple"),
    ],
)
def test_a_figure_has_its_value_and_its_own_precision(text, value, step, unit):
    (quantity,) = quantities(text)
    assert (quantity.value, quantity.step, quantity.unit) == (Decimal(value), Decimal(step), unit)


@pytest.mark.parametrize(
    ("text", "value", "high", "hedge"),
    [
        ("約3割", 30, None, "about"),
        ("2倍超", 2, None, "over"),
        ("1.2兆", 12 * 10**11, None, None),
        ("5%弱", 5, None, "just_under"),
        ("+MSD%", 4, 6, None),
        ("2-4%", 2, 4, None),
        ("2～4％", 2, 4, None),
        ("$4-5bn", 4 * 10**9, 5 * 10**9, None),
        ("nearly a quarter", 25, None, "about"),
        ("~40%", 40, None, "about"),
        ("more than 400", 400, None, "over"),
        ("no more than 3%", 3, None, "under"),
    ],
)
def test_a_vague_amount_is_a_range_or_is_hedged(text, value, high, hedge):
    (quantity,) = quantities(text)
    assert (quantity.value, quantity.high) == (value, high)
    assert high or quantity.hedge == hedge


def test_low_double_digits_start_at_ten_and_stay_low():
    (quantity,) = quantities("LDD")
    assert quantity.value == 10
    assert 12 <= quantity.high <= 15


@pytest.mark.parametrize(
    ("text", "currency"),
    [
        ("$5m", "USD"),
        ("5億ドル", "USD"),
        ("€5m", "EUR"),
        ("5億円", "JPY"),
        ("C$5m", "CAD"),
    ],
)
def test_the_currency_is_kept(text, currency):
    assert [quantity.currency for quantity in quantities(text)] == [currency]


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("ｶﾞｽ事業は㈱丸の＋５％", ["＋５％"]),
        ("Sales² rose 7%… to $4.2b.", ["7%", "$4.2b"]),
        ("3Q21 revenue $5,849mil (+7% yy)", ["$5,849mil", "+7%"]),
        ("21/12期は470億6,100万ドル、▲3%", ["470億6,100万ドル", "▲3%"]),
        ("The 10-K's Item 7 covers 5G, B2B and the 401(k) plan.", []),
        ("On 2025-02-02 and March 3, 2025", []),
    ],
)
def test_only_figures_are_found_and_each_where_it_was_typed(text, typed):
    assert [text[quantity.start : quantity.end] for quantity in quantities(text)] == typed


DECEMBER = FiscalCalendar(date(2024, 12, 31), 2024)
SEPTEMBER = FiscalCalendar(date(2024, 9, 28), 2024)
NAMED_FOR_ITS_START = FiscalCalendar(date(2025, 2, 2), 2024)
NAMED_FOR_ITS_END = FiscalCalendar(date(2025, 1, 26), 2025)


@pytest.mark.parametrize(
    ("text", "calendar", "year_quarter_length"),
    [
        ("3Q21", DECEMBER, (2021, 3, 1)),
        ("21/3Q", DECEMBER, (2021, 3, 1)),
        ("Q3'21", DECEMBER, (2021, 3, 1)),
        ("the third quarter of 2021", DECEMBER, (2021, 3, 1)),
        ("２０２１年第３四半期", DECEMBER, (2021, 3, 1)),
        ("2021年7-9月期", DECEMBER, (2021, 3, 1)),
        ("1H25", DECEMBER, (2025, 2, 2)),
        ("2H24", DECEMBER, (2024, 4, 2)),
        ("2025年上期", DECEMBER, (2025, 2, 2)),
        ("9M24", DECEMBER, (2024, 3, 3)),
        ("21/12期", DECEMBER, (2021, 4, 4)),
        ("＠2021", DECEMBER, (2021, 4, 4)),
        ("前期", DECEMBER, (2024, 4, 4)),
        ("last year", DECEMBER, (2024, 4, 4)),
        ("LTM", DECEMBER, (2025, 2, 4)),
        ("the end of 2024", DECEMBER, (2024, 4, 0)),
        ("2024年末", DECEMBER, (2024, 4, 0)),
        ("FY9/24", SEPTEMBER, (2024, 4, 4)),
        ("the quarter ended December 28, 2024", SEPTEMBER, (2025, 1, 1)),
        ("fiscal 2024", NAMED_FOR_ITS_START, (2024, 4, 4)),
        ("2025年1月期", NAMED_FOR_ITS_START, (2024, 4, 4)),
        ("the year ended February 2, 2025", NAMED_FOR_ITS_START, (2024, 4, 4)),
        ("2025年1月期", NAMED_FOR_ITS_END, (2025, 4, 4)),
        ("2026年1月期第1四半期", NAMED_FOR_ITS_END, (2026, 1, 1)),
    ],
)
def test_a_period_is_placed_in_the_companys_calendar(text, calendar, year_quarter_length):
    (typed,) = periods(text)
    likeliest, *_ = Timeline(calendar, today=date(2025, 8, 15)).resolve(typed, [])
    assert likeliest == year_quarter_length
    assert quantities(text) == []


@pytest.mark.parametrize(
    ("text", "estimate"),
    [("FY25E", True), ("2025e", True), ("25/12期(予)", True), ("FY24A", False), ("FY24", False)],
)
def test_a_period_may_be_marked_as_an_estimate(text, estimate):
    assert [period.estimate for period in periods(text)] == [estimate]


@pytest.mark.parametrize("text", ["$2024", "2,024 stores", "2024 million", "2024億ドル", "2024店"])
def test_an_amount_that_looks_like_a_year_is_an_amount(text):
    assert (len(quantities(text)), periods(text)) == (1, [])


@pytest.mark.parametrize("text", ["We see 4%-6% growth", "between 4 and 6%"])
def test_a_range_is_one_figure_however_it_is_joined(text):
    (quantity,) = quantities(text)
    assert (quantity.value, quantity.high) == (4, 6)


@pytest.mark.parametrize("text", ["伸びは 9/11/19/29%", "stock built prior to 2023 rose 5%"])
def test_a_list_or_a_year_in_passing_is_no_period(text):
    assert periods(text) == []


@pytest.mark.parametrize("text", ["simplify", "end-to-end tools", "end markets", "the Q&A"])
def test_ordinary_words_name_no_period(text):
    assert not periods(text)
