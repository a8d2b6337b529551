"""A rulebook's shape. Everything that moves a score is a field here, and so a line in a file."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, ConfigDict, Field, field_validator, model_validator

from moatcheck.kb.rulebook.cues import checked
from moatcheck.schemas.base import Language, Shape
from moatcheck.schemas.feedback import EditAction
from moatcheck.schemas.figures import Status
from moatcheck.schemas.scores import Score

Cues = tuple[Annotated[str, AfterValidator(checked)], ...]
Id = Annotated[str, Field(pattern=r"^\w[\w-]{0,39}$")]
Subject = Literal["advantage", "link"]
Verdict = Literal["pass", "fail"]
Where = tuple[str | int, ...]

# The judge works these out itself. Any other signal is defined in the rulebook.
MEASURED_SIGNALS = ("figures", "relayed_steps", "later_review", "initial_report")
FACT_SIGNALS = ("contradicted_fact", "verified_fact")


class Part(Shape):
    # No schema is published from these, and finding their docstrings slows every command.
    model_config = ConfigDict(coerce_numbers_to_str=True, use_attribute_docstrings=False)


class Text(Part):
    """In English, Japanese or both. A plain string serves for both."""

    en: str = ""
    ja: str = ""

    @model_validator(mode="before")
    @classmethod
    def _from_plain(cls, value: Any) -> Any:
        return {"en": value} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.en.strip() or self.ja.strip()):
            raise ValueError("give the text under en, ja or both")
        return self

    def say(self, language: Language) -> str:
        return (self.ja or self.en) if language == "ja" else (self.en or self.ja)


class Signal(Part):
    """Something that the judge can notice in a claim, for rules and patterns to refer to."""

    id: Id
    meaning: Text
    scope: Literal["claim", "argument"] = "argument"
    """The claim's own sentence, or its supporting sentences too."""
    cues: Cues = ()
    """Any one of these is enough."""
    hints: Cues = ()
    """Weaker: if the signal has practice sentences, the claim must also read like them."""
    at_least: int = Field(default=1, ge=1)
    """How many hints it takes."""
    overruled_by: tuple[Id, ...] = ()
    """Signals that explain the hints away."""
    exceptions: Cues = ()
    """A sentence that holds one of these does not show the signal."""


class Condition(Part):
    when: tuple[Id, ...] = ()
    """Signals that must all be present. The first supplies the quote."""
    unless: tuple[Id, ...] = ()
    cues: Cues = ()
    """Phrases of which one must be present."""


class RuleTest(Condition):
    """One way to pass or fail a rule. With no condition, it always holds."""

    verdict: Literal["pass", "fail", "unknown"]
    points: int = Field(default=0, ge=-80, le=80)
    ceiling: Score | None = None
    """The claim scores no higher than this, whatever else it shows."""
    reason: Text


class Illustration(Part):
    text: Text
    verdict: Verdict | None = None
    """For a rule: whether this passes it."""
    ticker: str | None = None
    """The company that it was drawn from, so that an evaluation can leave it out."""


class Rule(Part):
    id: Id
    title: Text
    question: Text
    guidance: Text | None = None
    applies_to: tuple[Subject, ...] = Field(default=("advantage",), min_length=1)
    always: bool = False
    """Given in full whatever is retrieved, and therefore not in KB1."""
    needed_for_top: bool = False
    """A claim that does not pass it stays at or under the rulebook's `ordinary_ceiling`."""
    tests: tuple[RuleTest, ...] = ()
    """The first that holds gives the verdict."""
    would_raise: Text | None = None
    examples: tuple[Illustration, ...] = ()


class Pattern(Condition):
    id: Id
    title: Text
    description: Text
    band: tuple[Score, Score]
    applies_to: tuple[Subject, ...] = Field(default=("advantage",), min_length=1)
    rules: tuple[Id, ...] = ()
    examples: tuple[Illustration, ...] = ()

    @field_validator("band")
    @classmethod
    def _low_then_high(cls, band: tuple[int, int]) -> tuple[int, int]:
        if band[0] > band[1]:
            raise ValueError("give the lower score first")
        return band


class BrandType(Condition):
    id: Id
    title: Text
    question: Text
    """What the reviewer would ask next."""


class ScoredExample(Part):
    """An advantage, and its link to growth, as the reviewer scored them."""

    ticker: str = Field(min_length=1)
    company: str | None = None
    """Its names, so that the judge does not take them for a rival's."""
    number: int = Field(ge=1)
    claim: Text
    support: Text | None = None
    score: Score
    link: Text | None = None
    link_score: Score | None = None
    patterns: tuple[Id, ...] = ()
    reason: Text | None = None


class FeedbackExample(Part):
    """An approved correction to one claim of one run."""

    id: str
    ticker: str
    claim_type: Literal["competitive_advantage", "cagr_connection", "factual_claim"]
    quote: str
    stated: str | None = None
    label: str | None = None
    support: str = ""
    score: Score | None = None
    """The reviewer's, for an advantage or a link."""
    judged: Score | None = None
    """What the judge had given, before feedback and the fact check."""
    verdict: Status | None = None
    """The reviewer's, for a fact."""
    answer: str = ""
    reviewer: str = ""
    company: str | None = None
    patterns: tuple[str, ...] = ()
    """Those that the claim matched."""
    occurrence: int = 0
    """How many times the same figure stands earlier in the quote."""
    edit: EditAction | None = None
    """What the reviewer did to the claim, in place of a score or a verdict."""
    name: str = ""
    """The name that the edit gives it."""
    mentions: tuple[str, ...] = ()
    """For an edit: the other sentences that argued it."""
    into: tuple[str, ...] = ()
    """For a merge: the sentences that argued the advantage that stays."""


class Category(Part):
    """A kind of advantage that grew out of feedback, and that the reviewer has confirmed."""

    name: str
    members: tuple[str, ...] = ()
    """Labels or sentences of the claims that it was drawn from."""


class Grade(Part):
    score: Score
    meaning: Text


class Rulebook(Part):
    format: Literal[1] = 1
    name: Id
    credit: str = ""
    start: Score = 50
    """A score is this, plus the largest bonus, less the largest penalty."""
    ordinary_ceiling: Score = 70
    scale: tuple[Grade, ...] = ()
    brand_types: tuple[BrandType, ...] = ()
    signals: tuple[Signal, ...] = ()
    rules: tuple[Rule, ...] = Field(min_length=1)
    patterns: tuple[Pattern, ...] = ()
    examples: tuple[ScoredExample, ...] = ()
    practice: dict[Id, tuple[str, ...]] = Field(default_factory=dict)
    """Sentences that teach the judge each signal. They carry no scores."""
    feedback: tuple[FeedbackExample, ...] = ()
    categories: tuple[Category, ...] = ()

    @property
    def version(self) -> str:
        """Follows the content: equal rulebooks have equal versions, on any machine."""
        content = self.model_dump_json(exclude_defaults=True)
        return f"{self.name}-{hashlib.sha256(content.encode()).hexdigest()[:10]}"

    def without(self, ticker: str) -> "Rulebook":
        """With nothing that was drawn from this company."""

        def others(part: Rule | Pattern) -> Rule | Pattern:
            kept = tuple(example for example in part.examples if example.ticker != ticker)
            return part.model_copy(update={"examples": kept})

        return self.model_copy(
            update={
                "rules": tuple(map(others, self.rules)),
                "patterns": tuple(map(others, self.patterns)),
                "examples": tuple(e for e in self.examples if e.ticker != ticker),
                "feedback": tuple(e for e in self.feedback if e.ticker != ticker),
            }
        )

    def faults(self) -> Iterator[tuple[Where, str]]:
        """Each repeated id and dangling reference: where it is, and what is wrong."""
        for field in ("signals", "rules", "patterns", "brand_types"):
            seen = Counter[str]()
            for place, part in enumerate(getattr(self, field)):
                seen[part.id.casefold()] += 1
                if seen[part.id.casefold()] > 1:
                    yield (field, place, "id"), f"{part.id} is used twice"
        known = [*(signal.id for signal in self.signals), *MEASURED_SIGNALS, *FACT_SIGNALS]
        for where, names in self._references():
            for name in names:
                if name not in known:
                    yield where, f"no signal is named {name}; choose from {', '.join(known)}"
        for place, pattern in enumerate(self.patterns):
            if not (pattern.when or pattern.cues or pattern.examples):
                yield ("patterns", place, "when"), "give signals, cues or examples to know it by"

    def _references(self) -> Iterator[tuple[Where, tuple[str, ...]]]:
        """Each field that names signals."""
        conditions: list[tuple[Where, Condition]] = []
        for place, rule in enumerate(self.rules):
            conditions += ((("rules", place, "tests", n), t) for n, t in enumerate(rule.tests))
        for field in ("patterns", "brand_types"):
            conditions += (((field, n), part) for n, part in enumerate(getattr(self, field)))
        for where, condition in conditions:
            yield (*where, "when"), condition.when
            yield (*where, "unless"), condition.unless
        for place, signal in enumerate(self.signals):
            yield ("signals", place, "overruled_by"), signal.overruled_by
        yield ("practice",), tuple(self.practice)


def natural_order(name: str) -> list[str]:
    """So that rule_2 comes before rule_10."""
    return [part.zfill(9) if part.isdigit() else part for part in re.split(r"(\d+)", name)]
