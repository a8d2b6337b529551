"""A column of a report's table takes what it leaves out from the corner and the columns before."""

import pytest

from .checking import check_note, expect

CHANGES = "| 2024 | Revenue ($m) | Change | Operating income ($m) | Change |"


def rows(header, *cells):
    return "\n".join([header, "|---" * (header.count("|") - 1) + "|", *cells])


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("| Three months to June, $m | 2025 | 2024 |", "| Revenue | 1,263 | 1,148 |"),
        ("| Q2, $m | 2025 | Prior quarter | Year ago |", "| Revenue | 1,263 | 1,174 | 1,148 |"),
        (CHANGES, "| EMEA | 1,385 | +23% | 247 | +40% |"),
        ("| 2024年 | 営業利益率 | 前年度の利益率 |", "| EMEA | 17.8% | 15.6% |"),
    ],
)
def test_every_cell_is_verified(header, cells):
    expect(check_note(rows(header, cells)), "verified " * (cells.count("|") - 2))


def test_a_wrong_change_is_held_against_its_own_column():
    facts = check_note(rows(CHANGES, "| EMEA | 1,385 | +23% | 247 | +23% |"))

    expect(facts, "verified verified verified not_verified")
