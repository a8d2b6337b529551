"""Run a batch from files on this machine, and write its results there."""

import hashlib
import json
import os
import time
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from datetime import date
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
from moatcheck.service.batches.state import Batch, BatchRow, get_batch
from moatcheck.service.batches.submit import submit_batch
from moatcheck.service.jobs.queue import BATCHES
from moatcheck.service.jobs.worker import Worker
from moatcheck.service.options import parse_language, parse_path, resolve_settings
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
    source: str | os.PathLike[str],
    out: str | os.PathLike[str],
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
    writer = _Writer(folder, listed, settings)
    needed = worker and not batch.finished and Worker.current is None
    with Worker(settings, [BATCHES]) if needed else nullcontext() as own:
        for state in _followed(batch, settings):
            batch = writer.write_finished(state)
            # A service can wait for the disk to have room again. A command must end.
            if own and own.fault and not batch.finished:
                raise own.fault
            done = sum(row.status not in UNFINISHED for row in batch.rows)
            on_progress(Progress("Checking reports", done, len(batch.rows)))
    page = comparison_html(batch, parse_language(language or None) or "en")
    write_results(folder, {COMPARISON_CSV: comparison_csv(batch.rows), COMPARISON_HTML: page})
    return batch


def _followed(batch: Batch, settings: Settings) -> Iterator[Batch]:
    yield batch
    while not batch.finished:
        time.sleep(POLL_SECONDS)
        batch = get_batch(batch.id, settings=settings)
        yield batch


class _Writer:
    def __init__(self, out: Path, listed: Manifest, settings: Settings) -> None:
        self._out = out
        self._reports = [row.report for row in listed.rows if isinstance(row.report, Path)]
        self._settings = settings
        self._faults: dict[tuple[str, str | None], str | None] = {}

    def write_finished(self, batch: Batch) -> Batch:
        """The batch, in which a row has failed if its folder could not be written."""
        rows = [self._written(row) if row.status == "succeeded" else row for row in batch.rows]
        counts = {status: sum(row.status == status for row in rows) for status in batch.counts}
        return batch.model_copy(update={"rows": rows, "counts": counts})

    def _written(self, row: BatchRow) -> BatchRow:
        key = (row.folder, row.job_id)
        if key not in self._faults:
            self._faults[key] = None
            try:
                self._write(self._out / row.folder, row.job_id or "")
            except InputError as error:
                self._faults[key] = str(error)
        if fault := self._faults[key]:
            return row.model_copy(update={"status": "failed", "error": fault})
        return row

    def _write(self, folder: Path, run_id: str) -> None:
        if _holds(folder, run_id):
            return
        require_writable(folder, CHECK_FILES + ANNOTATED, filter(Path.exists, self._reports))
        if not (files := result_files(run_id, self._settings)):
            raise InputError(f"Run {run_id} is no longer in the workspace. Run this with --again.")
        write_results(folder, files, ANNOTATED)


def _holds(folder: Path, run_id: str) -> bool:
    """Then it is left alone: a reviewer may be typing in its form."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        whole = all((folder / name).is_file() for name in CHECK_FILES)
        return whole and bool(json.loads((folder / CLAIMS).read_bytes())["run"]["id"] == run_id)
    return False
