"""Route and plan: everything that is settled before a search is sent."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from moatcheck.errors import InputError
from moatcheck.reading.sentences import detect_language
from moatcheck.research.data import say
from moatcheck.research.data.presets import EnginePreset, specialists
from moatcheck.research.gather.sources.library import USUAL, Library
from moatcheck.research.gather.sources.page import printable
from moatcheck.research.plan.build import draw_up_plan
from moatcheck.research.plan.shapes import Plan
from moatcheck.research.plan.validators import validate_plan
from moatcheck.research.route import ASK, FALLBACK, RouteDecision, decide, skip
from moatcheck.research.subject import Entity
from moatcheck.research.words import content_words, word_list

LONGEST_QUESTION = 1_000
# A request such as "write a script" opens the text. Further on, the same words are a topic.
OPENING = 30


@dataclass(frozen=True, slots=True)
class PlanRequest:
    question: str
    engine: EnginePreset
    route: str | None = None
    subjects: Sequence[Entity] = ()
    official_domains: Sequence[str] = ()
    plan: Plan | None = None
    """One that the user saved, to be followed as it is."""


@dataclass(frozen=True, slots=True)
class Assignment:
    decision: RouteDecision
    plan: Plan
    engine: EnginePreset
    sources: Sequence[str] = ()
    """Those that every query goes to."""
    notes: Sequence[str] = ()

    @property
    def reads_whole(self) -> bool:
        specialist = specialists().get(self.decision.route)
        return bool(specialist and specialist.reads_whole)


def tidy_question(question: str) -> str:
    text = " ".join(printable(question).split())
    if not content_words(text):
        raise InputError('The question is empty. Ask one such as "What is Acme\'s market share?"')
    if len(text) > LONGEST_QUESTION:
        raise InputError(
            f"The question has {len(text):,} characters, and the limit is {LONGEST_QUESTION:,}. "
            "Ask it in a sentence or two, and give any document with --source."
        )
    if word_list("not_research").found_in(text[:OPENING]):
        raise InputError(
            "That is a task rather than a research question. This command finds and quotes "
            "sources; for the task, use a general assistant."
        )
    return text


def propose(request: PlanRequest, known: Sequence[Entity] = ()) -> Assignment:
    """The route and the plan, whatever sources there are."""
    decision = decide(request.question, request.route, detect_language(request.question))
    return Assignment(decision, _plan(request, decision.route, known), request.engine)


def prepare(request: PlanRequest, library: Library) -> Assignment:
    """As `propose`, but a specialist that has nothing to search is skipped."""
    language = detect_language(request.question)
    if not library.sources:
        raise InputError(
            "There is nothing to search. Give files with --source, allow the web with --web, "
            "or add filings with `moatcheck filings add`."
        )
    known = library.subjects
    proposal = propose(request, known)
    decision, notes = proposal.decision, []
    wanted: Sequence[str] = USUAL
    if specialist := specialists().get(decision.route):
        lacking = [
            say(language, "source_needs", source=name, needs=library.missing[name])
            for name in specialist.sources
            if name not in library.sources
        ]
        if len(lacking) == len(specialist.sources):
            decision = skip(decision, lacking, language)
            proposal = replace(proposal, plan=_plan(request, FALLBACK, known))
        else:
            # One weak signal is too little to narrow the search on.
            also = (
                USUAL if decision.classified.route == ASK and not request.route else ["documents"]
            )
            wanted = list(dict.fromkeys([*specialist.sources, *also]))
            if not set(specialist.sources) <= set(USUAL):
                notes += [say(language, "source_skipped", reason=reason) for reason in lacking]
    sources = [name for name in wanted if name in library.sources]
    return replace(proposal, decision=decision, sources=sources, notes=notes)


def _plan(request: PlanRequest, route: str, known: Sequence[Entity]) -> Plan:
    plan = request.plan or draw_up_plan(
        request.question, route, request.engine, known, request.subjects
    )
    complaints = validate_plan(plan, request.engine.queries_per_step)
    if problems := [f"{name}: {text}" for name, found in complaints.items() for text in found]:
        raise InputError(f"The plan cannot be run. Correct it: {'; '.join(problems)}.")
    if not request.official_domains:
        return plan
    objective = plan.research_objective
    official = {"official_domains": list(request.official_domains)}
    subjects = [subject.model_copy(update=official) for subject in objective.subjects]
    objective = objective.model_copy(update={"subjects": subjects})
    return plan.model_copy(update={"research_objective": objective})
