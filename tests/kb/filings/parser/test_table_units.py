from decimal import Decimal

import pytest


def reading(figure):
    return figure.value, figure.unit, figure.scale_known


def test_a_tables_scale_spares_its_per_share_rows(write, cell):
    filing = write.parse(
        "<p>(In thousands, except per share data)</p>"
        + write.table("""
            | 2*2024
            Net income | $ | 48,200
            Earnings per share:
            >Diluted | $ | 2.41
            Shares used in computing earnings per share:
            >Diluted | | 20,000
        """)
    )
    assert reading(cell(filing, "$48,200")) == (48_200_000, "money", True)
    assert reading(cell(filing, "$2.41")) == (Decimal("2.41"), "per_share", True)
    assert reading(cell(filing, "20,000")) == (20_000_000, "shares", True)


@pytest.mark.parametrize(
    ("caption", "money", "shares"),
    [
        ("(Dollars in millions, shares in thousands)", 6, 3),
        ("(In millions, except number of shares, which are reflected in thousands)", 6, 3),
        ("(in thousands, except share and per share data)", 3, 0),
        ("Millions, Except Per Share Amounts", 6, 6),
        ("(Dollars and shares in billions)", 9, 9),
        ("(000’s omitted)", 3, 3),
        ("($000s)", 3, None),
        ("(millions of dollars)", 6, None),
        ("($ in MM)", 6, None),
    ],
)
def test_captions_in_many_words_set_the_scale(write, cell, caption, money, shares):
    table = write.table(f"{caption} | 2024\nRevenue | $35\nWeighted average shares | 12")
    filing = write.parse(table)
    assert reading(cell(filing, "$35")) == (35 * 10**money, "money", True)
    assert cell(filing, "12").value == 12 * 10 ** (shares or 0)
    assert cell(filing, "12").scale_known == (shares is not None)


def test_a_table_without_a_caption_does_not_borrow_the_last_ones(write, cell):
    filing = write.parse(
        write.table("(in millions) | 2024\nRevenue | $35")
        + "<p>Millions of people shop with us. Fees were as follows:</p>"
        + write.table("| 2024\nAudit | $910")
    )
    assert reading(cell(filing, "$910")) == (910, "money", False)


def test_a_sections_caption_holds_until_the_next_item(write, cell):
    filing = write.parse(
        "<p><b>Item 7. Management's Discussion</b></p>"
        "<p>Tabular amounts are in millions unless otherwise noted.</p>"
        + write.table("| 2024\nRevenue | $35")
        + "<p><b>Item 14. Fees</b></p>"
        + write.table("| 2024\nAudit | $910")
    )
    assert cell(filing, "$35").value == 35_000_000
    assert not cell(filing, "$910").scale_known


def test_a_row_or_column_may_have_its_own_scale(write, cell):
    filing = write.parse(
        "<p>(in millions)</p>"
        + write.table("| Shares (000s) | Amount\nIssued | 440 | $12\nRetired | 20 | 3")
        + "<p>Other measures follow (dollars in millions):</p>"
        + write.table("| 2024\nSales | $80\nVolume (in billions) | $1.5\nMembers (thousands) | 64")
    )
    values = [cell(filing, printed).value for printed in ("440", "3", "$1.5", "64")]
    assert values == [440_000, 3_000_000, 1_500_000_000, 64_000]


def test_counts_and_prices_among_money_are_not_scaled(write, cell):
    filing = write.parse(
        write.table("""
            (in millions, except per share data) | 2024
            Stores | $8,100
            Online | 900
            Number of stores | 2,347
            Average ticket | $89.31
            Debt to equity ratio | 2.8
        """)
    )
    assert reading(cell(filing, "$8,100")) == (8_100_000_000, "money", True)
    assert reading(cell(filing, "2,347")) == (2347, "count", True)
    assert reading(cell(filing, "$89.31")) == (Decimal("89.31"), "money", True)
    assert cell(filing, "2.8").value == Decimal("2.8")


def test_a_caption_of_barrels_makes_no_money(write, cell):
    filing = write.parse(write.table("(thousands of barrels daily) | 2024\nGasoline sales | 2,294"))
    assert reading(cell(filing, "2,294")) == (2_294_000, "count", True)


def test_signs_on_the_first_row_and_column_hold_for_the_rest(write, cell):
    filing = write.parse(
        write.table("""
            (in millions) | 2024 | 2023
            East | $500 | 450
            West | 300 | 250
            Margins:
            East | 31.0% | 30.5
            West | 22.3 | (1.5)
        """)
    )
    assert reading(cell(filing, "250")) == (250_000_000, "money", True)
    assert reading(cell(filing, "(1.5)")) == (Decimal("-1.5"), "percent", True)


def test_an_amount_after_a_margin_is_still_an_amount(write, cell):
    table = "(in millions) | 2024\nSales | $900.0\nGross margin | 45.2%\nExpenses | 123.4"
    assert cell(write.parse(write.table(table)), "123.4").value == 123_400_000


def test_brackets_dashes_and_basis_points_are_values(write):
    filing = write.parse(
        write.table("""
            (in millions) | 3*2024
            Loss | $ | (12 | )
            Gain | | — |
            Growth | | (3.5 | )%
            Spread | | −40 | bps
            Other | | N/A |
        """)
    )
    assert [(figure.printed, figure.value) for figure in filing.figures] == [
        ("$(12)", -12_000_000),
        ("—", 0),
        ("(3.5)%", Decimal("-3.5")),
        ("−40 bps", Decimal("-0.4")),
    ]


def test_footnote_marks_are_no_figures_and_no_digits(write):
    filing = write.parse(
        write.table("""
            | 2*2024<sup>1</sup> | 2023
            Sales (a) | $1,234<sup>2</sup> | | $1,100
            Costs<sup>(3)</sup> | 700 | (4) | (1)
        """)
    )
    assert [(f.label, f.value, f.period.end.year) for f in filing.figures] == [
        ("Sales", 1234, 2024),
        ("Sales", 1100, 2023),
        ("Costs", 700, 2024),
        ("Costs", -1, 2023),
    ]


def test_a_company_that_reports_to_the_dollar_needs_no_caption(write):
    rows = "".join(f"\nExpense {name} | ${n}45,678 | ${n}12,345" for n, name in enumerate("ABC", 1))
    filing = write.parse(write.table("| 2024 | 2023" + rows))
    assert [figure.scale_known for figure in filing.figures] == [True] * 6


def test_operating_figures_among_dollars_are_not_millions_of_dollars(write, cell):
    filing = write.parse(
        write.table(
            "(Dollars in millions) | 2024 | 2023\nRevenues | $520 | $480\n"
            "Retail sales (GWh) | 412 | 401\nHeating degree days | 4,100 | 4,300\n"
            "Branches | 41 | 42\nRevPAR | $182 | $175"
        )
    )
    read = [(cell(filing, n).value, cell(filing, n).unit) for n in ("412", "4,100", "41", "$182")]
    assert read == [(412, "count"), (4100, "count"), (41, "count"), (182, "money")]


def test_a_caption_over_the_last_column_does_not_scale_the_others(write, cell):
    filing = write.parse(
        write.table("""
            | Shares Purchased | Average Price Paid | Dollar Value Remaining
            | | | (in thousands)
            December 2024 | 412,300 | $51.20 | $88,000
        """)
    )
    assert (cell(filing, "412,300").value, cell(filing, "$88,000").value) == (412_300, 88_000_000)


@pytest.mark.parametrize(
    ("group", "unit", "value"),
    [
        ("Shares used in calculation (000s)", "shares", 21_000),
        ("Lease term (years)", "unknown", 21),
    ],
)
def test_a_group_names_the_unit_of_its_rows_in_a_column_of_money(write, cell, group, unit, value):
    table = write.table(f"(In millions) | 2024\nNet income | $70\n{group} |\n>Class A | 21")
    figure = cell(write.parse(table), "21")
    assert (figure.unit, figure.value) == (unit, value)


def test_securities_left_in_an_equity_plan_are_shares(write, cell):
    filing = write.parse(
        write.table("""
            | Exercise price | Number of securities available under equity compensation plans
            Approved plans | $12.50 | 4,100,000
        """)
    )
    assert cell(filing, "4,100,000").unit == "shares"


def test_an_amount_beside_its_share_is_no_percentage_where_it_lacks_a_sign(write, cell):
    table = "(In thousands) | 2*2024 | 2*2023\nEast | $1,500 | 60% | 1,400 | 58%"
    figure = cell(write.parse(write.table(table)), "1,400")
    assert (figure.unit, figure.value) == ("money", 1_400_000)


def test_a_scale_for_square_feet_is_not_that_of_the_count_beside_them(write, cell):
    table = write.table("Square footage in millions | Sq/ft | Count\nEast | 7 | 12")
    filing = write.parse(table)
    assert (cell(filing, "7").value, cell(filing, "12").value) == (7_000_000, 12)


def test_a_letter_that_may_be_a_scale_or_a_footnote_leaves_the_scale_open(write, cell):
    filing = write.parse(write.table("| 2024\nTransactions (B) | 41\nStores | 12"))
    assert (cell(filing, "41").scale_known, cell(filing, "12").scale_known) == (False, True)
