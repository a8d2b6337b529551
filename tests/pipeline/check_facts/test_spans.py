"""A comparison over several years lends its start to the changes that follow it."""

import pytest

from .checking import check_note, expect

FROM_2022 = "Revenue rose from $3,905m in 2022 to $4,812m in 2024. "


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        (FROM_2022 + "Over the same period EPS grew 52%.", "verified verified verified"),
        (FROM_2022 + "In that time net income went from $434m to $643m.", "verified " * 4),
        (FROM_2022 + "Over the same period EPS grew 27%.", "verified verified not_verified"),
        (FROM_2022 + "Net income rose 48%.", "verified verified not_contradicted"),
        ("売上は2年で39.05億ドルから48.12億ドルへ。", "verified verified"),
        ("2024年のEPSは2年前の1.71ドルから52%増えた。", "verified verified"),
        ("Revenue grew 23% over the two years to 2024.", "verified"),
    ],
)
def test_a_change_runs_over_the_years_in_hand(note, expected):
    expect(check_note(note), expected)
