import textwrap

import pytest

from moatcheck.reading.formats import read_document
from moatcheck.reading.sentences import plain, sentences, unwrapped


def read(text):
    return sentences(read_document("note.txt", text.encode()))


def rows(text):
    return [
        dict(zip(s.columns, (c.text for c in s.cells), strict=True))
        for s in read(text)
        if s.kind == "row"
    ]


def test_the_document_is_the_file_itself_and_lines_are_counted():
    text = "# Title\r\n\r\nOne. Two.\r\nThree.\r\n"
    assert read_document("a.md", text.encode("utf-8-sig")).text == text
    assert [s.line for s in read(text)] == [1, 3, 3, 4]


@pytest.mark.parametrize("margin", [40, 60, 72, 100])
def test_hard_wrapped_lines_are_one_sentence(margin):
    written = [
        (
            "Revenue in North America rose to $4.2 billion in FY24, "
            "while Europe and Greater China fell 3% on weak Home Depot orders."
        ),
        (
            "Management says Tarn Valves will add 40 Service Centres in Texas, "
            "Ohio and New Mexico before the end of March 2026."
        ),
    ]
    assert [plain(s.text) for s in read(textwrap.fill(" ".join(written), margin))] == written


def test_the_lines_of_a_terse_note_stay_apart():
    lines = [
        "Rev $6.15bn, +2% y/y on price",
        "EBIT $2,255m",
        "Coal the surprise, +38% in the quarter",
        "EPS $3.15",
    ]
    assert [s.text for s in read("\n".join(lines))] == lines


@pytest.mark.parametrize(
    "title",
    [
        "Results\n=======",
        "Results\n-------",
        "RESULTS",
        "1. Results",
        "2.1 Results",
        "■Results",
        "【Results】",
        "**Results**",
        "=== Results ===",
        "Results\n",
    ],
)
def test_headings_are_known_by_their_look(title):
    *_, heading, sentence = read(f"We like it.\n\n{title}\nSales rose 5%.")
    assert (heading.kind, sentence.text) == ("heading", "Sales rose 5%.")
    assert "results" in sentence.headings[-1].lower()


@pytest.mark.parametrize(
    "bullet", ["- ", "* ", "• ", "・", "●", "1. ", "(1) ", "①", "a) ", "－ ", "> - ", "•\t"]
)
def test_a_bullet_is_not_part_of_its_sentence(bullet):
    assert [s.text for s in read(f"{bullet}Sales rose 5%\n{bullet}EPS fell 2%")] == [
        "Sales rose 5%",
        "EPS fell 2%",
    ]


@pytest.mark.parametrize(
    "line",
    ["▲3%の減収", "△5億ドルの赤字", "-3% in Europe", "(3%) in Europe", "1.5 billion members"],
)
def test_a_sign_or_figure_is_not_taken_for_a_bullet(line):
    assert [s.text for s in read(line)] == [line]


@pytest.mark.parametrize(
    "table",
    [
        "| | FY23 | FY24 |\n|--|--:|--:|\n| Net sales | 3,733 | 4,200 |\n| Units | | 9 |",
        "\tFY23\tFY24\nNet sales\t3,733\t4,200\nUnits\t\t9",
        (
            "            FY23     FY24\n---------  -----    -----\nNet sales  3,733    4,200\n"
            "Units                   9"
        ),
        (
            "<table><tr><th></th><th>FY23</th><th>FY24</th></tr>\n"
            "<tr><td>Net sales</td><td>3,733</td><td>4,200</td></tr>\n"
            "<tr><td>Units</td><td></td><td>9</td></tr></table>"
        ),
    ],
    ids=["pipes", "tabs", "spaces", "tags"],
)
def test_each_figure_stands_under_its_header(table):
    assert rows(table) == [
        {"": "Net sales", "FY23": "3,733", "FY24": "4,200"},
        {"": "Units", "FY23": "", "FY24": "9"},
    ]


def test_a_ragged_table_loses_no_cell():
    long, short = read("| Item | FY24 |\n|---|---|\n| Sales | 42 | +5% |\n| EPS | 2.41")
    assert ([c.text for c in long.cells], long.columns) == (
        ["Sales", "42", "+5%"],
        ("Item", "FY24", ""),
    )
    assert [c.text for c in short.cells] == ["EPS", "2.41"]


ESG = "4/8/25<br>外部スコアは12.5（Low）{}管理66.1<br>論点は人材と電力"
MOAT = "4/8/25<br>配送網の密度が高く、地場の問屋には真似ができない。"


@pytest.mark.parametrize("pipe", ["｜", " ｜ ", "|", " | ", "│"])
@pytest.mark.parametrize(
    "header", ["| ESG | 優位性 |\n|---|---|\n", "| ESG | 優位性 | |\n|-|-|-|\n"]
)
def test_a_pipe_typed_in_a_cell_of_prose_shifts_no_column(pipe, header):
    [table] = read_document("a.md", f"{header}| {ESG.format(pipe)} | {MOAT} |".encode()).blocks
    assert [cell.text for cell in table.rows[1].cells] == [ESG.format(pipe), MOAT]


def test_a_pipe_in_prose_that_sits_in_the_header_row_shifts_no_column():
    [table] = read_document("a.md", f"| {ESG.format('|')} | {MOAT} |\n|---|---|".encode()).blocks
    assert [cell.text for cell in table.rows[0].cells] == [ESG.format("|"), MOAT]


@pytest.mark.parametrize("row", ["| 規模 ｜ {} |", "｜規模｜{}｜", "規模｜{}"])
def test_a_full_width_pipe_still_parts_cells_that_the_header_expects(row):
    [table] = read_document("a.md", f"| 項目 | 内容 |\n|-|-|\n{row.format(MOAT)}".encode()).blocks
    assert [cell.text for cell in table.rows[1].cells] == ["規模", MOAT]


def test_two_spaces_after_a_full_stop_make_no_table():
    text = "Sales rose by a tenth over the year.  Up 5%\nMargins widened in every region.  Up 2pt"
    assert {s.kind for s in read(text)} == {"prose"}


def test_struck_out_text_and_comments_are_not_read():
    text = "~~Sales rose 9%.~~ Sales rose 5%.\n\n<!-- was 7%\nlast draft -->"
    assert [s.text for s in read(text)] == ["Sales rose 5%."]


@pytest.mark.parametrize(
    ("wrapped", "whole"),
    [
        ("売上\r\n高は1,5\r\n95億\r\nドル", "売上高は1,595億ドル"),
        ("前期の▲\n3.2%と15.1\n%", "前期の▲3.2%と15.1%"),
        ("Sales were $4.2\n  billion in 2024,\n> 5% up", "Sales were $4.2 billion in 2024, 5% up"),
    ],
)
def test_unwrapping_makes_broken_words_and_figures_whole(wrapped, whole):
    assert unwrapped(wrapped) == whole


def test_what_a_converter_to_markdown_adds_is_not_read():
    exported = (
        "■ Results\\\n\nSales were US\\$4.2bn, up \\~5%.\n\n"
        "![][image1]\n\n[image1]: <data:image/png;base64,iVBORw0+99/12==>"
    )
    assert [unwrapped(s.text) for s in read(exported)] == [
        "■ Results",
        "Sales were US$4.2bn, up ~5%.",
    ]


def test_a_caption_is_not_the_header_of_its_table():
    text = "図表1\u3000業績推移\n\n決算期   売上高\n24/5実   51,362"
    assert rows(text) == [{"決算期": "24/5実", "売上高": "51,362"}]


@pytest.mark.parametrize(("rest", "warned"), [("        grew 2%.\n", True), ("", False)])
def test_a_table_whose_cells_wrap_is_named_in_a_warning(rest, warned):
    rule = "-" * 24
    table = f"{rule}\nStance  Thesis\n------- ----------------\nBuy     Case volume\n{rest}"
    warnings = read_document("a.md", f"{table}\nHold    Dear.\n{rule}".encode()).warnings
    assert ["table at line 1" in warning for warning in warnings] == [True] * warned


def test_a_no_break_space_reads_as_a_space():
    assert plain("switching\u00a0costs") == "switching costs"
