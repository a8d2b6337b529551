"""Pick out the sentences that bear on the plan."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from moatcheck.research.attribution import NameBook, attribute
from moatcheck.research.data import listed, load
from moatcheck.research.keywords import cue_words
from moatcheck.research.plan import Plan
from moatcheck.research.plan.shapes import BACKGROUND, LEADS
from moatcheck.research.relevance import Bearing, Relevance
from moatcheck.research.sources.page import Page, Quotable, credibility
from moatcheck.research.subject import Subject
from moatcheck.research.words import Cues, content_words, stems

# Below any sentence that fits a section.
BACKGROUND_RELEVANCE = 0.1

Key = tuple[str, str]
"""An address and a quote. Candidates are made anew at each step, and this stays the same."""


@dataclass(eq=False, slots=True)
class Candidate:
    """A sentence or a row that may become a finding."""

    page: Page
    quotable: Quotable
    about: str
    fits: dict[str, float]
    """Its relevance to each section that could take it."""
    keywords: frozenset[str]
    """The plan's keywords that it has."""
    admits_gap: bool
    lead: "Lead | None" = None
    section: str = ""
    repeats: list[Page] = field(default_factory=list)

    @property
    def quote(self) -> str:
        return self.quotable.text

    @property
    def key(self) -> Key:
        return self.page.url, self.quote

    @property
    def relevance(self) -> float:
        return self.fits.get(self.section) or max(self.fits.values())

    @property
    def has_figure(self) -> bool:
        return re.search(r"\d", self.quote) is not None


@dataclass(frozen=True, slots=True)
class Lead:
    """A name that a finding brought up, and that is worth a search of its own."""

    subject: Subject
    origin: Candidate
    depth: int


class Extractor:
    def __init__(self, plan: Plan, book: NameBook) -> None:
        self._book = book
        self._subjects = plan.research_objective.subjects
        self._is_broad = any(cue_words(s) and not s.lens for s in plan.structure_plan.sections)
        self._relevance = Relevance(plan)
        self._bearings: dict[tuple[object, Quotable], Bearing] = {}
        self._least_credibility = plan.quality_criteria.evidence_standards.source_reliability
        indicators = [section.quality_indicators for section in plan.structure_plan.sections]
        markers = [marker for each in indicators for marker in each.deficiency_markers]
        self._gaps = Cues([*listed(load("words")["admits_gap"]), *markers])

    def candidates(self, pages: Iterable[Page], leads: Sequence[Lead]) -> Iterator[Candidate]:
        by_name = {lead.subject.name: lead for lead in leads}
        for page in pages:
            if credibility(page.tier) < self._least_credibility:
                continue
            of_leads = attribute(page, [lead.subject for lead in leads], self._book)
            of_subjects = attribute(page, self._subjects, self._book)
            for (quotable, subject), (_, other) in zip(of_subjects, of_leads, strict=True):
                is_about_someone = subject or other or not self._subjects
                if is_about_someone and not self._relevance.is_formality(page, quotable):
                    lead = by_name[other.name] if other else None
                    if candidate := self._candidate(page, quotable, subject, lead):
                        yield candidate

    def _candidate(
        self, page: Page, quotable: Quotable, subject: Subject | None, lead: Lead | None
    ) -> Candidate | None:
        text, key = quotable.text, (page.key, quotable)
        if key not in self._bearings:
            self._bearings[key] = self._relevance.of(page, quotable)
        bearing = self._bearings[key]
        fits = dict(bearing.fits) if subject or not self._subjects else {}
        # A filing names its company and a figure on every page, which is no background.
        is_aside = not page.is_filing and not quotable.table_head
        if not fits and subject and is_aside and subject.named_in(text):
            others = [name for _, name in self._book.parties(text) if not subject.named_in(name)]
            if others or re.search(r"\d", text):
                fits = {BACKGROUND: BACKGROUND_RELEVANCE}
        if not fits and lead and not subject:
            subject, fits = lead.subject, _fits_lead(lead, text, bearing, self._is_broad)
        else:
            lead = None
        if not fits:
            return None
        about = subject.name if subject else ""
        return Candidate(
            page, quotable, about, fits, bearing.keywords, self._gaps.found_in(text), lead
        )


def _fits_lead(lead: Lead, text: str, bearing: Bearing, is_broad: bool) -> dict[str, float]:
    """What is said of a lead need not use the question's words: that is why it is followed."""
    origin = content_words(lead.subject.removed_from(lead.origin.quote))
    shared = len(stems(" ".join(origin)) & stems(text))
    relevance = bearing.on_topic + 0.1 * min(bearing.cues, 2) + 0.05 * min(shared, 4)
    opens = lead.subject.position_in(text) in (0, len("The "))
    if relevance or (opens and (is_broad or lead.origin.section != BACKGROUND)):
        return {LEADS: BACKGROUND_RELEVANCE + relevance + 0.1 * opens}
    return {}
