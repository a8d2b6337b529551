import csv
import io
from datetime import UTC, datetime

import pytest

from moatcheck.errors import InputError
from moatcheck.service.batches import Batch, BatchRow, comparison_csv, comparison_html
from moatcheck.service.batches.comparison import as_text
from moatcheck.service.batches.folder import folder_rows
from moatcheck.service.batches.rows import manifest_rows, uploaded_rows
from moatcheck.service.jobs.submit import check_request
from moatcheck.service.uploads import Upload


@pytest.fixture
def files(tmp_path):
    def make(*names, data=b"text"):
        for name in names:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(data)

    return make


@pytest.mark.parametrize(
    "manifest",
    [
        b"ticker,report,filings\nACME,notes/a.md,k.htm|q.htm\n",
        b"Coverage\r\n\r\nSymbol;Report;Filing\r\nACME;notes\\a.md; k.htm | q.htm |\r\n",
        '銘柄,レポート,開示資料\nACME,"""notes/a.md""",k.htm｜q.htm\n#X,gone.md,\n'.encode("cp932"),
    ],
)
def test_paths_are_found_beside_the_manifest_however_it_was_typed(tmp_path, files, manifest):
    files("notes/a.md", "k.htm", "q.htm")
    (row,) = manifest_rows(tmp_path / "list.csv", manifest).rows
    assert (row.ticker, row.report) == ("ACME", tmp_path / "notes" / "a.md")
    assert row.filings == (tmp_path / "k.htm", tmp_path / "q.htm")


def test_a_bad_row_carries_its_own_error(tmp_path, files):
    files("a.md", "many/b.md", "many/c.md")
    manifest = b"ticker,report,filings\nA,\nB,gone.md\nC,a.md,gone.htm\nD,many\nE,a.md,many\n"
    *bad, good = manifest_rows(tmp_path / "list.csv", manifest).rows
    causes = ["names no report", "gone.md does not exist", "gone.htm does not exist", "a folder"]
    assert [cause in row.error for cause, row in zip(causes, bad, strict=True)] == [True] * 4
    assert (good.error, [path.name for path in good.filings]) == (None, ["b.md", "c.md"])


@pytest.mark.parametrize("first", ["#N/A", "#N/A Invalid Security", "#REF!", "#NAME?", "#2"])
def test_a_failed_formula_or_a_number_never_makes_its_row_a_comment(tmp_path, first):
    manifest = f"ticker,report\n{first},a.md\n#ACME,b.md\n# Later:,\n".encode()
    assert [row.label for row in manifest_rows(tmp_path / "list.csv", manifest).rows] == ["a.md"]


def test_a_manifest_without_rows_is_refused(tmp_path):
    with pytest.raises(InputError, match="no rows"):
        manifest_rows(tmp_path / "list.csv", b"ticker,report\n")


def test_an_uploaded_manifest_never_reads_the_disk(tmp_path, files):
    files("secret.md")
    manifest = f"ticker,report\nA,{tmp_path / 'secret.md'}\nB,notes/sent.md\n".encode()
    sent = Upload("sent.md", b"text")
    on_disk, uploaded = uploaded_rows([sent], [], Upload("list.csv", manifest)).rows
    assert (on_disk.report, "was not uploaded" in on_disk.error) == (None, True)
    assert uploaded.report == sent


def test_a_folders_filings_are_told_by_place_and_content_and_never_by_name(
    tmp_path, files, demo_filing
):
    files("in/ACME-10K-review.md", "in/ACME/filings/release.pdf", "in/old.doc", "in/README.md")
    files("in/~$open.docx", "in/.git/x.md", "in/out/x.md", "in/a/report.md", "in/a/claims.json")
    files("in/annual.htm", data=demo_filing.read_bytes())
    listed = folder_rows(tmp_path / "in", tmp_path / "in" / "out")
    assert [row.label for row in listed.rows] == ["ACME-10K-review.md", "old.doc"]
    assert [path.name for path, _ in listed.filings] == ["annual.htm", "release.pdf"]


def test_a_folders_sheets_and_slides_are_reports_but_its_lists_are_not(tmp_path, files):
    files("in/model.csv", "in/deck.pptx", "in/filings/prices.csv", data=b"$m,2024\nSales,640")
    files("in/list.csv", data=b"Ticker;Report\nACME;model.csv")
    files("in/feedback.csv", data=b"run,reviewer,claim,score\nr,Ann,1,70")
    listed = folder_rows(tmp_path / "in", tmp_path / "out")
    assert ([row.label for row in listed.rows], listed.filings) == (["deck.pptx", "model.csv"], [])


@pytest.mark.parametrize(
    "cell",
    ["=1+1", "+A1", "-2", "@SUM(A1)", "\t=1", "\r\n=1", "＝1", "0700", "1E5", "TRUE", "MAR-1"],
)
def test_what_a_spreadsheet_would_run_or_convert_is_marked_as_text(cell):
    assert as_text(cell) == f"'{cell.strip()}"


def test_other_cells_are_left_alone_but_for_a_formula_after_a_semicolon():
    plain = ["MAR", "3M", "BRK-B", "a = b; c", "競争優位"]
    assert [as_text(cell) for cell in plain] == plain
    assert as_text("a;=1+1") == "a;'=1+1"


@pytest.mark.parametrize("language", ["en", "ja"])
def test_users_text_stays_text_in_both_comparisons(language):
    text = '=<script>alert("x")</script>,報告'
    row = BatchRow(
        **dict.fromkeys(["ticker", "report", "folder", "error"], text),
        **{"line": 2, "status": "failed", "job_id": None, "reused": False, "summary": None},
    )
    now = datetime.now(UTC)
    batch = Batch(
        id="1", name=text, created_at=now, finished=True, counts={}, warnings=[text], rows=[row]
    )
    assert "<script>alert" not in comparison_html(batch, language)
    (read,) = csv.DictReader(io.StringIO(comparison_csv(batch.rows).decode("utf-8-sig")))
    assert read["ticker"] == read["report"] == read["error"] == f"'{text}"


@pytest.mark.parametrize(
    "typed",
    [
        "3/31/2025",
        "31.03.2025",
        "31 Mar 2025",
        "March 31, 2025",
        "31-Mar-25",
        "3/31/25",
        "2025-03-31 00:00:00",
        "3/31/2025 12:00 AM",
    ],
)
def test_a_date_is_read_as_a_spreadsheet_saved_it(typed):
    assert check_request(None, None, typed)["as_of"] == "2025-03-31"
