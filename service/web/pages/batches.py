"""Start a batch from several reports, and follow it."""

from fastapi import APIRouter, Request, Response

from moatcheck.errors import InputError, MoatcheckError
from moatcheck.service import batches
from moatcheck.service.batches.comparison import COMPARISON_CSV
from moatcheck.service.web.errors import status_of
from moatcheck.service.web.pages.access import PageRoute, redirect
from moatcheck.service.web.pages.rendering import page
from moatcheck.service.web.pages.words import words_for
from moatcheck.service.web.requests import AppSettings, Files, FormText, all_received
from moatcheck.service.web.rest import batches as rest
from moatcheck.settings import Settings

RECENT = 20

router = APIRouter(route_class=PageRoute)

# The API's own downloads, behind the login instead of the key.
router.add_api_route(f"/batches/{{id}}/{COMPARISON_CSV}", rest.get_csv_comparison)
router.add_api_route("/batches/{id}/results.zip", rest.get_batch_results)


@router.get("/batches")
def batch_form(request: Request, settings: AppSettings) -> Response:
    return _form(request, settings, "")


@router.post("/batches")
def upload_reports(
    request: Request,
    settings: AppSettings,
    reports: Files = None,
    filings: Files = None,
    language: FormText = "",
) -> Response:
    try:
        if not (received := all_received(reports)):
            raise InputError(words_for(request)("batch.no_reports"))
        rows = batches.uploaded_rows(received, all_received(filings))
        batch = batches.submit_batch(rows, language=language, settings=settings)
    except MoatcheckError as error:
        return _form(request, settings, language, error)
    return redirect(request, f"/batches/{batch.id}")


@router.get("/batches/{id}")
def follow_batch(request: Request, id: str, settings: AppSettings) -> Response:
    return page(request, "batch", batch=batches.get_batch(id, settings=settings))


@router.get("/batches/{id}/progress")
def batch_progress(request: Request, id: str, settings: AppSettings) -> Response:
    return page(request, "batch_rows", batch=batches.get_batch(id, settings=settings))


@router.post("/batches/{id}/stop")
def stop_rows(request: Request, id: str, settings: AppSettings) -> Response:
    return redirect(request, f"/batches/{batches.stop_batch(id, settings=settings).id}")


def _form(
    request: Request, settings: Settings, language: str, error: MoatcheckError | None = None
) -> Response:
    return page(
        request,
        "batches",
        status_of(error) if error else 200,
        chosen=language,
        error=error and str(error),
        batches=batches.list_batches(limit=RECENT, settings=settings),
    )
