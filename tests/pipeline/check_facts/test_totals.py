"""A part is not its total, a lookalike is not the headline, and a use of cash is no inflow."""

import pytest

from .checking import expect, verify
from .invented import filing, income, prose, statement, table, tag, years

TWO_YEARS, TWO_DATES = years(2024, 2023), years(2024, 2023, months=0)


@pytest.fixture(scope="module", params=[True, False], ids=["tagged", "untagged"])
def sheet(request):
    rows = """
        Cash and cash equivalents | $1,073 | $862
        Marketable securities | 445 | 390
        Long-term investments | 910 | 655
        Total assets | 6,451 | 5,918
        Commercial paper | 211 | 150
        Current portion of long-term debt | 184 | 97
        Long-term debt | 1,492 | 1,637
        """
    return filing(
        income(TWO_YEARS, "Revenue | $4,812 | $4,296\nNet income | 643 | 512"),
        statement("Consolidated Balance Sheets", TWO_DATES, rows, tagged=request.param),
    )


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Total debt was $1,887m", "verified"),
        ("Total debt was $1,492m", "contradicted"),
        ("Total debt was $1,676m", "contradicted"),
        ("Long-term debt was $1,492m", "verified"),
        ("Cash was $2,428m", "verified"),
        ("Cash was $2,873m", "contradicted"),
        ("Net cash was $541m", "verified"),
    ],
)
def test_a_total_is_the_balance_sheets_rows_each_counted_once(sheet, claim, expected):
    expect(verify(f"{claim} at the end of 2024.", sheet), expected)


@pytest.mark.parametrize(
    "claim", ["Debt was $2.3bn at the end of 2024.", "2024年末の有利子負債は23億ドル。"]
)
def test_wrong_debt_is_corrected_to_the_total(sheet, claim):
    assert verify(claim, sheet)[0].filed_value == "$1,887 million"


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Revenue was $7,340m in 2024.", "verified"),
        ("Revenue was $415m in 2024.", "contradicted"),
        ("Revenue grew 31% in 2024.", "contradicted"),
        ("Net margin was 8.0% in 2024.", "verified"),
    ],
)
def test_a_slice_that_is_tagged_as_revenue_is_not_the_revenue(claim, expected):
    rows = "Premiums | $6,925 | $6,480\nNet sales | 415 | 317\nTotal revenue | 7,340 | 6,797"
    expect(verify(claim, filing(income(TWO_YEARS, f"{rows}\nNet income | 587 | 540"))), expected)


def test_the_segments_sum_is_not_the_companys_operating_income():
    segments = "Total operating income | 1,129 | 958"
    filed = filing(
        income(TWO_YEARS, "Revenue | $4,812 | $4,296\nOperating income | 867 | 717"),
        statement("Reconciliation of segments", TWO_YEARS, segments, tagged=False),
    )
    facts = verify("Operating income was $1,129m in 2024.", filed)
    expect(facts, "contradicted")
    assert facts[0].filed_value == "$867 million"


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Net income attributable to Larkspur was $671m in 2024.", "contradicted"),
        ("Net income attributable to Larkspur was $643m in 2024.", "verified"),
    ],
)
def test_profit_that_is_attributable_by_name_leaves_out_the_minority(claim, expected):
    rows = "Net earnings | 671 | 530\nNet income | $643 | $512"
    expect(verify(claim, filing(income(TWO_YEARS, rows))), expected)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("The company had 73.9 million shares outstanding at the end of 2024.", "verified"),
        ("Total shares outstanding were 52.6 million at the end of 2024.", "not_verified"),
        ("There were 21.3 million Class B shares outstanding at the end of 2024.", "verified"),
    ],
)
def test_shares_are_those_of_all_classes(claim, expected):
    rows = """
        | December 31, 2024
        Class A shares outstanding | 52,600,000
        Class B shares outstanding | 21,300,000
        """
    expect(verify(claim, filing(table("Common stock", rows, ""))), expected)


USED = {
    "table": statement(
        "Cash Flows", TWO_YEARS, "Net cash used in investing activities | 437 | 390", tagged=False
    ),
    "prose": prose("Net cash used in investing activities was $437 million in 2024."),
    "tagged": prose(
        "Investing cash flow was $({}) million in 2024.".format(
            tag("437", "NetCashProvidedByUsedInInvestingActivities", "2024-12-31/12", sign="-")
        )
    ),
}


@pytest.mark.parametrize("source", USED)
@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Cash used in investing activities was $437m in 2024.", "verified"),
        ("Cash provided by investing activities was $437m in 2024.", "not_verified"),
        ("Investing activities generated $437m in 2024.", "not_verified"),
        ("2024年の投資CFは4.37億ドルの流入。", "not_verified"),
    ],
)
def test_a_use_of_cash_never_verifies_an_inflow(source, claim, expected):
    expect(verify(claim, filing(USED[source])), expected)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Revenue was $4.8bn in 2024.", "verified"),
        ("Diluted EPS was $2 in 2024.", "contradicted"),
        ("R&D fell 3% in 2024.", "verified"),
        ("Operating margin was 16% in 2023.", "ambiguous"),
        ("Inventories fell 6% in 2024.", "contradicted"),
    ],
)
def test_digits_may_be_cut_off_only_where_that_loses_little(claim, expected):
    expect(verify(claim), expected)


@pytest.mark.parametrize(("way", "expected"), [("inflow", "not_verified"), ("outflow", "verified")])
def test_cash_that_a_sentence_says_was_used_verifies_no_inflow(way, expected):
    used = "Net cash used by operating activities for the year ended December 31, 2024, was $3.7bn."
    claim = f"Operating cash flow was an {way} of $3.7 billion in 2024."
    expect(verify(claim, filing(prose(used))), expected)


def test_income_from_continuing_operations_is_not_net_income():
    rows = "Income from continuing operations | 88 | 71\nNet income | $(19) | $65"
    expect(verify("Net income was $88m in 2024.", filing(income(TWO_YEARS, rows))), "not_verified")


@pytest.mark.parametrize(("figure", "expected"), [("3,105", "contradicted"), ("4,812", "verified")])
def test_sales_of_goods_are_not_all_revenue(figure, expected):
    goods = tag("3,105", "SalesRevenueGoodsNet", "2024-12-31/12")
    filed = filing(prose(f"Goods: ${goods}."), income(TWO_YEARS, "Revenue | $4,812 | $4,296"))
    expect(verify(f"Revenue was ${figure}m in 2024.", filed), expected)
