"""Whether two passages of a note speak of the same advantage."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain

import numpy as np

from moatcheck.kb.search.kept import Matrix
from moatcheck.kb.search.lexical import tokenize
from moatcheck.kb.search.subjects import subjects
from moatcheck.pipeline.extract.theses.candidate import Candidate
from moatcheck.pipeline.extract.theses.cue_lists import weighed
from moatcheck.pipeline.extract.theses.reading import role_classifier
from moatcheck.settings import Settings

Passage = Sequence[Candidate]

# A short note is taken to have this many more sentences, so that its few words still count as rare.
UNSEEN = 50
# Log-odds by which the nearest must lead the next, for a sentence to be about it and no other.
CLEAR_LEAD = 0.75
# How many remarks tell a passage's usual nearness. A short note is given FEW more, of USUAL.
SAMPLE, FEW, USUAL = 30, 5, 1.0

# 仕入 and 仕入量 share a word, but 購買 and 買い手 only a character.
_ROOT = re.compile(r"[\u4e00-\u9fff]|[\u30a1-\u30fc]{2,}|\b[a-z]{4}")
# Said of every advantage, so it tells none from another.
_OF_ANY = re.compile(
    r"(?:競争)?優位性?|強み|競争力|仮説|[当同]社|(?i:\b(?:advantage|moat|thesis)s?\b)"
)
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
        texts = {line: _OF_ANY.sub(" ", " ".join((*_title(line), line.text))) for line in lines}
        for name, terms in _TERMS.items():
            own = {(name, line): terms(text) for line, text in texts.items()}
            counts = Counter(chain(*own.values()))
            self._rarity[name] = {t: math.log((len(lines) + UNSEEN) / n) for t, n in counts.items()}
            self._terms |= own
        read = [line for line in lines if line.roles and not line.is_listed]
        self._sample = read[:: len(read) // SAMPLE + 1]
        # Each passage is compared with many others.
        self._usual = cache(self._usual_nearness)
        self._union = cache(self._all_terms)
        self._meaning = cache(self._mean_vector)

    def odds(self, passage: Passage, others: Sequence[Passage]) -> Matrix:
        """For each of the others, the log-odds that it is about the same."""
        return np.round([weighed("same", self.features(passage, o)) for o in others], 4)

    def nearness(self, line: Candidate, others: Sequence[Passage]) -> Matrix:
        """For each of the others, how much nearer a remark is to it than most remarks are.

        A long passage in general words is a little like everything.
        """
        return np.round([self._near(line, o) - self._usual(tuple(o)) for o in others], 4)

    def features(self, one: Passage, other: Passage) -> dict[str, float]:
        shared = {name: math.sqrt(self._shared(name, one, other)) for name in _TERMS}
        meaning = self._meaning(tuple(one)) @ self._meaning(tuple(other))
        return {"start": 1, "meaning": float(meaning), **shared}

    def features_of_remark(self, line: Candidate, other: Passage) -> dict[str, float]:
        """A remark seldom names its subject, so the sentences around it count."""
        beside = [each for each in (*line.before, *line.after) if each not in other]
        around = [each for each in line.around if each not in other]
        return {
            **self.features([line], other),
            "words_beside": math.sqrt(self._shared("words", beside, other)),
            "roots_beside": math.sqrt(self._shared("roots", beside, other)),
            "words_around": math.sqrt(self._shared("words", around, other)),
            "subjects_around": math.sqrt(self._shared("subjects", around, other)),
        }

    def _near(self, line: Candidate, other: Passage) -> float:
        return weighed("about", self.features_of_remark(line, other))

    def _usual_nearness(self, other: Passage) -> float:
        near = [self._near(line, other) for line in self._sample if line not in other]
        return (math.fsum(near) + USUAL * FEW) / (len(near) + FEW)

    def _shared(self, name: str, one: Passage, other: Passage) -> float:
        """The cosine of their terms."""
        (ones, length), (others, other_length) = (self._union(name, tuple(p)) for p in (one, other))
        common = math.fsum(self._rarity[name][term] ** 2 for term in ones & others)
        return common and common / (length * other_length)

    def _all_terms(self, name: str, passage: Passage) -> tuple[set[str], float]:
        terms = set[str]().union(*(self._terms[name, line] for line in passage))
        return terms, math.sqrt(math.fsum(self._rarity[name][term] ** 2 for term in terms))

    def _mean_vector(self, passage: Passage) -> Matrix:
        texts = [*_title(passage[0]), *(line.text for line in passage)]
        total: Matrix = self._classifier.meanings(texts).sum(axis=0)
        return total / (np.linalg.norm(total) or 1)


def _title(line: Candidate) -> tuple[str, ...]:
    """What a list strikes out is not the item that stands above it."""
    return () if "drops" in line.marks else line.item[-1:]


def clearly_nearest(odds: Matrix) -> int | None:
    """The one that it is more likely about than not, unless another is nearly as likely."""
    ranked = np.sort(np.append(odds, [-np.inf, -np.inf]))
    return int(odds.argmax()) if ranked[-1] > max(ranked[-2] + CLEAR_LEAD, 0) else None
