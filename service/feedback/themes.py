"""Kinds of advantage that recur among those the reviewer scored high or low."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean

from moatcheck.evaluation.agreement import scored_advantages
from moatcheck.kb.rulebook import Category, FeedbackExample, Rulebook
from moatcheck.pipeline.corrections.likeness import Vectors, embed, gist_of
from moatcheck.settings import Settings

FEWEST_TICKERS = 5
UNDECIDED = 50
# The mean likeness between two groups at which they are one theme.
SAME_THEME = 0.33


@dataclass(frozen=True, slots=True)
class Theme:
    number: int
    name: str
    """The confirmed category's name, or else the label of the most typical member."""
    confirmed: bool
    mean_score: float
    members: list[FeedbackExample]
    key: str
    """Follows its members, where its number follows its place in the list."""

    def category(self, name: str) -> Category:
        return Category(name=name, members=tuple(map(gist_of, self.members)))


def find_themes(rulebook: Rulebook, settings: Settings) -> list[Theme]:
    """Largest first. None below five tickers, and none that only one company shows."""
    scored = scored_advantages(rulebook)
    decided = [example for example in scored if example.score != UNDECIDED]
    if len({example.ticker for example in scored}) < FEWEST_TICKERS or len(decided) < 2:
        return []
    vectors = embed([gist_of(example) for example in decided], settings)
    groups = [
        [decided[place] for place in cluster]
        for cluster in _clusters(vectors)
        if len({decided[place].ticker for place in cluster}) > 1
    ]
    groups.sort(key=len, reverse=True)
    return [_theme(number, group, rulebook.categories) for number, group in enumerate(groups, 1)]


def _clusters(vectors: Vectors) -> list[list[int]]:
    """The places of each cluster's members, the most typical first."""
    from scipy.cluster.hierarchy import fcluster, linkage

    labels = fcluster(linkage(vectors, "average", "cosine"), 1 - SAME_THEME, "distance")
    clusters = []
    for label in dict.fromkeys(labels):
        places = [place for place, own in enumerate(labels) if own == label]
        typical = vectors @ vectors[places].mean(axis=0)
        clusters.append(sorted(places, key=(-typical.round(6)).item))
    return clusters


def _theme(number: int, members: list[FeedbackExample], categories: Sequence[Category]) -> Theme:
    gists = set(map(gist_of, members))
    confirmed = next(
        (c for c in categories if 2 * len(gists & {*c.members}) > len({*c.members})), None
    )
    name = confirmed.name if confirmed else members[0].label or members[0].quote
    key = "t" + hashlib.sha256(repr(sorted(e.id for e in members)).encode()).hexdigest()[:6]
    return Theme(number, name, bool(confirmed), mean(e.score or 0 for e in members), members, key)
