"""A plan as users save and edit it. Fields described as notes are for the reader alone."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from moatcheck.research.subject import Entity
from moatcheck.research.words import content_words
from moatcheck.schemas.base import Language, Shape

# Parts of the brief that are not in the plan, so no section may take their ids.
SUMMARY = "summary"
LEADS = "leads"
"""Findings about names that other findings brought up."""

Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=0)]
Text = Annotated[str, Field(min_length=1)]
QueryType = Literal["broad_survey", "roles", "gap_filling", "focused_analysis", "verification"]
CriterionName = Literal[
    "topic_coverage",
    "evidence_coverage",
    "depth_coverage",
    "coherence_score",
    "accuracy_score",
    "novelty_score",
]


class Metadata(Shape):
    plan_id: Text
    created_at: datetime
    version: Literal["1.0"] = "1.0"
    estimated_duration: float = Field(gt=0)
    """Minutes. It must allow a second for each query."""
    complexity_score: float = Field(ge=1, le=10)


class Objective(Shape):
    main_question: Text
    sub_questions: list[str] = []
    """A note: the sections decide what is searched."""
    scope: str = ""
    """A note."""
    expected_outcomes: list[str] = []
    """A note."""
    success_criteria: list[str] = []
    """A note."""
    subjects: list[Entity] = []
    """Who the findings must be about. With none, the keywords decide."""
    keywords: list[str] = []
    """What is asked about them. Every query has some of these."""


class Subsection(Shape):
    subsection_id: Text
    title: Text
    key_points: list[str] = []
    """Searched for like secondary keywords."""
    evidence_requirements: list[str] = []
    """Each asks for one more finding in the section."""


class ContentRequirements(Shape):
    required_elements: list[str] = []
    """A note."""
    key_concepts: list[str] = []
    """Searched for like secondary keywords."""
    evidence_types: list[str] = []
    """A note."""


class SourceFilters(Shape):
    publication_year: str | None = Field(default=None, pattern=r"^(>=|<=|>|<|=)? ?\d{4}$")
    """Such as `>= 2020`. A source with no date passes."""
    source_types: list[str] = []
    """Tiers, source names, `academic` or `industry_report`. With none, any source passes."""
    languages: list[Language] = []


class SearchSpecifications(Shape):
    primary_keywords: list[str] = []
    """Searched for, and read with the title as the section's question."""
    secondary_keywords: list[str] = []
    """With no primary keywords, a finding has one of these."""
    search_operators: list[Literal["AND", "OR", "NOT"]] = []
    """A note: the sources share no query syntax."""
    source_filters: SourceFilters = SourceFilters()


class QualityIndicators(Shape):
    completion_criteria: list[str] = []
    """A note."""
    deficiency_markers: list[str] = []
    """A sentence with one of these counts as a gap."""


class Section(Shape):
    section_id: Text
    title: Text
    description: str = ""
    target_length: int = Field(gt=0)
    """Characters: one quote for each 250."""
    priority: int = Field(ge=1, le=5)
    """Its weight in coverage. From 4 up, a gap in it is critical."""
    dependencies: list[str] = []
    """Sections that are searched and written before it."""
    subsections: list[Subsection] = []
    lens: bool = False
    """Its findings must also answer the main question."""
    content_requirements: ContentRequirements = ContentRequirements()
    search_specifications: SearchSpecifications = SearchSpecifications()
    """With no keywords, those of the title and description are used."""
    quality_indicators: QualityIndicators = QualityIndicators()

    @property
    def cues(self) -> list[str]:
        """Words of which any one may bring a sentence into it."""
        return [
            *self.search_specifications.secondary_keywords,
            *self.content_requirements.key_concepts,
            *(point for subsection in self.subsections for point in subsection.key_points),
        ]

    @property
    def primary_keywords(self) -> list[str]:
        given = self.search_specifications.primary_keywords
        return given if given or self.cues else content_words(f"{self.title} {self.description}")


class Structure(Shape):
    report_length: int = Field(gt=0)
    section_count: int = Field(gt=0)
    sections: list[Section] = Field(min_length=1)


class Phase(Shape):
    phase_id: Text
    phase_name: Text
    target_sections: list[str]
    search_focus: str = ""
    """A note."""
    query_types: list[QueryType] = Field(min_length=1)
    iteration_count: int = Field(default=1, ge=1)
    query_modifiers: list[str] = []
    """Added, one at a time, to `roles` and `verification` queries."""
    max_results: int = Field(default=10, ge=1, le=100)


class SourceRequirements(Shape):
    """The least of each that the brief should cite. A shortfall is reported."""

    academic_sources: Count = 0
    recent_sources: Count = 0
    diverse_sources: Count = 2
    primary_sources: Count = 1


class SearchStrategy(Shape):
    total_iterations: Count = 0
    search_phases: list[Phase] = []
    source_requirements: SourceRequirements = SourceRequirements()


class CoverageThresholds(Shape):
    minimum_coverage: Share = 0.6
    target_coverage: Share = 0.8
    section_balance: Share = 0.3
    """The least that the worst-covered section should have of the best's coverage."""


class EvidenceStandards(Shape):
    citation_density: float = Field(default=10, ge=0)
    """Citations for each 1,000 words."""
    source_reliability: Share = 0
    """Less credible sources are not quoted: primary is 0.95, secondary 0.7, tertiary 0.4."""
    fact_verification: bool = True


class CoherenceRequirements(Shape):
    logical_flow: bool = True
    """Sections follow those that they depend on."""
    consistency_check: bool = True
    """Contradictions are settled where one side has better sources."""
    contradiction_detection: bool = True


class QualityCriteria(Shape):
    coverage_thresholds: CoverageThresholds = CoverageThresholds()
    evidence_standards: EvidenceStandards = EvidenceStandards()
    coherence_requirements: CoherenceRequirements = CoherenceRequirements()


class Criterion(Shape):
    criterion_name: CriterionName
    weight: Share
    threshold: Share


class Evolution(Shape):
    self_evolution_enabled: bool = False
    variant_count: int = Field(default=5, ge=1)
    evolution_iterations: int = Field(default=3, ge=1)
    evaluation_criteria: list[Criterion] = [
        Criterion(criterion_name="topic_coverage", weight=0.3, threshold=0.85),
        Criterion(criterion_name="evidence_coverage", weight=0.3, threshold=0.9),
        Criterion(criterion_name="depth_coverage", weight=0.2, threshold=0.75),
        Criterion(criterion_name="coherence_score", weight=0.25, threshold=0.8),
        Criterion(criterion_name="accuracy_score", weight=0.35, threshold=0.95),
        Criterion(criterion_name="novelty_score", weight=0.15, threshold=0.2),
    ]


class Plan(Shape):
    """A research plan."""

    schema_link: str | None = Field(default=None, validation_alias="$schema", exclude=True)
    plan_metadata: Metadata
    research_objective: Objective
    structure_plan: Structure
    search_strategy: SearchStrategy = SearchStrategy()
    quality_criteria: QualityCriteria = QualityCriteria()
    evolution_parameters: Evolution = Evolution()
