"""Draw up a plan from a question."""

import hashlib
import math
import re
from collections.abc import Sequence
from datetime import UTC, datetime

from moatcheck.reading.sentences import detect_language
from moatcheck.research.data import listed
from moatcheck.research.data.presets import EnginePreset, aspects, specialists
from moatcheck.research.plan import shapes
from moatcheck.research.plan.question import read_question
from moatcheck.research.route import without_signals
from moatcheck.research.subject import Entity, find_subjects
from moatcheck.research.words import content_words, plain, stems, word_list
from moatcheck.schemas.base import Language

LENSES = ("why", "how", "who", "next")
COMPANY_ASPECTS = ("overview", "products", "financials", "competition", "management", "risks")
CHARACTERS_PER_FINDING = 250
FINDINGS_PER_LENS = 3
SECONDS_PER_QUERY = 3
MOST_PARTS = 4
# Priorities: a part of the question, an aspect of the company, and one that is only tried.
ASKED, WANTED, TRIED = 5, 4, 1
_ASKS_AMOUNT = re.compile(r"(?i)\bhow (?:many|much)\b|いくら|どの[くぐ]らい")
# "…, and why did it?" asks nothing by itself, so it stays with the part before it.
_PARTS = re.compile(
    r"(?:(?<=[?？;。])\s*|,? (?:and|but) (?=(?:what|which|who|when|where|why|how|is|are|does)\b))"
    r"(?!\s*(?:why|how|when)(?: \w+ (?:it|they|that|this)\b|\W*$))"
    r"|と(?=[^\u3041-\u3096]{2,10}は\?$)",
    re.IGNORECASE,
)


def draw_up_plan(
    question: str,
    route: str,
    engine: EnginePreset,
    known: Sequence[Entity] = (),
    subjects: Sequence[Entity] = (),
) -> shapes.Plan:
    """`known` are the companies whose filings are at hand; `subjects` overrule those found."""
    language = detect_language(question)
    specialist = specialists().get(route)
    asked = without_signals(question, route)
    reads_whole = bool(specialist and specialist.reads_whole)
    if not subjects and not reads_whole:
        subjects = find_subjects(asked, known)
    length = engine.findings_per_section * CHARACTERS_PER_FINDING
    parts = _parts_of_question(question, route, subjects, language, length)
    usual = specialist.aspects if specialist else LENSES if parts else COMPANY_ASPECTS
    sections = parts + [
        _aspect(name, language, length, TRIED if parts else WANTED)
        for name in usual
        if name not in (part.section_id for part in parts)
    ]
    sections = sections[: engine.most_sections + (2 if specialist else 0)]
    phases = _phases(engine, language, [section.section_id for section in sections])
    iterations = sum(phase.iteration_count for phase in phases)
    seconds = iterations * engine.queries_per_step * SECONDS_PER_QUERY
    digest = hashlib.sha256(ascii((question, route, engine.name)).encode()).hexdigest()
    return shapes.Plan(
        plan_metadata=shapes.Metadata(
            plan_id=f"rp_{digest[:12]}",
            created_at=datetime.now(UTC).replace(microsecond=0),
            estimated_duration=math.ceil(seconds / 60),
            complexity_score=min(10, max(1, len(sections) / 2 + iterations / 3)),
        ),
        research_objective=shapes.Objective(
            main_question=question,
            sub_questions=[section.title for section in sections],
            subjects=list(subjects),
            keywords=[] if reads_whole else _keywords(asked, subjects),
        ),
        structure_plan=shapes.Structure(
            report_length=sum(section.target_length for section in sections),
            section_count=len(sections),
            sections=sections,
        ),
        search_strategy=shapes.SearchStrategy(total_iterations=iterations, search_phases=phases),
        evolution_parameters=shapes.Evolution(self_evolution_enabled=engine.evolves),
    )


def _parts_of_question(
    question: str, route: str, subjects: Sequence[Entity], language: Language, length: int
) -> list[shapes.Section]:
    """A section for each thing that is asked. "What are its risks?" asks for a whole aspect."""
    parts = {
        part: words
        for part in _PARTS.split(plain(question))
        if (words := _keywords(without_signals(part, route), subjects))
    }
    sections = {}
    for number, (part, words) in enumerate(list(parts.items())[:MOST_PARTS], 1):
        undated = _keywords(read_question(without_signals(part, route)).with_subject, subjects)
        telling = " ".join(word for word in undated if not word_list("vague").found_in(word))
        if subjects and not _ASKS_AMOUNT.search(part) and (name := _aspect_called(telling)):
            sections[name] = _aspect(name, language, length, ASKED, [telling])
        else:
            sections[part] = shapes.Section(
                section_id=f"question_{number}",
                title=part[0].upper() + part[1:],
                target_length=length,
                priority=ASKED,
                search_specifications=shapes.SearchSpecifications(primary_keywords=words),
            )
    return list(sections.values())


def _aspect_called(words: str) -> str | None:
    called = (
        n for n, each in aspects().items() if stems(words) in map(stems, listed(each.triggers))
    )
    return next(called, None) if words else None


def _keywords(text: str, subjects: Sequence[Entity]) -> list[str]:
    for subject in subjects:
        text = re.sub(re.escape(subject.name), " ", subject.removed_from(text), flags=re.IGNORECASE)
    return content_words(text)


def _aspect(
    name: str, language: Language, length: int, priority: int, asked: Sequence[str] = ()
) -> shapes.Section:
    """`asked` are the user's own words for it."""
    aspect = aspects()[name]
    if name in LENSES:
        length = min(length, FINDINGS_PER_LENS * CHARACTERS_PER_FINDING)
    # Sources come in either language; the question's own goes first, and so into the queries.
    languages = sorted(aspect.cues, key=lambda other: other != language)
    cues = [cue for each in languages for cue in listed(aspect.cues[each])]
    return shapes.Section(
        section_id=name,
        title=aspect.title[language],
        description=aspect.question,
        target_length=length,
        priority=priority,
        lens=aspect.lens,
        search_specifications=shapes.SearchSpecifications(
            secondary_keywords=list(dict.fromkeys([*asked, *cues]))
        ),
    )


def _phases(engine: EnginePreset, language: Language, sections: list[str]) -> list[shapes.Phase]:
    return [
        shapes.Phase.model_validate(
            {
                **preset,
                "phase_id": f"phase_{number}",
                "target_sections": sections,
                "query_modifiers": preset.get("query_modifiers", {}).get(language, []),
            }
        )
        for number, preset in enumerate(engine.phases, 1)
    ]
