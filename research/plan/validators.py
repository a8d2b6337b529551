"""Five checks that a plan must pass before anything is searched."""

from collections import Counter
from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter

from moatcheck.research.plan.shapes import LEADS, SUMMARY, Plan, Section

MOST_ITERATIONS = 50
MOST_SECTIONS = 30
MOST_VARIANTS = 200


def validate_plan(plan: Plan, queries_per_step: int) -> dict[str, list[str]]:
    """Each validator's complaints. The plan is valid if there are none."""
    return {
        "structure_valid": list(_structure(plan)),
        "search_strategy_valid": list(_search_strategy(plan)),
        "quality_criteria_valid": list(_quality_criteria(plan)),
        "resource_feasible": list(_resources(plan, queries_per_step)),
        "timeline_realistic": list(_timeline(plan, queries_per_step)),
    }


def in_dependency_order(sections: Sequence[Section]) -> list[Section]:
    """As listed, except that a section waits for those it depends on."""
    ordered: dict[str, Section] = {}
    by_id = {section.section_id: section for section in sections}

    def place(section: Section) -> None:
        if section.section_id not in ordered:
            for earlier in section.dependencies:
                place(by_id[earlier])
            ordered[section.section_id] = section

    for section in sections:
        place(section)
    return list(ordered.values())


def _structure(plan: Plan) -> Iterator[str]:
    structure = plan.structure_plan
    ids = Counter(section.section_id for section in structure.sections)
    if structure.section_count != ids.total():
        yield f"section_count is {structure.section_count}, but {ids.total()} are listed"
    yield from (f"section_id {name} is used twice" for name, uses in ids.items() if uses > 1)
    for name in sorted(ids.keys() & {SUMMARY, LEADS}):
        yield f"section_id {name} is kept for the brief's own section; choose another"
    length = sum(section.target_length for section in structure.sections)
    if length > structure.report_length:
        yield f"the sections' lengths add up to {length}, more than report_length"
    for section in structure.sections:
        for name in section.dependencies:
            if name not in ids:
                yield f"section {section.section_id} depends on {name}, which does not exist"
    try:
        TopologicalSorter({s.section_id: s.dependencies for s in structure.sections}).prepare()
    except CycleError as cycle:
        yield f"sections depend on each other in a cycle: {' → '.join(cycle.args[1])}"


def _search_strategy(plan: Plan) -> Iterator[str]:
    strategy = plan.search_strategy
    iterations = sum(phase.iteration_count for phase in strategy.search_phases)
    if iterations != strategy.total_iterations:
        yield f"total_iterations is {strategy.total_iterations}, but the phases have {iterations}"
    ids = [section.section_id for section in plan.structure_plan.sections]
    searched = {name: None for phase in strategy.search_phases for name in phase.target_sections}
    yield from (
        f"a phase targets {name}, which does not exist" for name in searched if name not in ids
    )
    yield from (f"no phase searches for section {name}" for name in ids if name not in searched)


def _quality_criteria(plan: Plan) -> Iterator[str]:
    thresholds = plan.quality_criteria.coverage_thresholds
    if thresholds.minimum_coverage > thresholds.target_coverage:
        yield "minimum_coverage is above target_coverage"
    if not any(criterion.weight for criterion in plan.evolution_parameters.evaluation_criteria):
        yield "no evaluation criterion has a weight"


def _resources(plan: Plan, queries_per_step: int) -> Iterator[str]:
    strategy, evolution = plan.search_strategy, plan.evolution_parameters
    for what, asked, limit in (
        ("iterations", strategy.total_iterations, MOST_ITERATIONS),
        ("sections", len(plan.structure_plan.sections), MOST_SECTIONS),
        ("variants", evolution.variant_count * evolution.evolution_iterations, MOST_VARIANTS),
    ):
        if asked > limit:
            yield f"{asked} {what} are more than the limit of {limit}"
    results = queries_per_step * sum(
        phase.iteration_count * phase.max_results for phase in strategy.search_phases
    )
    if max(strategy.source_requirements.model_dump().values()) > results:
        yield f"source_requirements asks for more than the {results} results that can be had"


def _timeline(plan: Plan, queries_per_step: int) -> Iterator[str]:
    queries = plan.search_strategy.total_iterations * queries_per_step
    if plan.plan_metadata.estimated_duration * 60 < queries:
        yield f"estimated_duration is too short for {queries} queries at one a second"
