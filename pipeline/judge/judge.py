"""A rulebook, made ready to judge claims in one language."""

import threading
from collections.abc import Callable, Collection, Hashable, Sequence
from functools import cache, partial

from cachetools import LRUCache, cached

from moatcheck.kb.rulebook import KnowledgeBase, Rulebook, RulebookIndex
from moatcheck.kb.rulebook.model import BrandType, Pattern
from moatcheck.pipeline.judge.case import ArguedClaim
from moatcheck.pipeline.judge.classifier import Classifier
from moatcheck.pipeline.judge.findings import RuleFinding, apply_rule, pattern_match
from moatcheck.pipeline.judge.resemblance import Resemblance
from moatcheck.pipeline.judge.signals import Observation
from moatcheck.pipeline.wording import wording
from moatcheck.schemas.base import Language
from moatcheck.schemas.scores import PatternMatch
from moatcheck.settings import Settings

JUDGE = "local"
# A service meets a new rulebook with each approved correction, so old judges are let go.
KEPT_JUDGES = 8


class Judge:
    def __init__(self, rulebook: Rulebook, language: Language, settings: Settings) -> None:
        self.rulebook = rulebook
        self.language = language
        self._index = RulebookIndex(rulebook, settings)
        self.resemblance = Resemblance(self._index, language, settings)
        practice = {signal: texts for signal, texts in rulebook.practice.items() if texts}
        self._classifier = Classifier(practice, settings) if len(practice) > 1 else None

    def retrieve(
        self, kb: KnowledgeBase, cases: Sequence[ArguedClaim], top_k: int
    ) -> list[list[str]]:
        """For each claim, the ids of the best chunks."""
        found = self._index.search_many(kb, [c.statement for c in cases], top_k, self.language)
        return [[hit.chunk.id for hit in hits] for hits in found]

    def observe(self, case: ArguedClaim) -> Observation:
        return self.observing(case)()

    def observing(self, case: ArguedClaim) -> Callable[[], Observation]:
        """What is left to do needs no model, so it can be done during a search."""
        learned = self._classifier.probabilities([case.statement])[0] if self._classifier else {}
        if case.subject == "link":  # The practice sentences are all advantages.
            learned = dict.fromkeys(learned, 0.0)
        return cache(partial(Observation, case, self.rulebook.signals, learned))

    def findings(
        self, case: ArguedClaim, seen: Observation, retrieved: Collection[str]
    ) -> list[RuleFinding]:
        """Every rule is tested. A retrieved rule's examples are compared with the claim too."""
        findings = []
        for rule in self.rulebook.rules:
            if case.subject in rule.applies_to:
                examples = rule.examples if rule.id in retrieved else ()
                like = self.resemblance.illustration(case, examples)
                findings.append(
                    apply_rule(rule, seen, (like, case.statement) if like else None, self.language)
                )
        return findings

    def patterns(
        self, case: ArguedClaim, seen: Observation, retrieved: Collection[str]
    ) -> list[tuple[Pattern, PatternMatch]]:
        """Every pattern is tested. One that has only examples must be retrieved, and resembled."""
        matches = []
        for pattern in self.rulebook.patterns:
            if case.subject not in pattern.applies_to or seen.bars(pattern):
                continue
            more, quote = "", None
            if pattern.when or pattern.cues:
                quote = seen.meets(pattern)
            elif pattern.id in retrieved and (
                like := self.resemblance.illustration(case, pattern.examples)
            ):
                example = like.text.say(self.language)
                more = f" {wording(self.language)('judge.like_example', example=example)}"
                quote = case.statement
            if quote is not None:
                matches.append((pattern, pattern_match(pattern, quote, self.language, more)))
        return matches

    def brand_types(self, case: ArguedClaim, seen: Observation) -> list[tuple[BrandType, str]]:
        """Each with the words that show it."""
        types = self.rulebook.brand_types if case.subject == "advantage" else ()
        return [(kind, quote) for kind in types if (quote := seen.meets(kind)) is not None]


def _key(rulebook: Rulebook, language: Language, settings: Settings) -> Hashable:
    return rulebook.version, language, repr(settings)


@cached(LRUCache(KEPT_JUDGES), _key, condition=threading.Condition())
def judge_for(rulebook: Rulebook, language: Language, settings: Settings) -> Judge:
    """Shared by nodes and runs, so that the classifier is fitted once."""
    return Judge(rulebook, language, settings)
