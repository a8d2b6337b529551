from datetime import date

import pytest

from moatcheck.reading.fiscal import Period


@pytest.mark.parametrize("lengths", [("Three", "Six"), ("Six", "Three")])
def test_year_to_date_is_not_the_quarter_in_either_column_order(write, when, lengths):
    numbers = {"Three": "110 | 100", "Six": "210 | 195"}
    first, second = lengths
    filing = write.quarter(
        write.table(f"""
            | 2*{first} Months Ended June 30, | 2*{second} Months Ended June 30,
            | 2025 | 2024 | 2025 | 2024
            Revenue | {numbers[first]} | {numbers[second]}
        """)
    )
    assert [when(filing, printed) for printed in ("110", "100", "210", "195")] == [
        "2025-06-30/3",
        "2024-06-30/3",
        "2025-06-30/6",
        "2024-06-30/6",
    ]


@pytest.mark.parametrize(
    ("header", "period"),
    [
        ("2Q25", "2025-06-30/3"),
        ("Q1 2025", "2025-03-31/3"),
        ("Q2'24", "2024-06-30/3"),
        ("1H25", "2025-06-30/6"),
        ("YTD 2024", "2024-06-30/6"),
        ("Second Quarter 2024", "2024-06-30/3"),
        ("13 Weeks Ended June 30, 2025", "2025-06-30/3"),
        ("Twenty-Six Weeks Ended June 29, 2024", "2024-06-29/6"),
        ("Trailing four quarters ended June 30, 2025", "2025-06-30/12"),
        ("Year Ended Dec.&#160;31, 2024", "2024-12-31/12"),
        ("As of 12/31/2024", "2024-12-31/0"),
        ("2024", "2024-06-30/None"),
        ("2027", None),
        ("Full Year 2025 Guidance", None),
        ("Three and Six Months Ended June 30, 2025", None),
    ],
)
def test_a_header_gives_its_period_or_none(write, when, header, period):
    filing = write.quarter(write.table(f"| {header}\nRevenue | $120\nCosts | 80"))
    assert when(filing, "$120") == period


def test_bare_years_take_their_length_from_the_title(write, when):
    title = "<p>Sales for the six months ended June 30 were as follows:</p>"
    filing = write.quarter(title + write.table("| 2025 | 2024\nSales | $210 | $195"))
    assert when(filing, "$195") == "2024-06-30/6"


def test_a_quarters_end_beside_the_year_end_is_a_balance(write, when):
    filing = write.quarter(write.table("| June 30, 2025 | December 31, 2024\nLand | $70 | $65"))
    assert (when(filing, "$70"), when(filing, "$65")) == ("2025-06-30/0", "2024-12-31/0")


def test_a_year_named_for_its_start_ends_in_the_next(write, when):
    prose = "<p>Fiscal 2024 had 52 weeks; fiscal 2023, which ended January 28, 2024, too.</p>"
    table = write.table("| Fiscal 2024 | Fiscal 2023\nNet sales | $150 | $140")
    filing = write.parse(prose + table, ended="February 2, 2025")
    assert (when(filing, "$150"), when(filing, "$140")) == ("2025-02-02/12", "2024-01-28/12")


def test_two_fiscal_years_may_end_in_one_calendar_year(write, when):
    prose = "<p>Our last two years ended December 31, 2023 and January 1, 2023.</p>"
    table = write.table("| 2023 | 2022\nNet sales | $150 | $140")
    filing = write.parse(prose + table, ended="December 31, 2023")
    assert (when(filing, "$150"), when(filing, "$140")) == ("2023-12-31/12", "2023-01-01/12")


def test_a_row_that_names_a_period_holds_until_the_next(write, when, cell):
    filing = write.parse(
        write.table("""
            | East | West
            Year ended December 31, 2024
            Revenues:
            >Tools | $50 | $60
            Operating income | 9 | 11
            Year ended December 31, 2023
            Revenues:
            >Tools | $40 | $45
            Operating income | 7 | 8
        """)
    )
    assert (when(filing, "11"), when(filing, "7")) == ("2024-12-31/12", "2023-12-31/12")
    assert (cell(filing, "$45").groups, cell(filing, "$45").columns) == (("Revenues:",), ("West",))


def test_quarters_may_be_rows(write, when):
    filing = write.parse(
        write.table("| 2024 | 2023\nFirst quarter | $100 | $90\nFourth quarter | 130 | 115")
    )
    assert (when(filing, "$90"), when(filing, "130")) == ("2023-03-31/3", "2024-12-31/3")


def test_a_roll_forward_has_balances_at_its_ends_and_flows_between(write, when):
    filing = write.parse(
        write.table("""
            | Goodwill
            Balance at December 31, 2022 | $500
            Acquisitions | 25
            Balance at December 31, 2023 | $525
        """)
        + "<p>Stores were as follows:</p>"
        + write.table("| 2024\nBeginning of year | 310\nOpened | 12\nEnd of year | 322")
    )
    assert [when(filing, printed) for printed in ("$500", "25", "310", "12", "322")] == [
        "2022-12-31/0",
        "2023-12-31/12",
        "2023-12-31/0",
        "2024-12-31/12",
        "2024-12-31/0",
    ]


def test_a_row_at_the_end_of_a_named_year_is_that_years_balance(write, when):
    rows = "| Units\nOutstanding at the end of 2023 | 51\nOutstanding at the end of 2024 | 43"
    assert when(write.parse(write.table(rows)), "51") == "2023-12-31/0"


def test_maturities_and_years_of_opening_are_no_periods(write, when):
    filing = write.parse(
        write.table("| December 31, 2024\nNotes due March 1, 2031 | $700\nMarch 1, 2029 | 300")
        + "<p>Payments are as follows:</p>"
        + write.table("| Leases\n2026 | $41\n2027 | 39")
        + "<p>Sales of stores were as follows:</p>"
        + write.table("Year opened | Sales\n2021 | $17\n2022 | 15")
    )
    assert when(filing, "$700") == when(filing, "300") == "2024-12-31/0"
    assert when(filing, "$41") is None
    assert when(filing, "$17") != "2021-12-31/12"


@pytest.mark.parametrize(
    "rows",
    [
        "| 2024 | Change | 2023 | Change | 2022\nSales | $132 | 10% | $120 | 20% | $100",
        "| 2024 | 2023 | % Change | 2022 | % Change\nSales | $132 | $120 | 10% | $100 | 20%",
        "| 2022 | 2023 | 2024 | 2023 vs. 2022 | 2024 vs. 2023\n"
        "Sales | $100 | $120 | $132 | 20% | 10%",
    ],
)
def test_a_change_belongs_to_the_later_of_the_periods_it_compares(write, cell, when, rows):
    filing = write.parse(write.table(rows))
    assert (when(filing, "10%"), when(filing, "20%")) == ("2024-12-31/12", "2023-12-31/12")
    assert cell(filing, "20%").change == "percent"
    assert cell(filing, "20%").base == Period(date(2022, 12, 31), 12)


def test_a_sequential_change_is_told_from_the_yearly_one(write, cell):
    filing = write.quarter(
        write.table("""
            | 3*Three Months Ended | Q/Q | Y/Y
            | June 30, 2025 | March 31, 2025 | June 30, 2024 | |
            Revenue | $150 | $125 | $100 | 20% | 50%
        """)
    )
    assert cell(filing, "20%").base.end == date(2025, 3, 31)
    assert cell(filing, "50%").base.end == date(2024, 6, 30)


def test_a_change_that_could_be_of_either_year_has_no_period(write, when):
    filing = write.parse(
        write.table("| 2024 | 2023 | 2022 | Change\nSales | $130 | $120 | $100 | 3%")
    )
    assert when(filing, "3%") is None


def test_changes_are_amounts_percentages_or_points(write, cell):
    filing = write.parse(
        write.table("""
            (in millions) | 2024 | 2023 | 2*Change
            Sales | $1,200 | $1,000 | $200 | 20%
            Costs | 660 | 600 | 60 | 10
            Margin | 45.0% | 40.0% | 5.0% |
        """)
    )
    read = [cell(filing, printed) for printed in ("60", "10", "5.0%")]
    assert [(figure.value, figure.unit, figure.change) for figure in read] == [
        (60_000_000, "money", "amount"),
        (10, "percent", "percent"),
        (5, "points", "amount"),
    ]


def test_a_december_column_is_no_decrease(write, cell):
    filing = write.quarter(write.table("| Jun. 30, 2025 | Dec. 31, 2024\nDebt | $70 | $65"))
    assert cell(filing, "$65").change == ""


def test_a_share_of_sales_takes_the_period_of_the_column_before(write, cell, when):
    filing = write.parse(
        write.table("| 2024 | % of Sales | 2023 | % of Sales\nCosts | $60 | 55.5 | $50 | 52.5")
    )
    assert (when(filing, "52.5"), cell(filing, "52.5").unit) == ("2023-12-31/12", "percent")


def test_any_number_of_weeks_may_be_spelled_out(write, when):
    table = write.table(
        "| Thirteen Weeks Ended | Twenty-Five Weeks Ended | Forty-One Weeks Ended\n"
        "| June 30, 2025 | June 30, 2025 | June 30, 2025\nSales | $10 | $20 | $30"
    )
    filing = write.quarter(table)
    assert [when(filing, amount)[11:] for amount in ("$10", "$20", "$30")] == ["3", "6", "9"]


def test_under_at_or_for_a_row_tells_whether_it_is_a_balance(write, when):
    filing = write.parse(
        write.table(
            "| 2*At or for the year ended December 31,\n| 2024 | 2023\nNet income | $12 | $11\n"
            "Total deposits | 901 | 880\nAverage assets | 990 | 970\nTotal assets | 999 | 980"
        )
    )
    assert [when(filing, n)[11:] for n in ("$12", "901", "990", "999")] == ["12", "0", "12", "0"]


def test_a_total_under_fiscal_months_is_of_their_quarter(write, when):
    filing = write.parse(
        write.table("""
            Period | Shares Purchased | Value That May Yet Be Purchased
            September 30, 2024 - October 27, 2024 | 110 | $900
            October 28, 2024 - November 24, 2024 | 120 | 800
            November 25, 2024 - January 1, 2025 | 130 | 700
            Total | 360 |
        """)
    )
    assert (when(filing, "360"), when(filing, "800")) == ("2025-01-01/3", "2024-11-24/0")


def test_a_total_under_months_with_a_gap_has_no_period(write, when):
    table = "| Shares\nMay 1 - May 31, 2024 | 11\nJuly 1 - July 31, 2024 | 12\nTotal | 23"
    assert when(write.parse(write.table(table)), "23") is None


@pytest.mark.parametrize("header", ["12/21", "Dec-21", "Change vs 2021", "up 9% from fiscal 2021"])
def test_a_header_that_only_hints_at_a_time_gives_no_period(write, when, header):
    assert when(write.parse(write.table(f"| {header}\nSavings | $15\nOther | 4")), "$15") is None


def test_a_calendar_year_is_not_the_fiscal_year(write, when):
    table = write.table("| Ours | Theirs\nVolume | $12 | $9")
    filing = write.parse(f"<p>Volumes for calendar year 2023:</p>{table}", ended="June 30, 2024")
    assert when(filing, "$12") == "2023-12-31/12"


def test_rows_under_a_closing_group_are_balances(write, when):
    filing = write.parse(
        write.table("""
            | Year ended December 31, 2024
            Net sales | $500
            Stores open at end of period: |
            >East | 41
        """)
    )
    assert (when(filing, "$500"), when(filing, "41")) == ("2024-12-31/12", "2024-12-31/0")


def test_under_a_title_about_debt_earnings_are_still_a_flow(write, when):
    table = write.table("| 2024 | 2023\nEBITDA | $70 | $60\nAdjusted debt | 210 | 200")
    filing = write.parse(f"<p>Debt / EBITDA was as follows:</p>{table}")
    assert (when(filing, "$70"), when(filing, "210")) == ("2024-12-31/12", "2024-12-31/0")


def test_net_property_among_a_segments_flows_is_a_balance(write, when):
    table = write.table("| 2024 | 2023\nSales | $70 | $60\nProperty and equipment, net | 21 | 20")
    assert when(write.parse(table), "20") == "2023-12-31/0"


def test_what_falls_due_beyond_twelve_months_is_no_years_flow(write, when):
    table = write.table("| Total | Beyond 12 Months\nLeases | $70 | $60")
    filing = write.quarter(f"<p>As of June 30, 2025, we owed the following:</p>{table}")
    assert when(filing, "$60") == "2025-06-30/0"


def test_columns_between_an_opening_and_a_closing_balance_are_flows(write, when):
    filing = write.parse(
        "<p>Our accrued liabilities were as follows:</p>"
        + write.table("""
            | Balance at Beginning of Period | Accruals | Balance at End of Period
            2024 | | |
            Accrued returns | $60 | 15 | 75
        """)
    )
    assert [when(filing, n) for n in ("$60", "15", "75")] == [
        "2023-12-31/0",
        "2024-12-31/12",
        "2024-12-31/0",
    ]
