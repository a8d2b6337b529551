import io
import random
import subprocess
import sys

import pypdf
import pytest

from moatcheck.errors import InputError
from moatcheck.reading import limits
from moatcheck.reading.formats import read_bytes, read_document
from moatcheck.reading.sentences import report_date, sentences

OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)
REPORT = (
    "# Tarn\n\nSales rose 5%.\n\n| | FY23 | FY24 |\n|---|---|---|\n"
    "| EPS | 2.10 | 2.41 |\n\n- One\n- Two"
)


def refusal(name, data):
    with pytest.raises(InputError) as caught:
        read_document(name, data)
    message = str(caught.value)
    assert message.startswith(name)
    assert "\n" not in message
    return message


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.pdf", b"", "is empty"),
        ("a.md", b"\xef\xbb\xbf \r\n", "is empty"),
        ("a.html", b"<html><script>load()</script></html>", "is empty"),
        ("a.pdf", b"%PDF-1.7\n1 0 obj", "damaged"),
        ("a.pdf", b"<html>Access denied</html>", "not a PDF file inside"),
        ("a.docx", b"PK\x03\x04broken", "damaged"),
        ("a.doc", OLD_OFFICE, "old Office"),
        ("a.docx", OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("~$a.docx", b"\x05Alice", "lock file"),
        ("a.rtf", rb"{\rtf1 Sales}", "RTF"),
        ("a.mht", b"MIME-Version: 1.0\r\nContent-Transfer-Encoding: base64\r\n", "web archive"),
        ("a.png", b"\x89PNG\r\n", "picture"),
    ],
)
def test_a_file_that_cannot_be_read_gets_one_line_with_the_cause(name, data, cause):
    assert cause in refusal(name, data)


def test_a_missing_file_and_a_folder_are_told_apart(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        read_bytes(tmp_path / "absent.md")
    with pytest.raises(InputError, match="is a folder"):
        read_bytes(tmp_path)


def test_the_content_decides_the_format_whatever_the_name(write, tmp_path):
    path = tmp_path / "投資 メモ.txt"
    for data in (write.docx(REPORT), write.pdf(REPORT), write.html(REPORT)):
        path.write_bytes(data)
        assert "| EPS | 2.10 | 2.41 |" in read_document(path.name, read_bytes(path)).text


def test_xml_entities_are_not_resolved(write, tmp_path):
    (private := tmp_path / "private.txt").write_text("Private words.")
    declared = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{private.as_uri()}">]>'
    data = write.word_xml("<w:p><w:r><w:t>&e;</w:t></w:r></w:p>", prologue=declared)
    assert "XML entities" in refusal("a.docx", data)
    assert "Private" not in read_document("a.html", f"{declared}<p>Sales &e;</p>".encode()).text


@pytest.mark.parametrize("depth", [limits.MAX_NESTING + 1, 5000])
def test_deep_nesting_is_refused(write, depth):
    assert "nests" in refusal("a.html", b"<div>" * depth + b"Sales rose.")
    assert "nests" in refusal("a.docx", write.word_xml("<w:sdt>" * depth + "</w:sdt>" * depth))


def test_nesting_within_the_limit_is_read():
    assert read_document("a.html", b"<div>" * 190 + b"Sales rose.").text.strip() == "Sales rose."


def test_too_many_pages_or_columns_are_refused():
    writer = pypdf.PdfWriter()
    for _ in range(limits.MAX_PAGES + 1):
        writer.add_blank_page(100, 100)
    writer.write(saved := io.BytesIO())
    assert "2,001 pages" in refusal("a.pdf", saved.getvalue())
    assert "columns" in refusal("a.md", b"| 1 " * 300)


@pytest.mark.skipif(sys.platform != "linux", reason="caps on memory need Linux")
def test_oversized_files_are_refused_under_caps_on_memory_and_time(write, tmp_path):
    with (tmp_path / "huge.pdf").open("wb") as sparse:
        sparse.truncate(4 * 1024**3)
    (tmp_path / "long.txt").write_text("Sales rose. " * 500_000)
    (tmp_path / "swollen.docx").write_bytes(
        write.zipped({"word/document.xml": bytes(50 * 1024**2)})
    )
    script = """if True:
        import pathlib, resource, sys
        resource.setrlimit(resource.RLIMIT_AS, (400 * 1024**2,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
        from moatcheck.errors import InputError
        from moatcheck.reading.formats import read_bytes, read_document
        for name in ("huge.pdf", "long.txt", "swollen.docx"):
            try:
                read_document(name, read_bytes(pathlib.Path(sys.argv[1], name)))
            except InputError as error:
                print(error)
    """
    done = subprocess.run(
        [sys.executable, "-c", script, tmp_path], capture_output=True, text=True, check=True
    )
    assert ["the limit is" in line for line in done.stdout.splitlines()] == [True] * 3


def read_or_refuse(name, data):
    """Returns whether it was read, having checked what every reading promises."""
    try:
        document = read_document(name, data)
    except InputError:
        return False
    report_date(document)
    for sentence in sentences(document):
        assert 0 < len(sentence.text) <= limits.MAX_QUOTE_CHARACTERS
        assert len(sentence.cells) == len(sentence.columns)
        for piece in (sentence, *sentence.cells):
            assert document.text[piece.start : piece.start + len(piece.text)] == piece.text
    return True


# fmt: off
PIECES = [
    "|", "|", "|", "\n", "\n", "\n\n", "\r\n", "\r", "\t", "#", "##", "-", "*", "**", "~~", "---",
    "===", "<br>", ">", ".", "。", "、", ":", "：", "(", ")", "（", "）", "「", "」", "【", "】",
    "■", "①", "・", "▲", "$", "%", "\\", "²", "\u3000", " ", "  ", "1. ", "|---|---|\n",
    "Sales", "U.S.", "vs.", "FY24", "4.2", "1,234", "売上は増加した", "word " * 40, "あ" * 400,
    "11/20/24", "2025年4月8日", "99/99/99", "March 2025", "Date: ", "四半期レビュー", "[^1]: ",
    "<!--", "-->", "<table>", "</table>", "<tr>", "</tr>", "<td>", "</td>", "<ul>", "<li>", "<b>",
    "<h2>", "<pre>", "<sup>", "<p>", "<td colspan=3>", "<td rowspan=2>", ",", ";",
]
# fmt: on


@pytest.mark.parametrize("name", ["a.md", "a.html", "a.csv"])
def test_random_text_never_crashes_and_is_always_quoted_verbatim(name):
    choose = random.Random(1)
    texts = ("".join(choose.choices(PIECES, k=choose.randint(1, 80))) for _ in range(500))
    assert sum(read_or_refuse(name, text.encode()) for text in texts) > 400


@pytest.mark.parametrize("form", ["docx", "pdf"])
def test_randomly_damaged_files_are_read_or_refused(write, form, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    choose, original = random.Random(2), getattr(write, form)(REPORT)
    outcomes = set()
    for _ in range(150):
        data = bytearray(original)
        for _ in range(choose.randint(1, 6)):
            data[choose.randrange(len(data))] = choose.randrange(256)
        outcomes.add(read_or_refuse(f"a.{form}", bytes(data[: choose.choice([None, None, -40])])))
    assert outcomes == {True, False}
