"""What the model is asked to reply. In each shape the reason comes before the answer."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field


def _at_most(**limits: int) -> Any:
    """A limit for servers that enforce schemas. Going over it is not worth another request."""
    return Field(json_schema_extra=dict(limits))


Words = Annotated[str, _at_most(maxLength=100)]
Sentence = Annotated[str, _at_most(maxLength=400)]
Numbers = Annotated[list[int], _at_most(maxItems=30)]


class ProposedAdvantage(BaseModel):
    sentence: int
    quote: Words
    name: Words
    mentions: Numbers
    support: Numbers


class ProposedLink(ProposedAdvantage):
    advantage: int | None


class Dropped(BaseModel):
    sentence: int
    reason: Sentence
    kind: Literal["risk", "rival", "industry", "result", "remark"]


class ProposedClaims(BaseModel):
    advantages: Annotated[list[ProposedAdvantage], _at_most(maxItems=20)]
    links: Annotated[list[ProposedLink], _at_most(maxItems=20)]
    dropped: Annotated[list[Dropped], _at_most(maxItems=40)]


class ProposedFrame(BaseModel):
    figure: int
    kind: Literal["result", "forecast", "other_company", "outside", "none"]
    name: Words = ""
    over: Words = ""
    measure: Literal["level", "growth", "change", "points", "share", "multiple", "cagr"] = "level"
    direction: Literal["up", "down"] | None = None
    period: Words = ""
    base: Words = ""
    sure: bool = False


class ProposedFrames(BaseModel):
    figures: list[ProposedFrame]


class ProposedLine(BaseModel):
    figure: int
    line: int | None
    sure: bool


class ProposedLines(BaseModel):
    figures: list[ProposedLine]


class ProposedVerdict(BaseModel):
    rule: Words
    reasoning: Sentence
    quote: Sentence
    verdict: Literal["pass", "fail"]


class ProposedPattern(BaseModel):
    pattern: Words
    quote: Sentence


class ProposedScore(BaseModel):
    claim: int
    results: Annotated[list[ProposedVerdict], _at_most(maxItems=12)]
    patterns: Annotated[list[ProposedPattern], _at_most(maxItems=4)]
    would_raise: Sentence
    reasoning: Sentence
    score: Literal[10, 20, 30, 40, 50, 60, 70, 80, 90]


class ProposedScores(BaseModel):
    claims: list[ProposedScore]
