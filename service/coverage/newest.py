"""Each covered company's newest report."""

from collections import defaultdict

from sqlalchemy import Connection

from moatcheck.service.checking import DEMO
from moatcheck.store import runs
from moatcheck.store.files import file_id
from moatcheck.store.runs import StoredRun

# By name too, since each release has a sample of its own.
SAMPLE = ("TRNW", "report.md")


def newest_checks(connection: Connection) -> list[StoredRun]:
    """By ticker, the last check of the file that came in last. The sample is nobody's report.

    Checking an old draft again does not make it the newest.
    """
    sample = file_id((DEMO / "report.md").read_bytes())
    drafts: dict[str, dict[str, StoredRun]] = defaultdict(dict)
    for run in reversed(runs.list_runs(connection)):
        is_sample = run.report_id == sample or (run.ticker, run.report_name) == SAMPLE
        if run.status == "succeeded" and not is_sample:
            drafts[run.ticker][run.report_id] = run
    return [next(reversed(drafts[ticker].values())) for ticker in sorted(drafts)]
