"""Batches of uploaded reports."""

import io
import zipfile

from fastapi import APIRouter, Response, UploadFile

from moatcheck.schemas import base
from moatcheck.service import batches
from moatcheck.service.batches import Batch
from moatcheck.service.batches.comparison import COMPARISON_CSV, COMPARISON_HTML
from moatcheck.service.outputs import HTML
from moatcheck.service.results.stored import result_files
from moatcheck.service.web.requests import (
    AppSettings,
    AsOf,
    Language,
    Limit,
    Offset,
    all_received,
    result_file,
)

router = APIRouter(tags=["batches"])


@router.post("/batches", status_code=202)
def start_batch(
    settings: AppSettings,
    response: Response,
    reports: list[UploadFile],
    filings: list[UploadFile] | None = None,
    manifest: UploadFile | None = None,
    language: Language = None,
    as_of: AsOf = None,
    again: bool = False,
) -> Batch:
    """Check every report. A manifest's paths are matched to the uploads by file name.

    A report that was checked in an earlier batch is checked again only if it, its company's
    filings or the rulebook have changed, or with `again`.
    """
    table = next(iter(all_received([manifest] if manifest else [])), None)
    rows = batches.uploaded_rows(all_received(reports), all_received(filings), table)
    batch = batches.submit_batch(
        rows, language=language, as_of=as_of, again=again, settings=settings
    )
    response.headers["Location"] = f"/api/batches/{batch.id}"
    return batch


@router.get("/batches")
def list_batches(settings: AppSettings, limit: Limit = 20, offset: Offset = 0) -> list[Batch]:
    return batches.list_batches(limit=limit, offset=offset, settings=settings)


@router.get("/batches/{id}")
def get_batch(id: str, settings: AppSettings) -> Batch:
    """Each row's `job_id` is a check's id."""
    return batches.get_batch(id, settings=settings)


@router.post("/batches/{id}/stop")
def stop_batch(id: str, settings: AppSettings) -> Batch:
    return batches.stop_batch(id, settings=settings)


@router.get(f"/batches/{{id}}/{COMPARISON_CSV}", response_class=Response)
def get_csv_comparison(id: str, settings: AppSettings) -> Response:
    batch = batches.get_batch(id, settings=settings)
    return result_file(COMPARISON_CSV, batches.comparison_csv(batch.rows))


@router.get(f"/batches/{{id}}/{COMPARISON_HTML}", response_class=Response)
def get_html_comparison(id: str, settings: AppSettings, language: base.Language = "en") -> Response:
    batch = batches.get_batch(id, settings=settings)
    page = batches.comparison_html(batch, language, lambda row: f"../../checks/{row.job_id}/{HTML}")
    return result_file(COMPARISON_HTML, page)


@router.get("/batches/{id}/results.zip", response_class=Response)
def get_batch_results(id: str, settings: AppSettings, language: base.Language = "en") -> Response:
    """What `moatcheck batch` writes, for the rows that have finished."""
    batch, packed = batches.get_batch(id, settings=settings), io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as folder:
        folder.writestr(COMPARISON_CSV, batches.comparison_csv(batch.rows))
        folder.writestr(COMPARISON_HTML, batches.comparison_html(batch, language))
        for row in batch.rows:
            for name, content in result_files(row.job_id or "", settings).items():
                folder.writestr(f"{row.folder}/{name}", content)
    return result_file("results.zip", packed.getvalue())
