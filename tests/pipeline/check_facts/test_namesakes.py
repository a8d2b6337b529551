"""A filed figure that bears a line's name, and is something else, never stands for that line."""

import pytest

from .checking import expect, verify
from .invented import filing, income, prose, statement, table, tag, years

TWO_YEARS, YEAR, END = years(2024, 2023), "2024-12-31/12", "2024-12-31/0"
RESULTS = income(
    TWO_YEARS,
    """
    Revenue | $4,812 | $4,296
    Income before income taxes | 821 | 664
    Net earnings | $643 | $512
    """,
)


def row(title, label, value, concept, column, member=""):
    cell = tag(value, concept, column, member)
    return table(title, f"| 2024\n{label} | ${cell}", "(In millions)")


def test_a_part_of_equity_is_not_the_total():
    whole = row("Balance Sheets", "Total equity", "3,164", "StockholdersEquity", END)
    part = row("Equity", "Balance", "2,417", "StockholdersEquity", END, "RetainedEarnings")
    annual = filing(RESULTS, whole, part)

    expect(verify("Equity was $3,164m at the end of 2024.", annual), "verified")
    (fact,) = verify("Equity was $2,417m at the end of 2024.", annual)
    assert (fact.verification_status, fact.filed_value) == ("contradicted", "$3,164 million")


def test_what_is_unpaid_of_capex_is_not_capex():
    flows = "Net cash provided by operating activities | $934 | $788"
    concept = "CapitalExpendituresIncurredButNotYetPaid"
    unpaid = prose(f"At year end ${tag('57', concept, YEAR)} million remained unpaid.")
    annual = filing(RESULTS, statement("Statements of Cash Flows", TWO_YEARS, flows), unpaid)

    expect(verify("Capex was $57m in 2024.", annual), "not_verified")
    expect(verify("Free cash flow was $718m in 2024.", annual), "unverifiable")
    expect(verify("Free cash flow was $877m in 2024.", annual), "unverifiable")


def test_finished_goods_are_not_all_of_inventory():
    whole = row("Balance Sheets", "Inventories", "739", "InventoryNet", END)
    part = row("Inventories", "Finished goods", "418", "InventoryFinishedGoodsNetOfReserves", END)
    annual = filing(RESULTS, whole, part)

    expect(verify("Inventory was $418m at the end of 2024.", annual), "not_verified")
    expect(verify("Finished goods were $418m at the end of 2024.", annual), "verified")


def test_a_deferred_tax_asset_is_not_what_it_arises_from():
    concept = "DeferredTaxAssetsDeferredIncome"
    annual = filing(RESULTS, row("Income Taxes", "Deferred revenue", "259", concept, END))

    expect(verify("Deferred revenue was $259m at the end of 2024.", annual), "not_verified")
    expect(verify("Deferred revenue was $310m at the end of 2024.", annual), "unverifiable")


def test_net_earnings_never_stand_in_for_operating_income():
    expect(verify("Operating income was $643m in 2024.", filing(RESULTS)), "not_verified")
    expect(verify("Operating income was $867m in 2024.", filing(RESULTS)), "unverifiable")


def test_the_headcount_is_the_largest_count_of_employees():
    staff = prose(
        "As of December 31, 2024, we employed approximately 18,600 people.",
        "In 2024, over 7,300 employees took part.",
    )
    annual = filing(RESULTS, staff)

    expect(verify("It had 18,600 employees at the end of 2024.", annual), "verified")
    expect(verify("It had 7,300 employees at the end of 2024.", annual), "not_verified")


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Total liabilities were $1,492m at the end of 2024.", "not_verified"),
        ("2024年末の負債は14.92億ドル。", "verified"),
        ("2024年末の負債は32.87億ドル。", "verified"),
    ],
)
def test_only_the_japanese_word_may_mean_debt_or_liabilities(claim, expected):
    debt = row("Balance Sheets", "Total debt", "1,492", "LongTermDebt", END)
    owed = row("Balance Sheets", "Total liabilities", "3,287", "Liabilities", END)

    expect(verify(claim, filing(RESULTS, debt, owed)), expected)


def test_in_an_untagged_filing_the_statements_own_row_speaks():
    sheet = statement("Balance Sheets", years(2024, 2023, months=0), "Inventories | $739 | $794",
                      tagged=False)  # fmt: skip
    bought = statement("Assets acquired", years(2024, months=0), "Inventories | $63", tagged=False)
    annual = filing(income(TWO_YEARS, "Revenue | $4,812 | $4,296", tagged=False), sheet, bought)

    expect(verify("Inventories were $739m at the end of 2024.", annual), "verified")
    expect(verify("Inventories were $63m at the end of 2024.", annual), "not_verified")


def test_a_row_that_leaves_something_out_is_not_that_thing():
    rows = "| 2024\nGoodwill impairment | $212\nImpairments, excluding goodwill | 347"
    annual = filing(RESULTS, table("Charges", rows, "(In millions)"))

    expect(verify("The goodwill impairment was $347m in 2024.", annual), "not_verified")
    expect(verify("Impairments excluding goodwill were $347m in 2024.", annual), "verified")


def test_a_filed_row_whose_years_stand_under_it_accuses_nothing():
    rows = """
        | Average sales per store
        Totals | $160 | 164 | 176 | 217 | 245
        | 2020 | 2021 | 2022 | 2023 | 2024
        """
    annual = filing(RESULTS, table("Average Sales Per Store", rows, "(In millions)"))

    expect(verify("Average sales per store were $217m in 2023.", annual), "not_contradicted")


@pytest.mark.parametrize(
    "claim",
    ["Maintenance capex was $140m in 2024.", "AI research and development was $210m in 2024."],
)
def test_a_kind_of_a_line_is_not_held_against_all_of_it(claim):
    expect(verify(claim), "not_contradicted")


def test_a_filed_sentence_is_named_by_its_subject_and_not_by_an_aside():
    said = (
        "Online sales, which consist of orders picked up in stores or delivered to customers, "
        "represented 15.1% of revenue in 2024 and increased by 6.6%."
    )
    annual = filing(RESULTS, prose(said))

    expect(verify("Online sales grew 6.6% in 2024.", annual), "verified")
    (fact,) = verify("In 2024, online sales grew 9.6%.", annual)
    assert (fact.verification_status, fact.filed_value) == ("contradicted", "+6.6%")


def test_common_equity_is_not_held_against_a_total_that_includes_preferred_stock():
    rows = """
        | 2024
        Common equity:
        Total stockholders' equity | $3,164
        Preferred stock | (601)
        """
    annual = filing(RESULTS, table("Book Value", rows, "(In millions)"))

    expect(verify("Common equity was $2,563m at the end of 2024.", annual), "not_contradicted")


def test_a_company_that_prints_its_own_margin_is_right_by_it():
    said = "Gross profit margins were 37.9 percent of net sales in 2024 and 36.2 percent in 2023."
    rows = "Net sales | $4,812 | $4,296\nCost of sales | 2,786 | 2,539"
    annual = filing(income(years(2024, 2023), rows), prose(said))

    expect(verify("Gross margin was 36.2% in 2023.", annual), "verified")


def test_a_narrower_row_of_the_same_region_does_not_verify_its_revenue():
    franchised = table(
        "The following table presents franchised sales:",
        "| 2024 | 2023\nAmericas | $9,614 | $9,120\nEMEA | 5,130 | 4,870\nTotal | 14,744 | 13,990",
        "(In millions)",
    )
    segments = "Revenue:\nAmericas | $2,743 | $2,518\nEMEA | 1,385 | 1,127"
    annual = filing(statement("Segment Information", years(2024, 2023), segments), franchised)

    expect(verify("Americas revenue was $9,614m in 2024.", annual), "not_verified")


def test_a_figure_is_not_held_against_a_place_that_nobody_named():
    annual = filing(RESULTS, prose("In 2024 we opened 8 new stores in the U.S."))

    expect(verify("We opened 13 new stores in 2024.", annual), "not_contradicted")
