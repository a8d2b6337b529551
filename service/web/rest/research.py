"""Research jobs."""

from fastapi import APIRouter, Response

from moatcheck.service import jobs
from moatcheck.service.jobs import Job, ResearchRequest
from moatcheck.service.jobs.research import BRIEF, FINDINGS
from moatcheck.service.web.jobs import Wait, job_of, require_result, shown, stopped, waited_for
from moatcheck.service.web.requests import AppSettings, Limit, Offset, result_file
from moatcheck.settings import Settings
from moatcheck.store.database import snapshot
from moatcheck.store.jobs import get_files

router = APIRouter(tags=["research"])


@router.post("/research", status_code=202)
async def start_research(
    question: ResearchRequest, settings: AppSettings, response: Response, wait: Wait = 0
) -> Job:
    """Queue a question, to be answered with quotes from the stored filings or the web."""
    job = await waited_for(
        lambda: jobs.submit_research(question, settings=settings), wait, settings
    )
    response.headers["Location"] = f"/api/research/{job.id}"
    return job


@router.get("/research")
def list_research(settings: AppSettings, limit: Limit = 50, offset: Offset = 0) -> list[Job]:
    return [*map(shown, jobs.list_jobs("research", limit=limit, offset=offset, settings=settings))]


@router.get("/research/{id}")
async def get_research(id: str, settings: AppSettings, wait: Wait = 0) -> Job:
    return await waited_for(lambda: job_of("research", id, settings), wait, settings)


@router.post("/research/{id}/stop")
def stop_research(id: str, settings: AppSettings) -> Job:
    return stopped("research", id, settings)


@router.get(f"/research/{{id}}/{FINDINGS}", response_class=Response)
def get_findings(id: str, settings: AppSettings) -> Response:
    """Its `failure` is set if an outside service spoiled the run."""
    return result_file(FINDINGS, _file(id, FINDINGS, settings))


@router.get(f"/research/{{id}}/{BRIEF}", response_class=Response)
def get_brief(id: str, settings: AppSettings) -> Response:
    return result_file(BRIEF, _file(id, BRIEF, settings))


@router.get("/research/{id}/brief.docx", response_class=Response)
def get_word_brief(id: str, settings: AppSettings) -> Response:
    from moatcheck.research.write.word import write_docx

    return result_file("brief.docx", write_docx(_file(id, BRIEF, settings).decode()))


def _file(id: str, name: str, settings: Settings) -> bytes:
    require_result("research", id, settings)
    with snapshot(settings) as connection:
        return dict(get_files(connection, id, "output"))[name]
