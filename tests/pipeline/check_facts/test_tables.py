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
        ("| 4～6月期 | 売上 | 同・前年 |", "| 全社 | 12.63億ドル | 11.48億ドル |"),
        ("| 2024 | Sales, $m | vs. 2023 | EBIT, $m |", "| EMEA | 1,385 | +23% | 247 |"),
        ("| $m | Q2 | Year ago | H1 | Year ago |", "| Revenue | 1,263 | 1,148 | 2,437 | 2,252 |"),
        ("| 2024年 | 営業利益率 | 前年度の利益率 |", "| EMEA | 17.8% | 15.6% |"),
    ],
)
def test_every_cell_is_verified(header, cells):
    expect(check_note(rows(header, cells)), "verified " * (cells.count("|") - 2))


def test_a_wrong_change_is_held_against_its_own_column():
    facts = check_note(rows(CHANGES, "| EMEA | 1,385 | +23% | 247 | +23% |"))

    expect(facts, "verified verified verified not_verified")


def test_a_name_that_spans_two_rows_holds_for_both():
    header = "| Segment | Year | Operating income ($m) |"
    facts = check_note(rows(header, "| EMEA | 2024 | 247 |", "| | 2023 | 176 |"))

    expect(facts, "verified verified")
    assert "EMEA" in facts[1].evidence[0].quote


def test_a_columns_year_is_that_of_the_end_of_an_arrow():
    facts = check_note(rows("| 2024年 | 営業利益率 |", "| EMEA | 15.6%→17.8% |"))

    expect(facts, "verified verified")
