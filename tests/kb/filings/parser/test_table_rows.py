def placed(filing):
    return [(*figure.groups, figure.label) for figure in filing.figures]


def test_rows_stand_under_their_heads_until_the_total(write):
    filing = write.parse(
        write.table("""
            | 2024
            Revenues:
            >Tools | $60
            >Services | 40
            Total revenues | 100
            Cost of sales | 70
            Expenses:
            Selling | 10
            Research | 5
            | 15
            Operating income | 15
        """)
    )
    assert placed(filing) == [
        ("Revenues:", "Tools"),
        ("Revenues:", "Services"),
        ("Revenues:", "Total revenues"),
        ("Cost of sales",),
        ("Expenses:", "Selling"),
        ("Expenses:", "Research"),
        ("Expenses:", ""),
        ("Operating income",),
    ]


def test_a_segments_block_holds_all_its_measures(write):
    filing = write.parse(
        write.table("""
            | 2024
            East:
            Net sales | $60
            Operating income | 6
            West:
            Net sales | $40
            Percentage of total | 40%
        """)
    )
    assert placed(filing)[1:] == [
        ("East:", "Operating income"),
        ("West:", "Net sales"),
        ("West:", "Net sales", "Percentage of total"),
    ]


def test_indented_rows_are_parts_only_if_they_add_up(write):
    filing = write.parse(
        write.table(
            "| 2024\nSurgery | $50\n>Advanced | 30\n>General | 20\nCosts | 10\n>Profit | 40"
        )
    )
    assert placed(filing)[2:] == [("Surgery", "General"), ("Costs",), ("Profit",)]


def test_the_corner_cell_says_what_the_rows_are_of(write):
    filing = write.parse(write.table("Revenue per car | 2024\nGrain | $4,505"))
    assert placed(filing) == [("Revenue per car", "Grain")]


def test_a_wrapped_label_is_rejoined(write):
    table = write.table("| 2024\nIncome before taxes and\n>minority interests | $90")
    assert placed(write.parse(table)) == [("Income before taxes and minority interests",)]


def test_lists_side_by_side_keep_their_own_labels(write):
    table = write.table("State | Stores | State | Stores\nOhio | 70 | Utah | 25")
    assert [(f.label, f.value) for f in write.parse(table).figures] == [("Ohio", 70), ("Utah", 25)]


def test_products_named_by_number_are_headers(write):
    table = write.table("| 220 | 330 | Total\nDeliveries in 2024 | 9 | 5 | 14\nOrders | 7 | 1 | 8")
    assert write.parse(table).figures[1].columns == ("330",)


def test_a_row_span_does_not_shift_the_headers_below(write, when):
    filing = write.parse(
        '<table><tr><td rowspan="2">(in millions)</td><td colspan="2">Year</td></tr>'
        "<tr><td>2024</td><td>2023</td></tr><tr><td>Sales</td><td>$9</td><td>$8</td></tr></table>"
    )
    assert when(filing, "$9") == "2024-12-31/12"


def test_a_table_cut_by_a_page_keeps_its_title_unit_and_headers(write, cell, when):
    filing = write.parse(
        "<p>Cash flows were as follows (in thousands):</p>"
        + write.table("| 2024 | 2023\nNet income | $90 | $80")
        + f"<p>41</p>{write.page_break}<p>Table of Contents</p>"
        + write.table("2*Dividends | (30) | (25)")
    )
    figure = cell(filing, "(25)")
    passage = filing.passages[figure.passage]
    assert (figure.value, when(filing, "(25)")) == (-25_000, "2023-12-31/12")
    assert passage.rows[figure.row][figure.cell] == "(25)"
    assert passage.text.splitlines() == [
        "Cash flows were as follows (in thousands):",
        "2024 | 2023",
        "Net income | $90 | $80",
        "Dividends | (30) | (25)",
    ]


def test_page_and_exhibit_numbers_are_no_figures(write):
    assert not write.parse(write.table("| Page\nBusiness | 3\nRisk Factors | 14")).figures
