"""Faults that other tools have, and that real filings invite. Each has a filing of its own."""

from decimal import Decimal

import pytest

from .checking import check_note, expect, verify
from .invented import filing, income, prose, quarterly, statement, table, tag, to_date, years

TWO_YEARS = years(2024, 2023)


@pytest.mark.parametrize("tagged", [True, False])
@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Diluted EPS was $2.41 in 2024.", "verified"),
        ("Net income was $48.2 million in 2024.", "verified"),
        ("Net income was $48.2 billion in 2024.", "wrong_scale"),
        ("Diluted EPS was $2,410 in 2024.", "contradicted"),
        ("2024年の純利益は4,820万ドル、EPSは2.41ドル。", "verified verified"),
        ("2024年の純利益は482億ドル。", "wrong_scale"),
    ],
)
def test_a_tables_scale_spares_its_per_share_row(claim, expected, tagged):
    rows = """
        Revenue | $391,700 | $355,100
        Net income | 48,200 | 41,300
        Diluted earnings per share | $2.41 | $2.07
        """
    filed = filing(income(TWO_YEARS, rows, "(In thousands, except per share)", 3, tagged=tagged))
    expect(verify(claim, filed), expected)


def test_a_tag_in_prose_is_scaled_once_and_quoted_to_the_sentences_end():
    debt = tag("7.4", "LongTermDebt", "2024-12-31/0", scale=9)
    sentence = "At December 31, 2024, long-term debt was ${} billion, none of it secured."
    filed = filing(prose(sentence.format(debt) + " It bears a fixed rate."))
    facts = verify("Long-term debt was $7.4 billion at the end of 2024.", filed)
    expect(facts, "verified")
    assert facts[0].evidence[0].quote == sentence.format("7.4")


@pytest.mark.parametrize("tagged", [True, False])
@pytest.mark.parametrize(
    ("order", "cells"), [((3, 6), "110 | 100 | 210 | 195"), ((6, 3), "210 | 195 | 110 | 100")]
)
@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Q2 revenue was $210 million.", "wrong_period"),
        ("Q2 revenue was 210.", "not_verified"),
        ("Q2 revenue grew 10%.", "verified"),
        ("Q2 grew 10%.", "not_contradicted"),
        ("First-half revenue was $210 million, up 7.7%.", "verified verified"),
        ("第2四半期の売上高は2.1億ドル。", "wrong_period"),
    ],
)
def test_the_year_to_date_is_not_the_quarter(claim, expected, order, cells, tagged):
    columns = to_date("2025-06-30", order)
    filed = quarterly("2025-06-30", income(columns, f"Revenue | {cells}", tagged=tagged))
    expect(verify(claim, filed), expected)


def test_q4_is_found_by_dates_though_a_quarter_is_repeated_under_other_labels():
    first = "2024-03-31/3"
    filings = [
        filing(income(years(2024), "Revenue | $460")),
        quarterly("2024-03-31", income([first], "Revenue | $100")),
        quarterly("2024-06-30", income(["2024-06-30/3", first], "Revenue | $110 | $100")),
        quarterly("2024-09-30", income(["2024-09-30/3"], "Revenue | $120")),
        quarterly("2025-03-31", income(["2025-03-31/3", first], "Revenue | $141 | $100")),
    ]
    facts = verify("Q4 2024 revenue was $130 million.", *filings)
    expect(facts, "verified")
    assert all(f"${n} million" in facts[0].evidence[0].formula for n in (460, 100, 110, 120))
    expect(verify("Q4 2024 revenue was $120 million.", *filings), "contradicted")


@pytest.fixture(scope="module")
def split():
    before = income(years(2023, 2022), "Diluted earnings per share | $4.00 | $3.10")
    after = income(TWO_YEARS, "Diluted earnings per share | $0.50 | $0.40")
    return filing(before, period="2023-12-31/12"), filing(after)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Diluted EPS rose 25% in 2024.", "verified"),
        ("Diluted EPS was $0.40 in 2023.", "verified"),
        ("Diluted EPS rose 29% in 2023.", "verified"),
        ("Diluted EPS fell 87.5% in 2024.", "not_verified"),
        ("2024年のEPSは前年比+25%。", "verified"),
    ],
)
def test_growth_across_a_split_compares_like_with_like(split, claim, expected):
    expect(verify(claim, *split), expected)


@pytest.mark.parametrize("claim", ["Diluted EPS was $4.00 in 2023.", "2023年のEPSは4.00ドル。"])
def test_a_figure_from_before_a_split_is_verified_with_a_note(split, claim):
    facts = verify(claim, *split)
    expect(facts, "verified")
    assert "$0.40" in " ".join(facts[0].notes)


@pytest.fixture(scope="module")
def amended():
    part_three = prose("<b>Item 11. Executive Compensation</b>", "This amendment adds Part III.")
    rows = "Revenue | $910 | $840\nNet income | ${} | $71"
    return (
        filing(income(TWO_YEARS, rows.format(80)), signed="2025-02-20"),
        filing(part_three, form="10-K/A", signed="2025-04-25"),
        filing(income(TWO_YEARS, rows.format(65)), form="10-K/A", signed="2025-08-12"),
    )


@pytest.mark.parametrize(
    "claim", ["Net income was $80 million in 2024.", "2024年の純利益は80百万ドル。"]
)
@pytest.mark.parametrize("order", [1, -1])
def test_a_restatement_counts_from_the_day_it_was_filed(amended, claim, order):
    may = verify(claim, *amended[::order], as_of="2025-05-15")
    expect(may, "verified")
    assert "$65 million" in " ".join(may[0].notes)

    september = verify(claim, *amended[::order], as_of="2025-09-15")
    expect(september, "contradicted")
    assert september[0].filed_value == "$65 million"


@pytest.mark.parametrize(
    ("claim", "as_of", "expected"),
    [
        ("Net income was $65 million in 2024.", "2025-09-15", "verified"),
        ("Net income was $65 million in 2024.", "2025-05-15", "verified"),
        ("Revenue was $910 million in 2024.", "2025-09-15", "verified"),
        ("Net income rose 12.7% in 2024.", "2025-05-15", "verified"),
        ("Net income fell 8.5% in 2024.", "2025-09-15", "verified"),
        ("Net income rose 12.7% in 2024.", "2025-09-15", "contradicted"),
        ("Net margin was 8.8% in 2024.", "2025-09-15", "contradicted"),
    ],
)
def test_arithmetic_follows_a_restatement(amended, claim, as_of, expected):
    expect(verify(claim, *amended, as_of=as_of), expected)


def test_an_amendment_of_part_three_alone_changes_nothing(amended):
    facts = verify("Net income was $80 million in 2024.", *amended[:2], as_of="2025-09-15")
    expect(facts, "verified")
    assert facts[0].notes == []


@pytest.mark.parametrize("encoding", ["utf-8", "cp932"])
@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("2024年の純損益は△５億ドル。", "verified"),
        ("2024年の純損益は５億ドルの黒字。", "wrong_direction"),
    ],
)
def test_shift_jis_is_read_like_its_utf8_twin(note, expected, encoding):
    filed = filing(
        income(TWO_YEARS, "Revenue | $4,812 | $4,296\nNet income (loss) | $(500) | $212")
    )
    facts = check_note(note.encode(encoding), filed)
    expect(facts, expected)
    assert Decimal(facts[0].reading.value) == (-500_000_000 if "△" in note else 500_000_000)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Revenue was $905 million in 2022.", "verified"),
        ("Revenue was $1.24 billion in 2024.", "verified"),
        ("Revenue grew at a 17% CAGR from 2022 to 2024.", "verified"),
        ("Revenue was $905 billion in 2022.", "wrong_scale"),
    ],
)
def test_a_caption_may_change_between_years_and_use_odd_words(claim, expected):
    old = income(
        years(2023, 2022), "Revenue | $1,087,000 | $905,000", "(000s omitted)", tagged=False
    )
    new = income(TWO_YEARS, "Revenue | $1,240 | $1,087", "(Dollars in Millions)", tagged=False)
    expect(verify(claim, filing(old, period="2023-12-31/12"), filing(new)), expected)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Capex was $216 million in 2024.", "verified"),
        ("Capex rose 12% in 2024.", "verified"),
        ("Capex fell 12% in 2024.", "wrong_direction"),
        ("Free cash flow was $1,150 million in 2024.", "contradicted"),
        ("Larkspur bought back $287 million of stock in 2024.", "verified"),
        ("2024年の設備投資は2.16億ドル。", "verified"),
    ],
)
def test_a_payment_in_brackets_is_an_amount_spent(claim, expected):
    expect(verify(claim), expected)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Revenue was $3,518 million in fiscal 2022.", "verified"),
        ("Revenue was $3,207 million in fiscal 2021.", "verified"),
        ("Revenue grew 9.7% in fiscal 2022.", "verified"),
        ("Revenue was $3,207 million in fiscal 2022.", "wrong_period"),
        ("Revenue was $3,207 million in the year ended January 1, 2022.", "verified"),
    ],
)
def test_two_fiscal_years_may_end_in_one_calendar_year(claim, expected):
    rows = income(["2022-12-31/52w", "2022-01-01/52w"], "Revenue | $3,518 | $3,207")
    expect(verify(claim, filing(rows, period="2022-12-31/52w"), as_of="2023-03-01"), expected)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Interest expense was $46.3 million in 2024.", "verified"),
        ("Interest expense was $53.8 million in 2024.", "wrong_period"),
        ("Interest expense was $46.3 billion in 2024.", "wrong_scale"),
    ],
)
def test_a_table_parted_by_a_page_keeps_its_headers_and_scale(claim, expected):
    rows = "Revenue | $4,812.4 | $4,296.1\nCost of revenue | 2,786.2 | 2,539.7"
    rest = table("", "Interest expense | 46.3 | 53.8\nNet income | $643.5 | $512.9", "")
    page_break = '<p>41</p><hr style="page-break-after:always"/>'
    expect(verify(claim, filing(income(TWO_YEARS, rows, tagged=False), page_break, rest)), expected)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Gross margin was 41.7% in Q2 2025.", "wrong_period"),
        ("Asia Pacific revenue rose 3% in Q2 2025.", "contradicted"),
        ("Asia Pacific revenue fell 3% in Q2 2025.", "verified"),
        ("Asia Pacific revenue rose 3% in the first half of 2025.", "verified"),
        ("2025年第2四半期のアジア太平洋の売上高は前年同期比+3%。", "contradicted"),
    ],
)
def test_finding_the_number_in_the_filing_proves_nothing(claim, expected):
    expect(verify(claim), expected)


@pytest.mark.parametrize(
    ("claim", "shown"),
    [
        ("Free cash flow was $2,808m in 2024.", "Free cash flow | $2,808"),
        ("Free cash flow was $5,894m in 2024.", "$3,452 million = $5,894 million"),
        ("Buybacks were $17.0bn in 2024.", "we repurchased $17.0 billion"),
        ("Buybacks were $16,713m in 2024.", "Repurchases of common stock"),
    ],
)
def test_either_definition_is_verified_and_the_evidence_says_which(claim, shown):
    flows = """
        Net cash provided by operating activities | $9,346 | $8,379
        Purchases of property and equipment | (3,452) | (3,606)
        Repurchases of common stock | (16,713) | (12,101)
        """
    own = """
        Cash used in investing activities | (3,325) | (3,667)
        Dividends paid | (3,213) | (3,173)
        Free cash flow | $2,808 | $1,539
        """
    filed = filing(
        prose("In 2024, we repurchased $17.0 billion of our common stock."),
        statement("Non-GAAP Measures", TWO_YEARS, own, tagged=False),
        statement("Consolidated Statements of Cash Flows", TWO_YEARS, flows),
    )
    facts = verify(claim, filed)
    expect(facts, "verified")
    assert shown in (facts[0].evidence[0].formula or facts[0].evidence[0].quote)


@pytest.mark.parametrize(
    ("own_number", "claim", "expected"),
    [
        (2024, "Net sales were $15,951 million in fiscal 2024.", "verified"),
        (2024, "Net sales were $15,266 million in fiscal 2024.", "wrong_period"),
        (2024, "Net sales grew 4.5% in FY24.", "verified"),
        (2024, "2025年1月期の売上高は159億5,100万ドル。", "verified"),
        (2024, "2024年1月期の売上高は159億5,100万ドル。", "wrong_period"),
        (2024, "25/1期の売上高は前期比+4.5%。", "verified"),
        (2025, "Net sales were $15,951 million in fiscal 2025.", "verified"),
        (2025, "Net sales were $15,951 million in fiscal 2024.", "wrong_period"),
        (2025, "Net sales were $15,951 million in FY1/25.", "verified"),
        (2025, "2025年1月期の売上高は159.5億ドル。", "verified"),
    ],
)
def test_a_year_of_53_weeks_goes_by_the_companys_own_number(own_number, claim, expected):
    filed = filing(
        prose(f"Fiscal {own_number} had one more week than fiscal {own_number - 1}."),
        income(["2025-02-02/53w", "2024-01-28/52w"], "Net sales | $15,951 | $15,266"),
        period="2025-02-02/53w",
        fiscal_year=own_number,
    )
    expect(verify(claim, filed), expected)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Net operating revenues were $4,706 million in 2024.", "verified"),
        ("Net operating revenues were $9,904 million in 2024.", "not_verified"),
        ("Revenue grew 15.3% in 2024.", "not_verified"),
        ("2024年の売上高は99.04億ドル。", "not_verified"),
        ("Larkspur's payments volume was $1,262 billion in 2024.", "verified"),
        ("Larkspur's payments volume was $734 billion in 2024.", "not_verified"),
        ("Marlow's payments volume was $1,262 billion in 2024.", "not_verified"),
        ("Marlow's payments volume was $734 billion in 2024.", "not_contradicted"),
    ],
)
def test_an_investees_or_a_rivals_row_is_not_the_companys(claim, expected):
    filed = filing(
        table(
            "The following table compares our network with those of our competitors for 2024:",
            "| Larkspur | Marlow | Kestrel\nPayments volume ($B) | 1,262 | 734 | 168",
            "",
        ),
        income(TWO_YEARS, "Net operating revenues | $4,706 | $4,575\nNet income | 1,063 | 1,071"),
        statement(
            "A summary of financial information for our equity method investees is as follows:",
            TWO_YEARS,
            "Net operating revenues | $9,904 | $8,590\nGross profit | 3,877 | 3,312",
            tagged=False,
        ),
    )
    expect(verify(claim, filed), expected)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Subscription revenue grew 8% in 2024.", "verified"),
        ("Subscription revenue grew 7.5% in 2024.", "verified"),
        ("Subscription revenue grew 9% in 2024.", "contradicted"),
        ("Subscription revenue was $2,150 million in 2024.", "verified"),
        ("Subscription revenue was $2,000 million in 2023.", "verified"),
    ],
)
def test_a_printed_rate_and_the_true_one_are_both_right_beside_footnote_cells(claim, expected):
    rows = """
        | 2*2024 | 2*2023 | % Change
        Subscription revenue | $2,150 | (1) | $2,000 | (2) | 8%
        Other revenue | 311 | | 296 | | 5%
        """
    expect(verify(claim, filing(table("Results for the year ended December 31", rows))), expected)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("2024 OR 59.9%, 240bps better.", "verified verified"),
        ("The OR worsened by 2.4pt in 2024.", "wrong_direction"),
        ("2024年のORは62.3%。", "wrong_period"),
    ],
)
def test_a_lower_operating_ratio_is_a_better_one(claim, expected):
    rows = "Operating ratio | 59.9% | 62.3%"
    expect(verify(claim, filing(statement("Operating Statistics", TWO_YEARS, rows, ""))), expected)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("The net loss was $37.4 million in 2024.", "verified"),
        ("Net income was $37.4 million in 2024.", "not_verified"),
        ("Larkspur made a net loss of $21.6 million in 2023.", "wrong_direction"),
        ("Interest expense was $0 million in 2024.", "verified"),
        ("Interest expense was $12.5 million in 2024.", "wrong_period"),
        ("Revenue was $481.2 million in 2024.", "verified"),
        ("Revenue was $512.4 million in 2024.", "contradicted"),
    ],
)
def test_signs_dashes_duplicates_and_another_revenue_concept_are_read(claim, expected):
    rounded = tag("0.5", "Revenues", "2024-12-31/12", scale=9)
    rows = """
        Net sales | $481.2 | $429.6
        Interest expense | — | 12.5
        Net income (loss) | $(37.4) | $21.6
        """
    filed = filing(prose(f"Revenue was ${rounded} billion in 2024."), income(TWO_YEARS, rows))
    expect(verify(claim, filed), expected)
