"""The one loop: gather, merge and assess for each step of the plan, then write."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from moatcheck.llm import LanguageModel
from moatcheck.reading.sentences import detect_language
from moatcheck.research.assess.candidate import Key
from moatcheck.research.assess.coverage import apply_guardrails, measure_coverage, step_confidence
from moatcheck.research.assess.evidence import EvidencePool
from moatcheck.research.assess.sections import Rank
from moatcheck.research.assess.variants import evolve, measures
from moatcheck.research.data import say
from moatcheck.research.gather.queries import QueryWriter, SearchTask, StepContext
from moatcheck.research.gather.searches import Gatherer, RoleWork
from moatcheck.research.gather.sources.library import Library
from moatcheck.research.gather.sources.page import FILINGS, Page, Query, credibility
from moatcheck.research.plan.assignment import Assignment
from moatcheck.research.plan.shapes import Phase
from moatcheck.research.results import (
    Assessment,
    Audit,
    CitedQuote,
    Research,
    ResearchEvent,
    RoleReport,
    Step,
    StopReason,
    Variant,
)
from moatcheck.research.write.advisor import Advisor
from moatcheck.research.write.citations import cite


@dataclass(frozen=True, slots=True)
class RunOutcome:
    research: Research
    drafts: list[list[CitedQuote]]
    """As they stood after each step."""
    pages: list[Page]
    """Everything that was read."""
    events: list[ResearchEvent]


def run_research(
    assignment: Assignment,
    library: Library,
    rank: Rank,
    model: LanguageModel | None = None,
    on_event: Callable[[ResearchEvent], None] = lambda event: None,
) -> RunOutcome:
    """Failures of outside services are in the result, with whatever was found before them."""
    return _ResearchRun(assignment, library, rank, model, on_event).run()


@dataclass(frozen=True, slots=True)
class _Standing:
    """Where a run stands, so that a step can say what it changed."""

    time: float
    findings: set[Key]
    disputes: set[frozenset[Key]]
    gaps: list[str]


class _ResearchRun:
    def __init__(
        self,
        assignment: Assignment,
        library: Library,
        rank: Rank,
        model: LanguageModel | None,
        on_event: Callable[[ResearchEvent], None],
    ) -> None:
        self._assignment, self._library, self._on_event = assignment, library, on_event
        self._plan, self._engine = assignment.plan, assignment.engine
        objective = self._plan.research_objective
        self._language = detect_language(objective.main_question)
        self._advisor = Advisor(model, self._plan, self._language) if model else None
        self._gatherer = Gatherer(library, assignment.sources, self._engine, objective.subjects)
        self._evidence = EvidencePool(self._plan, rank)
        self._context = StepContext()
        self._most_steps = self._plan.search_strategy.total_iterations
        self._steps: list[Step] = []
        self._works: list[RoleWork] = []
        self._drafts: list[list[CitedQuote]] = []
        self._events: list[ResearchEvent] = []
        self._speaking = threading.Lock()
        self._started_at, self._started = datetime.now(UTC), time.monotonic()

    def run(self) -> RunOutcome:
        self._emit("researchStarted")
        if self._assignment.reads_whole:
            self._evidence.add(self._library.passages, 1, self._engine.roles[0])
            self._evidence.update()
        stopped = self._search()
        self._emit("finalReportGenerating", len(self._steps))
        research = self._conclude(stopped)
        self._emit("researchCompleted", len(self._steps))
        return RunOutcome(research, self._drafts, list(self._evidence.pages.values()), self._events)

    def _search(self) -> StopReason:
        writer = QueryWriter(self._plan, self._engine)
        self._context = StepContext(gaps=self._measure().gaps)
        for phase in self._plan.search_strategy.search_phases:
            for iteration in range(phase.iteration_count):
                if not (tasks := writer.tasks(phase, iteration, self._context)):
                    break
                self._step(phase, tasks)
                if reason := self._reason_to_stop(self._steps[-1]):
                    return reason
        return "plan_complete"

    def _reason_to_stop(self, step: Step) -> StopReason | None:
        engine = self._engine
        failed = sum(role.error is not None for role in step.roles)
        if self._gatherer.interrupted:
            return "interrupted"
        if failed > engine.failed_roles_allowed or not self._gatherer.has_sources:
            return "failures"
        if step.number == self._most_steps:
            return None
        if engine.guardrails and not step.assessment.should_continue:
            return "covered"
        if not (engine.guardrails or engine.stop_at_confidence) and self._is_exhausted(step):
            return "exhausted"
        is_confident = engine.stop_at_confidence and step.confidence >= engine.stop_at_confidence
        return "confident" if is_confident and step.number >= engine.fewest_steps else None

    def _is_exhausted(self, step: Step) -> bool:
        """Other words find other pages on the web, but the same passages in the same files."""
        is_local = not any(self._library.sources[name].outside for name in self._assignment.sources)
        is_settled = not step.new_findings or not step.assessment.should_continue
        return is_local and is_settled and not self._context.leads

    def _step(self, phase: Phase, tasks: Sequence[SearchTask]) -> None:
        number, evidence = len(self._steps) + 1, self._evidence
        before = self._standing()

        def notify(role: str, finished: bool) -> None:
            self._emit("agentCompleted" if finished else "agentStarted", number, role)

        self._emit("stepStarted", number, phase.phase_name)
        works = self._gatherer.gather(number, tasks, notify)
        self._emit("stepIntegrating", number, phase.phase_name)
        self._works += works
        evidence.followed += [task.lead for task in tasks if task.lead]
        for work in works:
            evidence.add(work.pages, number, work.role)
        evidence.update()
        self._drafts.append(cite(evidence, self._language)[0])
        assessment = self._assess(number)
        self._steps.append(self._report(phase, works, assessment, before))
        self._emit("stepCompleted", number, phase.phase_name)

    def _standing(self) -> _Standing:
        evidence = self._evidence
        return _Standing(
            time=time.monotonic(),
            findings={finding.key for finding in evidence.draft},
            disputes={frozenset((c.first.key, c.second.key)) for c in evidence.disputes},
            gaps=[gap.section for gap in self._context.gaps] if self._steps else [],
        )

    def _report(
        self, phase: Phase, works: Sequence[RoleWork], assessment: Assessment, before: _Standing
    ) -> Step:
        """What the step that is just ending has changed."""
        after = self._standing()
        yields = Counter(page.key for c in self._evidence.ranked for page in (c.page, *c.repeats))
        roles = [
            RoleReport(
                role=work.role,
                queries=work.queries,
                findings=sum(yields[key] for key in {page.key for page in work.pages}),
                seconds=round(work.seconds, 2),
                error=work.error,
            )
            for work in works
        ]
        used = {page.url: page.tier for work in works for page in work.pages if yields[page.key]}
        gaps = [gap.section for gap in assessment.gaps]
        new_gaps = [gap for gap in gaps if gap not in before.gaps]
        resolved = [gap for gap in before.gaps if gap not in gaps]
        disputes = len(after.disputes - before.disputes)
        return Step(
            number=len(self._steps) + 1,
            focus=phase.phase_name,
            roles=roles,
            new_findings=len(after.findings - before.findings),
            new_gaps=new_gaps,
            resolved_gaps=resolved,
            key_entities=[lead.subject.name for lead in self._context.leads],
            contradictions=disputes,
            confidence=step_confidence(
                credibilities=[credibility(tier) for tier in used.values()],
                contradictions=disputes,
                roles_with_findings=sum(r.findings > 0 for r in roles) / len(self._engine.roles),
                resolved_gaps=len(resolved),
                new_gaps=len(new_gaps),
            ),
            assessment=assessment,
            seconds=round(after.time - before.time, 2),
        )

    def _measure(self) -> Assessment:
        leads_left = bool(self._evidence.open_leads())
        return measure_coverage(self._evidence.draft, self._plan, leads_left=leads_left)

    def _assess(self, step: int) -> Assessment:
        """Also sets the context for the next step."""
        evidence, assessment = self._evidence, self._measure()
        suggested: list[Query] = []
        if self._advisor and step < self._most_steps and not self._gatherer.interrupted:
            assessment, suggested = self._advisor.review(evidence.draft, assessment)
        self._context = StepContext(
            assessment.gaps, evidence.open_leads(), evidence.doubtful, suggested
        )
        return self._guarded(assessment, step)

    def _guarded(self, assessment: Assessment, step: int) -> Assessment:
        characters = sum(len(page.text) for page in self._evidence.pages.values())
        return apply_guardrails(assessment, step, self._most_steps, characters)

    def _conclude(self, stopped: StopReason) -> Research:
        evidence, advisor = self._evidence, self._advisor
        variants: list[Variant] = []
        if self._plan.evolution_parameters.self_evolution_enabled and evidence.ranked:
            weights, variants = evolve(evidence.ranked, self._plan, evidence.disputed)
            evidence.redraft(weights)
        findings, contradictions = cite(evidence, self._language)
        assessment = self._guarded(self._measure(), len(self._steps))
        prose = advisor.write(findings) if advisor and stopped != "interrupted" else {}
        audit = self._audit(findings)
        problems = self._problems(audit, stopped)
        # With nothing found, a failed search means that the question was never really put.
        is_failed = stopped == "failures" or (audit.failures and not findings)
        is_failed = is_failed and stopped != "interrupted"
        today = self._started_at.date()
        notes = [*self._assignment.notes, *([] if findings else self._missing_filings())]
        return Research(
            question=self._plan.research_objective.main_question,
            language=self._language,
            engine=self._engine.name,
            route=self._assignment.decision,
            started_at=self._started_at.replace(microsecond=0),
            seconds=round(time.monotonic() - self._started, 2),
            stopped=stopped,
            failure=problems[0] if is_failed else advisor.failure if advisor else None,
            findings=findings,
            sources=list({f.source.number: f.source for f in findings}.values()),
            contradictions=contradictions,
            assessment=assessment,
            quality=measures(evidence.draft, self._plan, assessment, evidence.disputed, today),
            variants=variants,
            prose=prose,
            model=advisor.use if advisor else None,
            steps=self._steps,
            audit=audit,
            warnings=list(dict.fromkeys([*notes, *self._library.warnings, *problems])),
            plan=self._plan,
        )

    def _missing_filings(self) -> list[str]:
        """The likeliest reason for an empty brief, where there were only filings to search."""
        if list(self._assignment.sources) != [FILINGS]:
            return []
        return [
            say(self._language, "no_own_filing", name=subject.name)
            for subject in self._plan.research_objective.subjects
            if not any(map(subject.is_same, self._library.subjects))
        ]

    def _audit(self, findings: Sequence[CitedQuote]) -> Audit:
        searches = [search for work in self._works for search in work.searches]
        received = {url for work in self._works for url in work.received}
        if self._assignment.reads_whole:
            received |= {page.url for page in self._library.passages}
        return Audit(
            queries_sent=sum(work.queries for work in self._works),
            sources_received=len(received),
            sources_cited=len({finding.source.url for finding in findings}),
            failures=sum(search.status == "failed" for search in searches),
            given_up=self._gatherer.given_up,
            searches=searches,
            unread={url: why for work in self._works for url, why in work.unread.items()},
            duplicates_removed=self._evidence.duplicates,
            low_quality_dropped=self._evidence.low_quality,
        )

    def _problems(self, audit: Audit, stopped: StopReason) -> list[str]:
        language, advisor = self._language, self._advisor
        failed = {search.source: search.error for search in audit.searches if search.error}
        problems = [
            say(
                language,
                "given_up" if name in audit.given_up else "search_failed",
                source=name,
                error=error,
            )
            for name, error in failed.items()
        ]
        problems += [
            say(language, "role_failed", role=role.role, step=step.number, error=role.error)
            for step in self._steps
            for role in step.roles
            if role.error and role.error not in failed.values() and stopped != "interrupted"
        ]
        for why, count in Counter(audit.unread.values()).items():
            problems.append(say(language, "pages_unread", count=count, error=why))
        if stopped in ("failures", "interrupted"):
            problems.append(say(language, f"stopped_{stopped}", step=len(self._steps)))
        if advisor:
            problems += filter(None, [*advisor.warnings, advisor.failure])
        return problems

    def _emit(self, kind: str, step: int = 0, detail: str = "") -> None:
        event = ResearchEvent(type=kind, step=step, steps=self._most_steps, detail=detail)
        with self._speaking:
            self._events.append(event)
            self._on_event(event)
