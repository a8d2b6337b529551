"""Words beside a figure that change what it measures, and what they leave open to an accusation."""

import pytest

from .checking import check_note, expect, verify
from .invented import filing, income, prose, statement, table, years
from .larkspur import annual

UNDECIDED = "not_contradicted "


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Excluding the effect of foreign exchange, revenue rose 14% in 2024.", "verified"),
        ("Revenue rose 14% in 2024, before the impact of currency translation.", "verified"),
        ("Revenue, excluding the impact of exchange rates, rose 14% in 2024.", "verified"),
        ("Revenue rose 12% in 2024, excluding the effect of foreign exchange.", "not_verified"),
        (
            "Excluding foreign exchange, EMEA revenue rose 26% in 2024 and 15% in 2023.",
            UNDECIDED * 2,
        ),
        (
            "In 2024 revenue rose 12% and 14% on a reported and currency-neutral basis, "
            "respectively.",
            "verified verified",
        ),
        (
            "Excluding restructuring charges, adjusted operating income was $925m in 2024.",
            "verified",
        ),
        ("Capital expenditures (including finance leases) were $260m in 2024.", UNDECIDED),
        ("The 53rd week of 2024 added $90m of revenue and raised EPS by $0.05.", UNDECIDED * 2),
        ("Pension costs included in operating income were $700m in 2024.", UNDECIDED),
        ("Cash and cash equivalents averaged $960m in 2024.", UNDECIDED),
        ("After capital expenditures of $216m, free cash flow was $718m in 2024.", "verified " * 2),
        ("In 2024 operating cash flow of $934m less capex of $216m was ample.", "verified " * 2),
        ("In 2024 there was $287m of cash spent on buybacks.", "verified"),
        ("In 2024 revenue of $4,812m edged past the $4,750m consensus.", "verified forecast"),
        ("Revenue was $4,812m in 2024, compared with 2023 revenue of $4,296m.", "verified " * 2),
        ("In 2024 EMEA revenue rose 23% versus 9% in the Americas.", "verified verified"),
        ("Hand tools were the worry in 2024, with revenue down 3%.", "verified"),
        ("Outdoor gear was the surprise in 2024, with revenue up 38%.", UNDECIDED),
        ("Bank of the North, for comparison, had about 18,600 employees.", "other_company"),
        (
            "2024年の研究開発費は3.18億ドルで、営業利益8.67億ドルの37%に相当する。",
            "verified " * 2 + UNDECIDED,
        ),
        ("2024年は増益となり、営業利益率は15%、17%、18%と上がってきた。", UNDECIDED * 3),
    ],
)
def test_a_true_figure_is_read_with_what_qualifies_it(claim, expected):
    expect(verify(claim, annual()), expected)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("In 2024 we return $413m to shareholders.", "verified"),
        ("In 2024 we returned $380m to shareholders.", UNDECIDED),
        ("In 2024 we returned $560m to shareholders.", "contradicted"),
        ("In 2024 EMEA contributed $1,100m of revenue.", UNDECIDED),
        ("In 2024 EMEA contributed $1,700m of revenue.", "contradicted"),
        ("2024年末の棚卸資産は9.1億ドルで、評価損には注意したい。", "contradicted"),
    ],
)
def test_a_doubt_holds_only_as_far_as_it_could_explain_the_figure(claim, expected):
    expect(verify(claim, annual()), expected)


SPOKEN = "Thank you. We had a good 2024. We grew. We thank our teams. We are proud. We sold more. "


@pytest.mark.parametrize(
    "remark",
    [
        "We repaid $900 million of debt.",
        "We hired 12,000 employees during the year.",
        "We generated $700 million of cash.",
        "300 of our stores now have rental.",
        "We spent $150 million of capex on new stores.",
        "We have $400 million left for share repurchases.",
        "Gross margin expansion of 40 basis points came from freight.",
        "We lapped revenue growth of 10%.",
        "Quarter to date, revenue is up 5%.",
        "Let me talk about rental, which had a great year. Revenue grew 17%.",
        "We are pleased with our progress in India, where revenue grew 17%.",
    ],
)
def test_a_speakers_figure_for_a_part_is_not_held_against_the_whole(remark):
    facts = check_note(f"{SPOKEN}Our full-year revenue was $4.812 billion. {remark}", annual())
    expect(facts, "verified not_contradicted")


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("We opened 412 stores in 2024.", "not_verified"),
        ("2024年の出店は412店。", "not_verified"),
        ("We repaid $1,492 million of long-term debt in 2024.", "not_verified"),
        ("We ended 2024 with 412 stores.", "verified"),
        ("We ended 2024 with 350 stores.", "contradicted"),
        ("We generated $700 million of operating cash flow in 2024.", "contradicted"),
    ],
)
def test_what_was_done_to_a_holding_is_not_the_holding(claim, expected):
    expect(verify(claim, annual()), expected)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Revenue rose to $4,812m in 2024.", "verified"),
        ("Revenue fell to $4,812m in 2024.", "ambiguous"),
        ("2024年の純利益は6.43億ドルに増加した。", "verified"),
        ("2024年の純利益は6.43億ドルに減少した。", "ambiguous"),
    ],
)
def test_the_right_level_by_the_wrong_way_is_not_verified(claim, expected):
    expect(verify(claim, annual()), expected)


def test_figures_follow_their_listed_periods_without_respectively():
    claim = "Revenue for the six and three months ended June 30, 2025 was $2,437m and $1,263m."
    expect(verify(claim), "verified verified")


def test_a_figure_after_the_verb_number_is_no_label():
    expect(verify("At the end of 2024 our employees number 18,600.", annual()), "verified")


def test_a_notes_bare_eps_may_be_adjusted_only_if_it_is_the_higher():
    note = "# Larkspur\n\n## 2025/2/27\n\nFY24 売上 48.12億ドル、EPS {}\n\n## 2024/3/1\n\n様子見。"
    expect(check_note(note.format("2.95"), annual()), "verified not_contradicted")
    expect(check_note(note.format("2.15"), annual()), "verified contradicted")


def test_a_rate_restated_in_constant_currency_leaves_the_next_as_reported():
    note = "In 2024 revenue rose 12%, or 14% in constant currency. EMEA revenue rose 31%."
    expect(check_note(note, annual()), "verified verified contradicted")


def with_tables(*tables):
    rows = "Revenue | $900 | $800\nNet income | $90 | $70"
    return filing(income(years(2024, 2023), rows), *tables)


def untagged(title, rows, caption="(In millions)"):
    return statement(title, years(2024, 2023), rows, caption, tagged=False)


def test_a_gaap_row_of_a_reconciliation_is_not_adjusted():
    rows = """
        Reconciliation of GAAP to non-GAAP measures:
        GAAP operating income | $131 | $102
        Non-GAAP operating income | $164 | $139
        """
    filed = with_tables(untagged("Other Measures", rows))
    expect(verify("Adjusted operating income was $164m in 2024.", filed), "verified")
    expect(verify("Adjusted operating income was $131m in 2024.", filed), "not_verified")


def test_a_row_less_another_metric_is_not_that_metric():
    filed = with_tables(untagged("Other Measures", "Adjusted EBITDA less capex | $187 | $155"))
    expect(verify("Adjusted EBITDA was $187m in 2024.", filed), "not_verified")


def test_the_cost_of_a_kind_of_revenue_is_no_revenue():
    filed = with_tables(untagged("Costs", "Cost of service revenue | $213 | $188"))
    expect(verify("Service revenue was $213m in 2024.", filed), "not_verified")
    expect(verify("Cost of service revenue was $213m in 2024.", filed), "verified")


def test_a_net_amount_is_not_corrected_to_the_gross_one():
    rows = "Property and equipment | $508 | $470\nLess accumulated depreciation | (365) | (346)"
    filed = with_tables(untagged("Balances", rows))
    expect(verify("Net property and equipment was $143m in 2024.", filed), UNDECIDED)


def test_a_table_that_lists_a_segment_is_not_under_its_heading():
    sales = "Revenue:\nAmericas | $600 | $540\nEMEA | 300 | 260\nTotal revenue | $900 | $800"
    rows = "| 2024 | 2023\nAmericas | 4.2% | 6.1%\nEMEA | 7.3% | 2.9%\nTotal | 5.1% | 5.0%"
    listed = table("EMEA", rows, "The following table presents comparable sales increases:")
    filed = with_tables(statement("Segment Information", years(2024, 2023), sales), listed)
    expect(verify("Comparable sales rose 4.2% in the Americas in 2024.", filed), "verified")


def test_a_rate_that_improved_may_have_fallen():
    filed = with_tables(prose("In 2024, our accident frequency improved 20% compared with 2023."))
    expect(verify("Accident frequency fell 20% in 2024.", filed), UNDECIDED)


def test_a_count_from_the_annual_report_still_stands_two_quarters_later():
    note = "Q2 2025 revenue was $1,263m. The loyalty program has 9.3 million members."
    expect(check_note(note), "verified verified")


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Revenue excluding surcharges grew 12% in 2024.", "not_verified"),
        ("仮に2024年の売上が12%増えたとする。", "not_verified"),
        ("2024年の Hand tools は12.36億ドル、本数ベースで8%減。", "verified not_contradicted"),
        (
            "We expect revenue between $4.7 to $4.9 billion, including $618m of services.",
            "forecast " * 2,
        ),
        ("Gross margin is expected to be 43%, plus or minus 120 basis points.", "forecast " * 2),
    ],
)
def test_a_figure_that_is_supposed_or_worked_over_is_not_the_filed_one(claim, expected):
    expect(verify(claim), expected)


def test_a_products_name_in_a_table_costs_the_author_no_points():
    rows = "| $m | FY2024 |\n|---|---|\n| Trade Pass revenue | 226 |\n| Flagship revenue | 310 |"

    facts = check_note(rows)

    expect(facts, UNDECIDED * 2)
    assert "other_company" not in [fact.unverifiable_reason for fact in facts]


def test_a_product_that_the_filings_know_is_no_company_for_owning_something():
    said = [f"In its {n} year, builders liked TorqueOS." for n in ("first", "second", "third")]
    known = filing(*map(prose, said), income(years(2024, 2023), "Revenue | $4,812 | $4,296"))

    (fact,) = verify("TorqueOS's library now runs 4,400 applications.", known)

    assert fact.unverifiable_reason != "other_company"


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("In 2024 Asia Pacific revenue fell 5% and EMEA 23%.", "contradicted not_verified"),
        ("In 2024 revenue was $4,812m, and most tools ship within 412 days.", "verified"),
        (
            "2024年のEPSは2.60ドル、2023年に42.96億ドルあった売上高は48.12億ドルになった。",
            "verified verified not_contradicted",
        ),
    ],
)
def test_a_figure_takes_its_verb_or_its_noun_from_beside_it(claim, expected):
    expect(verify(claim), expected)
