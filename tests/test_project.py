"""What is listed by hand or generated is complete and current."""

import re
import runpy
import tomllib
from pathlib import Path

from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parents[1]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
SETUPTOOLS = PYPROJECT["tool"]["setuptools"]
# Labelled reports are for developers, and stay out of the wheel.
NOT_SHIPPED = ROOT / "evaluation" / "sets"


def source_files():
    """Each file that the wheel must hold, with the package that its folder would be."""
    for package, name in SETUPTOOLS["package-dir"].items():
        for path in (ROOT / name).rglob("*"):
            ignored = "__pycache__" in path.parts or path.name.startswith(".")
            if path.is_file() and not ignored and not path.is_relative_to(NOT_SHIPPED):
                yield path, ".".join([package, *path.parent.relative_to(ROOT / name).parts])


def test_every_subpackage_is_listed_and_no_other():
    found = {package for path, package in source_files() if path.suffix == ".py"}
    assert found == set(SETUPTOOLS["packages"])


def test_every_data_file_is_listed():
    listed = {
        path.resolve()
        for package, patterns in SETUPTOOLS["package-data"].items()
        if package in SETUPTOOLS["packages"]
        for pattern in patterns
        for path in ROOT.joinpath(*package.split(".")).glob(pattern)
    }
    assert {path for path, _ in source_files() if path.suffix != ".py"} - listed == set()


def test_every_dependency_is_pinned_by_name_and_version_alone():
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()[1:]
    assert [line for line in lines if not re.fullmatch(r"[a-z0-9-]+==[\w.]+", line)] == []
    pins = dict(line.split("==") for line in lines)
    for requirement in runpy.run_path(str(ROOT / "scripts" / "pin_versions.py"))["declared"]():
        pin = pins.get(canonicalize_name(requirement.name))
        assert pin and pin in requirement.specifier, f"{requirement}: run `make constraints`."


def test_the_command_reference_is_current():
    script = runpy.run_path(str(ROOT / "scripts" / "command_reference.py"))
    page = script["PAGE"].read_text(encoding="utf-8")
    assert page == script["reference"](), "Run `make generated`."
