"""What the model is asked to reply. In each shape the reason comes before the answer."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field


def _at_most(**limits: int) -> Any:
    """A limit for servers that enforce schemas. Going over it is not worth another request."""
    return Field(json_schema_extra=dict(limits))


Words = Annotated[str, _at_most(maxLength=80)]
Sentence = Annotated[str, _at_most(maxLength=400)]
Numbers = Annotated[list[int], _at_most(maxItems=12)]
Remarks = Annotated[list[Sentence], _at_most(maxItems=3)]


class Pointer(BaseModel):
    sentence: int
    quote: Sentence


class ProposedAdvantage(Pointer):
    label: Words
    support: Numbers


class ProposedLink(ProposedAdvantage):
    advantage: int | None


class ProposedClaims(BaseModel):
    advantages: Annotated[list[ProposedAdvantage], _at_most(maxItems=20)]
    links: Annotated[list[ProposedLink], _at_most(maxItems=20)]
    statements: Annotated[list[Pointer], _at_most(maxItems=10)]


class ProposedVerdict(BaseModel):
    rule: Words
    reasoning: Sentence
    quote: Sentence
    verdict: Literal["pass", "fail", "unknown"]


class ProposedScore(BaseModel):
    results: Annotated[list[ProposedVerdict], _at_most(maxItems=40)]
    objections: Remarks
    would_raise: Remarks
    reasoning: Sentence
    score: Literal[10, 20, 30, 40, 50, 60, 70, 80, 90]


class NamedFigure(BaseModel):
    figure: int
    names: Annotated[list[Words], _at_most(maxItems=3)]


class NamedFigures(BaseModel):
    figures: Annotated[list[NamedFigure], _at_most(maxItems=10)]


class ProposedBinding(BaseModel):
    reasoning: Sentence
    formula: Literal["as_filed", "ratio", "sum", "difference", "none"]
    line: int | None
    second_line: int | None


class ProposedReading(BaseModel):
    quote: Sentence
    passage: int | None
    verdict: Literal["supports", "conflicts", "silent"]


class Confirmation(BaseModel):
    first_follows: bool
    second_follows: bool


class ProposedPattern(BaseModel):
    pattern: Words
    reasoning: Sentence
    quote: Sentence


class ProposedPatterns(BaseModel):
    patterns: Annotated[list[ProposedPattern], _at_most(maxItems=4)]


class ProposedWording(BaseModel):
    text: Sentence


class ProposedProblem(BaseModel):
    quote: Sentence
    problem: Sentence
    kind: Literal["tone", "objection", "rule", "pattern"]


class ProposedProblems(BaseModel):
    problems: Annotated[list[ProposedProblem], _at_most(maxItems=3)]
