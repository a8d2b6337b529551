"""Research in the service of a fact check: many small questions, on one budget."""

from collections.abc import Callable
from dataclasses import replace

from moatcheck.research.attribution import NameBook
from moatcheck.research.data import say
from moatcheck.research.loop import run_research
from moatcheck.research.prepare import Request, prepare
from moatcheck.research.presets import Engine
from moatcheck.research.results import Finding, Search
from moatcheck.research.route import FALLBACK
from moatcheck.research.sources import Library
from moatcheck.research.sources.page import FILINGS
from moatcheck.research.subject import Subject
from moatcheck.research.words import content_words, stems
from moatcheck.schemas.base import Language

# A long note has hundreds of open facts, and each question to the web takes several seconds.
MOST_WEB_QUESTIONS = 20
MOST_TOPIC_WORDS = 6
# One section and few queries: a figure is wanted, not a brief.
FOCUS = {"most_sections": 1, "queries_per_step": 3, "findings_per_section": 12}


class Lookup:
    def __init__(
        self, library: Library, engine: Engine, on_question: Callable[[str], None] = lambda _: None
    ) -> None:
        # A figure in a filing is checked by the arithmetic on its tables, never through a quote.
        sources = {name: s for name, s in library.sources.items() if name != FILINGS}
        self._library = replace(library, sources=sources, companies=[], warnings=[])
        self._engine = engine.model_copy(update=FOCUS)
        self._on_question = on_question
        self._found: dict[tuple[str, str], list[Finding]] = {}
        self._warnings = list(library.warnings)
        self._is_over_budget = False
        self.searches: list[Search] = []

    def find(self, subject: Subject, topic: str) -> list[Finding] | None:
        """What the sources say, or None if there was nowhere to look."""
        topic = " ".join(content_words(topic)[-MOST_TOPIC_WORDS:])
        if (subject.name, topic) in self._found:
            return self._found[subject.name, topic]
        if len(self._found) >= MOST_WEB_QUESTIONS and "web" in self._library.sources:
            self._is_over_budget = True
            self._go_offline()
        if not self._library.sources or not topic:
            return None
        question = f"{subject.name} {topic}"
        self._on_question(question)
        request = Request(question, self._engine, FALLBACK, [subject])
        research = run_research(prepare(request, self._library), self._library).research
        if research.stopped == "interrupted":
            raise KeyboardInterrupt
        self.searches += research.audit.searches
        self._warnings += research.warnings
        web = self._library.sources.get("web")
        recent = [search for search in self.searches if web and search.source == web.name]
        allowed = self._engine.failures_in_a_row
        if [search.status for search in recent[-allowed:]] == ["failed"] * allowed:
            self._go_offline()
        self._found[subject.name, topic] = research.findings
        return research.findings

    def warnings(self, language: Language) -> list[str]:
        over = (
            [say(language, "web_budget", count=MOST_WEB_QUESTIONS)] if self._is_over_budget else []
        )
        return list(dict.fromkeys([*self._warnings, *over]))

    def _go_offline(self) -> None:
        sources = self._library.sources
        self._library.sources = {name: s for name, s in sources.items() if not s.outside}


def speaks_only_of(finding: Finding, subject: Subject, claim: str) -> bool:
    """Whether its figure can only be the subject's: it names nobody whom the claim does not."""
    if finding.about != subject.name or finding.table_head or finding.category == "question":
        return False
    named = NameBook(wary=True).parties(finding.quote)
    return all(subject.named_in(name) or stems(name) <= stems(claim) for _, name in named)
