import pytest

from moatcheck.pipeline.write_report import write_report
from moatcheck.schemas.stages import VerifiedReport
from moatcheck.settings import Settings
from moatcheck.store import files, runs
from moatcheck.store.database import transaction


@pytest.fixture
def keep_run():
    """Stores claims as a finished run, and gives its report.md."""

    def keep(claims):
        run, report = claims.run, write_report(claims)
        with transaction(Settings()) as connection:
            original = files.add_file(connection, b"note")
            record = runs.StoredRun(run.id, claims.ticker, original, "note.md", run.started_at)
            runs.start_run(connection, record)
            runs.finish_run(connection, run.id, claims, VerifiedReport(**dict(report)))
        return report.markdown

    return keep


@pytest.fixture
def form(keep_run, checked_claims):
    """The blank report.md of the stored run `run-1`."""
    return keep_run(checked_claims())
