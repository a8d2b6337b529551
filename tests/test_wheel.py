"""The built wheel works far from the checkout. It borrows the installed dependencies."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
FOLDERS = list(PYPROJECT["tool"]["setuptools"]["package-dir"].values())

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


def install_wheel(folder):
    """Built from a copy, since an old `build` or `egg-info` would hide an unlisted file."""
    source, environment = folder / "source", folder / "environment"
    for name in FOLDERS:
        unwanted = shutil.ignore_patterns("__pycache__", "sets")
        shutil.copytree(ROOT / name, source / name, symlinks=True, ignore=unwanted)
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    pip, offline = [sys.executable, "-m", "pip"], ["--no-deps", "--no-index", "--no-cache-dir"]
    run(*pip, "wheel", *offline, "--no-build-isolation", source, cwd=folder)
    shutil.rmtree(source)

    venv.create(environment, symlinks=True)
    [wheel] = folder.glob("moatcheck-*.whl")
    run(*pip, "--python", environment / "bin" / "python", "install", *offline, wheel, cwd=folder)
    # A path in a .pth file brings no .pth files of its own, so the editable install stays out.
    [packages] = environment.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return environment


def test_the_wheel_runs_the_demo_beside_a_users_own_modules(tmp_path):
    environment, work = install_wheel(tmp_path), tmp_path / "work"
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
