"""Everything that a run has read, and what follows from it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from moatcheck.research.assess.attribution import attribute, parties
from moatcheck.research.assess.candidate import Lead, RankedQuote
from moatcheck.research.assess.disputes import Dispute, find_disputes
from moatcheck.research.assess.draft import USUAL_WEIGHTS, Weights, compose
from moatcheck.research.assess.duplicates import without_duplicates
from moatcheck.research.assess.sections import Rank, place
from moatcheck.research.data import listed, load
from moatcheck.research.gather.sources.page import Page, credibility
from moatcheck.research.plan.shapes import LEADS, Plan
from moatcheck.research.subject import Entity, core_name
from moatcheck.research.words import Cues, plain, stems, word_list

# Each lead costs a query, and one that is three names away seldom bears on the question.
MOST_LEADS, DEEPEST_LEAD, FINDINGS_PER_LEAD = 12, 2, 2
# A shorter text is a label or a menu item.
FEWEST_WORDS = 3

_BEFORE_PARTY = re.compile(r"\b(?:from|with|by|to|supplier|customer|rival|acquired|of),? $")
_AFTER_PARTY = re.compile("から|との?|へ")


class EvidencePool:
    def __init__(self, plan: Plan, rank: Rank) -> None:
        self._plan, self._rank = plan, rank
        sections = plan.structure_plan.sections
        markers = [m for section in sections for m in section.quality_indicators.deficiency_markers]
        self._gaps = Cues([*listed(load("words")["admits_gap"]), *markers])
        self._candidates: dict[tuple[str, int], list[RankedQuote]] = {}
        self._ranked_from: list[RankedQuote] = []
        self._answers: list[RankedQuote] = []
        self.pages: dict[tuple[str, int], Page] = {}
        self.first_read: dict[tuple[str, int], tuple[int, str]] = {}
        """The step and the role."""
        self.followed: list[Lead] = []
        self.ranked: list[RankedQuote] = []
        self.draft: list[RankedQuote] = []
        self.disputes: list[Dispute] = []
        self.duplicates = self.low_quality = 0

    def add(self, pages: Iterable[Page], step: int, role: str) -> None:
        least = self._plan.quality_criteria.evidence_standards.source_reliability
        for page in pages:
            known = self.pages.get(page.key)
            if known is None or (known.to_fetch and not page.to_fetch):
                self.pages[page.key] = page
                self.first_read.setdefault(page.key, (step, role))
                found = list(self._about(page, self._plan.research_objective.subjects))
                kept = list(filter(self._is_worth_quoting, found))
                self.low_quality += len(found) - len(kept)
                self._candidates[page.key] = kept if credibility(page.tier) >= least else []

    def update(self) -> None:
        candidates = [c for key in sorted(self._candidates) for c in self._candidates[key]]
        if candidates != self._ranked_from:
            self._ranked_from, self._answers = candidates, place(candidates, self._plan, self._rank)
        found = [
            replace(candidate, admits_gap=self._gaps.found_in(candidate.quote), repeats=[])
            for candidate in self._answers
        ]
        kept = without_duplicates(found)
        self.duplicates = len(found) - len(kept)
        self.ranked = [*kept, *self._of_leads({candidate.key for candidate in found})]
        self.redraft(USUAL_WEIGHTS)

    def redraft(self, weights: Weights) -> None:
        draft = compose(self.ranked, self._plan, weights)
        required = self._plan.quality_criteria.coherence_requirements
        if required.contradiction_detection:
            self.disputes = find_disputes(draft, self.ranked, settle=required.consistency_check)
        self.draft = list(dict.fromkeys([*draft, *self.disputed]))

    @property
    def disputed(self) -> list[RankedQuote]:
        return [side for dispute in self.disputes for side in (dispute.first, dispute.second)]

    @property
    def doubtful(self) -> list[RankedQuote]:
        """What a second source should be sought for, the disputed first."""
        alone = [f for f in self.draft if f.has_figure and not (f.page.is_firsthand or f.repeats)]
        return list(dict.fromkeys([*self.disputed, *alone]))

    def open_leads(self) -> list[Lead]:
        """Suppliers, customers, partners and rivals that the answers name, not yet searched for."""
        known = [*self._plan.research_objective.subjects, *(lead.subject for lead in self.followed)]
        asked = stems(self._plan.research_objective.main_question)
        leads = []
        for finding in self.draft:
            depth = finding.lead.depth + 1 if finding.lead else 1
            for name in _trading_partners(finding.quote) if depth <= DEEPEST_LEAD else ():
                if not stems(name) <= asked and not any(s.named_in(name) for s in known):
                    leads.append(Lead(Entity(name=core_name(name)), finding, depth))
                    known.append(leads[-1].subject)
        return leads[: MOST_LEADS - len(self.followed)]

    def _about(self, page: Page, subjects: list[Entity]) -> Iterator[RankedQuote]:
        if not subjects:
            return (RankedQuote(page, quotable, "") for quotable in page.quotables)
        return (RankedQuote(page, quotable, s.name) for quotable, s in attribute(page, subjects))

    def _of_leads(self, taken: set[tuple[str, str]]) -> Iterator[RankedQuote]:
        """What is said of a lead need not use the question's words: that is why it is followed."""
        for lead in self.followed:
            opening = [
                replace(candidate, section=LEADS, lead=lead)
                for page in self.pages.values()
                if not page.owner
                for candidate in self._about(page, [lead.subject])
                if lead.subject.position_in(candidate.quote) in (0, len("The "))
                and candidate.key not in taken
                and self._is_worth_quoting(candidate)
            ]
            if lead.origin.key in taken:
                chosen = without_duplicates(opening)[:FINDINGS_PER_LEAD]
                taken |= {candidate.key for candidate in chosen}
                yield from chosen

    def _is_worth_quoting(self, candidate: RankedQuote) -> bool:
        text, page = candidate.quote, candidate.page
        is_a_question = text.rstrip().endswith(("?", "？")) and text != page.title
        formal = word_list("formalities").found_in
        is_formality = page.owner and formal(text)
        return not (
            len(stems(text)) < FEWEST_WORDS
            or is_a_question
            or word_list("no_information").found_in(text)
            or (is_formality and not formal(self._plan.research_objective.main_question))
        )


def _trading_partners(quote: str) -> list[str]:
    text = plain(quote)
    return [
        name
        for at, name in (parties(text) if word_list("trade").found_in(text) else ())
        if (_BEFORE_PARTY.search(text[:at]) or _AFTER_PARTY.match(text, at + len(name)))
        and not word_list("not_leads").found_in(name)
    ]
