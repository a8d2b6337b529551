import os
import resource
import shutil

import pytest

from moatcheck.errors import InputError
from moatcheck.schemas.stages import CheckedClaims, VerifiedReport
from moatcheck.service.outputs import (
    CHECK_FILES,
    WRITTEN,
    require_writable,
    write_check,
    write_results,
)

CLAIMS = CheckedClaims(ticker="ACME", report_source="メモ.md", claims=[])


def write(folder, markdown="# Report", html="<p>"):
    return write_check(folder, CLAIMS, VerifiedReport(markdown=markdown, html=html), {})


def contents(folder):
    return {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()}


def test_a_second_check_replaces_the_first(tmp_path):
    write(tmp_path / "a" / "b")
    assert write(tmp_path / "a" / "b", "# 二回目") is None
    files = contents(tmp_path / "a" / "b")
    assert sorted(files) == sorted([*CHECK_FILES, WRITTEN])
    assert files["report.md"] == "# 二回目"
    assert CheckedClaims.model_validate_json(files["claims.json"]) == CLAIMS


def test_a_report_that_a_reviewer_typed_in_is_kept(tmp_path):
    for score in ("70", "30"):
        write(tmp_path)
        (tmp_path / "report.md").write_text(f"Score: {score}")
    assert write(tmp_path) == tmp_path / "report.edited-2.md"
    files = contents(tmp_path)
    assert (files["report.edited-1.md"], files["report.edited-2.md"]) == ("Score: 70", "Score: 30")


@pytest.mark.parametrize("newest", CHECK_FILES)
@pytest.mark.parametrize("edited", [True, False])
def test_in_a_copied_folder_content_decides_and_times_do_not(tmp_path, newest, edited):
    write(tmp_path / "out")
    if edited:
        (tmp_path / "out" / "report.md").write_text("Score: 7")  # As long as what it replaces.
    copy = shutil.copytree(tmp_path / "out", tmp_path / "copy")
    for name in CHECK_FILES:
        os.utime(copy / name, (0, 100 * (name == newest)))
    write(copy, "# New")
    copies = [text for name, text in contents(copy).items() if "edited" in name]
    assert copies == ["Score: 7"] * edited


@pytest.mark.parametrize("record", ["{}", "[1]", "damaged"])
@pytest.mark.parametrize("name", CHECK_FILES)
def test_someone_elses_file_is_kept_and_they_are_told(tmp_path, caplog, name, record):
    (tmp_path / name).write_text("Mine")
    (tmp_path / WRITTEN).write_text(record)
    write(tmp_path)
    copy = tmp_path / name.replace(".", ".edited-1.")
    assert copy.read_text() == "Mine"
    assert str(copy) in caplog.text


def test_outdated_results_go_unless_they_were_edited(tmp_path):
    write_results(tmp_path, {f"drafts/{number}.md": "Ours" for number in (1, 2, 3)})
    for number in (3, 4):
        (tmp_path / "drafts" / f"{number}.md").write_text("Mine")
    write_results(tmp_path, {"drafts/1.md": "New"}, ["drafts/*.md"])
    assert contents(tmp_path / "drafts") == {"1.md": "New", "3.md": "Mine", "4.md": "Mine"}


def test_running_out_of_room_leaves_the_earlier_files_and_no_others(tmp_path):
    write(tmp_path)
    before = contents(tmp_path)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, limits[1]))
    try:
        with pytest.raises(InputError, match="cannot be written to"):
            write(tmp_path, "# New", "x" * 2_000_000)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert contents(tmp_path) == before


def test_testing_a_folder_creates_nothing(tmp_path):
    require_writable(tmp_path / "a" / "b", CHECK_FILES)
    assert contents(tmp_path) == {}


def test_a_folder_in_a_results_place_is_refused(tmp_path):
    (tmp_path / "report.html").mkdir()
    with pytest.raises(InputError, match=r"report\.html: is a folder"):
        require_writable(tmp_path, CHECK_FILES)
