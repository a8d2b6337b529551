import json
import subprocess
import sys

import jsonschema
import pytest

from moatcheck.schemas.publish import published_schema
from moatcheck.schemas.stages import VerifiedReport
from moatcheck.service.api import CheckResult
from moatcheck.service.cli.summary import show_summary
from moatcheck.service.cli.terminal import show_json

RIGHT = "Net sales were $1,843 million in 2024."
WRONG = "Net sales were $1,670 million in 2024."


def command(*args, **options):
    return subprocess.Popen(
        [sys.executable, "-m", "moatcheck", *args],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        **options,
    )


def test_the_demo_shows_all_three_verdicts_and_its_errors(moatcheck, tmp_path):
    demo = moatcheck("demo")
    assert demo.status == 0
    assert "[3/6] Checking facts" in demo.err
    written = {path.name: path.read_text("utf-8") for path in (tmp_path / "out/demo").iterdir()}
    assert sorted(written) == [".moatcheck.json", "claims.json", "report.html", "report.md"]
    claims = json.loads(written["claims.json"])
    jsonschema.validate(claims, published_schema("verify_claims"))
    facts = [claim for claim in claims["claims"] if claim["claim_type"] == "factual_claim"]
    for status in ("verified", "contradicted", "unverifiable"):
        count = sum(fact["verification_status"] == status for fact in facts)
        assert count and f" {count} {status}" in demo.out
    for fact in facts:
        if fact["filed_value"]:
            assert f"{fact['stated']} → {fact['filed_value']}" in demo.out


def test_two_processes_in_one_new_workspace_give_the_same_claims(
    moatcheck, tmp_path, demo_report, demo_filing
):
    (tmp_path / "pipeline.py").write_text("raise SystemExit('the user\\'s own module')")
    check = ("check", demo_report, "--filing", demo_filing, "--json")
    processes = [command(*check, "--out", "a"), command(*check, "--out", "b", "--strict")]
    first, second = (json.loads(process.communicate(timeout=300)[0]) for process in processes)
    assert [process.returncode for process in processes] == [0, 1]
    assert first["claims"] == second["claims"]
    assert first == json.loads((tmp_path / "a" / "claims.json").read_bytes())
    assert len(json.loads(moatcheck("filings", "list", "--json").out)) == 1


def test_a_filing_given_once_serves_later_checks(moatcheck, tmp_path, demo_filing):
    (tmp_path / "note.md").write_text(f"# Tarnwick Supply\n\n3 March 2025\n\n{RIGHT}")
    assert moatcheck("check", "note.md", "--filing", demo_filing, "--strict").status == 0
    assert (tmp_path / "out" / "note" / "report.html").exists()
    later = json.loads(moatcheck("check", "note.md", "--json").out)
    assert (later["ticker"], later["run"]["as_of"]) == ("TRNW", "2025-03-03")
    assert later["claims"][0]["verification_status"] == "verified"
    options = ("--ticker", "trnw us", "--lang", "ＪＡ", "--as-of", "2025/6/1", "--json")
    run = json.loads(moatcheck("check", "note.md", *options).out)["run"]
    assert (run["language"], run["as_of"]) == ("ja", "2025-06-01")


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("missing.md -f FILING", "missing.md"),
        ("~$note.docx -f FILING", "~$note.docx"),
        ("empty.md -f FILING", "empty.md"),
        ("corrupt.pdf -f FILING", "corrupt.pdf"),
        (". -f FILING", "is a folder"),
        ("REPORT -f FILING -f missing.htm", "missing.htm"),
        ("REPORT -f FILING -f empty.md", "empty.md"),
        ("REPORT -f FILING -f corrupt.pdf", "corrupt.pdf"),
        ("REPORT -f REPORT", "both the report and a filing"),
        ("anonymous.md", "anonymous.md: does not say which company"),
        ("REPORT -f rival.htm -t TRNW", "rival.htm: is a filing of Corvane"),
        ("REPORT -f FILING -f rival.htm", "rival.htm: is a filing of Corvane"),
        ("REPORT -f rival.htm", "rival.htm: is a filing of CRV-B, but report.md is on TRNW"),
        ("REPORT -f FILING -t a,b", "is not a ticker"),
        ("REPORT -f FILING --lang fr", "Use en or ja"),
        ("REPORT -f FILING --as-of 03/04/2025", "could be 2025-03-04 or 2025-04-03"),
        ("REPORT -f FILING --as-of 2025-02-30", "is not a date"),
        ("REPORT -f FILING --out empty.md/sub", "empty.md: is a file"),
        ("report.md -f FILING --out .", "report.md: the results would overwrite it"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(
    moatcheck, stored, tmp_path, demo_report, demo_filing, rival_filing, args, message
):
    (tmp_path / "empty.md").touch()
    (tmp_path / "corrupt.pdf").write_bytes(b"%PDF-1.7\n" + bytes(range(256)))
    (tmp_path / "anonymous.md").write_text(RIGHT)
    (tmp_path / "report.md").write_text(RIGHT)
    before = stored(), sorted(tmp_path.iterdir())
    paths = {"REPORT": demo_report, "FILING": demo_filing}
    refused = moatcheck("check", *(paths.get(arg, arg) for arg in args.split()))
    assert (refused.status, refused.out, refused.err.count("\n")) == (2, "", 1)
    assert message in refused.err
    assert (stored(), sorted(tmp_path.iterdir())) == before


@pytest.mark.parametrize("name", ["MOATCHECK_RULES_TOP_K", "MOATCHECK_RESEARCH_SOURCES"])
def test_a_bad_setting_is_named(moatcheck, monkeypatch, name):
    monkeypatch.setenv(name, "many")
    refused = moatcheck("demo")
    assert (refused.status, refused.err.count("\n")) == (2, 1)
    assert refused.err.startswith(f"Error: {name}: ")


def test_a_workspace_named_with_a_tilde_is_all_in_the_home_folder(
    moatcheck, monkeypatch, tmp_path, demo_filing
):
    monkeypatch.setenv("HOME", str(tmp_path / "me"))
    monkeypatch.setenv("MOATCHECK_HOME", "~/work")
    assert moatcheck("filings", "add", demo_filing, "--no-index").status == 0
    assert [path.name for path in tmp_path.iterdir()] == ["me"]
    assert (tmp_path / "me" / "work" / "cache").is_dir()


def test_insisting_on_a_ticker_checks_anyway_with_a_warning(moatcheck, tmp_path, demo_filing):
    (tmp_path / "note.md").write_text(f"# Corvane (CRV)\n\n{RIGHT}")
    checked = moatcheck("check", "note.md", "-f", demo_filing, "-t", "TRNW", "--json")
    warning = "note.md seems to be on CRV, not on TRNW."
    assert warning in json.loads(checked.out)["run"]["warnings"]
    assert f"Warning: {warning}" in checked.err


def test_a_reports_words_are_never_markup_or_escapes(checked_claims, capsys):
    def garble(data):
        for claim in data["claims"]:
            claim["source"]["quote"] = claim["descriptive_label"] = "[/b] :smile: \x1b[2J\x9b"

    claims = checked_claims(edit=garble)
    show_summary(CheckResult(claims.run, claims, VerifiedReport(markdown="#", html="<p>")))
    assert capsys.readouterr().out.count("[/b] :smile: \ufffd[2J\ufffd") == 4
    show_json(claims)
    printed = capsys.readouterr().out
    assert "\x1b" not in printed and "\x9b" not in printed
    assert json.loads(printed) == claims.model_dump(mode="json")


def test_verify_gives_the_verdict_the_right_value_and_the_filings_row(moatcheck, demo_filing):
    wrong = moatcheck("verify", WRONG, "--filing", demo_filing)
    assert wrong.status == 0
    assert "✗ contradicted  $1,670 million → $1,842.6 million" in wrong.out
    assert "10-K.htm" in wrong.out
    right = json.loads(moatcheck("verify", RIGHT, "--json").out)
    assert [claim["verification_status"] for claim in right["claims"]] == ["verified"]


def test_verify_explains_a_verdict_when_asked(moatcheck, demo_filing):
    assert "Readings weighed" not in moatcheck("verify", WRONG, "--filing", demo_filing).out
    explained = moatcheck("verify", WRONG, "--explain").out
    assert all(part in explained for part in ("Decided by", "stated", "(conflicts)"))


def test_verify_asks_which_company_when_there_are_several(moatcheck, demo_filing, rival_filing):
    moatcheck("filings", "add", demo_filing, rival_filing, "--no-index")
    assert "the workspace has CRV-B, TRNW" in moatcheck("verify", RIGHT).err
    assert "(TRNW)" in moatcheck("verify", f"At Tarnwick Supply: {RIGHT}").out
    assert moatcheck("verify", " ", "-t", "TRNW").status == 2


def test_help_imports_nothing_heavy():
    listing = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "moatcheck", "--help"],
        capture_output=True,
        text=True,
    )
    assert "Commands:" in listing.stdout
    imported = {line.rpartition("|")[2].strip() for line in listing.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"pydantic", "sqlalchemy", "numpy", "rich", "httpx", "fastapi"}
