import io

from reportlab.pdfgen.canvas import Canvas

from moatcheck.kb.filings.parse import parse_filing, parse_parts

LONG = "We make hand tools for carpenters and sell them through our own stores and through other"


def find(filing, words):
    (passage,) = [passage for passage in filing.passages if words in passage.text]
    return passage


def test_passages_know_their_item_and_headings(write):
    filing = write.parse(
        write.table("<b>ITEM 7.</b> | <b>MANAGEMENT'S DISCUSSION</b>")
        + "<p><b>SEGMENT RESULTS</b></p><p><b>East</b></p><p><i>Net sales</i></p><p>They rose.</p>"
        "<p><b>West</b></p><p><u>Margins.</u> They fell.</p><p>So did prices.</p>"
        "<p><b>LIQUIDITY</b></p><p>Cash suffices, as Item 8 shows.</p>"
        "<p><b>Item 7A. Market Risk</b></p><p>Rates may move.</p>"
    )
    assert find(filing, "They rose").headings == ("SEGMENT RESULTS", "East", "Net sales")
    assert find(filing, "They fell").headings == ("SEGMENT RESULTS", "West", "Margins")
    assert find(filing, "So did").headings == ("SEGMENT RESULTS", "West")
    assert (find(filing, "Cash").item, find(filing, "Cash").headings) == ("Item 7", ("LIQUIDITY",))
    assert (find(filing, "Rates").item, find(filing, "Rates").headings) == ("Item 7A", ())


def test_a_segment_outlasts_subheadings_of_its_own_look(write):
    body = "".join(
        f"<p><b>{name}</b></p><p><b>Overview</b></p><p>It is old.</p>"
        f"<p><b>Revenues</b></p><p>Those of {name} rose.</p>"
        for name in ("Saws", "Drills", "Planes")
    )
    assert find(write.parse("<p>Item 7.</p>" + body), "of Drills").headings == (
        "Drills",
        "Revenues",
    )


def test_each_risk_factor_ends_the_one_before(write):
    risk = "Steel may cost more than we can pass on to the customers of our stores."
    filing = write.parse(
        "<p>Item 1A. Risk Factors</p><p><b>We face rivals.</b></p><p>They are large.</p>"
        f"<p><b>{risk}</b></p><p>Tariffs add to it.</p>"
    )
    assert find(filing, "Tariffs").headings == (risk.rstrip("."),)


def test_the_second_part_of_a_quarterly_report_has_its_own_items(write):
    filing = write.quarter(
        "<p>PART II - OTHER INFORMATION</p><p><b>Item 2. Sales of Securities</b></p><p>None.</p>"
    )
    assert find(filing, "None.").item == "Part II, Item 2"


def test_a_paragraph_is_rejoined_across_a_page_without_its_furniture(write):
    pages = [f"<p>Page {word} says little.</p>" for word in ("one", "two", "three")]
    pages += [f"<p>{LONG}</p>", "<p>American retailers.</p>"]
    body = "".join(
        f"{page}<p>Larkspur | 2024 Form 10-K | {n}</p>{write.page_break}<p>Table of Contents</p>"
        for n, page in enumerate(pages, 1)
    )
    filing = write.parse(body)
    assert find(filing, "carpenters").text == f"{LONG} American retailers."
    assert not any("2024 Form" in p.text or "Contents" in p.text for p in filing.passages)


def test_bullets_set_as_a_table_are_prose(write):
    filing = write.parse(write.table("• | Sales rose 5%.\n• | Costs fell."))
    assert (find(filing, "Sales rose").text, find(filing, "Costs").rows) == ("• Sales rose 5%.", ())


def test_hidden_text_and_raised_marks_are_left_out(write):
    filing = write.parse(
        '<p>We had 1,200<sup>3</sup> stores<span style="display:none"> (draft)</span> '
        "in our 50<sup>th</sup> year.</p><script>var sales = 1;</script>"
    )
    assert filing.passages[-1].text == "We had 1,200 stores in our 50th year."


def test_each_part_is_one_passage_and_a_table_finds_its_title_in_the_part_before(cell, when):
    parts = [
        "Item 7. Management's Discussion\nSales for the year ended December 31, 2024 rose.",
        "",
        "The following table shows sales by region (in thousands):",
        "| Year Ended December 31, | Change |\n| 2024 | 2023 | $ | % |\n"
        "| East | $ | 1,200 | $ | 1,000 | $ | 200 | 20.0 | % |\n"
        "| West | 450 | 500 | ( 50 | ) | (10.0) | % |\n| Share of total | 27 | % | 33 | % |\n"
        "Stores were:\n| 2024 |\n| Number of stores | 61 |",
    ]
    filing = parse_parts("10-K", parts)
    assert [passage.id for passage in filing.passages] == [0, 1, 2, 3]
    assert (filing.passages[3].item, filing.passages[3].unit) == ("Item 7", "(in thousands)")
    assert (cell(filing, "( 50)").value, cell(filing, "( 50)").change) == (-50_000, "amount")
    assert (when(filing, "33%"), when(filing, "(10.0)%")) == ("2023-12-31/12", "2024-12-31/12")
    stores = cell(filing, "61")
    assert filing.passages[3].rows[stores.row] == ("Number of stores", "61")


def test_a_ragged_row_that_fits_no_columns_gets_no_period(when):
    table = "| 2024 | 2023 | 2022 |\n| Sales | $ | 90 | $ | 80 | $ | 70 |\n| Gains | 4 | 3 |"
    filing = parse_parts("10-K", ["For the year ended December 31, 2024:", table])
    assert (when(filing, "$70"), when(filing, "4")) == ("2022-12-31/12", None)


def test_a_digit_struck_by_a_slip_of_formatting_was_still_filed(write):
    filing = write.parse('<p>We had 1,<span style="text-decoration:line-through">2</span>00 shops.')
    assert filing.passages[-1].text == "We had 1,200 shops."


def test_markdown_headings_and_tables_are_read(cell):
    text = (
        "# Results\n\n## East\n\nSales for the year ended December 31, 2024\nrose.\n\n"
        "| ($ in millions) | 2024 | 2023 |\n|---|--:|--:|\n"
        "| **Sales** | $90 | $80 |\n| Gains | | 3 |"
    )
    filing = parse_filing("results.md", text.encode())
    assert find(filing, "2024 rose.").headings == ("Results", "East")
    assert (cell(filing, "$90").label, cell(filing, "3").columns) == ("Sales", ("2023",))


def pdf(draw):
    file = io.BytesIO()
    canvas = Canvas(file)
    draw(canvas)
    canvas.save()
    return parse_filing("10-K.pdf", file.getvalue())


def test_a_pdfs_lines_become_paragraphs_under_their_headings():
    def draw(canvas):
        for y, font, text in [
            (760, "-Bold", "Item 1. Business"),
            (735, "-Oblique", "Our stores"),
            (715, "", LONG),
            (703, "", "retailers. We had 1,200"),
            (680, "", "Sales rose."),
        ]:
            canvas.setFont(f"Helvetica{font}", 10)
            canvas.drawString(40, y, text)
        canvas.setFont("Helvetica", 6)
        canvas.drawString(
            40 + canvas.stringWidth("retailers. We had 1,200", "Helvetica", 10), 707, "3"
        )

    passage = find(pdf(draw), "carpenters")
    assert passage.text == f"{LONG} retailers. We had 1,200"
    assert (passage.item, passage.headings, passage.page) == ("Item 1", ("Our stores",), 1)


def test_a_pdfs_two_columns_are_read_one_after_the_other():
    def draw(canvas):
        canvas.setFont("Helvetica", 10)
        for line in range(8):
            canvas.drawString(
                40, 700 - 12 * line, f"the left column goes on about revenue, {line}th,"
            )
            canvas.drawString(
                320, 700 - 12 * line, f"the right one speaks of costs instead, {line}th,"
            )

    text = " ".join(passage.text for passage in pdf(draw).passages)
    assert text.rindex("left column") < text.index("right one")


def test_a_pdfs_table_turned_on_its_side_is_read(when):
    def draw(canvas):
        canvas.rotate(90)
        canvas.setFont("Helvetica", 10)
        canvas.drawString(40, -60, "Sales for the year ended December 31, 2024 were as follows:")
        for y, row in enumerate([("", "2024", "2023"), ("East", "$90", "$80"), ("West", "9", "8")]):
            canvas.drawString(40, -90 - 14 * y, row[0])
            canvas.drawRightString(400, -90 - 14 * y, row[1])
            canvas.drawRightString(480, -90 - 14 * y, row[2])

    assert when(pdf(draw), "8") == "2023-12-31/12"
