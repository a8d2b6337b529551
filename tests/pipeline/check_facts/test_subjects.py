"""A filed figure with the right digits, but about something else, decides nothing."""

import pytest

from .checking import check_note, expect, verify
from .invented import filing, income, prose, statement, years

TWO_YEARS = years(2024, 2023)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Total assets were $6,451 million at the end of 2024.", "verified"),
        ("Total assets were $3,978 million at the end of 2024.", "not_verified"),
        ("The parent company's total assets were $3,978 million at the end of 2024.", "verified"),
    ],
)
def test_the_parent_companys_statement_is_not_the_groups(claim, expected):
    dates = years(2024, 2023, months=0)
    filed = filing(
        statement("Consolidated Balance Sheets", dates, "Total assets | $6,451 | $5,918"),
        prose("<b>Schedule I. Condensed Financial Information of Registrant</b>"),
        statement(
            "Condensed Balance Sheets (Parent Company Only)",
            dates,
            "Total assets | $3,978 | $3,517",
            tagged=False,
        ),
    )
    expect(verify(claim, filed), expected)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Cordless drills were 38% of unit volume in 2024.", "verified"),
        ("Hammers were 38% of unit volume in 2024.", "not_verified"),
        ("2024年の販売数量に占める電池の比率は38%。", "not_verified"),
    ],
)
def test_one_parts_share_is_not_anothers(claim, expected):
    filed = filing(
        prose(
            "Hammers accounted for 21% of our unit volume in 2024.",
            "Batteries accounted for 9% of our unit volume in 2024.",
            "Cordless drills accounted for 38% of our unit volume in 2024.",
        )
    )
    expect(verify(claim, filed), expected)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Unit volume grew 7% in 2024.", "verified"),
        ("Unit volume in batteries grew 4% in 2024.", "verified"),
        ("Unit volume grew 4% in 2024.", "not_verified"),
    ],
)
def test_a_listed_parts_growth_is_not_the_wholes(claim, expected):
    told = "Unit volume increased 7% in 2024, which included 4% growth in batteries."
    expect(verify(claim, filing(prose(told))), expected)


def test_taxes_paid_are_not_the_provision():
    filed = filing(
        income(TWO_YEARS, "Provision for income taxes | 178 | 152"),
        statement("Supplemental Cash Flow", TWO_YEARS, "Cash paid for income taxes | 203 | 139"),
    )
    expect(verify("Cash taxes were $203 million in 2024.", filed), "verified")
    expect(verify("Cash taxes were $178 million in 2024.", filed), "not_verified")
    expect(verify("Income tax expense was $203 million in 2024.", filed), "not_verified")


def test_a_figure_that_may_be_filed_costs_no_points():
    filed = filing(prose("In 2024 the Harbour settlement was resolved for $57 million."))
    said = "Lawyers, fines and other fallout from Harbour swallowed ${} million."
    expect(verify(said.format(83), filed), "unverifiable")
    [fact] = verify(said.format(57), filed)
    assert fact.verification_status != "contradicted"
    assert fact.unverifiable_reason not in ("not_disclosed", "other_company")


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("| | 2024 | 2023 |", "$4,182m | $4,296m", "transposed_digits verified"),
        ("| | | |", "$4,182m | $4,296m", "ambiguous not_contradicted"),
        ("| | | |", "2024: $4,182m | +12%", "transposed_digits not_contradicted"),
    ],
)
def test_cells_that_have_lost_their_headers_are_not_contradicted(header, cells, expected):
    note = f"## 2024\n\n{header}\n|-|-|-|\n| Revenue | {cells} |"
    expect(check_note(note), expected)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Mexico made 46% of its drills in 2024.", "verified"),
        ("Brazil made 13% of its drills in 2024.", "verified"),
        ("Brazil made 46% of its drills in 2024.", "not_verified"),
    ],
)
def test_each_listed_place_has_its_own_figure(claim, expected):
    told = (
        "For 2024, plants in Mexico, India and Brazil made approximately 46%, 31% and 13% "
        "of our drills, respectively."
    )
    expect(verify(claim, filing(prose(told))), expected)


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("In the U.S. it hires well. Women are 47% of its workforce.", "verified"),
        ("In the U.S. it hires well. Women are 47% of its global workforce.", "not_verified"),
    ],
)
def test_the_whole_world_borrows_no_place_from_its_paragraph(note, expected):
    told = "Women made up 47% of our U.S. workforce as of December 31, 2024."
    expect(check_note(note, filing(prose(told))), expected)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Net income was $671m in 2024.", "verified"),
        ("Net income attributable to shareholders was $643m in 2024.", "verified"),
        ("Net income attributable to shareholders was $671m in 2024.", "not_verified"),
        ("2024年の株主に帰属する純利益は6.71億ドル。", "not_verified"),
    ],
)
def test_the_shareholders_profit_leaves_out_the_minoritys(claim, expected):
    rows = "Net earnings | 671 | 530\nNet income | $643 | $512"
    expect(verify(claim, filing(income(TWO_YEARS, rows))), expected)


def test_free_cash_flow_may_also_deduct_capitalised_software():
    rows = """
        Net cash provided by operating activities | $934 | $788
        Purchases of property and equipment | (216) | (193)
        Capitalization of software development costs | (87) | (61)
        """
    filed = filing(statement("Consolidated Statements of Cash Flows", TWO_YEARS, rows))
    for amount, expected in ((718, "verified"), (631, "verified"), (790, "contradicted")):
        expect(verify(f"Free cash flow was ${amount}m in 2024.", filed), expected)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Cash was $1,518m at the end of 2024.", "verified"),
        ("Cash and equivalents were $1,073m at the end of 2024.", "verified"),
        ("Cash and equivalents were $1,518m at the end of 2024.", "not_verified"),
    ],
)
def test_securities_count_as_cash_but_not_as_its_equivalents(claim, expected):
    rows = "Cash and cash equivalents | $1,073 | $862\nMarketable securities | 445 | 390"
    filed = filing(statement("Consolidated Balance Sheets", years(2024, 2023, months=0), rows))
    expect(verify(claim, filed), expected)
