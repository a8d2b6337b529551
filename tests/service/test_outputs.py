import os
import resource

import pytest

from moatcheck.errors import InputError
from moatcheck.schemas.stages import CheckedClaims, VerifiedReport
from moatcheck.service.outputs import CHECK_FILES, require_writable, write_check

CLAIMS = CheckedClaims(ticker="ACME", report_source="メモ.md", claims=[])


def write(folder, markdown="# Report", html="<p>"):
    return write_check(folder, CLAIMS, VerifiedReport(markdown=markdown, html=html))


def contents(folder):
    return {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()}


def test_a_second_check_replaces_the_first(tmp_path):
    write(tmp_path / "a" / "b")
    assert write(tmp_path / "a" / "b", "# 二回目") is None
    files = contents(tmp_path / "a" / "b")
    assert sorted(files) == sorted(CHECK_FILES)
    assert files["report.md"] == "# 二回目"
    assert CheckedClaims.model_validate_json(files["claims.json"]) == CLAIMS


def test_a_report_that_a_reviewer_typed_in_is_kept(tmp_path):
    for score in ("70", "30"):
        write(tmp_path)
        (tmp_path / "report.md").write_text(f"Score: {score}")
        os.utime(tmp_path / "claims.json", (0, 0))
    assert write(tmp_path) == tmp_path / "report.edited-2.md"
    files = contents(tmp_path)
    assert (files["report.edited-1.md"], files["report.edited-2.md"]) == ("Score: 70", "Score: 30")


def test_someone_elses_report_md_is_kept(tmp_path):
    (tmp_path / "report.md").write_text("Mine")
    assert write(tmp_path).read_text() == "Mine"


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
