import io
import random
import re
from collections import Counter
from datetime import datetime

import pytest
import xlsxwriter

from moatcheck.errors import InputError
from moatcheck.reading import limits
from moatcheck.reading.formats import read_document
from moatcheck.reading.formats.sheets.number_formats import shown
from moatcheck.reading.sentences import sentences

ACCOUNTING = '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)'


def rows(document):
    return [
        dict(zip(s.columns, (cell.text for cell in s.cells), strict=True))
        for s in sentences(document)
        if s.kind == "row"
    ]


def csv(text, name="a.csv"):
    return read_document(name, text.encode())


def workbook(fill):
    with xlsxwriter.Workbook(saved := io.BytesIO()) as book:
        fill(book)
    return read_document("a.xlsx", saved.getvalue())


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (0.1235, "0.0%", "12.4%"),
        (2.675, "0.00", "2.68"),
        (0.03, "+0.0%;-0.0%", "+3.0%"),
        (-0.00001, "0.0%", "0.0%"),
        (-1234.5, "#,##0;(#,##0)", "(1,235)"),
        (-46, "#,##0;[Red]#,##0", "-46"),
        (-46, '#,##0;"▲"#,##0', "▲46"),
        (-5, "\\$#,##0", "-$5"),
        (-12.345, ACCOUNTING, "$(12.35)"),
        (0, ACCOUNTING, "$-"),
        (1200, "[$¥-411]#,##0", "¥1,200"),
        (1482600000, '$#,##0.0,,"m"', "$1,482.6m"),
        (2500000, '[>=1000000]0.0,,"M";0', "2.5M"),
        (2.5, "0.0#x", "2.5x"),
        (2026, '"FY"0"E"', "FY2026E"),
        (2026, 'General"E"', "2026E"),
        (25, '0"%"', "25%"),
        (3, ";;;", ""),
        (0.1 + 0.2, "General", "0.3"),
        (391035000000, "General", "391035000000"),
        (1500, "0.00E+00", "1500"),
        (datetime(2025, 3, 4), "dd/mm/yy", "2025-03-04"),
        (datetime(2024, 12, 31), "[$-409]mmm\\-yy;@", "Dec-24"),
        (datetime(2025, 3, 31), 'yyyy"年"m"月期"', "2025年3月期"),
    ],
)
def test_a_value_is_shown_as_its_format_says(value, code, text):
    assert shown(value, code) == text


@pytest.mark.parametrize("mark", [",", ";", "\t"])
def test_a_csv_keeps_every_column_under_a_title(mark):
    text = '"Tarn, 2024"\r\n\r\n$m|2024|2023\r\nSales|"1,640"|610\r\n||\r\nMargin|9.5%|8%\r\n'
    document = csv(text.replace("|", mark))
    assert document.blocks[0].text == "Tarn, 2024"
    assert rows(document) == [
        {"$m": "Sales", "2024": "1,640", "2023": "610"},
        {"$m": "Margin", "2024": "9.5%", "2023": "8%"},
    ]


def test_decimal_commas_are_read_as_such_throughout_the_file():
    assert rows(csv("sep=;\n$m;2024;2023\nSales;1.640;1 610,5\nMargin;9,5%;8%")) == [
        {"$m": "Sales", "2024": "1,640", "2023": "1,610.5"},
        {"$m": "Margin", "2024": "9.5%", "2023": "8%"},
    ]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("12.5-", "-12.5"),
        ("1.6704E+03", "1670.4"),
        ("3.91035E+11", "391.035 billion"),
        ("1 670,2", "1,670.2"),
    ],
)
def test_a_number_held_as_text_is_read_in_any_notation(typed, read):
    def fill(book):
        sheet = book.add_worksheet()
        sheet.write_row("A1", ["Metric", 2024])
        sheet.write_row("A2", ["Cash", typed])

    for document in (workbook(fill), csv(f"Metric\t2024\nCash\t{typed}", "a.tsv")):
        assert rows(document) == [{"Metric": "Cash", "2024": read}]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("$m;2024\nSales;1.640", "line 2: the point in 1.640"),
        ("$m,2024,2023\nSales,1,640,610", "line 2: 1,640 may be one figure"),
        ("Sales were $1,640 million.", r"line 1: \$1,640 may be one figure"),
        ('$m,2024\n"Sales,640', "line 2: a double quote is never closed"),
        ("1," * 300, "columns"),
        ("a,1\n" * (limits.MAX_TABLE_ROWS + 1), "rows"),
        ("a,1,2,3\n" * (limits.MAX_CELLS // 4 + 1), "filled cells"),
        (",,\n,,", "is empty"),
    ],
    ids=lambda value: value[:20],
)
def test_a_csv_that_is_ambiguous_or_too_large_is_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        csv(text)


def test_each_table_on_a_sheet_keeps_its_own_header():
    document = csv(
        "$m,2023,,2024,,Region,Stores\n"
        "Sales,610,,640,,Europe,12\n"
        ",,,,,Asia,30\n"
        "Costs\n"
        "Costs fell 2% in 2024.\n"
        "Wages,200,,196\n"
        "\n"
        "Segment,Margin\n"
        "Pumps,14%\n"
    )
    assert rows(document) == [
        {"$m": "Sales", "2023": "610", "2024": "640"},
        {"$m": "Wages", "2023": "200", "2024": "196"},
        {"Segment": "Pumps", "Margin": "14%"},
        {"Region": "Europe", "Stores": "12"},
        {"Region": "Asia", "Stores": "30"},
    ]
    assert [s.text for s in sentences(document) if s.kind == "prose"] == ["Costs fell 2% in 2024."]


def test_a_label_indented_by_a_column_is_still_the_label():
    assert rows(csv(",$m,,2024\n,Sales,,640\n,,Pumps,400")) == [
        {"$m": "Sales", "2024": "640"},
        {"$m": "Pumps", "2024": "400"},
    ]


@pytest.mark.parametrize("header", ["Metric", "$m except per share", "(US$ bn)", "百万ドル"])
def test_labels_in_the_last_column_are_still_the_labels(header):
    assert csv(f"Comment,2024,{header}\nUp,640,Sales").text.endswith("| Sales | Up | 640 |\n")


@pytest.mark.parametrize("text", ["Segment,%,$m\nParts,80,640", "Sales,640,$m\nProfit,90,$m"])
def test_a_unit_in_the_last_column_does_not_make_it_the_labels(text):
    assert csv(text).text.splitlines()[-1].startswith(("| Parts |", "| Profit |"))


def test_figures_under_a_column_of_words_do_not_take_the_headers_above():
    document = csv("Metric,Unit,2024\nSales,$m,640\n\n$m,45291,45657\nSales,610,640")
    assert [len(block.rows) for block in document.blocks] == [2, 2]


def test_random_sheets_lose_no_cell():
    choose = random.Random(5)
    kinds = ["", "", "", "Item", "FY24", "Label {}", "{}.5", "{}.5", "Sales rose {}%."]
    for _ in range(300):
        cells = [[choose.choice(kinds).format(r * 9 + c) for c in range(6)] for r in range(8)]
        cells = [row if choose.random() < 0.7 else row[:1] for row in cells]
        text = csv("\n".join(map(",".join, cells))).text
        assert Counter(filter(None, re.split(r" *[|\n] *", text))) == Counter(
            cell for row in cells for cell in row if cell
        )


def test_a_workbook_is_read_as_it_is_seen():
    def fill(book):
        sheet, percent = book.add_worksheet("Results"), book.add_format({"num_format": "0.0%"})
        sheet.merge_range("B1:F1", "Tarn Valves")
        sheet.merge_range("B3:B4", "$m")
        sheet.merge_range("C3:E3", "Actual")
        sheet.write("F3", "Estimate")
        sheet.write_row("C4", [2022, 2023, 2024, 2025])
        sheet.write_row("B5", ["Sales", 590, 610, 640, 700])
        sheet.write("B6", "Growth")
        sheet.write_formula("E6", "=E5/D5-1", percent, 640 / 610 - 1)
        sheet.write("F6", 0.5, book.add_format({"font_strikeout": True}))
        sheet.write_rich_string("D6", "3.4", book.add_format({"font_script": 1}), "1", "%")
        sheet.write_row("B7", ["Scratch", 1, 2, 3])
        sheet.set_row(6, options={"hidden": True})
        sheet.set_column("C:C", options={"hidden": True})
        book.add_worksheet("Old").write("A1", "Sales were $1 million.")
        book.worksheets()[1].hide()
        view = book.add_worksheet("View")
        view.write("A1", 45720, book.add_format({"num_format": 31}))
        view.write("A2", "We like it.")

    document = workbook(fill)
    assert [list(row.items())[1:] for row in rows(document)] == [
        [("Actual 2023", "610"), ("Actual 2024", "640"), ("Estimate 2025", "700")],
        [("Actual 2023", "3.4%"), ("Actual 2024", "4.9%"), ("Estimate 2025", "")],
    ]
    assert [block.text for block in document.blocks if block.kind != "table"] == [
        *("Results", "Tarn Valves", "View", "2025-03-04", "We like it.")
    ]
    assert document.warnings == ("a.xlsx has hidden sheets, rows or columns, which were not read.",)


@pytest.mark.parametrize("saved", [0, ""])
def test_a_formula_that_was_never_calculated_is_named_and_is_not_zero(saved):
    def fill(book):
        sheet = book.add_worksheet("Model")
        sheet.write_row("A1", ["$m", 2023, 2024])
        sheet.write_row("A2", ["Sales", 610])
        sheet.write_formula("C2", "=B2*1.05", None, saved)

    document = workbook(fill)
    assert rows(document) == [{"$m": "Sales", "2023": "610", "2024": ""}]
    assert "Model, such as C2, have no saved value" in document.warnings[0]


def test_a_sheet_is_as_large_as_what_it_holds(monkeypatch):
    def far(address):
        def fill(book):
            sheet = book.add_worksheet()
            sheet.write("A1", "Sales rose 5%.")
            sheet.write_blank("XFD2", None, book.add_format({"bold": True}))
            sheet.write(address, "Costs fell.")

        return fill

    assert workbook(far("B90000")).text == "Sales rose 5%.\n\nCosts fell.\n"
    with pytest.raises(InputError, match="703 columns"):
        workbook(far("AAA1"))
    monkeypatch.setattr(limits, "MAX_CELLS", 1)
    with pytest.raises(InputError, match="2 filled cells"):
        workbook(far("B1"))
