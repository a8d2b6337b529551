import io
import random

import openpyxl
import pytest

from moatcheck.errors import InputError
from moatcheck.reading.tabular import read_table

REQUIRED = ["ticker", "report"]


def read(text, encoding="utf-8"):
    return [
        (row.line, dict(row.values)) for row in read_table("m.csv", text.encode(encoding), REQUIRED)
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932", "euc_jp"])
@pytest.mark.parametrize("mark", [",", ";", "\t"])
def test_a_table_is_read_as_any_spreadsheet_saves_it(mark, encoding):
    text = (
        'Coverage, July||\r\n\r\n Ticker |REPORT|Due Date\r\nV|"投資, メモ;\n2.md"|\r\n'
        "||\r\nHD|hd.md\r\n"
    )
    assert read(text.replace("|", mark), encoding) == [
        (4, {"ticker": "V", "report": "投資, メモ;\n2.md", "due_date": ""}),
        (7, {"ticker": "HD", "report": "hd.md", "due_date": ""}),
    ]


def test_no_break_spaces_and_padding_are_dropped_from_text_and_workbooks_alike():
    book = openpyxl.Workbook()
    for row in (REQUIRED, ["V", "my\u00a0note.md"]):
        book.active.append(row)
    book.save(saved := io.BytesIO())
    for data in (saved.getvalue(), "ticker,report\nV\0,my\u00a0note.md".encode()):
        [row] = read_table("m", data, REQUIRED)
        assert row.values == {"ticker": "V", "report": "my note.md"}


def test_a_workbook_gives_what_its_cells_show_from_the_sheet_with_the_header():
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet()
    for row in (["Coverage"], [], ["銘柄", "Report", "Score"], [7203, "a.md", 0.7]):
        sheet.append(row)
    sheet["C4"].number_format = "0%"
    book.save(saved := io.BytesIO())
    [row] = read_table("m.xlsx", saved.getvalue(), REQUIRED, {"銘柄": "ticker"})
    assert (row.line, row.values) == (4, {"ticker": "7203", "report": "a.md", "score": "70%"})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n\n", "m.csv is empty"),
        ("ticker;file\nV;v.md", "m.csv has no report column"),
        ("ticker,report,Report\nV,a,b", "line 1: two columns are called report"),
        ("ticker,report\nV,a, b.md", "line 2: the row has more cells"),
        ('ticker,report\nV,"a.md\nHD,b.md\n', "line 2: a double quote is never closed"),
    ],
)
def test_an_ambiguous_table_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_random_tables_are_read_or_refused():
    choose, outcomes = random.Random(3), set()
    pieces = ["ticker,report\n", "V", ",", ";", "\t", '"', "\n", "\r", " ", "\0", "売上"]
    for _ in range(2000):
        try:
            rows = read("".join(choose.choices(pieces, k=choose.randint(0, 14))))
        except InputError:
            outcomes.add("refused")
        else:
            outcomes.add("read")
            assert all(set(REQUIRED) <= set(values) for _, values in rows)
    assert outcomes == {"read", "refused"}
