"""What `research.json` holds."""

from datetime import date, datetime
from typing import Literal

from moatcheck.research.gather.sources.page import Tier
from moatcheck.research.plan.shapes import Plan
from moatcheck.research.route import RouteDecision
from moatcheck.schemas.base import Language, Shape

Category = Literal["fact", "opinion", "analysis", "question", "contradiction"]
StopReason = Literal[
    "plan_complete", "covered", "confident", "exhausted", "failures", "interrupted"
]


class CitedSource(Shape):
    number: int
    """As in the brief's `[1]`."""
    url: str
    title: str
    tier: Tier
    credibility: float
    provider: str
    domain: str
    published: date | None = None
    company: str = ""
    """If it is a company's own filing, call or release."""
    period: str = ""
    """The quarter that it reports on, such as `Q2 FY2025`."""
    details: dict[str, str] = {}


class CitedQuote(Shape):
    id: int
    quote: str
    """Verbatim from text that was read in this run."""
    table_head: str = ""
    """If the quote is a row: its table's title, unit and headers."""
    source: CitedSource
    place: str = ""
    """The heading above the quote."""
    page: int | None = None
    section: str
    """A section of the plan, or `leads`."""
    is_direct: bool = False
    """It reads as an answer, and is not merely on the topic."""
    about: str = ""
    via: int | None = None
    """The finding that brought up the name which this one is about."""
    category: Category
    """A `question` is a source saying that it does not know."""
    confidence: float
    """The source's credibility, raised by repeats and halved by an unsettled contradiction."""
    repeated_in: list[str] = []
    """Other sources that say it in the same or nearly the same words."""
    step: int
    role: str


class Contradiction(Shape):
    findings: tuple[int, int]
    description: str
    resolved: bool
    preferred: int | None = None
    resolution: str | None = None


class Gap(Shape):
    section: str
    importance: Literal["critical", "important", "minor"]
    missing_words: list[str] = []
    """The section's primary keywords that no finding has."""


class Assessment(Shape):
    coverage: float
    sections: dict[str, float]
    gaps: list[Gap]
    should_continue: bool
    confidence_level: Literal["high", "medium", "low"]
    guardrails: list[int] = []
    """Those that applied, from 1 to 5."""


class RoleReport(Shape):
    role: str
    queries: int
    findings: int
    seconds: float
    error: str | None = None


class Step(Shape):
    number: int
    focus: str
    roles: list[RoleReport]
    new_findings: int
    new_gaps: list[str]
    resolved_gaps: list[str]
    key_entities: list[str]
    """The names that are left to follow."""
    contradictions: int
    confidence: float
    assessment: Assessment
    seconds: float


class Search(Shape):
    query: str
    source: str
    left_the_machine: bool
    step: int
    role: str
    status: Literal["found", "empty", "failed"]
    results: int = 0
    attempts: int = 1
    error: str | None = None


class Audit(Shape):
    queries_sent: int
    sources_received: int
    sources_cited: int
    failures: int
    given_up: list[str]
    """The sources that failed too many times in a row."""
    searches: list[Search]
    unread: dict[str, str]
    """Pages that could not be read, and why."""
    duplicates_removed: int
    low_quality_dropped: int


class QualityScore(Shape):
    name: str
    value: float
    threshold: float
    met: bool


class Variant(Shape):
    iteration: int
    weights: dict[str, float]
    """What it looked for in a finding."""
    score: float
    chosen: bool = False


class ModelUse(Shape):
    name: str
    prompt_tokens: int
    reply_tokens: int
    sentences_dropped: int
    """Sentences of the model's that its citations did not bear out."""


class ResearchEvent(Shape):
    type: Literal[
        "researchStarted",
        "stepStarted",
        "agentStarted",
        "agentCompleted",
        "stepIntegrating",
        "stepCompleted",
        "finalReportGenerating",
        "researchCompleted",
    ]
    step: int = 0
    steps: int
    """How many the plan allows."""
    detail: str = ""
    """The step's focus, or the role."""


class Research(Shape):
    schema_version: Literal[1] = 1
    question: str
    language: Language
    engine: str
    route: RouteDecision
    started_at: datetime
    seconds: float
    stopped: StopReason
    failure: str | None = None
    """Set if an outside service kept the run from doing its job."""
    findings: list[CitedQuote]
    """Best answer first."""
    sources: list[CitedSource]
    contradictions: list[Contradiction]
    assessment: Assessment
    quality: list[QualityScore]
    variants: list[Variant] = []
    prose: dict[str, str] = {}
    """What a language model wrote, by section, with `summary` for the whole."""
    model: ModelUse | None = None
    steps: list[Step]
    audit: Audit
    warnings: list[str]
    plan: Plan
