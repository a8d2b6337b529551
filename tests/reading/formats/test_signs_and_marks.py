"""A figure keeps its sign and its digits, wherever the line breaks and whatever is beside it."""

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

from moatcheck.kb.filings.blocks import Grid
from moatcheck.kb.filings.source import read_source
from moatcheck.reading.formats import read_document
from moatcheck.reading.sentences import sentences, unwrapped

OPENING = "Orders thinned out as the winter went on, and the yards stood idle for weeks."


def read(data, name="a.pdf"):
    return sentences(read_document(name, data))


def texts(data, name="a.pdf"):
    return [unwrapped(s.text) for s in read(data, name)]


def rows(data):
    return [(s.columns, [c.text for c in s.cells]) for s in read(data) if s.kind == "row"]


def printed(*lines):
    def draw(canvas):
        canvas.setFont("Helvetica", 10)
        for number, line in enumerate(lines):
            canvas.drawString(60, 700 - 13 * number, line)

    return draw


@pytest.mark.parametrize(
    ("line", "following"),
    [
        ("Operating income was", "-$31 million."),
        ("Free cash flow totaled", "−$31 million"),
        ("Sales growth came in at", "–4.2% for the year."),
        ("Net margin in 2024", "-4.2%, a new low."),
    ],
)
def test_a_minus_that_opens_a_wrapped_line_stays_with_its_sentence(line, following):
    assert texts(f"{line}\n{following}\n".encode(), "a.txt") == [f"{line} {following}"]


@pytest.mark.parametrize("dash", ["-", "–"])
@pytest.mark.parametrize(
    "items",
    [
        ["$640 million of revenue", "$95 million of operating income"],
        ["$95 million of operating income.", "Margins held", "12% more orders."],
        ["-$31 million of net income", "$95 million of other income"],
    ],
)
def test_a_dash_that_touches_a_figure_is_a_bullet_in_a_list_of_bullets(write, dash, items):
    lines = [dash + item for item in items]
    assert texts("\n".join(["In 2024:", *lines]).encode(), "a.txt")[1:] == items
    assert texts(write.docx("\n\n".join(lines)), "a.docx") == items
    assert texts(write.drawn(printed(*lines))) == items


@pytest.mark.parametrize(
    "lines",
    [
        ["-3% in Europe", "-5% in Asia"],
        ["-$31 million of cash flow", "+$12 million of other income"],
        ["−$9 million of sales lost to currency"],
    ],
)
def test_a_list_of_negative_figures_keeps_its_signs(lines):
    note = "\n".join(["-Demand fell", "", "By region:", *lines])
    assert texts(note.encode(), "a.txt")[2:] == lines


def test_a_figure_alone_on_its_line_keeps_its_minus_beside_bullets():
    note = b"Net income:\n-$31 million\n-Demand fell"
    assert texts(note, "a.txt") == ["Net income:", "-$31 million", "Demand fell"]


def test_bullets_after_a_blank_line_are_another_list():
    note = "Net income:\n-$31 million in 2024\n\n-Demand fell\n\n営業利益は\n-46百万ドルだった。"
    assert texts(note.encode(), "a.txt")[1::2] == [
        "-$31 million in 2024",
        "営業利益は-46百万ドルだった。",
    ]


@pytest.mark.parametrize(
    ("end", "start", "whole"),
    [
        ("Net income was -", "$31 million.", "Net income was -$31 million."),
        ("Growth slowed to –", "4.2%.", "Growth slowed to –4.2%."),
        ("Net income was -$", "31 million.", "Net income was -$31 million."),
        ("Net income was $-", "31 million.", "Net income was $-31 million."),
        ("Sales were weak (-", "4.2%).", "Sales were weak (-4.2%)."),
        ("It had sales growth -", "4.2%.", "It had sales growth -4.2%."),
        ("Price +2%, volume -", "4%.", "Price +2%, volume -4%."),
        ("We look for 5%-", "6% a year.", "We look for 5%-6% a year."),
        ("We look for 5–", "6% a year.", "We look for 5–6% a year."),
        ("We look for 5% -", "6% a year.", "We look for 5% - 6% a year."),
        ("One bright spot –", "$95 million of profit.", "One bright spot – $95 million of profit."),
        ("Debt was $1.2 bil-", "lion.", "Debt was $1.2 billion."),
        ("It raised its divi-", "dend.", "It raised its dividend."),
        ("It doubled amorti-", "sation.", "It doubled amortisation."),
        ("It is capital-", "intensive.", "It is capital-intensive."),
        ("It repaid short-", "and long-term debt.", "It repaid short- and long-term debt."),
    ],
)
def test_a_pdf_line_that_ends_in_a_dash_is_joined_as_it_was_typed(write, end, start, whole):
    assert texts(write.drawn(printed(f"{OPENING} {end}", start))) == [OPENING, whole]


def marked(canvas, x, y, text, size=6.5, rise=4):
    """What stands between carets is raised."""
    for index, piece in enumerate(text.split("^")):
        points = size if index % 2 else 10
        canvas.setFont("Helvetica", points)
        canvas.drawString(x, y + rise * (index % 2), piece)
        x += stringWidth(piece, "Helvetica", points)


@pytest.mark.parametrize("mark", ["1", "12", "1,2", "(3)", "[4]", "b", "(a)", "*", "†", "ii"])
@pytest.mark.parametrize(("size", "rise"), [(6.5, 4), (8, 2.5), (10, 4)])
def test_a_raised_mark_is_no_part_of_a_figure(write, mark, size, rise):
    def draw(canvas):
        marked(canvas, 60, 700, f"In 2023^{mark}^ it made $95^{mark}^ million.", size, rise)
        table = [["$m", f"2024^{mark}^", "2023"], ["Sales", "640", "610"]]
        for down, row in enumerate([*table, [f"Tax^{mark}^", f"7^{mark}^", "9"]]):
            for across, cell in enumerate(row):
                marked(canvas, 60 + 90 * across, 640 - 16 * down, cell, size, rise)

    data = write.drawn(draw)
    assert texts(data)[0] == "In 2023 it made $95 million."
    assert rows(data)[-1] == (("$m", "2024", "2023"), ["Tax", "7", "9"])


@pytest.mark.parametrize(
    ("typed", "whole"),
    [
        ("It has 40 m^2^ a shop.", "It has 40 m² a shop."),
        ("Its 4^th^ plant opens in 2026^E^.", "Its 4th plant opens in 2026E."),
        ("It made ^1^$95 million.^2^ Sales rose.", "It made $95 million. Sales rose."),
        ("It made $95² million.", "It made $95 million."),
        ("^1^25 shops are leased.", "25 shops are leased."),
    ],
)
def test_what_is_raised_reads_alike_in_every_format(write, typed, whole):
    pieces = list(enumerate(typed.split("^")))
    page = "".join(f"<sup>{text}</sup>" if n % 2 else text for n, text in pieces)
    high = '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>'
    runs = "".join(f"<w:r>{high * (n % 2)}<w:t>{text}</w:t></w:r>" for n, text in pieces)
    for name, data in {
        "a.pdf": write.drawn(lambda canvas: marked(canvas, 60, 500, typed)),
        "a.html": f"<p>{page}</p>".encode(),
        "a.docx": write.word_xml(f"<w:p>{runs}</w:p>"),
    }.items():
        assert read_document(name, data).text.strip() == whole, name


TABLE = [["$m", "2024", "2023"], ["Sales", "640", "610"], ["Net income", "(31)", "12"]]


@pytest.mark.parametrize("angle", [90, 180, 270, 30])
@pytest.mark.parametrize("ruled", [False, True])
@pytest.mark.parametrize("prose", [["Sales rose 5%."], [OPENING, "Sales rose 5%."]])
def test_a_turned_table_is_read_beside_upright_prose(write, angle, ruled, prose):
    def draw(canvas):
        printed(*prose)(canvas)
        canvas.translate(300, 320)
        canvas.rotate(angle)
        for down, row in enumerate(TABLE):
            for across, cell in enumerate(row):
                canvas.drawString(80 * across + 4, -18 * down - 13, cell)
        if ruled:
            canvas.grid([0, 80, 160, 240], [0, -18, -36, -54])

    data = write.drawn(draw)
    assert texts(data)[: len(prose)] == prose
    assert rows(data) == [(tuple(TABLE[0]), row) for row in TABLE[1:]]
    (filed,) = (block for block in read_source("a.pdf", data).blocks if isinstance(block, Grid))
    assert [[cell.text for cell in row] for row in filed.rows] == TABLE


@pytest.mark.parametrize("angle", [90, 45])
def test_turned_headers_head_their_columns_and_a_stamp_is_not_read(write, angle):
    def turned(canvas, x, y, text, angle):
        canvas.saveState()
        canvas.translate(x, y)
        canvas.rotate(angle)
        canvas.drawString(0, 0, text)
        canvas.restoreState()

    def draw(canvas):
        canvas.drawString(60, 720, OPENING)
        turned(canvas, 30, 560, "For clients of Acme Capital only", 90)
        turned(canvas, 172, 616, "2024", angle)
        turned(canvas, 272, 616, "2023", angle)
        for down, row in enumerate(TABLE[1:]):
            for across, cell in enumerate(row):
                canvas.drawString(60 + 100 * across, 600 - 18 * down, cell)

    data = write.drawn(draw)
    assert rows(data) == [(("", "2024", "2023"), row) for row in TABLE[1:]]
    assert len(texts(data)) == 3
