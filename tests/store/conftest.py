import pytest

from moatcheck.settings import Settings


@pytest.fixture(params=["sqlite", "postgresql"])
def settings(request, monkeypatch):
    """An empty database of each kind. Child processes reach it through the environment."""
    if request.param == "postgresql":
        monkeypatch.setenv("MOATCHECK_DATABASE_URL", request.getfixturevalue("postgres_url"))
    return Settings()
