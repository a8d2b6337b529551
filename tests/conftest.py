from pathlib import Path

import pytest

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
