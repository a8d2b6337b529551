"""Does moatcheck come closer to the reviewer as feedback accumulates?"""

from dataclasses import dataclass

from moatcheck.kb.rulebook import FeedbackExample, Rulebook
from moatcheck.pipeline.corrections.identity import standing
from moatcheck.pipeline.corrections.likeness import embed, gist_of
from moatcheck.pipeline.corrections.pull import pull
from moatcheck.settings import Settings


@dataclass(frozen=True, slots=True)
class Agreement:
    """Three scores of one advantage, each before the fact check."""

    ticker: str
    reviewer: int
    rules_alone: int
    with_feedback: int


def scored_advantages(rulebook: Rulebook) -> list[FeedbackExample]:
    corrections = standing(rulebook.feedback).values()
    return [e for e in corrections if e.claim_type == "competitive_advantage" and e.score]


def replay(rulebook: Rulebook, settings: Settings) -> list[Agreement]:
    """Each scored advantage in the order of approval, as it would have been scored just before.

    Only earlier feedback on other companies is used, so that remembering is not taken for learning.
    """
    examples = [example for example in scored_advantages(rulebook) if example.judged]
    if not examples:
        return []
    vectors = embed([gist_of(example) for example in examples], settings)
    points = []
    for place, example in enumerate(examples):
        known = [n for n in range(place) if examples[n].ticker != example.ticker]
        pulled = pull(example, [examples[n] for n in known], vectors[known] @ vectors[place])
        judged = example.judged or 0
        points.append(Agreement(example.ticker, example.score or 0, judged, judged + pulled.delta))
    return points
