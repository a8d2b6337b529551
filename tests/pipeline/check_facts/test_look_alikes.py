"""Words that make a figure something else than the filed line that it looks like."""

import pytest

from .checking import check_note, expect, verify
from .invented import filing, income, prose, statement, table, years


@pytest.mark.parametrize(
    "claim",
    [
        "Operations consumed $934m of cash in 2024.",
        "Operating activities used $934m in 2024.",
        "The company used $934m of cash in operations in 2024.",
        "Free cash flow was a use of $718m in 2024.",
        "2024年の営業CFは9.34億ドルの支出だった。",
    ],
)
def test_a_use_of_cash_never_verifies_an_inflow(claim):
    expect(verify(claim), "wrong_direction")


def test_an_inflow_never_verifies_a_use_of_cash():
    rows = "Net cash used in financing activities | $(413) | $(267)"
    flows = filing(statement("Consolidated Statements of Cash Flows", years(2024, 2023), rows))

    expect(verify("Financing activities used $413m in 2024.", flows), "verified")
    expect(verify("Financing activities brought in $413m in 2024.", flows), "not_verified")
    expect(verify("2024年の財務CFは4.13億ドルの収入。", flows), "not_verified")


@pytest.mark.parametrize(
    "claim",
    [
        "Net income was not $643m in 2024.",
        "2024年の純利益は6.43億ドルではない。",
        "Online sales were $4,812m in 2024.",
        "Restricted cash was $1,073m at the end of 2024.",
        "Inventory reserves were $739m at the end of 2024.",
        "The company had 412 franchised stores at the end of 2024.",
        "The company added 9.3 million members in 2024.",
        "The company cut 18,600 employees in 2024.",
        "Revenue per store was $4,812m in 2024.",
        "Revenue was 12% of the market in 2024.",
        "Operating margin rose 18% in 2024.",
        "Revenue excluding EMEA was $1,385m in 2024.",
        "Non-EMEA revenue was $1,385m in 2024.",
        "2024年のEMEAを除く売上は13.85億ドル。",
        "Quarterly revenue was $4,812m in 2024.",
        "Fennick's revenue was $4,812m in 2024.",
    ],
)
def test_the_right_digits_do_not_verify_another_claim(claim):
    expect(verify(claim), "not_verified")


@pytest.mark.parametrize(
    "claim",
    [
        "The company announced a $500m buyback in 2024.",
        "Its distributor had 2024 revenue of $4,100m.",
        "System-wide sales were $6,200m in 2024.",
        "Gross revenue was $5,300m in 2024.",
        "Capex and acquisitions were $290m in 2024.",
        "Operating income grew 9 points faster than revenue in 2024.",
        "2024年の売上は円ベースで20%増。",
        "2024年に5億ドルの自社株買いを決議。",
        "Debt including leases was $1.9bn at the end of 2024.",
        "The company lost $50m of revenue to the weather in 2024.",
        "Ignoring the lawsuit, net income was $700m in 2024.",
        "Revenue outside the Americas was $2.07bn in 2024.",
        "The extra week increased diluted earnings per share by $0.30 in 2024.",
        "$900m of our cash was held abroad at the end of 2024.",
        "Inventories include $650m related to the recall at the end of 2024.",
        "Long-term debt was $1.55bn at the end of 2024.",
        "With a strong Q4, full year revenue grew 12% in 2024.",
    ],
)
def test_a_true_figure_of_something_else_is_not_accused(claim):
    expect(verify(claim), "not_contradicted")


def test_a_move_in_working_capital_is_not_the_balance():
    rows = """
        Changes in operating assets and liabilities:
        Accounts payable | $41 | $18
        """
    flows = statement(
        "Consolidated Statements of Cash Flows", years(2024, 2023), rows, tagged=False
    )
    revenue = income(years(2024, 2023), "Revenue | $4,812 | $4,296", tagged=False)

    facts = verify("Accounts payable were $520m at the end of 2024.", filing(revenue, flows))

    expect(facts, "not_contradicted")


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        (
            "Revenue rose 9% in 2024 and 7% in 2023, excluding acquisitions.",
            "not_contradicted not_contradicted",
        ),
        (
            "Compared with the second quarter of 2024, operating income rose 16% to $236m.",
            "verified verified",
        ),
        (
            "Net income was $643m in 2024 ($2.60 per diluted share), against net income of $512m.",
            "verified verified verified",
        ),
        ("Cost of revenue rose by $247m in 2024, or 10%.", "verified verified"),
        ("Cost of revenue rose by $247m in 2024, or 14%.", "verified contradicted"),
    ],
)
def test_a_figure_is_read_with_the_rest_of_its_sentence(claim, expected):
    expect(verify(claim), expected)


def test_growth_over_two_filings_keeps_to_one_row():
    def annual(year, sales, total):
        rows = f"Net sales | ${sales}\nMembership fees | {total - sales}\nTotal revenue | {total}"
        statement = income(years(year), rows, tagged=False)
        return filing(statement, period=f"{year}-12-31/12")

    filings = annual(2021, 700, 800), annual(2024, 910, 1130)

    expect(verify("Total revenue grew at a CAGR of 12.2% from 2021 to 2024.", *filings), "verified")
    expect(verify("Net sales grew at a CAGR of 9.1% from 2021 to 2024.", *filings), "verified")
    expect(verify("Revenue grew at a CAGR of 4.4% from 2021 to 2024.", *filings), "not_verified")


@pytest.mark.parametrize(("typed", "expected"), [("-4.7%", "verified"), ("4.7%", "not_verified")])
def test_a_region_called_other_keeps_its_sign(typed, expected):
    rows = "| Year Ended December 31, 2024\nU.S. | 6.2%\nOther International | -4.7%"
    filed = filing(table("Comparable sales", rows, ""))

    expect(verify(f"Other International comps were {typed} in 2024.", filed), expected)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Online sales were 23.4% of net sales in 2024.", "verified"),
        ("2024年のオンライン売上は前年比23.4%増。", "not_verified"),
    ],
)
def test_a_share_in_a_sentence_is_no_growth(claim, expected):
    filed = filing(prose("Online sales represented 23.4% of net sales in 2024."))

    expect(verify(claim, filed), expected)


@pytest.mark.parametrize(
    "claim",
    [
        "Moving to EMEA. Revenue was $4,812m.",
        "Power tools revenue was $4,812m.",
        "Adjusted operating income was $867m.",
        "Hand tools revenue was $618m.",
        "Operating income was $561m.",
        "Net income was $512m.",
    ],
)
def test_a_figure_from_the_wrong_row_or_column_is_not_verified(claim):
    opening = "In 2024 gross profit was $2,026m and interest expense was $46m."
    expect(check_note(f"{opening} {claim}"), "verified verified not_verified")


def test_an_improvement_is_not_verified_by_a_fall():
    rows = "| 2024 | 2023\nTrain speed | 23.1 | 25.4\nTrain length | 9,210 | 8,770"
    annual = filing(table("Operating statistics", rows))

    expect(verify("Train length improved 5% in 2024.", annual), "verified")
    expect(verify("Train speed improved 9% in 2024.", annual), "ambiguous")


def test_a_change_that_is_signed_by_its_effect_on_profit_keeps_its_own_direction():
    rows = "| 2024 | 2023 | % Change\nResearch and development | $366 | $300 | (22.0)%"
    annual = filing(table("Results of operations", rows, "(In millions)"))

    expect(verify("R&D rose 22% in 2024.", annual), "verified")
    expect(verify("R&D fell 22% in 2024.", annual), "not_verified")


@pytest.mark.parametrize(
    "claim",
    [
        "Revenue growth declined in 2024.",
        "2024年の売上成長率は低下した。",
        "Revenue grew faster than costs in 2024.",
    ],
)
def test_a_pace_is_not_judged_by_the_direction_of_its_line(claim):
    assert check_note(claim) == []
