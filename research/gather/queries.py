"""What to search for next."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from moatcheck.kb.search.bilingual import in_english
from moatcheck.reading.sentences import detect_language
from moatcheck.research.assess.candidate import Lead, RankedQuote
from moatcheck.research.assess.draft import in_turn
from moatcheck.research.data.presets import EnginePreset, role_named
from moatcheck.research.gather.sources.page import Query
from moatcheck.research.plan.question import read_question
from moatcheck.research.plan.shapes import Phase, Plan, Section
from moatcheck.research.plan.validators import in_dependency_order
from moatcheck.research.results import Gap
from moatcheck.research.words import content_words, exact_list, stems

# A query may leave the machine, so it is too short to carry a sentence of the user's.
MOST_WORDS, MOST_CHARACTERS = 10, 100
KEYWORDS_PER_QUERY = 5


@dataclass(frozen=True, slots=True)
class SearchTask:
    query: Query
    role: str = ""
    lead: Lead | None = None


@dataclass(frozen=True, slots=True)
class StepContext:
    """What the steps so far hand to the next."""

    gaps: Sequence[Gap] = ()
    leads: Sequence[Lead] = ()
    doubtful: Sequence[RankedQuote] = ()
    suggested: Sequence[Query] = ()
    """By a language model."""


def short(*parts: str) -> str:
    """No query is longer than this, wherever its words came from."""
    distinct = {word.casefold(): word for word in " ".join(parts).split() if word not in "*%$"}
    words = list(distinct.values())[:MOST_WORDS]
    while len(words) > 1 and len(" ".join(words)) > MOST_CHARACTERS:
        words.pop()
    return " ".join(words)[:MOST_CHARACTERS]


@dataclass
class QueryWriter:
    plan: Plan
    engine: EnginePreset
    _sent: set[frozenset[str]] = field(default_factory=set)

    def tasks(self, phase: Phase, iteration: int, context: StepContext) -> list[SearchTask]:
        """A step's queries, shared among the roles. None has been sent before."""
        sections = [
            section
            for section in in_dependency_order(self.plan.structure_plan.sections)
            if section.section_id in phase.target_sections
        ]
        kinds = {
            "broad_survey": self._survey(sections),
            "gap_filling": self._gaps(sections, context),
            "focused_analysis": (
                SearchTask(Query(short(lead.subject.name)), lead=lead) for lead in context.leads
            ),
            "verification": self._checks(context.doubtful, phase.query_modifiers),
        }
        own = list(self._roles(phase, iteration)) if "roles" in phase.query_types else []
        shared = in_turn(self._unsent(kinds[kind]) for kind in phase.query_types if kind in kinds)
        tasks: list[SearchTask] = []
        for task in chain(own, shared):
            if len(tasks) >= max(self.engine.queries_per_step, len(own)):
                break
            if task.role or self._is_new(task):
                self._sent.add(stems(task.query.text))
                role = task.role or self.engine.roles[len(tasks) % len(self.engine.roles)]
                tasks.append(replace(task, role=role, query=self._addressed(task, phase)))
        return tasks

    def _addressed(self, task: SearchTask, phase: Phase) -> Query:
        """With what the sources on this machine are told, beyond its words."""
        objective = self.plan.research_objective
        topic = read_question(task.query.text, objective.subjects).topic
        return replace(
            task.query,
            also=(*task.query.also, *in_english(topic)),
            limit=phase.max_results,
            subjects=(task.lead.subject,) if task.lead else tuple(objective.subjects),
            year=read_question(objective.main_question).year,
        )

    def _is_new(self, task: SearchTask) -> bool:
        return bool(task.query.text) and stems(task.query.text) not in self._sent

    def _unsent(self, tasks: Iterable[SearchTask]) -> Iterator[SearchTask]:
        return filter(self._is_new, tasks)

    @property
    def _names(self) -> list[str]:
        return [subject.name for subject in self.plan.research_objective.subjects] or [""]

    @property
    def _topic(self) -> list[str]:
        return self.plan.research_objective.keywords[:KEYWORDS_PER_QUERY]

    def _roles(self, phase: Phase, iteration: int) -> Iterator[SearchTask]:
        language = detect_language(self.plan.research_objective.main_question)
        for number, name in enumerate(self.engine.roles):
            role = role_named(name)
            slant = role.words.get(language, [])
            added = [*_pick(slant, iteration), *_pick(phase.query_modifiers, number + iteration)]
            subject = _pick(self._names, number)
            query = Query(short(*subject, *self._topic, *added), extra_sources=tuple(role.sources))
            yield SearchTask(query, role=name)

    def _survey(self, sections: Sequence[Section]) -> Iterable[SearchTask]:
        """Each subject's turn comes before the next section's, or a comparison would lose one."""
        return in_turn(
            self._unsent(self._narrowing(section, [name]))
            for section in sections
            for name in self._names
        )

    def _gaps(self, sections: Sequence[Section], context: StepContext) -> Iterator[SearchTask]:
        yield from map(SearchTask, context.suggested)
        rank = ["critical", "important", "minor"]
        by_id = {section.section_id: section for section in sections}
        yield from in_turn(
            self._unsent(self._narrowing(by_id[gap.section], self._names, gap.missing_words))
            for gap in sorted(context.gaps, key=lambda gap: rank.index(gap.importance))
            if gap.section in by_id
        )

    def _narrowing(
        self, section: Section, names: Sequence[str], missing: Sequence[str] = ()
    ) -> Iterator[SearchTask]:
        """A section's queries, from broad to narrow."""
        keywords, cues = section.primary_keywords, section.cues
        cues = [cue for cue in cues if cue not in exact_list("not_searched")]
        has_subject = bool(self.plan.research_objective.subjects)
        base = self._topic if section.lens or not has_subject else []
        groups = [(words[:KEYWORDS_PER_QUERY], words) for words in (missing, keywords) if words]
        if has_subject:
            groups += [([word], []) for word in keywords if not word.isdigit()]
        # Cues in another script than the question's help only in the user's own files.
        own = [cue for cue in cues if cue.isascii() == cues[0].isascii()]
        about = content_words(section.description)
        groups += [([cue], [*cues, *about] if cue == cues[0] else []) for cue in own]
        topic = "" if keywords or section.lens else section.section_id
        for words, also in groups:
            for name in names:
                yield SearchTask(Query(short(name, *base, *words), tuple(also), topic=topic))

    def _checks(
        self, doubtful: Sequence[RankedQuote], modifiers: Sequence[str]
    ) -> Iterator[SearchTask]:
        if not self.plan.quality_criteria.evidence_standards.fact_verification:
            return
        for number, finding in enumerate(doubtful):
            words = [word for word in content_words(finding.quote) if not word[0].isdigit()]
            text = short(finding.about, *words[:KEYWORDS_PER_QUERY], *_pick(modifiers, number))
            yield SearchTask(Query(text, private=finding.page.is_private))


def _pick(choices: Sequence[str], number: int) -> list[str]:
    return [choices[number % len(choices)]] if choices else []
