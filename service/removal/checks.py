"""Find what goes with a check, and remove it."""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from moatcheck.errors import InputError, UnknownIdError
from moatcheck.pipeline.corrections.identity import normalised
from moatcheck.reading.formats import read_document
from moatcheck.service.checking.liveness import end_killed_runs
from moatcheck.service.options import resolve_settings, several
from moatcheck.service.removal.feedback import erase_feedback
from moatcheck.settings import Settings
from moatcheck.store import erasure, jobs, runs
from moatcheck.store.database import snapshot, transaction, wipe_deleted
from moatcheck.store.feedback import StoredFeedback, list_feedback
from moatcheck.store.files import get_file
from moatcheck.store.filings import StoredFiling, list_filings
from moatcheck.store.liveness import is_alive


@dataclass(frozen=True, slots=True)
class RemovedCheck:
    id: str
    ticker: str
    report_name: str
    report_id: str | None
    """The SHA-256 of the report. None if the check ended before it had read it."""


@dataclass(frozen=True, slots=True)
class Removal:
    checks: list[RemovedCheck]
    other_checks: list[str]
    """The ids of checks of the same files. A report stays until its last check is removed."""
    feedback: list[StoredFeedback]
    """What quotes the reports that have no check left."""
    feedback_removed: bool
    filings: list[StoredFiling]
    """The same files, stored as filings. `remove_filings` removes them."""


def remove_checks(
    ids: str | Iterable[str],
    *,
    feedback: bool = False,
    dry_run: bool = False,
    settings: Settings | None = None,
) -> Removal:
    """All of them or none. With `feedback`, what quotes their reports is removed too.

    The id of a check that has gone still names the feedback that was kept.
    """
    settings = resolve_settings(settings)
    wanted = list(dict.fromkeys(several(ids)))
    end_killed_runs(settings)
    with (snapshot if dry_run else transaction)(settings) as connection:
        removal = _plan(connection, wanted, settings)
        if dry_run:
            return removal
        erasure.erase_checks(connection, {check.id for check in removal.checks})
        for check in removal.checks:
            if not (check.report_id and jobs.checks_of(connection, check.report_id)):
                erasure.erase_uploads(connection, check.report_id, check.report_name)
        if feedback and removal.feedback:
            erase_feedback(connection, removal.feedback)
    try:
        wipe_deleted(settings)
    finally:
        _erase_caches(settings)
    return replace(removal, feedback_removed=feedback)


def _plan(connection: Connection, ids: list[str], settings: Settings) -> Removal:
    entries = list_feedback(connection)
    checks = []
    for id in ids:
        if check := _check(connection, id, settings):
            checks.append(check)
        elif all(entry.run_id != id for entry in entries):
            raise UnknownIdError(
                f"{id}: is no check in this workspace. See them with: moatcheck checks list"
            )
    others = {
        check.id: [id for id in jobs.checks_of(connection, check.report_id) if id not in ids]
        for check in checks
        if check.report_id
    }
    quoting = {id for id in ids if not others.get(id)}
    orphans = [entry for entry in entries if not runs.get_run(connection, entry.run_id)]
    for check in checks:
        if check.id in quoting:
            quoting |= _earlier_checks(connection, check, orphans)
    reports = {check.report_id for check in checks}
    return Removal(
        checks=checks,
        other_checks=sorted({id for same in others.values() for id in same}),
        feedback=[entry for entry in entries if entry.run_id in quoting],
        feedback_removed=False,
        filings=[filing for filing in list_filings(connection) if filing.id in reports],
    )


def _check(connection: Connection, id: str, settings: Settings) -> RemovedCheck | None:
    run, job = runs.get_run(connection, id), jobs.get_job(connection, id)
    if job:
        running = job.status == "running" and is_alive(job.worker or "", settings)
    else:
        running = run is not None and run.status == "running"
    if running:
        raise InputError(f"{id}: is still running. Stop it, or let it finish, and then remove it.")
    if run:
        return RemovedCheck(id, run.ticker, run.report_name, run.report_id)
    if job and job.kind == "check":
        report_id = jobs.waiting_report(connection, id)
        return RemovedCheck(id, job.request.get("ticker") or "", job.name, report_id)
    return None


def _earlier_checks(
    connection: Connection, check: RemovedCheck, orphans: list[StoredFeedback]
) -> set[str]:
    """Checks that were removed before, and whose feedback quotes this report."""
    quotes = [
        (entry.run_id, entry.subject["quote"])
        for entry in orphans
        if entry.subject and check.ticker in (entry.ticker, "")
    ]
    if quotes and check.report_id:
        with suppress(InputError):
            data = get_file(connection, check.report_id) or b""
            text = normalised(read_document(check.report_name, data).text)
            return {run_id for run_id, quote in quotes if normalised(quote) in text}
    return set()


def _erase_caches(settings: Settings) -> None:
    """They are keyed by digests, which do not say whose text an entry holds."""
    from moatcheck.kb.search.chroma import erase_collections

    shutil.rmtree(settings.home / "cache" / "llm", ignore_errors=True)
    erase_collections(settings, but="moatcheck-filings-")
