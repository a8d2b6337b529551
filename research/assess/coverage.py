"""Is the draft enough? Coverage, the guardrails, and a step's confidence."""

from collections.abc import Sequence
from statistics import fmean

from moatcheck.research.assess.candidate import RankedQuote
from moatcheck.research.assess.draft import answers
from moatcheck.research.plan.shapes import Plan, Section
from moatcheck.research.results import Assessment, Gap
from moatcheck.research.words import stems

# A gap is critical in a section of this priority or more, if under this share of it is covered.
CRITICAL_PRIORITY, COVERED = 4, 0.5
# In characters. High coverage from so little text is probably by chance.
SHORT_SYNTHESIS = 500
THIN_GUARDRAIL = 5


def findings_needed(section: Section) -> int:
    return 2 + sum(len(subsection.evidence_requirements) for subsection in section.subsections)


def measure_coverage(draft: Sequence[RankedQuote], plan: Plan, *, leads_left: bool) -> Assessment:
    """Only findings about the subject count: neither "not disclosed" nor a rival's figure does."""
    thresholds = plan.quality_criteria.coverage_thresholds
    everything = plan.structure_plan.sections
    sections = {s.section_id: _coverage(s, answers(draft, s.section_id)) for s in everything}
    # A lens is only another side of an answer.
    counted = [section for section in everything if not section.lens] or everything
    gaps = [
        _gap(section, sections[section.section_id], draft)
        for section in everything
        if sections[section.section_id] < thresholds.target_coverage
    ]
    shares = [sections[section.section_id] for section in counted]
    coverage = round(fmean(shares, [section.priority for section in counted]), 3)
    is_enough = coverage >= thresholds.target_coverage
    is_fair = coverage >= thresholds.minimum_coverage
    return Assessment(
        coverage=coverage,
        sections=sections,
        gaps=gaps,
        should_continue=not is_enough or leads_left,
        confidence_level="high" if is_enough else "medium" if is_fair else "low",
    )


def _coverage(section: Section, found: Sequence[RankedQuote]) -> float:
    """A firsthand source counts twice, and a passage that is merely on the topic a quarter."""
    support = sum((1 + f.page.is_firsthand) * (1 if f.is_direct else 0.25) for f in found)
    return round(min(support / findings_needed(section), 1), 3)


def _gap(section: Section, covered: float, draft: Sequence[RankedQuote]) -> Gap:
    said = stems(" ".join(finding.quote for finding in answers(draft, section.section_id)))
    missing = [word for word in section.primary_keywords if not stems(word) <= said]
    importance = "critical" if covered < COVERED else "important"
    if section.priority < CRITICAL_PRIORITY:
        importance = "minor"
    return Gap(section=section.section_id, importance=importance, missing_words=missing)


def apply_guardrails(found: Assessment, step: int, steps: int, characters: int) -> Assessment:
    """Whatever a model thinks, these decide. They are numbered by rank: the first beats all."""
    may_go_on = step < steps
    applies = {
        1: not may_go_on,
        2: may_go_on and step == 1 and found.coverage < 0.5,
        3: may_go_on and any(gap.importance == "critical" for gap in found.gaps),
        4: may_go_on and found.coverage < 0.3,
        THIN_GUARDRAIL: characters < SHORT_SYNTHESIS and found.coverage > 0.7,
    }
    is_forced = applies[2] or applies[3] or applies[4]
    return found.model_copy(
        update={
            "should_continue": may_go_on and (is_forced or found.should_continue),
            "confidence_level": "low" if applies[THIN_GUARDRAIL] else found.confidence_level,
            "guardrails": [number for number, applied in applies.items() if applied],
        }
    )


def step_confidence(
    credibilities: Sequence[float],
    contradictions: int,
    roles_with_findings: float,
    resolved_gaps: int,
    new_gaps: int,
) -> float:
    """`roles_with_findings` is a share. A step that found nothing gives no confidence."""
    if not credibilities:
        return 0
    confidence = (
        0.3 * fmean(credibilities)
        + 0.3 * (1 - 0.1 * contradictions)
        + 0.2 * roles_with_findings
        + 0.2 * resolved_gaps / (resolved_gaps + new_gaps or 1)
    )
    return round(min(max(confidence, 0), 1), 3)
