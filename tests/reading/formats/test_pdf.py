import io
import shutil
from concurrent.futures import ThreadPoolExecutor

import pypdf
import pypdfium2
import pytest
from pypdf.generic import NameObject
from reportlab.lib.utils import ImageReader

from moatcheck.errors import InputError
from moatcheck.reading.formats import read_document
from moatcheck.reading.formats.pdf.source import PdfSource
from moatcheck.reading.sentences import sentences

LINE = "Revenue rose 12% to $4.2 billion in the year."


def typed(canvas):
    canvas.drawString(72, 600, LINE)


def texts(data):
    return [s.text for s in sentences(read_document("a.pdf", data))]


@pytest.fixture
def no_tesseract(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))


@pytest.fixture
def scanned(write):
    picture = pypdfium2.PdfDocument(write.drawn(typed))[0].render(scale=2).to_pil()
    return lambda canvas: canvas.drawImage(ImageReader(picture), 0, 0, 595, 842)


def test_sentences_run_over_columns_and_pages_past_running_headers(write):
    written = [
        f"Depot {n} lifted its sales by {n}% as the new pricing took hold across the whole region."
        for n in range(1, 99)
    ]
    data = write.pdf(" ".join(written), columns=2)
    found = sentences(read_document("a.pdf", data))
    assert [s.text for s in found] == written
    assert (found[0].page, found[-1].page, found[0].line) == (
        1,
        len(pypdfium2.PdfDocument(data)),
        None,
    )
    assert found[-1].page > 1


def test_a_japanese_word_broken_by_the_margin_is_whole(write):
    written = [f"第{n}事業の売上高は{n}億ドルに達した。" for n in range(1, 200)]
    assert texts(write.pdf("".join(written), columns=2)) == written


def test_a_cell_that_runs_over_pages_keeps_its_sentences_headings_and_pages(write):
    left, right = (
        [f"{side}の第{n}項目は、補修部品の需要が積み上がることで{n}%伸びる。" for n in range(40)]
        for side in "左右"
    )
    table = f"| 優位性 | 前提 |\n|---|---|\n| {'<br>'.join(left)} | {'<br>'.join(right)} |"
    found = sentences(read_document("a.pdf", write.pdf(table)))
    # ReportLab adds a space where it splits a cell.
    assert [s.text.replace(" ", "") for s in found] == left + right
    assert (found[39].headings, found[40].headings) == (("優位性",), ("前提",))
    assert found[39].page > found[40].page == 1


def test_a_sign_drawn_after_its_line_stays_with_its_figure(write):
    def draw(canvas):
        canvas.setFont(write.gothic, 10)
        for x, text in [(72, "既存店は"), (122, "２％と不振。"), (112, "▲")]:
            canvas.drawString(x, 600, text)

    assert texts(write.drawn(draw)) == ["既存店は▲２％と不振。"]


@pytest.mark.parametrize("in_a_form", [False, True])
def test_japanese_drawn_a_character_at_a_time_is_whole_without_its_font(write, in_a_form):
    written = "純損益は▲20億ドルと、年々悪化した。"

    def draw(canvas):
        if in_a_form:
            canvas.beginForm("body")
        canvas.setFont(write.gothic, 10)
        for at, character in enumerate(written):
            canvas.drawString(72 + canvas.stringWidth(written[:at]), 600, character)
        if in_a_form:
            canvas.endForm()
            canvas.doForm("body")

    assert texts(write.drawn(draw)) == [written]


def test_a_footnote_mark_does_not_join_a_figure(write):
    def draw(canvas):
        text = canvas.beginText(72, 600)
        for size, rise, words in [
            (12, 0, "It has 1,234"),
            (7, 5, "2"),
            (12, 0, " CO"),
            (7, -3, "2"),
            (12, 0, " tanks."),
        ]:
            text.setFont("Helvetica", size)
            text.setRise(rise)
            text.textOut(words)
        canvas.drawText(text)

    assert texts(write.drawn(draw)) == ["It has 1,234 CO2 tanks."]


def test_a_watermark_is_not_read_and_a_sideways_page_is(write):
    def draw(canvas):
        canvas.rotate(90)
        canvas.drawString(72, -200, LINE)
        canvas.rotate(-45)
        canvas.drawString(300, 0, "DRAFT 2")

    assert texts(write.drawn(draw)) == [LINE]


def test_a_sidebar_does_not_break_into_the_text_beside_it(write):
    def draw(canvas):
        for n in range(8):
            canvas.drawString(50, 700 - 14 * n, "and the company went on adding depots in the west")
        for n, (label, value) in enumerate(
            [("Price", "$41.20"), ("Target", "$55.00"), ("Yield", "2.1%")]
        ):
            canvas.drawString(420, 696 - 19 * n, label)
            canvas.drawString(500, 696 - 19 * n, value)

    prose, *rows = texts(write.drawn(draw))
    assert prose.count("depots") == 8
    assert rows == ["| Price | $41.20 |", "| Target | $55.00 |", "| Yield | 2.1% |"]


def test_a_page_whose_japanese_font_cannot_be_mapped_is_named(write, no_tesseract):
    def japanese(canvas):
        canvas.setFont(write.gothic, 10)
        canvas.drawString(72, 600, "純損益は△５億ドルとなり、売上高は前年比で三割減少した。")

    writer = pypdf.PdfWriter(clone_from=io.BytesIO(write.drawn(typed, japanese)))
    for font in writer.pages[1]["/Resources"]["/Font"].values():
        if "/DescendantFonts" in font.get_object():
            font.get_object()[NameObject("/Encoding")] = NameObject("/Identity-H")
            system = font.get_object()["/DescendantFonts"][0].get_object()["/CIDSystemInfo"]
            system[NameObject("/Ordering")] = pypdf.generic.TextStringObject("Identity")
    # Glyph numbers, as in an embedded subset, where the page had Unicode.
    content = pypdf.generic.DecodedStreamObject()
    content.set_data(
        b"BT /F2 10 Tf 72 600 Td <%s> Tj ET" % b"".join(b"%04x" % n for n in range(300, 340))
    )
    writer.pages[1].replace_contents(content)
    writer.write(saved := io.BytesIO())
    document = read_document("a.pdf", saved.getvalue())
    assert document.text.strip() == LINE
    [warning] = document.warnings
    assert "a.pdf: page 2 could not be read (a font" in warning


def test_scanned_pages_are_named_and_blank_ones_are_not(write, scanned, no_tesseract):
    document = read_document("a.pdf", write.drawn(typed, scanned, scanned, lambda _: None))
    assert document.text.strip() == LINE
    [warning] = document.warnings
    assert "pages 2–3 could not be read (a scan" in warning
    assert "Install Tesseract" in warning


def test_a_file_of_scans_alone_is_refused(write, scanned, no_tesseract):
    with pytest.raises(InputError, match=r"a\.pdf: page 1 could not be read"):
        read_document("a.pdf", write.drawn(scanned))


@pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
def test_a_scan_is_read_by_ocr_and_marked(write, scanned):
    document = read_document("a.pdf", write.drawn(scanned))
    assert (document.text.strip(), document.scanned_pages) == (LINE, {1})
    assert "OCR read page 1" in document.warnings[0]


@pytest.mark.parametrize("algorithm", ["RC4-128", "AES-256"])
def test_only_a_password_to_open_stops_a_file_being_read(write, algorithm):
    def encrypted(password):
        writer = pypdf.PdfWriter(clone_from=io.BytesIO(write.drawn(typed)))
        writer.encrypt(password, "owner", algorithm=algorithm)
        writer.write(saved := io.BytesIO())
        return saved.getvalue()

    assert texts(encrypted("")) == [LINE]
    with pytest.raises(InputError, match=r"a\.pdf is encrypted"):
        texts(encrypted("secret"))


def test_files_can_be_read_from_several_threads(write):
    data = write.drawn(*[typed] * 5)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(texts, [data] * 16)) == [[LINE] * 5] * 16


@pytest.mark.shared_data
def test_a_real_filing_gives_every_page_without_a_warning(shared):
    source = PdfSource("a.pdf", (shared / "data/filings/COST-10K-FY2022.pdf").read_bytes())
    pages = source.read(lambda _page, _text_page, _number, text: text, lambda _: "")
    assert (len(pages), source.warnings()) == (86, [])
    assert any("226,954" in page for page in pages)
