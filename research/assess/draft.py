"""The findings so far, by section. The draft drives the next search."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import TypeVar

from moatcheck.research.assess.candidate import RankedQuote
from moatcheck.research.assess.duplicates import jaccard
from moatcheck.research.gather.sources.page import credibility
from moatcheck.research.plan.build import CHARACTERS_PER_FINDING
from moatcheck.research.plan.shapes import LEADS, Plan, Section

# The best answers are quoted whatever else a draft looks for.
ALWAYS_QUOTED = 3

Weights = Mapping[str, float]
USUAL_WEIGHTS: Weights = {"credibility": 0.1, "figures": 0.05, "repeats": 0.05, "variety": 0.2}
T = TypeVar("T")


def compose(ranked: Sequence[RankedQuote], plan: Plan, weights: Weights) -> list[RankedQuote]:
    """Best answer first. The parts of a question, and the sides of a comparison, take turns."""
    by_priority: dict[int, list[list[RankedQuote]]] = {}
    for section in sorted(plan.structure_plan.sections, key=lambda section: -section.priority):
        own = [candidate for candidate in ranked if candidate.section == section.section_id]
        sides = dict.fromkeys(candidate.about for candidate in own)
        for side in sides:
            share = max(room(section) // len(sides), 1)
            chosen = _choose([c for c in own if c.about == side], weights, share)
            by_priority.setdefault(section.priority, []).append(chosen)
    findings = [finding for groups in by_priority.values() for finding in in_turn(groups)]
    of_leads = [candidate for candidate in ranked if candidate.section == LEADS]
    # Whatever brought a lead up stays in, or the reader could not see why it is there.
    origins = {candidate.lead.origin.key for candidate in of_leads if candidate.lead}
    return list(dict.fromkeys([*findings, *(c for c in ranked if c.key in origins), *of_leads]))


def room(section: Section) -> int:
    """How many quotes it holds."""
    return max(section.target_length // CHARACTERS_PER_FINDING, 1)


def answers(draft: Sequence[RankedQuote], section: str) -> list[RankedQuote]:
    """Without those that only say that something is not known."""
    return [finding for finding in draft if finding.section == section and not finding.admits_gap]


def in_turn(groups: Iterable[Iterable[T]]) -> Iterable[T]:
    return (item for turn in zip_longest(*groups) for item in turn if item)


def _choose(candidates: Sequence[RankedQuote], weights: Weights, count: int) -> list[RankedQuote]:
    chosen, left = list(candidates[:ALWAYS_QUOTED])[:count], list(candidates[ALWAYS_QUOTED:])

    def worth(candidate: RankedQuote) -> float:
        traits = {
            "credibility": credibility(candidate.page.tier),
            "figures": candidate.has_figure,
            "repeats": min(len(candidate.repeats), 2) / 2,
            "variety": 1 - max(jaccard(candidate.quote, other.quote) for other in chosen),
        }
        return candidate.relevance + sum(weights[name] * value for name, value in traits.items())

    while left and len(chosen) < count:
        chosen.append(max(left, key=worth))
        left.remove(chosen[-1])
    return sorted(chosen, key=lambda candidate: -candidate.relevance)
