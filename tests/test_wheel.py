"""The built wheel works far from the checkout. It borrows the installed dependencies."""

import json
import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from zipfile import ZipFile

import pytest

ROOT = Path(__file__).resolve().parents[1]
FOLDERS = [path.parent.name for path in ROOT.glob("*/__init__.py") if path.parent.name != "tests"]

USERS_PIPELINE = """
from moatcheck.service import api

print(api.__file__)
print(api.verify("Net sales grew 10.3% in 2024.").facts[0].verification_status)
"""


def run(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    ended = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
    return ended.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    [built] = folder.glob("moatcheck-*.whl")
    return built


def test_the_wheel_holds_every_source_and_data_file_once_and_no_labelled_set(wheel):
    wanted = [
        f"moatcheck/{path.relative_to(ROOT).as_posix().removeprefix('moatcheck/')}"
        for name in FOLDERS
        for path in (ROOT / name).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
        if not path.is_relative_to(ROOT / "evaluation" / "sets")
    ]
    with ZipFile(wheel) as archive:
        shipped = [name for name in archive.namelist() if ".dist-info/" not in name]
    assert sorted(shipped) == sorted(wanted)


def install(wheel, environment):
    venv.create(environment, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", environment / "bin" / "python"]
    run(*pip, "install", "--no-deps", "--no-index", "--no-compile", wheel, cwd=environment)
    # A path in a .pth file brings no .pth files of its own, so the editable install stays out.
    [packages] = environment.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return environment


def test_the_wheel_runs_the_demo_beside_a_users_own_modules(wheel, tmp_path):
    environment, work = install(wheel, tmp_path / "environment"), tmp_path / "work"
    work.mkdir()
    for name in set(FOLDERS) - {"moatcheck"}:
        (work / f"{name}.py").write_text("raise SystemExit('The wrong module was imported.')")
    (work / "pipeline.py").write_text(USERS_PIPELINE)

    run(environment / "bin" / "moatcheck", "demo", cwd=work)
    claims = json.loads((work / "out" / "demo" / "claims.json").read_bytes())["claims"]
    verdicts = {c["verification_status"] for c in claims if c["claim_type"] == "factual_claim"}
    assert verdicts == {"verified", "contradicted", "unverifiable"}

    module, verdict = run(environment / "bin" / "python", "pipeline.py", cwd=work).splitlines()
    assert Path(module).is_relative_to(environment)
    assert verdict == "verified"
