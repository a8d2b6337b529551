"""Research in the service of a fact check: many small questions, on one budget."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from moatcheck.reading.fiscal import Slot
from moatcheck.research.assess.ranking import rank_by_words
from moatcheck.research.data import say
from moatcheck.research.data.presets import EnginePreset
from moatcheck.research.gather.sources.library import Library
from moatcheck.research.gather.sources.page import FILINGS
from moatcheck.research.loop import run_research
from moatcheck.research.plan.assignment import PlanRequest, prepare
from moatcheck.research.plan.question import looks_ahead, periods_in
from moatcheck.research.results import CitedQuote, Research, Search
from moatcheck.research.route import FALLBACK
from moatcheck.research.subject import Entity, is_place, names
from moatcheck.research.words import content_words, stems
from moatcheck.schemas.base import Language

# A long note has hundreds of open facts, and each question to the web takes several seconds.
MOST_WEB_QUESTIONS = 20
MOST_TOPIC_WORDS = 5
QUOTES_JUDGED = 8
# One section and few queries: a figure is wanted, not a brief.
FOCUS = {"most_sections": 1, "queries_per_step": 3, "findings_per_section": QUOTES_JUDGED}


class Lookup:
    def __init__(
        self,
        library: Library,
        engine: EnginePreset,
        on_question: Callable[[str], None] = lambda _: None,
    ) -> None:
        # A figure in a filing is checked by the arithmetic on its tables, never through a quote.
        sources = {name: s for name, s in library.sources.items() if name != FILINGS}
        self.companies = library.companies
        self._library = replace(library, sources=sources, companies=[], warnings=[])
        self._engine = engine.model_copy(update=FOCUS)
        self._on_question = on_question
        self._found: dict[str, Research] = {}
        self._warnings = list(library.warnings)
        self._is_over_budget = False
        self.searches: list[Search] = []

    def find(self, subject: Entity, metric: str, period: Slot) -> Research | None:
        """None if there was nowhere to look. No figure of the report's goes into a query."""
        words = content_words(subject.removed_from(metric))
        words = [word for word in words if not word[0].isdigit()][-MOST_TOPIC_WORDS:]
        words = ["market", "share"] if words == ["share"] else words
        quarter = [f"Q{period.quarter}"] if period.length == 1 else []
        question = " ".join([subject.name, *words, *quarter, str(period.year)])
        if question in self._found:
            return self._found[question]
        if len(self._found) >= MOST_WEB_QUESTIONS and "web" in self._library.sources:
            self._is_over_budget = True
            self._go_offline()
        if not self._library.sources or not words:
            return None
        self._on_question(question)
        request = PlanRequest(question, self._engine, FALLBACK, [subject])
        rank = partial(rank_by_words, count=QUOTES_JUDGED)
        research = run_research(prepare(request, self._library), self._library, rank).research
        if research.stopped == "interrupted":
            raise KeyboardInterrupt
        self.searches += research.audit.searches
        self._warnings += research.warnings
        web = self._library.sources.get("web")
        recent = [search for search in self.searches if web and search.source == web.name]
        allowed = self._engine.failures_in_a_row
        if [search.status for search in recent[-allowed:]] == ["failed"] * allowed:
            self._go_offline()
        self._found[question] = research
        return research

    def warnings(self, language: Language) -> list[str]:
        over = (
            [say(language, "web_budget", count=MOST_WEB_QUESTIONS)] if self._is_over_budget else []
        )
        return list(dict.fromkeys([*self._warnings, *over]))

    def _go_offline(self) -> None:
        sources = self._library.sources
        self._library.sources = {name: s for name, s in sources.items() if not s.outside}


def stated_period(text: str) -> Slot | None:
    """The one fiscal year or quarter that a text names, with its year."""
    named = {(p.year, p.quarter, p.length) for p in periods_in(text) if p.year}
    if len(named) != 1:
        return None
    [(year, quarter, length)] = named
    return Slot(year or 0, quarter or 4, length or 4)


def reports_on(finding: CitedQuote, subject: Entity, period: Slot, claim: str) -> bool:
    """Whether it gives a result of that period, whose figure can only be the subject's."""
    quote = finding.quote
    if finding.table_head or finding.category == "question" or looks_ahead(quote):
        return False
    own = stated_period(finding.source.period)
    if named := stated_period(quote):
        # In January, "2025 sales of $84 billion" is guidance, with or without the word.
        is_dated = named == period and not (own and own.ordinal < period.ordinal)
    else:
        # A year's last call also gives the year's figures, and says so.
        lengths = {p.length for p in periods_in(quote) if p.length} or {1}
        is_dated = bool(own and own.ordinal == period.ordinal and period.length in lengths)
    # In its own call, a name is a product's or a segment's, and the fact check weighs that.
    is_own = subject.is_same(Entity(name=finding.source.company))
    if finding.source.company and not is_own and subject.position_in(quote) != 0:
        return False  # "We beat Acme, with sales of …"
    others = [] if is_own else [name for _, name in names(quote) if not is_place(name)]
    is_alone = all(subject.named_in(name) or stems(name) <= stems(claim) for name in others)
    return is_dated and is_alone and finding.about == subject.name and not finding.via
