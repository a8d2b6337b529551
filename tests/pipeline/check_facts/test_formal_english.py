"""Sentences in the manner of a filing or an audit paper, and a small company's untagged report."""

from functools import cache

import pytest

from .checking import expect, verify
from .invented import filing, prose, quarterly, statement, table, to_date, years


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        (
            "Revenue increased by $516m, or 12.0%, from $4,296m in 2023 to $4,812m in 2024.",
            "verified " * 4,
        ),
        (
            "The change in revenue from December 31, 2023, to December 31, 2024, is 12.0%.",
            "verified",
        ),
        (
            "The change in revenue from December 31, 2023, to December 31, 2024, is 14.6%.",
            "contradicted",
        ),
        (
            "The increase in revenue between December 31, 2024, and December 31, 2023, was 12.0%.",
            "verified",
        ),
        (
            "In 2024 it managed to grow revenue and net income by 12.0% and 25.6%, respectively.",
            "verified verified",
        ),
        ("The net increase in inventories from 2023 to 2024 is -$55 million.", "verified"),
        ("The increase in inventories from 2023 to 2024 is $55 million.", "wrong_direction"),
        ("The difference in net income between 2024 and 2023 is $131 million.", "verified"),
        ("The difference between gross profit and net income in 2024 is $1,383m.", "verified"),
        ("The difference between gross profit and net income in 2024 is $2,026m.", "not_verified"),
        ("The ratio of long-term debt to total assets in 2024 is 0.23.", "verified"),
        ("The ratio of total assets to long-term debt in 2024 is 0.23.", "not_verified"),
        ("The percentage of total assets represented by inventories in 2024 is 11.5%.", "verified"),
        ("Liquidity, defined as cash divided by total assets, was 0.166 in 2024.", "verified"),
        ("The total dividends paid in 2022, 2023 and 2024 is $343 million.", "verified"),
        ("The total net income for 2023 and 2024 is $1,255 million.", "not_verified"),
        ("The average net income for 2023 and 2024 is $577.5 million.", "verified"),
        ("Operating income in 2024 exceeded that of 2023 by $150 million.", "not_contradicted"),
        ("In 2024 the company reported an increased net income of $643 million.", "verified"),
        (
            "In 2024 the company experienced an increase in revenue and net income.",
            "verified verified",
        ),
        ("In 2024 the company experienced a sharp decline in revenue.", "wrong_direction"),
        ("Larkspur saw a net income increase in 2024, which may not last.", "verified"),
        ("Larkspur saw a decline in revenue from repairs in 2024.", "not_contradicted"),
        ("It experienced revenue growth in 2024, but faces lawsuits.", "verified"),
        ("The decline in revenue in 2024 was due to a lost contract.", "ambiguous"),
        (
            "The Americas accounted for $225 million of the 2024 revenue increase.",
            "not_contradicted",
        ),
        (
            "Net income rose from $131m in Q3 2023 to $166m for the same period in 2024.",
            "verified verified",
        ),
        (
            "Sales for the three and nine months ended September 30, 2024 "
            "were $1,219m and $3,471m, respectively.",
            "verified verified",
        ),
        ("Larkspur may have seen a decline in revenue in 2024.", "ambiguous"),
    ],
)
def test_a_formal_sentence_is_read(claim, expected):
    expect(verify(claim), expected)


@cache
def small_company():
    return filing(
        statement(
            "Balance Sheets",
            years(2024, 2023, months=0),
            """
            Cash | $ 48,211 | $ 91,377
            Total liabilities | $ 935,480 | $ 711,052
            Stockholders' equity:
            Accumulated deficit | (2,417,905) | (2,150,311)
            Total stockholders' deficit | (887,269) | (619,675)
            """,
            caption="",
            tagged=False,
        ),
        prose(
            "On May 14, 2024, the Company issued a promissory note to Harlan Trust for $ 137,500 .",
            "On August 9, 2021, the Company paid a license fee of $ 412,750 to Orwick Labs.",
            "On May 14, 2024, the Company agreed to a royalty of 4.25% with Orwick Labs.",
            "The stock options granted in 2024 had a fair value of $ 63,418 .",
        ),
    )


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        (
            "As of December 31, 2023, the company, which rents its plant, had cash of $91,377.",
            "verified",
        ),
        (
            "As of December 31, 2023, the company, which rents its plant, had cash of $48,211.",
            "not_verified",
        ),
        ("It had a stockholders' deficit of $887,269 as of December 31, 2024.", "verified"),
        ("It had an accumulated deficit of $2,417,905 as of December 31, 2024.", "verified"),
        ("It had an accumulated deficit of $2,471,905 as of December 31, 2024.", "contradicted"),
        ("In 2024 the company issued a promissory note to Harlan Trust for $137,500.", "verified"),
        (
            "In 2023 the company issued a promissory note to Harlan Trust for $137,500.",
            "not_verified",
        ),
        ("The company paid Orwick Labs a license fee of $412,750.", "verified"),
        ("The company paid Orwick Labs a license fee of $512,750.", "not_verified"),
        ("In 2024 the company paid Orwick Labs a license fee of $412,750.", "not_verified"),
        ("On May 14, 2024, it agreed to a royalty of 4.25% with Orwick Labs.", "verified"),
        ("The stock options granted in 2024 had a fair value of $63,418.", "verified"),
    ],
)
def test_a_small_companys_balances_and_events_are_checked(claim, expected):
    expect(verify(claim, small_company()), expected)


@pytest.mark.parametrize("header", ["December 31,2024", "December 31, 2024 Assets:"])
@pytest.mark.parametrize(
    ("change", "expected"), [("31,207", "verified"), ("36,207", "contradicted")]
)
def test_a_row_is_one_line_whatever_strays_into_its_headers(header, change, expected):
    rows = f"|{header}|December 31,2023\nProperty and equipment, net|$ 215,918|$ 184,711"
    claim = f"The increase in property and equipment, net from 2023 to 2024 is ${change}."
    expect(verify(claim, filing(table("Balance Sheets", rows, caption=""))), expected)


@cache
def first_quarter():
    columns = ["2025-03-31/3", "2024-03-31/3"]
    rows = "Revenue | 1,318 | 1,127\nNet income | 163 | 149"
    return quarterly("2025-03-31", statement("Statements of Income", columns, rows, tagged=False))


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Revenue rose 16.9%.", "verified"),
        ("The percentage change in revenue from 2024 to 2025 is 16.9%.", "verified"),
        ("The percentage change in revenue from 2024 to 2025 is 11.0%.", "not_contradicted"),
        (
            "Revenue rose 16.9% from the first quarter of 2024 to the same period in 2025.",
            "verified",
        ),
        ("We expect revenue of $1,318 million in 2025.", "forecast"),
        ("Revenue in 2025: $1,318 million.", "forecast"),
    ],
)
def test_beside_one_10q_a_year_under_way_is_the_year_so_far(claim, expected):
    expect(verify(claim, first_quarter(), as_of="2025-05-10"), expected)


def test_beside_one_10q_a_fiscal_quarter_may_go_by_its_calendar_name():
    year = prose("See our annual report for the year ended June 30, 2024.")
    rows = "Revenue | 1,318 | 1,127 | 2,570 | 2,201"
    sales = statement("Statements of Income", to_date("2024-12-31"), rows, tagged=False)
    filed = filing(year, sales, form="10-Q", period="2024-12-31/6")
    expect(verify("Revenue was $1,318 million in Q4 2024.", filed), "verified")
    expect(verify("Revenue was $1,318 million in Q4 of fiscal 2024.", filed), "not_verified")
    claim = "Revenue rose 16.9% in the three months ended December 31, 2024 compared to 2023."
    expect(verify(claim, filed), "verified")
