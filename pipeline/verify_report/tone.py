"""Does the wording fit the scores, the rules (KB1) and the patterns (KB2)?"""

import re
from collections.abc import Iterator
from itertools import accumulate

from moatcheck.kb.rulebook import KnowledgeBase, Rulebook, RulebookIndex, cues
from moatcheck.kb.rulebook.model import Condition
from moatcheck.pipeline.scoring import scored_claims, support_of
from moatcheck.pipeline.verify_report.page import ShownClaim, ShownReport, shows
from moatcheck.pipeline.verify_report.prose import (
    any_of,
    asserted,
    own_sentences,
    sentences_without,
    strings_in,
)
from moatcheck.pipeline.wording import Phrasebook
from moatcheck.schemas.claims import Advantage, Link
from moatcheck.schemas.stages import CheckedClaims, Mismatch
from moatcheck.settings import Settings

# Praise fits a score that is sound or better, and dismissal one that is at best plausible.
PRAISE_FROM, DISMISSAL_UP_TO = 70, 50
# A pattern whose band ends here or lower is one that the reviewer rejects.
REJECTED_UP_TO = 50


class ToneReader:
    def __init__(
        self, claims: CheckedClaims, rulebook: Rulebook, settings: Settings, say: Phrasebook
    ) -> None:
        self._claims = claims
        self._rulebook = rulebook
        self._index = RulebookIndex(rulebook, settings)
        self._settings = settings
        self._say = say
        self._scored = scored_claims(claims)
        self._shared_words = [
            claims.company or "",
            claims.report_source,
            *claims.thesis_warnings,
            *(claims.run.warnings if claims.run else ()),
            *(claim.descriptive_label or claim.claim for claim in self._scored),
        ]

    def mismatches(self, page: ShownReport) -> Iterator[Mismatch]:
        yield from self._false_all_clear(page.general)
        for claim in self._scored:
            if entry := page.entries.get(claim.id):
                yield from self._wording(claim, entry)

    def _false_all_clear(self, general: ShownClaim) -> Iterator[Mismatch]:
        claims = self._claims
        all_verified = {fact.verification_status for fact in claims.facts} == {"verified"}
        if all_verified and not (claims.run and claims.run.warnings):
            return
        quoted = claims.model_dump(include={"inconsistencies", "set_aside", "calls"})
        steps = (step for claim in self._scored for step in claim.rule_evaluation.would_raise)
        # Taking quotations out is slow, so only a line with such words is looked into.
        lines = [line for line in general.lines if any_of("all_clear", self._say).search(line.text)]
        words_of_others = [*self._shared_words, *strings_in(quoted), *steps] if lines else []
        for sentence in own_sentences(lines, words_of_others):
            if words := asserted(sentence, "all_clear", self._say):
                problem = self._say("mismatch.cleared", words=words)
                yield Mismatch(claim=None, kind="verdict", problem=problem)

    def _wording(self, claim: Advantage | Link, entry: ShownClaim) -> Iterator[Mismatch]:
        judged = claim.rule_evaluation
        data = claim.model_dump(exclude={"rule_evaluation": {"overall_reasoning"}})
        quotations = [
            *strings_in(data),
            *self._shared_words,
            *(change.reasoning for change in self._claims.changes if change.claim == claim.id),
            *(
                fact.stated or fact.descriptive_label or fact.claim
                for fact in support_of(claim, self._claims)
            ),
        ]
        if shows(entry.text, judged.overall_reasoning):
            # The assessment was written before the adjustments, and may fit any score on the way.
            undone = (-change.delta for change in reversed(judged.confidence_adjustments))
            scores = list(accumulate(undone, initial=judged.confidence))
            for sentence in sentences_without(judged.overall_reasoning, quotations):
                yield from self._tone(claim, sentence, scores)
        for sentence in own_sentences(entry.lines, [*quotations, judged.overall_reasoning]):
            if sentence.startswith(self._say("scored.after") + self._say("report.colon")):
                continue
            yield from self._tone(claim, sentence, [judged.confidence])
            yield from self._citations(claim, sentence)
            if self._endorses(sentence):
                yield from self._against_patterns(claim, sentence)
                yield from self._against_rules(claim, sentence)

    def _tone(
        self, claim: Advantage | Link, sentence: str, scores: list[int]
    ) -> Iterator[Mismatch]:
        unfit = {"praise": max(scores) < PRAISE_FROM, "dismissal": min(scores) > DISMISSAL_UP_TO}
        for kind in unfit:
            if unfit[kind] and (words := asserted(sentence, kind, self._say)):
                problem = self._say(f"mismatch.{kind}", words=words, score=scores[0])
                yield Mismatch(claim=claim.id, kind="tone", problem=problem)

    def _citations(self, claim: Advantage | Link, sentence: str) -> Iterator[Mismatch]:
        say, judged = self._say, claim.rule_evaluation
        for number in re.findall(say("scored.rule", number=r"(\d+)"), sentence, re.IGNORECASE):
            rules = {say.rule(rule.id) for rule in self._rulebook.rules}
            if say.rule(number) not in rules and not any(
                say.rule(result.rule).startswith(say.rule(number)) for result in judged.results
            ):
                problem = say("mismatch.unknown_rule", rule=say.rule(number))
                yield Mismatch(claim=claim.id, kind="rule", problem=problem)
        matched = {match.pattern for match in judged.patterns}
        cited = say("scored.pattern", pattern=r"(?-i:([A-Z]+))(?![\w-])")
        for name in re.findall(cited, sentence, re.IGNORECASE | re.ASCII):
            if name not in matched:
                pattern = say("scored.pattern", pattern=name)
                problem = say("mismatch.unmatched_pattern", pattern=pattern)
                yield Mismatch(claim=claim.id, kind="pattern", problem=problem)

    def _endorses(self, sentence: str) -> bool:
        words = sentence.strip(":： ")
        is_label = any(phrase.startswith(words) for phrase in self._say.phrases.values())
        return not is_label and any(
            asserted(sentence, kind, self._say) for kind in ("praise", "endorsement")
        )

    def _against_patterns(self, claim: Advantage | Link, sentence: str) -> Iterator[Mismatch]:
        rejected = [
            pattern
            for pattern in self._rulebook.patterns
            if pattern.band[1] <= REJECTED_UP_TO and self._signals(pattern, sentence)
        ]
        near = (
            self._retrieved("patterns", sentence, self._settings.patterns_top_k) if rejected else []
        )
        for pattern in rejected:
            if pattern.id in near:
                problem = self._say(
                    "mismatch.against_pattern",
                    words=sentence,
                    pattern=self._say("scored.pattern", pattern=pattern.id),
                    title=pattern.title.say(self._say.language),
                )
                yield Mismatch(claim=claim.id, kind="pattern", problem=problem)

    def _against_rules(self, claim: Advantage | Link, sentence: str) -> Iterator[Mismatch]:
        failed = {r.rule for r in claim.rule_evaluation.results if r.verdict == "fail"}
        for rule in self._rulebook.rules:
            passes = (test for test in rule.tests if test.verdict == "pass")
            if rule.id not in failed or not any(self._signals(test, sentence) for test in passes):
                continue
            top_k = self._settings.rules_top_k
            if rule.always or rule.id in self._retrieved("rules", sentence, top_k):
                problem = self._say(
                    "mismatch.against_rule",
                    words=sentence,
                    rule=self._say.rule(rule.id),
                    title=rule.title.say(self._say.language),
                )
                yield Mismatch(claim=claim.id, kind="rule", problem=problem)

    def _signals(self, condition: Condition, sentence: str) -> bool:
        """Whether the sentence holds the phrases by which the rulebook knows the condition."""
        signals = {signal.id: signal.cues for signal in self._rulebook.signals}
        needed = [signals.get(name, ()) for name in condition.when]
        if condition.cues:
            needed.append(condition.cues)
        return bool(needed) and all(cues.find(each, cues.fold(sentence)) for each in needed)

    def _retrieved(self, kb: KnowledgeBase, sentence: str, top_k: int) -> list[str]:
        return [hit.chunk.id for hit in self._index.search(kb, sentence, top_k)]
