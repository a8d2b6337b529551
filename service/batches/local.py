"""Run a batch from files on this machine, and write its results there."""

import hashlib
import json
import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
from datetime import date
from functools import cache, partial
from pathlib import Path

from moatcheck.errors import InputError
from moatcheck.reading.formats import read_bytes
from moatcheck.service.batches.comparison import (
    COMPARISON_CSV,
    COMPARISON_HTML,
    comparison_csv,
    comparison_html,
)
from moatcheck.service.batches.folder import folder_rows
from moatcheck.service.batches.rows import Manifest, manifest_rows
from moatcheck.service.batches.state import Batch, get_batch
from moatcheck.service.batches.submit import submit_batch
from moatcheck.service.jobs.queue import BATCHES
from moatcheck.service.jobs.worker import Worker
from moatcheck.service.options import PathLike, parse_language, parse_path, resolve_settings
from moatcheck.service.outputs import (
    ANNOTATED,
    CHECK_FILES,
    CLAIMS,
    require_writable,
    write_results,
)
from moatcheck.service.progress import OnProgress, Progress, ignore_progress
from moatcheck.service.results.stored import result_files
from moatcheck.settings import Settings
from moatcheck.store.jobs import UNFINISHED

POLL_SECONDS = 0.5


def run_batch(
    source: PathLike,
    out: PathLike,
    *,
    language: str | None = None,
    as_of: date | str | None = None,
    again: bool = False,
    worker: bool = True,
    settings: Settings | None = None,
    on_progress: OnProgress = ignore_progress,
) -> Batch:
    """Check every row of a manifest, or every report in a folder. A bad row raises nothing.

    Called again, it checks only what has changed, failed or not finished. Without `worker`, it
    leaves the checking to other processes.
    """
    settings = resolve_settings(settings)
    path, folder = parse_path(source), parse_path(out)
    listed = folder_rows(path, folder) if path.is_dir() else manifest_rows(path, read_bytes(path))
    require_writable(folder, (COMPARISON_CSV, COMPARISON_HTML), [path])
    command = ascii([str(path.resolve()), str(folder.resolve())])
    batch = submit_batch(
        listed,
        language=language,
        as_of=as_of,
        again=again,
        batch_id=hashlib.sha256(command.encode()).hexdigest()[:16],
        settings=settings,
        on_progress=on_progress,
    )
    write = cache(partial(_write_row, folder, listed, settings))  # Once for each row.
    needed = worker and not batch.finished and Worker.current is None
    with Worker(settings, [BATCHES]) if needed else nullcontext() as own:
        while True:
            batch = _with_rows_written(batch, write)
            # A service can wait for the disk to have room again. A command must end.
            if own and own.fault and not batch.finished:
                raise own.fault
            done = sum(row.status not in UNFINISHED for row in batch.rows)
            on_progress(Progress("Checking reports", done, len(batch.rows)))
            if batch.finished:
                break
            time.sleep(POLL_SECONDS)
            batch = get_batch(batch.id, settings=settings)
    page = comparison_html(batch, parse_language(language or None) or "en")
    write_results(folder, {COMPARISON_CSV: comparison_csv(batch.rows), COMPARISON_HTML: page})
    return batch


def _with_rows_written(batch: Batch, write: Callable[[str, str], str | None]) -> Batch:
    """The batch, in which a row has failed if its folder could not be written."""
    rows = []
    for row in batch.rows:
        fault = row.status == "succeeded" and write(row.folder, row.job_id or "")
        rows.append(row.model_copy(update={"status": "failed", "error": fault}) if fault else row)
    counts = {status: sum(row.status == status for row in rows) for status in batch.counts}
    return batch.model_copy(update={"rows": rows, "counts": counts})


def _write_row(
    out: Path, listed: Manifest, settings: Settings, name: str, run_id: str
) -> str | None:
    """Returns why its folder could not be written."""
    if _holds(folder := out / name, run_id):
        return None
    reports = (row.report for row in listed.rows if isinstance(row.report, Path))
    try:
        require_writable(folder, CHECK_FILES + ANNOTATED, filter(Path.exists, reports))
        if not (files := result_files(run_id, settings)):
            return f"Run {run_id} is no longer in the workspace. Run this with --again."
        write_results(folder, files, ANNOTATED)
    except InputError as error:
        return str(error)
    return None


def _holds(folder: Path, run_id: str) -> bool:
    """Then it is left alone: a reviewer may be typing in its form."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        whole = all((folder / name).is_file() for name in CHECK_FILES)
        return whole and bool(json.loads((folder / CLAIMS).read_bytes())["run"]["id"] == run_id)
    return False
