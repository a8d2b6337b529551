"""What a reviewer says about a run."""

from typing import Literal

from moatcheck.schemas.base import Shape
from moatcheck.schemas.figures import Status
from moatcheck.schemas.scores import Score

Fit = Literal["mostly", "partly", "not"]


class Answer(Shape):
    """About one claim or, with no `claim`, about the report as a whole."""

    claim: int | None = None
    score: Score | None = None
    """For an advantage or a link: on its merits, before the fact check."""
    verdict: Status | None = None
    """For a fact."""
    answer: str = ""
    note: str = ""
    fit: Fit | None = None
    """How well the report fits the reviewer's thinking."""
    best: int | None = None
    worst: int | None = None
    comment: str = ""
