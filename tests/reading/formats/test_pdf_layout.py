"""Layouts that Word, LibreOffice and browsers print, each drawn here in small."""

import io
from datetime import date

import pypdf
import pytest
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, NumberObject
from reportlab.pdfbase.pdfmetrics import stringWidth

from moatcheck.reading.formats import read_document
from moatcheck.reading.sentences import report_date, sentences

FIGURES = [["$m", "FY23", "FY24"], ["Sales", "3,733", "4,200"], ["Costs", "1,100", "1,250"]]


def read(data):
    return sentences(read_document("a.pdf", data))


def texts(data):
    return [s.text for s in read(data)]


def rows(data):
    return [(s.columns, [c.text for c in s.cells]) for s in read(data) if s.kind == "row"]


def lines(canvas, written, x=72, y=700):
    for number, line in enumerate(written):
        canvas.drawString(x, y - 14 * number, line)


def justified(canvas, line, y, across=190):
    words = line.split()
    widths = [stringWidth(word, "Helvetica", 12) for word in words]
    gap, x = (across - sum(widths)) / (len(words) - 1), 72
    for word, width in zip(words, widths, strict=True):
        canvas.drawString(x, y, word)
        x += width + gap


@pytest.fixture
def tagged(write):
    """A one-page PDF of a table whose columns start at `lefts`. A cell may have several lines."""

    def build(table, lefts):
        def draw(canvas):
            y = 700
            for number, row in enumerate(table):
                for column, (x, text) in enumerate(zip(lefts, row, strict=True)):
                    canvas.addLiteral(f"/TD <</MCID {number * len(row) + column}>> BDC")
                    lines(canvas, text.split("\n"), x, y)
                    canvas.addLiteral("EMC")
                y -= 14 * max(text.count("\n") + 1 for text in row)

        writer = pypdf.PdfWriter(clone_from=io.BytesIO(write.drawn(draw)))
        page = writer.pages[0]

        def entries(**values):
            return DictionaryObject({NameObject(f"/{key}"): v for key, v in values.items()})

        def element(kind, parent):
            fields = entries(S=NameObject(kind), P=parent, Pg=page.indirect_reference)
            made = writer._add_object(entries(K=ArrayObject()))
            made.get_object().update(fields)
            parent.get_object()["/K"].append(made)
            return made

        root = writer._add_object(entries(K=ArrayObject()))
        whole, cells = element("/Table", root), ArrayObject()
        for row in table:
            parent = element("/TR", whole)
            for _ in row:
                cells.append(element("/TD", parent))
                cells[-1].get_object()["/K"].append(NumberObject(len(cells) - 1))
        by_page = entries(Nums=ArrayObject([NumberObject(0), cells]))
        root.get_object().update(entries(Type=NameObject("/StructTreeRoot"), ParentTree=by_page))
        page.update(entries(StructParents=NumberObject(0)))
        marked = entries(Marked=pypdf.generic.BooleanObject(True))
        writer.root_object.update(entries(StructTreeRoot=root, MarkInfo=marked))
        writer.write(saved := io.BytesIO())
        return saved.getvalue()

    return build


def test_tags_part_cells_that_stand_no_further_apart_than_words(tagged):
    assert rows(tagged(FIGURES, [72, 106, 139])) == [(tuple(FIGURES[0]), r) for r in FIGURES[1:]]


def test_tags_keep_the_prose_of_unruled_cells_apart(tagged):
    table = [
        ["Target", "Thesis"],
        ["Raised to\n$79 from\n$76.", "Case volume in Latin America\ngrew 2% despite prices."],
    ]
    assert [(s.text, s.headings[-1]) for s in read(tagged(table, [72, 132]))][-1] == (
        "Case volume in Latin America grew 2% despite prices.",
        "Thesis",
    )


def test_tags_that_disagree_with_the_page_are_ignored(tagged):
    [(columns, cells), _] = rows(tagged(FIGURES, [72, 300, 200]))
    assert dict(zip(columns, cells, strict=True)) == dict(zip(*FIGURES[:2], strict=True))


def test_without_tags_a_gap_that_holds_no_space_parts_two_cells(write):
    def draw(canvas):
        lines(canvas, ["We set out the model for the two years in the table that is below."], y=740)
        for number, row in enumerate(FIGURES):
            for x, text in zip([72, 106, 139], row, strict=True):
                canvas.drawString(x, 700 - 14 * number, text)

    assert rows(write.drawn(draw)) == [(tuple(FIGURES[0]), row) for row in FIGURES[1:]]


def test_a_banded_table_is_read_in_the_rows_that_have_no_inner_rules(write):
    table = [*FIGURES, ["Profit", "2,633", "2,950"], ["Tax", "500", "600"]]

    def draw(canvas):
        for number, row in enumerate(table):
            for x, text in zip([76, 176, 276], row, strict=True):
                canvas.drawString(x, 700 - 20 * number, text)
        canvas.rect(72, 614, 300, 100)
        for bottom in (654, 614):
            canvas.grid([72, 172, 272, 372], [bottom, bottom + 20])

    assert rows(write.drawn(draw)) == [(tuple(table[0]), row) for row in table[1:]]


def test_the_wide_spaces_of_justified_lines_make_no_table(write):
    written = ["Inventories grew by 26", "percent, to $7.4 billion", "from nearly $6 billion."]

    def draw(canvas):
        for number, line in enumerate(written):
            justified(canvas, line, 700 - 14 * number)

    assert texts(write.drawn(draw)) == [" ".join(written)]


def test_two_columns_of_short_bullets_are_read_one_after_the_other(write):
    left = ["• Sales were up by 4.5% in the year", "• GM 33.4%", "• EBIT $21.5bn", "• Tax 24%"]
    left += ["• Debt fell to $53bn at the year's end", "• DPS $9", "• EPS $14.91", "• OCF $20bn"]
    right = [line.replace("•", "• Peer") for line in left]

    def draw(canvas):
        lines(canvas, left)
        lines(canvas, right, x=320)

    assert texts(write.drawn(draw)) == [line[2:] for line in left + right]


def test_rings_and_dashes_are_bullets_even_after_a_full_line(write):
    written = ["Sales rose 4% in the north of the country, and in the south", "EPS rose 2%"]

    def ringed(canvas):
        lines(canvas, written, x=300)
        for y in (704, 690):
            canvas.circle(290, y, 2)

    def dashed(canvas):
        lines(canvas, [f"– {line}" for line in written], x=300)

    assert texts(write.drawn(ringed)) == texts(write.drawn(dashed)) == written


def test_a_printed_deletion_is_not_read_but_underlined_text_is(write):
    def draw(canvas):
        canvas.drawString(72, 700, "Sales rose 9%5%.")
        start, across = 72 + canvas.stringWidth("Sales rose "), canvas.stringWidth("9%")
        canvas.line(start, 703.5, start + across, 703.5)
        canvas.line(start + across, 698.5, start + 2 * across, 698.5)
        canvas.drawString(72, 600, "Costs fell 2%.")
        canvas.line(50, 603.5, 500, 603.5)

    assert texts(write.drawn(draw)) == ["Sales rose 5%.", "Costs fell 2%."]


def test_the_footer_of_a_single_page_is_not_read(write):
    def draw(canvas):
        canvas.drawString(72, 700, "Sales rose 5%.")
        canvas.drawString(72, 30, "See the disclosures. Page 1 of 1")

    assert texts(write.drawn(draw)) == ["Sales rose 5%."]


def test_a_date_that_only_a_gap_sets_apart_dates_the_report(write):
    def english(canvas):
        lines(canvas, ["Tarn Valves", "Our review of the year. We stay at Hold.", "It is dear."])
        canvas.drawRightString(523, 700, "28 July 2025")

    def japanese(canvas):
        canvas.setFont(write.gothic, 10)
        lines(canvas, ["お客さま向け資料", "", "売上は増加した。", "利益も増加した。"])
        canvas.drawString(72 + 90, 700, "2025年7月28日")

    for draw in (english, japanese):
        assert report_date(read_document("a.pdf", write.drawn(draw))) == date(2025, 7, 28)


def test_a_caption_is_not_the_header_of_its_table(write):
    def draw(canvas):
        for number, row in enumerate([["Exhibit 1", "Summary model", ""], *FIGURES]):
            for x, text in zip([72, 172, 272], row, strict=True):
                canvas.drawString(x, 700 - 16 * number, text)

    assert rows(write.drawn(draw)) == [(tuple(FIGURES[0]), row) for row in FIGURES[1:]]
