"""What a reviewer says about a run."""

from typing import Literal

from moatcheck.schemas.base import Shape
from moatcheck.schemas.figures import Status
from moatcheck.schemas.scores import Score

Fit = Literal["mostly", "partly", "not"]
EditAction = Literal["strike", "merge", "rename", "add"]


class Edit(Shape):
    """A change to the thesis. All but `add` are made to the answer's claim."""

    action: EditAction
    into: int | None = None
    """For `merge`: the advantage that stays."""
    name: str = ""
    """For `rename`, and optionally `add`."""
    quote: str = ""
    """For `add`: words of the one sentence in the report that argues it."""
    aside: int | None = None
    """For `add`, in place of `quote`: an entry of `set_aside`, counted from 1."""


class Answer(Shape):
    """About one claim or, with no `claim`, about the report as a whole."""

    claim: int | None = None
    score: Score | None = None
    """For an advantage or a link: on its merits, before the fact check."""
    verdict: Status | None = None
    """For a fact."""
    edit: Edit | None = None
    """It stands alone: an answer with an edit has no score or verdict."""
    answer: str = ""
    note: str = ""
    fit: Fit | None = None
    """How well the report fits the reviewer's thinking."""
    best: int | None = None
    worst: int | None = None
    comment: str = ""
