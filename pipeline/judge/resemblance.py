"""The rulebook's examples that a claim resembles."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from moatcheck.kb.rulebook import Pattern, Rule, RulebookIndex
from moatcheck.kb.rulebook.model import Illustration, Subject
from moatcheck.kb.search.kept import Matrix, kept_vectors
from moatcheck.kb.search.models.embedder import shared_embedder
from moatcheck.kb.search.subjects import subjects
from moatcheck.pipeline.judge.case import ArguedClaim
from moatcheck.schemas.base import Language
from moatcheck.schemas.scores import Precedent
from moatcheck.settings import Settings

# On a scale where the rulebook's unrelated examples average 0, whichever embedder is used.
# Links all speak of growth, so they must be closer than that to have anything else in common.
RELATED: dict[Subject, float] = {"advantage": 0.45, "link": 0.55}
NEARLY_THE_SAME = 0.7
RETRIEVED, MOST_PRECEDENTS = 16, 2
# What a shared subject adds, on that scale.
SAME_SUBJECT = 0.35
REMEMBERED_CLAIMS = 256


class Resemblance:
    def __init__(self, index: RulebookIndex, language: Language, settings: Settings) -> None:
        self._index, self._language, self._settings = index, language, settings
        rulebook = index.rulebook
        parts: list[Rule | Pattern] = [*rulebook.rules, *rulebook.patterns]
        texts = [example.text for part in parts for example in part.examples]
        texts += [text for e in rulebook.examples for text in (e.claim, e.link) if text]
        said = list(dict.fromkeys(text.say(language) for text in texts))
        vectors = kept_vectors(said, settings) if said else np.zeros((0, 0))
        self._vectors = dict(zip(said, vectors, strict=True))
        self._usual = _usual_similarity(vectors)
        # A claim meets dozens of examples, and each call to the embedder starts threads.
        self._vector = lru_cache(REMEMBERED_CLAIMS)(self._embed)

    def illustration(
        self, case: ArguedClaim, examples: Sequence[Illustration]
    ) -> Illustration | None:
        """The example that says nearly what the claim says, if there is one."""
        own = self._vector(case.statement)
        scored = [
            (self._scaled(float(own @ self._vectors[e.text.say(self._language)])), e)
            for e in examples
        ]
        similarity, best = max(scored, key=lambda pair: pair[0], default=(0.0, None))
        return best if similarity >= NEARLY_THE_SAME else None

    def precedents(self, cases: Sequence[ArguedClaim]) -> list[list[Precedent]]:
        """For each claim, the nearest that the reviewer scored, nearest first."""
        scored = {subject: self._scored(subject) for subject in RELATED}
        queries = [(case.statement, list(scored[case.subject])) for case in cases]
        found = self._index.nearest_texts(queries, RETRIEVED)
        return [
            self._closest(case, near, scored[case.subject])
            for case, near in zip(cases, found, strict=True)
        ]

    def _closest(
        self, case: ArguedClaim, near: dict[str, float], scored: dict[str, Precedent]
    ) -> list[Precedent]:
        """Any two advantages sound alike for calling something a strength, so subjects count."""
        own = subjects(case.statement) if case.subject == "advantage" else set()
        closeness = {
            text: self._scaled(cosine) + SAME_SUBJECT * len(own & subjects(text)) ** 0.5
            for text, cosine in near.items()
        }
        return [
            scored[text].model_copy(update={"similarity": self._scaled(near[text])})
            for text in sorted(near, key=lambda text: -closeness[text])[:MOST_PRECEDENTS]
            if closeness[text] >= RELATED[case.subject]
        ]

    def _scored(self, subject: Subject) -> dict[str, Precedent]:
        found = {}
        for example in self._index.rulebook.examples:
            is_link = subject == "link"
            text = example.link if is_link else example.claim
            score = example.link_score if is_link else example.score
            if text and score:
                found[text.say(self._language)] = Precedent(
                    source=f"{example.ticker} {example.number}",
                    claim=text.say(self._language),
                    score=score,
                    similarity=0,
                    comment=example.reason.say(self._language) if example.reason else None,
                )
        return found

    def _scaled(self, cosine: float) -> float:
        return round(min(max((cosine - self._usual) / (1 - self._usual), 0), 1), 2)

    def _embed(self, text: str) -> Matrix:
        return np.asarray(shared_embedder(self._settings).embed([text])[0], dtype=np.float64)


def _usual_similarity(vectors: Matrix) -> float:
    """The cosine of unrelated sentences, if there are enough examples to tell."""
    if len(vectors) < 10:
        return 0.0
    return min(float(np.median(vectors @ vectors.T)), 0.95)
