"""Which headers stand over a cell."""


def test_models_named_by_numbers_head_the_columns_beside_each_date(write, cell, when):
    filing = write.quarter(
        write.table("""
            | 3*Model
            As of 6/30/2025 | 210 | 340 | 340X
            Unfilled orders | 1,200 | 95 | 41
            As of 12/31/2024 | 210 | 340 | 340X
            Unfilled orders | 1,100 | 99 | 38
        """)
    )
    assert len(filing.figures) == 6
    assert cell(filing, "95").columns == cell(filing, "99").columns == ("Model", "340")
    assert (when(filing, "95"), when(filing, "99")) == ("2025-06-30/0", "2024-12-31/0")


def test_plain_numbers_beside_one_date_after_another_are_figures(write, when):
    table = "| 3*Stores\nAs of 6/30/2025 | 21 | 34 | 55\nAs of 12/31/2024 | 20 | 33 | 53\nNew | 1"
    assert when(write.quarter(write.table(table)), "34") == "2025-06-30/0"


def test_a_total_column_does_not_take_its_neighbours_header(write, cell):
    table = write.table("| Home | Other |\n| Market | Markets | Total\nSales | $10 | $20 | $30")
    assert cell(write.parse(table), "$30").columns == ("Total",)


def test_a_header_over_the_currency_sign_heads_its_number(write, cell):
    table = write.table("| East | | West |\nSales | $ | 10 | $ | 20")
    assert cell(write.parse(table), "$20").columns == ("West",)


def test_a_header_set_flush_right_heads_the_whole_run_of_columns(write, cell):
    filing = write.parse(
        write.table("""
            | | 2*Reported | | 2*Currency effect
            | 2024 | 2023 | 2022 | 2024 | 2023 | 2022
            Sales | $500 | $480 | $470 | $7 | $3 | $2
        """)
    )
    assert cell(filing, "$7").columns == ("Currency effect", "2024")


def test_the_first_line_of_a_wrapped_header_keeps_to_its_column(write, cell):
    filing = write.parse(
        write.table("""
            | 2*2024 | 2*2023
            | | Exercise | | Exercise
            | Shares | Price | Shares | Price
            Granted | 500 | $4.80 | 470 | $4.10
        """)
    )
    assert cell(filing, "470").columns == ("2023", "Shares")


def test_a_column_headed_by_a_dollar_sign_stays_apart_from_the_share_beside_it(write, cell):
    table = write.table("| 2*2024\n| $ | % of Sales\nCosts | $60 | 55.5%")
    assert cell(write.parse(table), "55.5%").columns == ("2024", "% of Sales")


def test_a_table_without_labels_keeps_its_first_column(write, when):
    table = write.table(
        "(In millions) | |\nJanuary 1, 2025 | Additions | June 30, 2025\n$70 | $5 | $75"
    )
    filing = write.quarter(table)
    assert (when(filing, "$70"), when(filing, "$5")) == ("2025-01-01/0", None)


def test_a_caption_that_mentions_basis_points_hides_no_change(write, cell):
    filing = write.parse(
        write.table("""
            | 2024 | 2023 | Change
            | 3*(in thousands, except basis points)
            Revenue | $500 | $400 | $100
        """)
    )
    assert cell(filing, "$100").change == "amount"


def test_pages_in_a_named_form_are_no_figures(write):
    table = write.table("| Page in Form 10-K\nBalance sheets | 52\nNotes | 57")
    assert write.parse(table).figures == ()


def test_a_short_label_with_a_tagged_rate_is_still_a_label(write, cell):
    rate = write.fact("2.5", "us-gaap:DebtInstrumentInterestRateStatedPercentage", "end", "pure")
    table = write.table(f"| 2024\n{rate}% Notes due 2030 | $500\n{rate}% Notes due 2040 | 400")
    assert cell(write.parse(write.header() + table), "400").label == "2.5% Notes due 2040"
