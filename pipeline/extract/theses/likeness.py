"""Whether two passages of a note speak of the same advantage."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np

from moatcheck.kb.search import tokenize
from moatcheck.kb.search.kept import Matrix
from moatcheck.kb.search.subjects import subjects
from moatcheck.pipeline.extract.theses.candidate import Candidate
from moatcheck.pipeline.extract.theses.cue_lists import weights
from moatcheck.pipeline.extract.theses.reading import role_classifier
from moatcheck.settings import Settings

Passage = Sequence[Candidate]

# A short note is taken to have this many more sentences, so that its few words still count as rare.
UNSEEN = 50
# Log-odds by which the nearest must lead the next, for a sentence to be about it and no other.
CLEAR_LEAD = 0.75

# 仕入 and 仕入量 share a word, but 購買 and 買い手 only a character.
_ROOT = re.compile(r"[\u4e00-\u9fff]|[\u30a1-\u30fc]{2,}|\b[a-z]{4}")
_TERMS: dict[str, Callable[[str], set[str]]] = {
    "words": lambda text: {token for token in tokenize(text) if not token[0].isdigit()},
    "roots": lambda text: set(_ROOT.findall(text.lower())),
    "subjects": subjects,
}


class Likeness:
    """A term counts by how rare it is in this note, where every line is about one company."""

    def __init__(self, lines: Sequence[Candidate], settings: Settings) -> None:
        self._classifier = role_classifier(settings)
        self._terms: dict[tuple[str, Candidate], set[str]] = {}
        self._rarity: dict[str, dict[str, float]] = {}
        for name, terms in _TERMS.items():
            own = {(name, line): terms(" ".join((*line.item[-1:], line.text))) for line in lines}
            counts = Counter(chain(*own.values()))
            self._rarity[name] = {t: math.log((len(lines) + UNSEEN) / n) for t, n in counts.items()}
            self._terms |= own
        self._meanings: dict[tuple[Candidate, ...], Matrix] = {}
        self._unions: dict[tuple[str, tuple[Candidate, ...]], tuple[set[str], float]] = {}

    def odds(self, passage: Passage, others: Sequence[Passage]) -> Matrix:
        """For each of the others, the log-odds that it is about the same."""
        return _weighed("same", [self.features(passage, other) for other in others])

    def odds_of_arguing(self, line: Candidate, others: Sequence[Passage]) -> Matrix:
        """For each of the others, the log-odds that a remark in an entry argues it again."""
        return _weighed("argues", [self.features_of_arguing(line, other) for other in others])

    def features(self, one: Passage, other: Passage) -> dict[str, float]:
        shared = {name: math.sqrt(self._shared(name, one, other)) for name in _TERMS}
        return {"start": 1, "meaning": float(self._meaning(one) @ self._meaning(other)), **shared}

    def features_of_arguing(self, line: Candidate, other: Passage) -> dict[str, float]:
        """An answer seldom repeats the words of its question, so the sentences beside it count."""
        beside = [each for each in (*line.before[-1:], *line.after) if each not in other]
        return {
            **self.features([line], other),
            "words_beside": math.sqrt(self._shared("words", beside, other)),
            "mention": line.odds("mention"),
        }

    def _shared(self, name: str, one: Passage, other: Passage) -> float:
        """The cosine of their terms."""
        (ones, length), (others, other_length) = (self._union(name, tuple(p)) for p in (one, other))
        common = math.fsum(self._rarity[name][term] ** 2 for term in ones & others)
        return common and common / (length * other_length)

    def _union(self, name: str, passage: tuple[Candidate, ...]) -> tuple[set[str], float]:
        if (name, passage) not in self._unions:
            terms = set[str]().union(*(self._terms[name, line] for line in passage))
            length = math.sqrt(math.fsum(self._rarity[name][term] ** 2 for term in terms))
            self._unions[name, passage] = terms, length
        return self._unions[name, passage]

    def _meaning(self, passage: Passage) -> Matrix:
        if (key := tuple(passage)) not in self._meanings:
            texts = [*passage[0].item[-1:], *(line.text for line in passage)]
            total = self._classifier.meanings(texts).sum(axis=0)
            self._meanings[key] = total / (np.linalg.norm(total) or 1)
        return self._meanings[key]


def _weighed(role: str, pairs: Sequence[dict[str, float]]) -> Matrix:
    weight = weights(role)
    return np.round([math.fsum(weight[n] * value for n, value in p.items()) for p in pairs], 4)


def clearly_nearest(odds: Matrix) -> int | None:
    """The one that it is more likely about than not, unless another is nearly as likely."""
    ranked = np.sort(np.append(odds, [-np.inf, -np.inf]))
    return int(odds.argmax()) if ranked[-1] > max(ranked[-2] + CLEAR_LEAD, 0) else None
