"""An entry on the last quarter's results gives the year's too, and seldom says which is which."""

import pytest

from . import larkspur
from .checking import check_note, expect


def entry(text):
    return check_note(f"## 2025/2/12\n\n{text}", larkspur.annual())


def test_an_amount_of_the_years_size_is_held_against_the_year():
    facts = entry("売上高 48.12 億ドル、+12%。営業利益 8.67 億ドル。純利益 7.43 億ドル。")

    expect(facts, "verified verified verified contradicted")
    assert facts[3].filed_value == "$643 million"


@pytest.mark.parametrize(
    "text", ["売上高 13.41 億ドル、+16%。", "営業利益 +27%。", "営業利益率 18.8%。"]
)
def test_what_may_be_the_quarters_is_not(text):
    assert {fact.verification_status for fact in entry(text)} == {"unverifiable"}
