import io
import json
import re
import zipfile

import docx
import pypdf
import pytest
from fastapi.testclient import TestClient
from reportlab.pdfgen.canvas import Canvas

from moatcheck.schemas.claims import Source
from moatcheck.schemas.inconsistencies import Inconsistency
from moatcheck.schemas.stages import CheckedClaims
from moatcheck.service.results.annotated import annotated_files
from moatcheck.service.uploads import Upload
from moatcheck.service.web import create_app
from moatcheck.settings import Settings

WRONG = "Net sales were $1,483 million in 2024."


def word_file(*paragraphs):
    word = docx.Document()
    for paragraph in paragraphs:
        word.add_paragraph(paragraph)
    word.save(saved := io.BytesIO())
    return saved.getvalue()


def comments(data):
    return [comment.text for comment in docx.Document(io.BytesIO(data)).comments]


def test_check_writes_a_comment_on_each_error_and_score_in_the_results_language(
    moatcheck, tmp_path, demo_report, demo_filing
):
    argued = re.search(r"Tarnwick's dense.*?branches\. ", demo_report.read_text("utf-8"))[0]
    (tmp_path / "note.docx").write_bytes(word_file(WRONG, "Competitive advantages", argued))
    done = moatcheck("check", "note.docx", "--filing", demo_filing, "--out", "out", "--lang", "ja")
    assert "annotated.docx" in done.out
    claims = CheckedClaims.model_validate(json.loads((tmp_path / "out/claims.json").read_bytes()))
    error, score = comments((tmp_path / "out/annotated.docx").read_bytes())
    assert "$1,483 million" in error and claims.facts[0].filed_value in error
    assert f"：{claims.advantages[0].rule_evaluation.confidence}（" in score

    again = moatcheck("check", "out/annotated.docx", "--out", "out")
    assert "would overwrite it" in again.err


@pytest.fixture
def slipped():
    slip = Inconsistency(
        kind="sum",
        source=Source(quote="Growth is 8%: 5% price, 2% volume."),
        stated="8%",
        computed="7%",
        formula="5% + 2% = 7%\x0b",
    )
    return CheckedClaims(ticker="TRNW", report_source="a", claims=[], inconsistencies=[slip])


def test_a_slip_is_marked_on_its_figure(slipped):
    report = Upload("a.docx", word_file("Tax is 8%.", slipped.inconsistencies[0].source.quote))
    data = annotated_files(report, slipped)["annotated.docx"]
    assert comments(data)[0].endswith("5% + 2% = 7%")
    runs = docx.Document(io.BytesIO(data)).paragraphs[1].runs
    assert [run.text for run in runs[:2]] == ["Growth is ", "8%"]


def test_a_file_that_takes_no_comments_gets_a_warning_and_no_copy(slipped, caplog):
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as bare:
        whole = zipfile.ZipFile(io.BytesIO(word_file("Tax is 8%.")))
        bare.writestr("word/document.xml", whole.read("word/document.xml"))
    assert annotated_files(Upload("a.docx", saved.getvalue()), slipped) == {}
    assert "cannot be given comments" in caplog.text


def test_the_service_and_its_page_offer_the_copy_for_the_reports_format(home, demo_filing):
    canvas = Canvas(saved := io.BytesIO())
    canvas.drawString(60, 700, WRONG)
    canvas.save()
    files = {"report": ("a.pdf", saved.getvalue()), "filings": ("k.htm", demo_filing.read_bytes())}
    with TestClient(create_app(Settings()), base_url="http://localhost") as client:
        path = "/checks/" + client.post("/api/checks?wait=300", files=files).json()["id"]
        assert re.findall(r"annotated\.\w+", client.get(path).text) == ["annotated.pdf"]
        assert client.get(f"/api{path}/annotated.docx").status_code == 404
        for address in (path, f"/api{path}"):
            copy = pypdf.PdfReader(io.BytesIO(client.get(f"{address}/annotated.pdf").content))
            (note,) = copy.pages[0].annotations
            assert "Report says: $1,483 million\nFiling says: $1,84" in note["/Contents"]
