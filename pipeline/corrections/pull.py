"""How far the corrections of other advantages move this one's score."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from moatcheck.kb.rulebook import FeedbackExample

# Of unrelated advantages, about 19 pairs in 20 are less alike than this.
UNLIKE = 0.3
# A correction this alike weighs as much as the judge's own score.
ALIKE = 0.5
# One correction says nothing about a whole pattern. Several that agree do.
FEWEST_FOR_A_PATTERN = 3
AGREEING_SHARE = 0.75
# Four corrections that only share a pattern weigh as much as the judge's own score.
PATTERN_WEIGHT = 0.25
# Scores move in tens.
STEP = 10


@dataclass(frozen=True, slots=True)
class Influence:
    example: FeedbackExample
    weight: float
    shift: int
    """Where it alone would take the score, in points."""
    pattern: str | None
    """Set where it counts for sharing this pattern, not for its words."""


@dataclass(frozen=True, slots=True)
class Pull:
    delta: int
    causes: list[Influence]
    """The corrections that pulled this way, strongest first."""


def pull(
    claim: FeedbackExample, corrections: Sequence[FeedbackExample], likeness: Iterable[float]
) -> Pull:
    """A weighted mean of the judge's score and where each correction would take it."""
    disputed = [p for p in claim.patterns if _is_disputed(p, corrections)]
    influences = []
    for example, alike in zip(corrections, likeness, strict=True):
        weight = (max(0.0, alike - UNLIKE) / (ALIKE - UNLIKE)) ** 2
        pattern = next((p for p in disputed if p in example.patterns), None)
        if pattern and weight < PATTERN_WEIGHT:
            influences.append(Influence(example, PATTERN_WEIGHT, _shift(claim, example), pattern))
        elif weight:
            influences.append(Influence(example, weight, _shift(claim, example), None))
    mean = sum(i.weight * i.shift for i in influences) / (1 + sum(i.weight for i in influences))
    causes = [influence for influence in influences if influence.shift * mean > 0]
    causes.sort(key=lambda influence: -influence.weight * abs(influence.shift))
    furthest = max((abs(cause.shift) for cause in causes), default=0)
    size = min(furthest, STEP * int(abs(mean) / STEP + 0.5))
    return Pull(size if mean > 0 else -size, causes)


def _correction(example: FeedbackExample) -> int:
    return example.score - example.judged if example.score and example.judged else 0


def _shift(claim: FeedbackExample, example: FeedbackExample) -> int:
    """Toward the reviewer's score, but no further than the reviewer moved it, and only that way.

    So agreeing with the judge about a well-argued claim never lifts a poor one on the same topic.
    """
    gap = (example.score or 0) - (claim.judged or 0)
    correction = _correction(example) if example.judged else gap
    return min(gap, correction, key=abs) if gap * correction > 0 else 0


def _is_disputed(pattern: str, corrections: Sequence[FeedbackExample]) -> bool:
    moves = [_correction(example) for example in corrections if pattern in example.patterns]
    one_way = max(sum(move > 0 for move in moves), sum(move < 0 for move in moves))
    return one_way >= max(FEWEST_FOR_A_PATTERN, AGREEING_SHARE * len(moves))
