"""A figure that is set beside another keeps its own period, subject and sign."""

import pytest

from .checking import check_note, expect, verify
from .invented import filing, income, prose, statement, years

TWO_YEARS = years(2024, 2023)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        (
            "Revenue was $4,812m in 2024, up 12% from last year's revenue of $4,296m.",
            "verified verified verified",
        ),
        (
            "Revenue was $4,812m in 2024, up 12% from last year's revenue of $4,269m.",
            "verified verified transposed_digits",
        ),
        (
            "Operating income rose $150m to $867m, or 18.0% of revenue, in 2024 from $717m, "
            "or 16.7% of revenue, in 2023.",
            "verified verified verified verified verified",
        ),
        (
            "Gross margin in 2024 was 120 basis points above last year's 40.9%.",
            "verified verified",
        ),
        ("R&D in 2024 was about even with the prior year at $318m.", "verified"),
        ("Net income in 2024 was 26% higher than in 2023.", "verified"),
        (
            "At the end of 2024 cash was $1,073m and inventories $739m, against $862m and $794m.",
            "verified verified verified verified",
        ),
        ("In 2024 revenue rose 12% and net income 26.", "verified verified"),
        ("Q2 2025 revenue rose 8% on the quarter and 10% on the year.", "verified verified"),
        ("2024年のEPSは$2.60/前年$2.04。", "verified verified"),
        ("In 2024 revenue was up 12%, or 516 million.", "verified verified"),
        ("2024 Rev 4.81bn vs 4.79, +12%", "verified not_contradicted verified"),
        (
            "Operating cash flow was $934m in 2024, or 1.5 times net income, up from 788 million.",
            "verified not_contradicted verified",
        ),
        (
            "EPS reached $2.60 in 2024, helped by a tax rate that fell to 21.7% from 22.9%.",
            "verified verified verified",
        ),
        (
            "Cash ended 2024 at $1,073m where there had been $862m.",
            "verified verified",
        ),
        (
            "In 2024 a $58m gain on Brazil pushed diluted EPS up to $2.60.",
            "not_contradicted verified",
        ),
        ("営業利益率は15.1%@FY22→16.7%→18.0%@FY24。", "verified not_contradicted verified"),
        ("2024年の販管費率は17.5%。", "verified"),
        ("In 2024 we grew revenue 12% net income rose 26%.", "verified verified"),
        (
            "In 2024 revenue in EMEA and Asia Pacific grew 23% and 5% as reported.",
            "verified verified",
        ),
        (
            "In 2024 EMEA revenue grew to $1,385m, and Asia Pacific, at 14% of revenue, lagged.",
            "verified verified",
        ),
    ],
)
def test_each_figure_of_a_comparison_is_checked(claim, expected):
    expect(verify(claim), expected)


@pytest.mark.parametrize(
    "sentence",
    [
        "That is better than at Zentor, where revenue fell 4% in 2024.",
        "So on 52 weeks revenue grew 9% in 2024.",
        "We returned cash to shareholders, $287m of it to retire stock.",
        "We returned $413m to shareholders, 287 million of it to retire stock.",
        "2024年の在庫関連の引当は6.1億ドル。",
        "2024年のリストラ等は7,100万ドル。",
        "Those sales were $3,400m in 2024.",
        "So far this year we have repurchased $210m of stock.",
        "Setting the charge aside, net income was $701m.",
        "なお一時費用などを除く非GAAPでは、EPSは2.78ドル。",
        "Revenue of $5.1 to $5.3 billion, and net income up 14% to 16%.",
        "Its 2024 sales were €3.1bn, and gross margin was 50.8%.",
        "Zentor, the only challenger of any size, increased revenue by 17% in 2024.",
        "In 2024 revenue grew because of an increase of 9% from higher prices.",
    ],
)
def test_a_figure_of_something_else_is_not_accused(sentence):
    facts = check_note(f"Revenue for 2024 was $4,812m. {sentence}")
    expect(facts, " ".join(["verified", *["not_contradicted"] * (len(facts) - 1)]))
    assert len(facts) > 1


def test_a_column_for_the_year_before_measures_what_the_last_one_does():
    table = "| FY2024 | Operating margin | Year earlier |\n|-|-|-|\n| EMEA | 17.8% | 15.6% |"
    expect(check_note(table), "verified verified")


def test_last_year_in_a_review_of_the_year_just_ended_may_be_the_one_before():
    note = "# Larkspur\n\n## 2025/2/27\n\n【FY24 通期】\n前期の純利益は5.12億ドルだった。"
    expect(check_note(note), "not_contradicted")


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("It lost $64m in 2024, or $0.26 a share.", "not_contradicted not_contradicted"),
        ("Earnings were $0.26 a share in 2024.", "wrong_direction"),
        ("Investment income was $37m in 2024.", "verified"),
        ("Investment income was $12m in 2023.", "not_verified"),
    ],
)
def test_a_sign_is_read_as_the_sentence_and_the_row_give_it(claim, expected):
    results = income(
        TWO_YEARS, "Net income | $(64) | $51\nDiluted earnings per share | $(0.26) | $0.20"
    )
    other = statement(
        "Other Items",
        TWO_YEARS,
        "Investment (income) loss | $(37) | $12",
        "(In millions)",
        tagged=False,
    )
    expect(verify(claim, filing(results, other)), expected)


def test_more_than_halved_is_less_than_half():
    filed = filing(income(TWO_YEARS, "Net income | $230 | $500"), prose("Results fell."))
    expect(verify("Net income more than halved in 2024.", filed), "not_contradicted")
