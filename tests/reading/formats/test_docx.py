from moatcheck.reading.formats import read_document
from moatcheck.reading.sentences import sentences


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def cell(text, properties=""):
    return f"<w:tc><w:tcPr>{properties}</w:tcPr><w:p>{run(text)}</w:p></w:tc>"


def texts(data):
    return [s.text for s in sentences(read_document("a.docx", data))]


def test_tracked_changes_are_read_as_accepted(write):
    data = write.word_xml(
        f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('Sales rose ')}</w:p>"
        f"<w:p><w:del><w:r><w:delText>9%</w:delText></w:r></w:del><w:ins>{run('5%')}</w:ins>"
        f"<w:moveFrom>{run(' twice')}</w:moveFrom>{run('.')}</w:p>"
    )
    assert texts(data) == ["Sales rose 5%."]
    assert "tracked changes" in read_document("a.docx", data).warnings[0]


def test_a_text_box_is_read_once_after_its_paragraph(write):
    box = f"<w:txbxContent><w:p>{run('Margin was 21%.')}</w:p></w:txbxContent>"
    both = (
        f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice>"
        f"<mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>"
    )
    data = write.word_xml(f"<w:p>{run('Sales rose')}<w:r>{both}</w:r>{run(' 5%.')}</w:p>")
    assert texts(data) == ["Sales rose 5%.", "Margin was 21%."]


def test_a_footnote_follows_its_paragraph_and_no_mark_joins_a_figure(write):
    mark = '<w:r><w:footnoteReference w:id="2"/></w:r>'
    typed = run("3", '<w:vertAlign w:val="superscript"/>')
    data = write.word_xml(
        f"<w:p>{run('It has 1,234')}{mark}{run(' stores and 56')}{typed}{run(' depots.')}</w:p>",
        footnotes=f'<w:footnote w:id="2"><w:p>{run("80 are leased.")}{mark}</w:p></w:footnote>',
    )
    assert texts(data) == ["It has 1,234 stores and 56 depots.", "80 are leased."]


def test_hidden_text_and_field_codes_are_skipped_and_content_controls_read(write):
    field = "<w:r><w:instrText>LINK Excel 12</w:instrText></w:r>"
    paragraph = f"<w:p>{run('Sales rose ')}{field}{run('9', '<w:vanish/>')}{run('5%.')}</w:p>"
    assert texts(write.word_xml(f"<w:sdt><w:sdtContent>{paragraph}</w:sdtContent></w:sdt>")) == [
        "Sales rose 5%."
    ]


def test_a_minus_sign_in_the_symbol_font_is_kept(write):
    sign = '<w:r><w:sym w:font="Symbol" w:char="F02D"/></w:r>'
    assert texts(write.word_xml(f"<w:p>{run('Growth was ')}{sign}{run('3%.')}</w:p>")) == [
        "Growth was −3%."
    ]


def test_merged_cells_head_every_column_that_they_span(write):
    rows = [
        cell("$m", '<w:vMerge w:val="restart"/>') + cell("FY24", '<w:gridSpan w:val="2"/>'),
        cell("", "<w:vMerge/>") + cell("Q1") + cell("Q2"),
        cell("Sales") + cell("100") + cell("110"),
    ]
    table = "".join(f"<w:tr>{row}</w:tr>" for row in rows)
    [row] = sentences(read_document("a.docx", write.word_xml(f"<w:tbl>{table}</w:tbl>")))
    assert (row.text, row.columns) == ("| Sales | 100 | 110 |", ("$m", "FY24 Q1", "FY24 Q2"))


def test_paragraphs_lined_up_with_tabs_are_a_table_but_a_memo_header_is_not(write):
    typed = ["To:\tDesk", "Date:\t3 May 2025", "$m\tFY23\tFY24", "Net income\t(12)\t610"]
    *header, row = sentences(read_document("a.docx", write.docx("\n\n".join(typed))))
    assert [s.text for s in header] == typed[:2]
    assert (row.text, row.columns) == ("| Net income | (12) | 610 |", ("$m", "FY23", "FY24"))
