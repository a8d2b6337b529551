"""Research a question."""

import json
import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from moatcheck.errors import InputError
from moatcheck.llm import connect
from moatcheck.research.assess.ranking import rank
from moatcheck.research.data.presets import engine_named
from moatcheck.research.gather.sources.filings import Company
from moatcheck.research.gather.sources.library import open_library
from moatcheck.research.loop import run_research
from moatcheck.research.plan.assignment import (
    Assignment,
    PlanRequest,
    prepare,
    propose,
    tidy_question,
)
from moatcheck.research.plan.files import read_plan
from moatcheck.research.plan.shapes import Plan
from moatcheck.research.results import Research, ResearchEvent
from moatcheck.research.subject import Entity
from moatcheck.research.write.folder import BRIEF, DOCX, RESULTS, run_files
from moatcheck.service.filings.stored import company_knowledge, known_companies
from moatcheck.service.options import (
    PathLike,
    ResearchOptions,
    parse_path,
    resolve_settings,
    several,
)
from moatcheck.service.outputs import require_writable, write_results
from moatcheck.service.progress import OnProgress, Progress, ignore_progress
from moatcheck.settings import Settings

FORMATS = ("md", "docx")


@dataclass(frozen=True, slots=True)
class ResearchProposal:
    route: str
    """A specialist, `ask` or `fallback`."""
    recommended: str | None
    signals: list[str]
    scores: dict[str, int]
    statement: str
    engine: str
    plan: Plan


@dataclass(frozen=True, slots=True)
class ResearchResult:
    research: Research
    """What `research.json` holds. `failure` is set if an outside service spoiled the run."""
    brief: str
    out: Path | None = None


def propose_research(
    question: str = "", options: ResearchOptions | None = None, *, settings: Settings | None = None
) -> ResearchProposal:
    """The route and the plan. Nothing is read, sent or written."""
    settings, options = resolve_settings(settings), options or ResearchOptions()
    companies = [] if source_paths(options.sources) else workspace_companies(settings)
    subjects = [company.subject for company in companies]
    return _proposal(propose(_request(question, options, settings), subjects), options)


def research(
    question: str = "",
    options: ResearchOptions | None = None,
    *,
    out: PathLike | None = None,
    settings: Settings | None = None,
    on_route: Callable[[ResearchProposal], None] = lambda proposal: None,
    on_progress: OnProgress = ignore_progress,
) -> ResearchResult:
    """Files are written only if `out` is given. `on_route` is called before the first search."""
    settings, options = resolve_settings(settings), options or ResearchOptions()
    request, paths = _request(question, options, settings), source_paths(options.sources)
    model = connect(options.llm, settings) if options.llm else None
    folder = None if out is None else parse_path(out)
    if folder:
        require_writable(folder, (BRIEF, DOCX, RESULTS), [path for path in paths if path.exists()])
    on_progress(Progress("Reading the sources"))
    library = open_library(
        settings,
        paths,
        workspace_companies(settings),
        web=options.web,
        allow_private=nonblank(options.allow_private),
        filings_as_documents=propose(request).reads_whole,
    )
    assignment = prepare(request, library)
    _log_route(assignment, settings)
    on_route(_proposal(assignment, options))
    ranking = partial(rank, count=request.engine.passages_reranked, settings=settings)
    outcome = run_research(
        assignment, library, ranking, model, lambda event: on_progress(_event_progress(event))
    )
    files = run_files(outcome, docx=options.format == "docx", audit=request.engine.keeps_folder)
    if folder:
        # An earlier run's would pass for this run's.
        write_results(folder, files, ("drafts/step-*.md", "sources/text-*.md", "events.jsonl"))
    return ResearchResult(outcome.research, str(files[BRIEF]), folder)


def workspace_companies(settings: Settings) -> list[Company]:
    stored = known_companies(settings).filings
    companies = []
    for ticker in sorted({filing.ticker for filing in stored}):
        own = [filing for filing in stored if filing.ticker == ticker]
        name = next((filing.company for filing in own if filing.company), ticker)
        tickers = dict.fromkeys([ticker, *(symbol for filing in own for symbol in filing.symbols)])
        companies.append(
            Company(name, tuple(tickers), partial(company_knowledge, ticker, settings))
        )
    return companies


def source_paths(sources: PathLike | Iterable[PathLike]) -> list[Path]:
    listed = [sources] if isinstance(sources, str | os.PathLike) else sources
    return [parse_path(source) for source in listed]


def _event_progress(event: ResearchEvent) -> Progress:
    step = f"Step {event.step}"
    if event.type == "stepCompleted":
        return Progress(f"Researching ({event.detail})", event.step, event.steps)
    tasks = {
        "stepStarted": f"{step}: {event.detail}",
        "agentStarted": f"{step}: {event.detail} is searching",
        "agentCompleted": f"{step}: {event.detail} has finished",
        "stepIntegrating": f"{step}: merging the findings",
        "researchStarted": "Researching",
    }
    return Progress(tasks.get(event.type, "Writing the brief"))


def nonblank(values: Iterable[str]) -> list[str]:
    return [value.strip() for value in several(values) if value.strip()]


def _request(question: str, options: ResearchOptions, settings: Settings) -> PlanRequest:
    if options.format not in FORMATS:
        raise InputError(f"--format {options.format}: is not a format. Use md or docx.")
    if not 0 <= (options.stop_at_confidence or 0) <= 1:
        raise InputError("--stop-at takes a confidence from 0 to 1, such as 0.75.")
    plan = read_plan(parse_path(options.plan)) if options.plan else None
    if plan and question and tidy_question(question) != plan.research_objective.main_question:
        raise InputError("The plan has a question of its own. Give either a question or --plan.")
    engine = engine_named(options.engine or ("deep" if plan else "quick"), settings)
    if engine.thorough_queries and (options.thorough or options.format == "docx"):
        engine = engine.model_copy(update={"queries_per_step": engine.thorough_queries})
    if options.stop_at_confidence is not None:
        engine = engine.model_copy(update={"stop_at_confidence": options.stop_at_confidence})
    names = nonblank(options.subject)
    domains = [re.sub(r"^\w+://(?:www\.)?|/.*", "", d) for d in nonblank(options.official_domains)]
    return PlanRequest(
        question=tidy_question(plan.research_objective.main_question if plan else question),
        engine=engine,
        route=options.route,
        subjects=[Entity(name=names[0], aliases=names[1:])] if names else [],
        official_domains=domains,
        plan=plan,
    )


def _proposal(assignment: Assignment, options: ResearchOptions) -> ResearchProposal:
    classified = assignment.decision.classified
    return ResearchProposal(
        route=options.route or classified.route,
        recommended=classified.recommended,
        signals=classified.signals,
        scores=classified.scores,
        statement=assignment.decision.statement,
        engine=assignment.engine.name,
        plan=assignment.plan,
    )


def _log_route(assignment: Assignment, settings: Settings) -> None:
    entry = {
        "at": datetime.now(UTC).isoformat(timespec="seconds"),
        "question": assignment.plan.research_objective.main_question,
        "engine": assignment.engine.name,
        **assignment.decision.model_dump(),
    }
    # research.json has the decision too, so a workspace that is read-only loses nothing.
    with suppress(OSError):
        settings.home.mkdir(parents=True, exist_ok=True)
        with (settings.home / "research-routes.jsonl").open("a", encoding="utf-8") as log:
            log.write(json.dumps(entry, ensure_ascii=False) + "\n")
