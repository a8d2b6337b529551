from datetime import date

import pytest

from moatcheck.reading.dates import possible_days


@pytest.mark.parametrize(
    "typed",
    [
        *("2025-03-31", "20250331", "2025/3/31", "２０２５年３月３１日", "令和7年3月31日"),
        *("31.03.2025", "3/31/2025", "31 03 2025", "31-Mar-25", "31 mar 25", "31/Mar/2025"),
        *("March 31, 2025", "Mar. 31st 2025", "2025-03-31 00:00:00", "3/31/2025 12:00 AM"),
    ],
)
def test_a_day_may_be_typed_in_any_spelling(typed):
    assert possible_days(typed) == {date(2025, 3, 31)}


def test_digits_that_fit_two_orders_give_both_days():
    assert possible_days("03/04/2025") == {date(2025, 3, 4), date(2025, 4, 3)}


@pytest.mark.parametrize("typed", ["", "soon", "2025-02-30", "March 2025", "by 2025-03-31"])
def test_anything_else_is_no_day(typed):
    assert not possible_days(typed)
