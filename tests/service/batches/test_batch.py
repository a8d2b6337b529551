import csv
import json
import shutil

import pytest

from moatcheck.service import api, jobs
from moatcheck.service.batches import run_batch
from moatcheck.store.database import transaction


@pytest.fixture
def manifest(tmp_path, note, demo_filing):
    """Only the last good row names the filing that they all need."""
    shutil.copy(demo_filing, tmp_path)
    (tmp_path / "right.md").write_bytes(note())
    (tmp_path / "wrong.md").write_bytes(note("14.8"))
    (tmp_path / "list.csv").write_text(
        "ticker,report,filings\nTRNW,right.md\ntrnw,wrong.md,10-K.htm"
    )
    return tmp_path / "list.csv"


def comparison(out):
    with (out / "comparison.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_bad_rows_fail_alone_and_the_rest_are_written_and_compared(moatcheck, manifest, tmp_path):
    (tmp_path / "damaged.pdf").write_bytes(b"not a PDF")
    bad = ["TRNW,gone.md", "TRNW,damaged.pdf", "../../x,right.md", "OTHER,right.md,10-K.htm"]
    bad += ["TRNW,right.md,right.md"]
    manifest.write_text("\n".join([manifest.read_text(), *bad]))
    outcome = moatcheck("batch", manifest, "--out", "out")
    assert outcome.status == 1
    assert "2 checked, 5 failed" in outcome.out
    assert "list.csv, line 4: " in outcome.err
    rows = comparison(tmp_path / "out")
    assert [(row["status"], row["contradicted"]) for row in rows] == [
        *[("succeeded", "0"), ("succeeded", "1")],
        *[("failed", "")] * 5,
    ]
    assert "not of OTHER" in rows[5]["error"]
    written = {path.parent.name for path in (tmp_path / "out").glob("*/report.html")}
    assert written == {"TRNW-right", "TRNW-wrong"}
    assert 'href="TRNW-wrong/report.html"' in (tmp_path / "out" / "comparison.html").read_text()
    assert [filing.name for filing in api.list_filings()] == ["10-K.htm"]


def test_a_database_that_takes_no_more_writes_ends_the_command(moatcheck, manifest):
    with transaction(api.Settings()) as connection:
        # Rows can be queued but not started, as when the disk fills in between.
        connection.exec_driver_sql(
            "CREATE TRIGGER full BEFORE UPDATE ON jobs BEGIN SELECT json('no room'); END"
        )
    ended = moatcheck("batch", manifest, "--out", "out")
    assert ended.status == 2
    assert "Check the disk's space" in ended.err.splitlines()[-1]


def test_a_row_is_checked_again_only_when_something_that_it_rests_on_changes(
    manifest, tmp_path, note, demo_filing
):
    out = tmp_path / "out"

    def checked(**options):
        return [row.report for row in run_batch(manifest, out, **options).rows if not row.reused]

    with jobs.Worker():
        assert checked() == ["right.md", "wrong.md"]
        form = out / "TRNW-right" / "report.md"
        form.write_text("A reviewer's answers")
        shutil.rmtree(out / "TRNW-wrong")
        assert checked() == []
        assert form.read_text() == "A reviewer's answers"
        assert (out / "TRNW-wrong" / "claims.json").exists()

        (tmp_path / "wrong.md").write_bytes(note(remark="Corrected."))
        assert checked() == ["wrong.md"]
        assert comparison(out)[1]["contradicted"] == "0"

        api.add_filings(api.Upload("again.htm", demo_filing.read_bytes() + b" "), index=False)
        assert checked() == ["right.md", "wrong.md"]
        assert form.with_name("report.edited-1.md").read_text() == "A reviewer's answers"

        api.submit_feedback(comparison(out)[0]["run_id"], 1, reviewer="Y", verdict="unverifiable")
        api.approve_feedback(None, by="Y")
        assert checked() == ["right.md", "wrong.md"]
        assert checked(again=True) == ["right.md", "wrong.md"]


def test_a_folder_is_checked_against_the_filings_in_it(moatcheck, manifest, tmp_path):
    command = ("batch", tmp_path, "--out", "out", "--json")
    first, second = moatcheck(*command), moatcheck(*command, "--strict")
    assert (first.status, second.status) == (0, 1)
    rows = json.loads(second.out)["rows"]
    assert [(row["ticker"], row["report"], row["reused"]) for row in rows] == [
        ("TRNW", "right.md", True),
        ("TRNW", "wrong.md", True),
    ]


def test_the_same_command_after_a_kill_finishes_the_rest_and_repeats_nothing(
    moatcheck, spawn, eventually, manifest, tmp_path, note
):
    for number in range(6):
        (tmp_path / f"{number}.md").write_bytes(note(remark=f"Draft {'I' * number}."))
        manifest.write_text(f"{manifest.read_text()}\nTRNW,{number}.md")

    def finished():
        return {run.id: run.finished_at for run in api.list_runs() if run.status == "succeeded"}

    killed = spawn("batch", manifest, "--out", "out")
    eventually(lambda: finished() and any(run.status == "running" for run in api.list_runs()))
    killed.kill()
    killed.wait()
    before = finished()
    assert 0 < len(before) < 8

    assert moatcheck("batch", manifest, "--out", "out").status == 0
    assert len(api.list_runs()) == len(finished()) == 8
    assert before.items() <= finished().items()
    assert len(list((tmp_path / "out").glob("*/claims.json"))) == 8
