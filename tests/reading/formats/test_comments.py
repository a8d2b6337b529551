import io
import random
import zipfile
from array import array
from dataclasses import replace

import docx
import pypdf
import pypdfium2
import pytest
from docx.oxml.ns import qn
from lxml import etree

from moatcheck.reading.comments import Comment
from moatcheck.reading.comments.docx import with_comments
from moatcheck.reading.comments.pdf import with_highlights
from moatcheck.reading.formats import read_document


def on(document, words, after=""):
    start = document.text.index(words, document.text.index(after))
    return Comment("error", start, start + len(words), f"<About> {words} 売上")


def anchors(data):
    """What each comment says, and the words between its marks."""
    word, found, open_ids = docx.Document(io.BytesIO(data)), {}, set()
    for element in word.element.body.iter("{*}t", "{*}commentRangeStart", "{*}commentRangeEnd"):
        if element.tag != qn("w:t"):
            open_ids ^= {int(element.get(qn("w:id")))}
        for number in open_ids:
            found[number] = found.get(number, "") + (element.text or "")
    return [(comment.text, found.get(comment.comment_id, "")) for comment in word.comments]


def letters(data):
    """Each character with its run's formatting."""
    return [
        (letter, [etree.tostring(look) for look in run.findall(qn("w:rPr"))])
        for run in docx.Document(io.BytesIO(data)).element.body.iter(qn("w:r"))
        for letter in run.text
    ]


@pytest.fixture
def note():
    word = docx.Document()
    paragraph = word.add_paragraph("Tax was 12%.\tSales rose 12% to $1,")
    paragraph.add_run("64").bold = True
    paragraph.add_run("1").font.superscript = True
    paragraph.add_run("0 mil\u00adlion in all.").italic = True
    word.add_comment(paragraph.runs[1], "Mine", author="Ann")
    for row, texts in zip(word.add_table(2, 4).rows, ["|2023||2024", "Tax|12|$|12"], strict=True):
        for cell, text in zip(row.cells, texts.split("|"), strict=True):
            cell.text = text
    word.add_paragraph("$m\t2023\t2024")
    word.add_paragraph("Debt\t75\t95")
    word.save(saved := io.BytesIO())
    return saved.getvalue()


def test_a_word_comment_holds_its_figure_across_runs_and_in_tables(note):
    document = read_document("a.docx", note)
    comments = [
        on(document, "Sales rose 12% to $1,640 million in all."),
        on(document, "12%", "Sales"),
        on(document, "$1,640 million"),
        on(document, "$12"),
        on(document, "95"),
    ]
    data = with_comments(note, document, comments)
    assert anchors(data) == [
        ("Mine", "64"),
        (comments[0].text, "Sales rose 12% to $1,6410 mil\u00adlion in all."),
        (comments[1].text, "12%"),
        (comments[2].text, "$1,6410 mil\u00adlion"),
        (comments[3].text, "$12"),
        (comments[4].text, "95"),
    ]
    first = docx.Document(io.BytesIO(data)).paragraphs[0]
    assert [run.text for run in first.runs[:3]] == ["Tax was 12%.\t", "Sales rose ", "12%"]


def test_comments_anywhere_leave_the_text_and_its_formatting_as_they_were(note):
    document, choose = read_document("a.docx", note), random.Random(4)
    spans = [sorted(choose.sample(range(len(document.text) + 1), 2)) for _ in range(40)]
    data = with_comments(note, document, [Comment("score", *span, "x") for span in spans])
    assert letters(data) == letters(note)
    assert read_document("a.docx", data) == document


def test_words_in_a_link_an_insertion_a_text_box_or_a_footnote_take_a_comment(note, write):
    def run(text):
        return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'

    body = (
        f"<w:p><w:hyperlink>{run('Up 5% or')}</w:hyperlink><w:ins>{run(' 6% now.')}</w:ins>"
        '<w:r><w:footnoteReference w:id="2"/></w:r></w:p>'
        f"<w:p><w:r><w:pict><w:txbxContent><w:p>{run('Tax is 7%.')}</w:p></w:txbxContent>"
        "</w:pict></w:r></w:p>"
    )
    footnote = f'<w:footnote w:id="2"><w:p>{run("Or 8%.")}</w:p></w:footnote>'
    parts = {}
    for source in (note, write.word_xml(body, footnotes=footnote)):
        archive = zipfile.ZipFile(io.BytesIO(source))
        parts |= {name: archive.read(name) for name in archive.namelist()}
    original = write.zipped(parts)
    document = read_document("a.docx", original)
    data = with_comments(original, document, [on(document, f"{n}%") for n in (5, 6, 7, 8)])
    assert [words for _, words in anchors(data)] == ["", "5%", "6%", "Tax is 7%.", ""]
    (mark,) = docx.Document(io.BytesIO(data)).element.body.iter("{*}footnoteReference")
    assert mark.getparent().getprevious().tag == qn("w:commentRangeStart")


def highlighted(data):
    """Each note's page and text, and the words under each of its boxes."""
    found, pdf = [], pypdfium2.PdfDocument(data)
    for number, page in enumerate(pypdf.PdfReader(io.BytesIO(data)).pages):
        text = pdf[number].get_textpage()
        for note in (reference.get_object() for reference in page.annotations or ()):
            points = note.get("/QuadPoints", [])
            quads = [points[at : at + 8] for at in range(0, len(points), 8)]
            under = [text.get_text_bounded(q[0] + 1, q[5] + 1, q[2] - 1, q[1] - 1) for q in quads]
            found.append((number + 1, note["/Contents"], [words.strip() for words in under]))
    return found


def test_a_highlight_covers_its_figure_over_a_line_end_and_in_a_sideways_table(write):
    def prose(canvas):
        canvas.drawString(60, 700, "Tax was 12% and the first office's sales rose by 12% to $1,640")
        canvas.drawString(60, 686, "million in all.")

    def table(canvas):
        canvas.rotate(90)
        for down, row in enumerate([["$m", "2023", "2024"], ["Debt", "75", "95"]]):
            for across, cell in enumerate(row):
                canvas.drawString(200 + 80 * across, -200 - 18 * down, cell)

    original = write.drawn(prose, table)
    document = read_document("a.pdf", original)
    comments = [on(document, "12% to"), on(document, "$1,640 million"), on(document, "95")]
    data = with_highlights(original, document, comments)
    assert highlighted(data) == [
        (1, comments[0].text, ["12% to"]),
        (1, comments[1].text, ["$1,640", "million"]),
        (2, comments[2].text, ["95"]),
    ]
    assert read_document("a.pdf", data) == document


def test_a_locked_pdf_is_highlighted_and_words_without_a_place_get_a_note(write):
    plain = write.drawn(lambda canvas: canvas.drawString(60, 500, "Sales rose 5%."))
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(plain))
    writer.encrypt("", "owner", algorithm="RC4-128")
    writer.write(saved := io.BytesIO())
    document = read_document("a.pdf", saved.getvalue())
    comment = on(document, "5%")
    scanned = replace(document, origins=array("i", [-1] * len(document.text)))
    for read, under in ((document, ["5%"]), (scanned, [])):
        data = with_highlights(saved.getvalue(), read, [comment])
        assert highlighted(data) == [(1, comment.text, under)]
