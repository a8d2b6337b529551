from pathlib import Path

import pytest
import yaml

from moatcheck.schemas.stages import CheckedClaims

SHARED = Path(__file__).resolve().parents[2] / "shared"


def pytest_runtest_setup(item):
    if item.get_closest_marker("shared_data") and not (SHARED / "data").is_dir():
        pytest.skip("../shared is absent")


@pytest.fixture(scope="session")
def shared():
    return SHARED


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets a workspace of its own."""
    monkeypatch.setenv("MOATCHECK_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def checked_claims():
    """Builds the sample's claims, after `edit` has changed them as plain data."""

    def build(language="en", edit=lambda data: None):
        sample = Path(__file__).with_name("samples") / "checked-claims.yaml"
        data = yaml.safe_load(sample.read_text("utf-8"))
        data["run"]["language"] = language
        edit(data)
        return CheckedClaims.model_validate(data)

    return build
