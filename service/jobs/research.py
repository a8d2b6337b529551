"""Research as a job, over the workspace's filings and, if allowed, the web."""

from pydantic import Field

from moatcheck.errors import InputError
from moatcheck.schemas.base import Shape
from moatcheck.service import api
from moatcheck.service.jobs.queue import RESEARCH
from moatcheck.service.jobs.state import Job
from moatcheck.service.jobs.submit import new_job, submit
from moatcheck.service.options import ResearchOptions, resolve_settings
from moatcheck.service.progress import OnProgress
from moatcheck.settings import Settings
from moatcheck.store.jobs import StoredJob

BRIEF, FINDINGS = "brief.md", "research.json"


class ResearchRequest(Shape):
    """The options that name no path, no model server and no private address."""

    question: str = Field(max_length=2000, examples=["How does Tarnwick make money?"])
    engine: str | None = None
    """`quick` (the default), `coverage`, `cascade`, `consensus` or `deep`."""
    route: str | None = None
    """A specialist, or `fallback`, to overrule the router."""
    subject: list[str] = Field(default=[], max_length=20)
    """Who the question is about: a name, then any other names for it."""
    thorough: bool = False
    web: bool = False
    """Only if the service has MOATCHECK_WEB_RESEARCH."""

    def options(self) -> ResearchOptions:
        return ResearchOptions(**self.model_dump(exclude={"question"}))


def submit_research(question: ResearchRequest, *, settings: Settings | None = None) -> Job:
    settings = resolve_settings(settings)
    _require_allowed(question, settings)
    # It refuses bad input.
    api.propose_research(question.question, question.options(), settings=settings)
    job = new_job("research", RESEARCH, question.question, question.model_dump())
    return submit(job, [], settings)


def run_research(job: StoredJob, settings: Settings, on_progress: OnProgress) -> dict[str, bytes]:
    question = ResearchRequest.model_validate(job.request)
    _require_allowed(question, settings)
    found = api.research(
        question.question, question.options(), settings=settings, on_progress=on_progress
    )
    return {
        BRIEF: found.brief.encode(),
        FINDINGS: found.research.model_dump_json(indent=2).encode(),
    }


def _require_allowed(question: ResearchRequest, settings: Settings) -> None:
    if question.web and not settings.web_research:
        raise InputError(
            "Jobs here may not search the web. Leave `web` out, or start the service and its "
            "workers with MOATCHECK_WEB_RESEARCH=true."
        )
