"""Everything that a run has read, and what follows from it."""

from collections.abc import Iterable, Iterator

from moatcheck.research.attribution import NameBook
from moatcheck.research.conflicts import Conflict, find_conflicts
from moatcheck.research.draft import USUAL_WEIGHTS, Weights, compose, place
from moatcheck.research.extract import Candidate, Extractor, Lead
from moatcheck.research.merge import merge
from moatcheck.research.plan import Plan
from moatcheck.research.plan.shapes import BACKGROUND, LEADS
from moatcheck.research.sources.page import Page
from moatcheck.research.subject import Subject
from moatcheck.research.words import core_name, stems, word_list

# Each lead costs a query, and one that is three names away seldom bears on the question.
MOST_LEADS, DEEPEST_LEAD = 12, 2


class Evidence:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._book = NameBook()
        self._extractor = Extractor(plan, self._book)
        self.pages: dict[tuple[str, int], Page] = {}
        self.first_read: dict[tuple[str, int], tuple[int, str]] = {}
        """The step and the role."""
        self.followed: list[Lead] = []
        self.conflicts: list[Conflict] = []
        self.update()

    def add(self, pages: Iterable[Page], step: int, role: str) -> None:
        for page in pages:
            known = self.pages.get(page.key)
            if known is None or (known.to_fetch and not page.to_fetch):
                self.pages[page.key] = page
                self.first_read.setdefault(page.key, (step, role))
                self._book.learn(page)

    def update(self) -> None:
        """Read every page again: a new lead makes old pages say more."""
        self.merged = merge(self._extractor.candidates(self.pages.values(), self.followed))
        self.placed = place(self.merged.kept, self._plan)
        self.redraft(USUAL_WEIGHTS)

    def redraft(self, weights: Weights) -> None:
        draft = compose(self.placed, self._plan, weights)
        required = self._plan.quality_criteria.coherence_requirements
        if required.contradiction_detection:
            settle = required.consistency_check
            self.conflicts = find_conflicts(draft.findings, self.placed, self._book, settle=settle)
        self.draft = draft.with_also(self.disputed)

    @property
    def disputed(self) -> list[Candidate]:
        return [side for conflict in self.conflicts for side in (conflict.first, conflict.second)]

    @property
    def doubtful(self) -> list[Candidate]:
        """What a second source should be sought for, the disputed first."""
        alone = [
            finding
            for finding in self.draft.findings
            if finding.has_figure and finding.page.tier != "primary" and not finding.repeats
        ]
        return list(dict.fromkeys([*self.disputed, *alone]))

    def open_leads(self) -> list[Lead]:
        """Names not yet searched for, those from the most telling findings first."""
        known = [*self._plan.research_objective.subjects, *(lead.subject for lead in self.followed)]
        asked = stems(" ".join(self._plan.research_objective.keywords))
        leads = []
        for name, finding in self._named():
            depth = finding.lead.depth + 1 if finding.lead else 1
            is_known = any(s.named_in(name) or stems(name) <= stems(s.name) for s in known)
            is_idle = stems(name) <= asked or word_list("not_leads").found_in(name)
            if depth <= DEEPEST_LEAD and not is_known and not is_idle:
                leads.append(Lead(Subject(name=core_name(name)), finding, depth))
                known.append(leads[-1].subject)
        return leads[: MOST_LEADS - len(self.followed)]

    def _named(self) -> Iterator[tuple[str, Candidate]]:
        last = {LEADS: 1, BACKGROUND: 2}
        # Background that the draft had no room for still ties the subject to a name.
        background = [candidate for candidate in self.placed if candidate.section == BACKGROUND]
        findings = dict.fromkeys([*self.draft.findings, *background])
        for finding in sorted(findings, key=lambda f: (last.get(f.section, 0), -f.relevance)):
            if not finding.quotable.table_head and finding.quote != finding.page.title:
                yield from ((name, finding) for _, name in self._book.parties(finding.quote))
