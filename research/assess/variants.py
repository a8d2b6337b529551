"""The plan's quality metrics, and the variants of a draft that compete on them."""

from collections.abc import Collection, Sequence
from datetime import date
from itertools import pairwise
from random import Random
from statistics import fmean

from moatcheck.research.assess.candidate import RankedQuote
from moatcheck.research.assess.coverage import findings_needed
from moatcheck.research.assess.draft import USUAL_WEIGHTS, Weights, answers, compose
from moatcheck.research.gather.sources.page import host_of
from moatcheck.research.gather.sources.papers import ACADEMIC
from moatcheck.research.plan.shapes import Plan
from moatcheck.research.results import Assessment, QualityScore, Variant
from moatcheck.research.words import stems

RECENT_DAYS = 2 * 365
# No trait of a finding comes to weigh more than half as much as its relevance.
LARGEST_MOVE, HEAVIEST_TRAIT = 0.3, 0.5


def metrics(
    draft: Sequence[RankedQuote], plan: Plan, disputed: Collection[RankedQuote]
) -> dict[str, float]:
    sections = plan.structure_plan.sections
    found = [answers(draft, section.section_id) for section in sections]
    needed = [findings_needed(section) for section in sections]
    findings = list(dict.fromkeys(finding for section in found for finding in section))
    neighbours = [pair for section in found for pair in pairwise(section)]
    said: set[str] = set()
    novel = 0
    for finding in findings:
        novel += len(stems(finding.quote) - said) * 2 >= len(stems(finding.quote))
        said |= stems(finding.quote)
    confirmed = [f for f in findings if (f.page.is_firsthand or f.repeats) and f not in disputed]
    connected = [a for a, b in neighbours if (stems(a.quote) & stems(b.quote)) - stems(a.about)]
    coherence = len(connected) / len(neighbours) if neighbours else float(bool(findings))
    return {
        "topic_coverage": fmean(map(bool, found)),
        "evidence_coverage": sum(map(min, map(len, found), needed)) / sum(needed),
        "depth_coverage": fmean(len(a) > 1 and any(f.has_figure for f in a) for a in found),
        "coherence_score": coherence,
        "accuracy_score": len(confirmed) / (len(findings) or 1),
        "novelty_score": novel / (len(findings) or 1),
    }


def evolve(
    ranked: Sequence[RankedQuote], plan: Plan, disputed: Collection[RankedQuote]
) -> tuple[Weights, list[Variant]]:
    """Each iteration varies what the best draft so far looks for in a finding."""
    settings = plan.evolution_parameters
    criteria = settings.evaluation_criteria
    # Seeded, so that the same plan and sources give the same brief.
    random = Random(0)
    variants: list[Variant] = []
    best = dict(USUAL_WEIGHTS)
    for iteration in range(1, settings.evolution_iterations + 1):
        for _ in range(settings.variant_count):
            # The first variant is the usual draft, so that the winner is never worse than it.
            weights = _varied(best, random, iteration) if variants else best
            measured = metrics(compose(ranked, plan, weights), plan, disputed)
            score = fmean(
                [measured[c.criterion_name] for c in criteria], [c.weight for c in criteria]
            )
            variants.append(Variant(iteration=iteration, weights=weights, score=round(score, 4)))
        best = max(variants, key=lambda variant: variant.score).weights
    winner = max(variants, key=lambda variant: variant.score)
    return best, [v.model_copy(update={"chosen": v is winner}) for v in variants]


def _varied(weights: Weights, random: Random, iteration: int) -> dict[str, float]:
    """Each iteration moves them less."""
    moved = {
        trait: weight + random.uniform(-LARGEST_MOVE, LARGEST_MOVE) / iteration
        for trait, weight in weights.items()
    }
    return {trait: round(min(max(weight, 0), HEAVIEST_TRAIT), 2) for trait, weight in moved.items()}


def measures(
    draft: Sequence[RankedQuote],
    plan: Plan,
    assessment: Assessment,
    disputed: Collection[RankedQuote],
    today: date,
) -> list[QualityScore]:
    """Everything that the plan sets a threshold for."""
    measured = metrics(draft, plan, disputed)
    pages = list({finding.page.url: finding.page for finding in draft}.values())
    # Two characters of Japanese count as a word.
    words = sum(len(f.quote.split()) if f.quote.isascii() else len(stems(f.quote)) for f in draft)
    covered = assessment.sections.values()
    criteria, sources = plan.quality_criteria, plan.search_strategy.source_requirements
    recent = [p for p in pages if p.published and (today - p.published).days <= RECENT_DAYS]
    rows = [
        *(
            (c.criterion_name, measured[c.criterion_name], c.threshold)
            for c in plan.evolution_parameters.evaluation_criteria
        ),
        ("minimum_coverage", assessment.coverage, criteria.coverage_thresholds.minimum_coverage),
        (
            "section_balance",
            min(covered) / (max(covered) or 1),
            criteria.coverage_thresholds.section_balance,
        ),
        (
            "citation_density",
            1000 * len(draft) / (words or 1),
            criteria.evidence_standards.citation_density,
        ),
        ("academic_sources", sum(p.provider in ACADEMIC for p in pages), sources.academic_sources),
        ("recent_sources", len(recent), sources.recent_sources),
        ("diverse_sources", len({host_of(p.url) or p.url for p in pages}), sources.diverse_sources),
        ("primary_sources", sum(p.tier == "primary" for p in pages), sources.primary_sources),
    ]
    return [
        QualityScore(name=name, value=round(value, 3), threshold=threshold, met=value >= threshold)
        for name, value, threshold in rows
    ]
