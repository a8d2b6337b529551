"""The findings so far, placed in their sections. The draft drives the next search."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from moatcheck.research.extract import Candidate
from moatcheck.research.keywords import is_telling, primary_keywords, weight
from moatcheck.research.merge import jaccard
from moatcheck.research.plan import Plan, Section, in_dependency_order
from moatcheck.research.plan.build import CHARACTERS_PER_FINDING
from moatcheck.research.plan.shapes import BACKGROUND, LEADS
from moatcheck.research.sources.page import credibility

FINDINGS_PER_LEAD = 3
BACKGROUND_FINDINGS = 4
# Below this share of the best match's relevance, a finding goes to another section if it fits one.
NEAR_BEST = 0.7
# Below this share, a filing's sentence is not quoted at all.
WORTH_QUOTING = 0.55
# Findings that together have fewer of a question's words than this do not answer it.
LEAST_ANSWER = 0.4
# Multiples of a section's usual number of findings: how many are compared with each other, which
# takes time, and how many short ones it may hold.
SHORTLIST, MORE_IF_SHORT = 8, 1.5

Weights = Mapping[str, float]
USUAL_WEIGHTS: Weights = {
    "relevance": 1,
    "credibility": 0.2,
    "figures": 0.15,
    "repeats": 0.05,
    "variety": 0.3,
    "flow": 0,
}


@dataclass(frozen=True, slots=True)
class Draft:
    sections: dict[str, list[Candidate]]
    """The plan's sections in order, then leads and background."""

    @property
    def findings(self) -> list[Candidate]:
        return [finding for section in self.sections.values() for finding in section]

    def answers(self, section: str) -> list[Candidate]:
        """Wherever they are shown, but without those that only say that something is not known."""
        return [f for f in self.findings if section in f.fits and not f.admits_gap]

    def with_also(self, more: Sequence[Candidate]) -> "Draft":
        sections = {name: list(findings) for name, findings in self.sections.items()}
        for finding in dict.fromkeys(more):
            if finding not in sections[finding.section]:
                sections[finding.section].append(finding)
        return Draft(sections)


def place(candidates: Sequence[Candidate], plan: Plan) -> list[Candidate]:
    """Give each candidate its one section. Returns those that have one."""
    sections = {section.section_id: section for section in plan.structure_plan.sections}
    asked = {name for name, section in sections.items() if primary_keywords(section)}
    lenses = {name for name, section in sections.items() if section.lens}
    for section in sorted(sections.values(), key=lambda section: -section.priority):
        if section.section_id in asked:
            _take_best_answers(section, candidates)
    for candidate in candidates:
        # A lens looks at an answer, so it has nothing to show where there is none.
        if asked and asked.isdisjoint(candidate.fits) and plan.research_objective.subjects:
            candidate.fits = {n: fit for n, fit in candidate.fits.items() if n not in lenses}
        others = [name for name in candidate.fits if name not in asked] or list(candidate.fits)
        best_other = max(others, key=candidate.fits.__getitem__, default="")
        candidate.section = candidate.section or best_other
    # Background and leads are no answer by themselves.
    has_answer = any(candidate.section in sections for candidate in candidates)
    return [candidate for candidate in candidates if candidate.section and has_answer]


def _take_best_answers(section: Section, candidates: Sequence[Candidate]) -> None:
    """If all that fit do not answer the section between them, none of them fits it any more."""
    name, wanted = section.section_id, primary_keywords(section)
    fitting = sorted((c for c in candidates if name in c.fits), key=lambda c: -c.fits[name])
    seen = {word for candidate in fitting for word in candidate.keywords}.intersection(wanted)
    is_answered = sum(map(weight, seen)) >= LEAST_ANSWER * sum(map(weight, wanted))
    if not is_answered and not section.search_specifications.secondary_keywords:
        for candidate in fitting:
            del candidate.fits[name]
        return
    for candidate in fitting[: section.target_length // CHARACTERS_PER_FINDING]:
        if candidate.fits[name] >= NEAR_BEST * fitting[0].fits[name]:
            candidate.section = candidate.section or name


def compose(placed: Sequence[Candidate], plan: Plan, weights: Weights = USUAL_WEIGHTS) -> Draft:
    sections = plan.structure_plan.sections
    if plan.quality_criteria.coherence_requirements.logical_flow:
        sections = in_dependency_order(sections)
    chosen = {
        s.section_id: _choose_for_each_subject(
            [c for c in placed if c.section == s.section_id], s, weights
        )
        for s in sections
    }
    of_leads: dict[str, list[Candidate]] = {}
    for candidate in placed:
        if candidate.lead:
            of_leads.setdefault(candidate.about, []).append(candidate)
    ordered = sorted(of_leads.values(), key=lambda g: g[0].lead.depth if g[0].lead else 0)
    chosen[LEADS] = [c for group in ordered for c in _best(group, weights, FINDINGS_PER_LEAD)]
    background = [candidate for candidate in placed if candidate.section == BACKGROUND]
    chosen[BACKGROUND] = _best(background, weights, BACKGROUND_FINDINGS)
    # Whatever brought a lead up stays in, or the reader could not see why it is there.
    origins = {finding.lead.origin.key for finding in chosen[LEADS] if finding.lead}
    return Draft(chosen).with_also([candidate for candidate in placed if candidate.key in origins])


def _choose_for_each_subject(
    candidates: Sequence[Candidate], section: Section, weights: Weights
) -> list[Candidate]:
    """In turn, so that neither side of a comparison crowds the other out."""
    groups: dict[str, list[Candidate]] = {}
    for candidate in sorted(candidates, key=lambda c: -c.relevance):
        group = groups.setdefault(candidate.about, [])
        # A filing has some sentence for any one word, so its weak matches are left out.
        if not (group and candidate.page.is_filing and _is_weak(candidate, group[0], section)):
            group.append(candidate)
    each = [_choose(g, weights, section.target_length // len(groups)) for g in groups.values()]
    return [candidate for turn in zip_longest(*each) for candidate in turn if candidate]


def _is_weak(candidate: Candidate, best: Candidate, section: Section) -> bool:
    """It is much less relevant than the best, or shares one word where the best has several."""
    telling = set(filter(is_telling, primary_keywords(section)))
    shares_one_word = len(telling & candidate.keywords) == 1 < len(telling & best.keywords)
    return shares_one_word or candidate.relevance < WORTH_QUOTING * best.relevance


def _best(candidates: Sequence[Candidate], weights: Weights, count: int) -> list[Candidate]:
    return _choose(candidates, weights, count * CHARACTERS_PER_FINDING)[:count]


def _choose(candidates: Sequence[Candidate], weights: Weights, length: int) -> list[Candidate]:
    """Best first, each judged beside those already chosen, until the section is full."""
    chosen: list[Candidate] = []

    def worth(candidate: Candidate) -> float:
        alike = [jaccard(candidate.quote, other.quote) for other in chosen]
        traits = {
            "relevance": candidate.relevance - 0.3 * candidate.admits_gap,
            "credibility": credibility(candidate.page.tier),
            "figures": candidate.has_figure,
            "repeats": min(len(candidate.repeats), 2) / 2,
            "variety": 1 - max(alike, default=0),
            "flow": bool(alike and alike[-1]),
        }
        return sum(weights[trait] * value for trait, value in traits.items())

    most = max(length // CHARACTERS_PER_FINDING, 1)
    left = sorted(candidates, key=worth, reverse=True)[: SHORTLIST * most]
    while left and len(chosen) < MORE_IF_SHORT * most:
        best = max(left, key=worth)
        left.remove(best)
        if not chosen or len(best.quote) <= length:
            chosen.append(best)
            length -= len(best.quote)
    return chosen
