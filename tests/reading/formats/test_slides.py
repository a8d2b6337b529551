import io

import pptx
import pytest
from pptx.util import Inches

from moatcheck.errors import InputError
from moatcheck.reading.formats import read_document
from moatcheck.reading.sentences import sentences

COVER, BULLETS, TITLE_ONLY, BLANK = 0, 1, 5, 6


@pytest.fixture
def deck():
    return pptx.Presentation()


def slide(deck, title=None, layout=TITLE_ONLY):
    added = deck.slides.add_slide(deck.slide_layouts[layout if title else BLANK])
    if title:
        added.shapes.title.text = title
    return added


def box(shapes, left, top, text, across=2.5):
    added = shapes.add_textbox(Inches(left), Inches(top), Inches(across), Inches(0.5))
    added.text = text
    return added


def read(deck):
    deck.save(saved := io.BytesIO())
    return read_document("a.pptx", saved.getvalue())


def said(deck):
    return [(s.text, s.headings) for s in sentences(read(deck)) if s.kind == "prose"]


def test_a_slide_is_a_page_under_its_title_with_its_notes_last(deck):
    slide(deck, "Tarn Valves", COVER)
    slide(deck, "Old numbers").element.set("show", "0")
    results = slide(deck, "2024 results", BULLETS)
    results.notes_slide.notes_text_frame.text = "Tax was 21%."
    results.placeholders[1].text = "Europe\nSales rose to\v$640"
    inner = results.placeholders[1].text_frame.paragraphs[1]
    inner.level = 1
    mark = inner.add_run()
    mark.text = "1"
    mark.font._element.set("baseline", "30000")
    inner.add_run().text = " million"
    box(slide(deck).shapes, 1, 1, "Debt is $90 million.")

    document = read(deck)
    assert [(s.text, s.page, s.headings) for s in sentences(document) if s.kind == "prose"] == [
        ("Europe", 3, ("Tarn Valves", "2024 results")),
        ("Sales rose to $640 million", 3, ("Tarn Valves", "2024 results", "Europe")),
        ("Tax was 21%.", 3, ("Tarn Valves", "2024 results")),
        ("Debt is $90 million.", 4, ("Tarn Valves", "Untitled slide")),
    ]
    assert document.warnings == ("a.pptx has hidden slides, which were not read.",)


def test_grouped_columns_are_read_each_under_its_own_heading(deck):
    shapes = slide(deck, "Regions").shapes.add_group_shape().shapes
    box(shapes, 5, 3, "Sales fell 2%.")
    box(shapes, 1, 2, "Europe")
    box(shapes, 5, 2, "Asia")
    box(shapes.add_group_shape().shapes, 1, 3, "Sales rose 5%.")
    assert [(text, headings[-1]) for text, headings in said(deck)] == [
        ("Sales rose 5%.", "Europe"),
        ("Sales fell 2%.", "Asia"),
    ]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("together", [True, False])
def test_a_large_figure_keeps_its_label_above_or_below(deck, order, together):
    shapes = slide(deck, "2024").shapes
    for left, tile in ((1, ["Sales", "$640m"]), (5, ["Net income", "$31m"])):
        for top, text in enumerate(["\n".join(tile[::order])] if together else tile[::order]):
            box(shapes, left, 2 + top, text)
    assert read(deck).text.split("\n\n")[1:] == ["Sales: $640m", "Net income: $31m\n"]


def test_a_table_is_read_with_merged_cells_or_drawn_as_text_boxes(deck):
    typed = [["", "Year", ""], ["$m", "2024", "2023"], ["Sales", "640", "610"]]
    table = slide(deck, "A").shapes.add_table(3, 3, 0, Inches(2), Inches(6), Inches(2)).table
    shapes = slide(deck, "B").shapes
    for down, row in enumerate(typed):
        for across, text in enumerate(row):
            table.cell(down, across).text = text
            box(shapes, 3 * across, 2 + down, text if down else "")
    table.cell(0, 1).merge(table.cell(0, 2))
    assert [(s.page, s.columns, s.text) for s in sentences(read(deck)) if s.kind == "row"] == [
        (1, ("$m", "Year 2024", "Year 2023"), "| Sales | 640 | 610 |"),
        (2, ("$m", "2024", "2023"), "| Sales | 640 | 610 |"),
    ]


@pytest.mark.parametrize("part", ["ppt/presentation.xml", "xl/workbook.xml"])
def test_a_damaged_deck_or_workbook_is_refused_and_so_is_an_entity(write, part):
    with pytest.raises(InputError, match="damaged"):
        read_document("a", write.zipped({part: "<a/>"}))
    with pytest.raises(InputError, match="XML entities"):
        read_document("a", write.zipped({part: '<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>'}))
