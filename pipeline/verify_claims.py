"""Node 4: find missed rules, match the patterns, keep scores within bands, record each change."""

from collections.abc import Sequence
from typing import Any, Literal

from moatcheck.kb.rulebook import Pattern, Rulebook
from moatcheck.kb.rulebook.model import FACT_SIGNALS
from moatcheck.pipeline.corrections.categories import with_categories
from moatcheck.pipeline.corrections.scores import with_corrected_scores
from moatcheck.pipeline.corrections.verdicts import with_corrected_verdicts
from moatcheck.pipeline.judge.case import ArguedClaim, cases_of
from moatcheck.pipeline.judge.findings import (
    RuleFinding,
    ceiling_for_verdict,
    ceiling_of,
    rule_name,
    score,
)
from moatcheck.pipeline.judge.judge import Judge, judge_for
from moatcheck.pipeline.scoring import (
    HIGHEST,
    LOWEST,
    after_facts,
    before_facts,
    rescored,
    support_of,
    with_revised,
)
from moatcheck.pipeline.wording import language_of, wording
from moatcheck.schemas.claims import Advantage, Fact, Link
from moatcheck.schemas.scores import Adjustment, PatternMatch, RuleEvaluation
from moatcheck.schemas.stages import Change, CheckedClaims
from moatcheck.settings import Settings

Kind = Literal["missed_rule", "pattern", "band", "arithmetic"]


def verify_claims(claims: CheckedClaims, rulebook: Rulebook, settings: Settings) -> CheckedClaims:
    claims = with_corrected_verdicts(claims, rulebook)
    cases = cases_of(claims)
    if not cases:
        return claims
    judge = judge_for(rulebook, language_of(claims), settings)
    retrieved: dict[int, list[str]] = {}
    # A pattern with signals or cues is tested whether or not it is retrieved.
    if not all(pattern.when or pattern.cues for pattern in rulebook.patterns):
        found = judge.retrieve("patterns", list(cases.values()), settings.patterns_top_k)
        retrieved = dict(zip(cases, found, strict=True))
    verified, changes = [], []
    for claim in claims.claims:
        if not isinstance(claim, Fact):
            review = _Review(claim, judge, support_of(claim, claims))
            review.check(cases[claim.id], retrieved.get(claim.id, []))
            verified.append(rescored(claim, review.evaluation, claims))
            changes += review.changes
    claims = with_revised(claims, verified, changes)
    claims = with_corrected_scores(claims, rulebook, settings)
    return with_categories(claims, rulebook, settings)


class _Review:
    """One claim's evaluation before the fact check, and the changes made to it."""

    def __init__(self, claim: Advantage | Link, judge: Judge, support: Sequence[Fact]) -> None:
        self._claim, self._judge, self._language = claim.id, judge, judge.language
        self._say = wording(judge.language)
        self.changes: list[Change] = []
        given = claim.rule_evaluation
        self.evaluation: RuleEvaluation = before_facts(given)
        stated = given.confidence_before_facts or self.evaluation.confidence
        self._update(confidence=min(max(stated, LOWEST), HIGHEST))
        redone = after_facts(self.evaluation, support, self._language).confidence
        if redone != given.confidence:
            self._record("arithmetic", self._say("judge.recomputed"), given.confidence, redone)

    def check(self, case: ArguedClaim, retrieved: list[str]) -> None:
        seen = self._judge.observe(case)
        findings = self._judge.findings(case, seen, ())
        matches = self._judge.patterns(case, seen, retrieved)
        self._add_missed_rules(findings)
        self._add_patterns(matches)
        # Rule 9 comes last of all, so a pattern about facts sets no band here.
        self._keep_in_bands([m for p, m in matches if not set(p.when) & set(FACT_SIGNALS)])
        self._keep_under_ceilings(findings)

    def _add_missed_rules(self, findings: list[RuleFinding]) -> None:
        results = {result.rule: result for result in self.evaluation.results}
        for finding in findings:
            missed = finding.rule.id not in results
            if not missed and not finding.rests_on_facts:
                continue
            results[finding.rule.id] = finding.result
            if finding.failed:
                self._object(finding)
            if missed:
                self._charge_for(finding, findings)
        self._update(results=list(results.values()), applied_rules=list(results))

    def _charge_for(self, missed: RuleFinding, findings: list[RuleFinding]) -> None:
        """A missed rule costs its penalty, but never takes the score below what the rules give."""
        reason = self._about(missed, "missed_rule", reason=missed.result.reasoning)
        lowered = self.evaluation.confidence
        if missed.points < 0:
            by_rules = score(findings, None, self._judge.rulebook, self._language)[0]
            lowered = min(lowered, max(by_rules, lowered + missed.points))
        if not self._move("missed_rule", lowered, reason):
            self._record("missed_rule", reason)

    def _add_patterns(self, matches: list[tuple[Pattern, PatternMatch]]) -> None:
        noted = {match.pattern for match in self.evaluation.patterns}
        for _, match in matches:
            if match.pattern not in noted:
                self._update(patterns=[*self.evaluation.patterns, match])
                self._record("pattern", self._say("judge.pattern", **match.model_dump()))

    def _keep_in_bands(self, matches: list[PatternMatch]) -> None:
        """Where bands conflict, the lowest wins."""
        target, deciding = self.evaluation.confidence, None
        top = min((match.band[1] for match in matches), default=HIGHEST)
        for match in sorted(matches, key=lambda match: match.band[1]):
            within = min(max(target, match.band[0]), match.band[1])
            if within != target and match.band[0] <= top:
                target, deciding = within, match
        if deciding:
            band = "–".join(map(str, dict.fromkeys(deciding.band)))
            reason = self._say("judge.band", **{**deciding.model_dump(), "band": band})
            self._move("band", target, reason)

    def _keep_under_ceilings(self, findings: list[RuleFinding]) -> None:
        """By the verdicts on record, which another judge may have given."""
        recorded = {result.rule: result.verdict for result in self.evaluation.results}
        rulebook = self._judge.rulebook
        for finding in findings:
            verdict = recorded[finding.rule.id]
            if verdict == finding.result.verdict:
                ceiling = ceiling_of(finding, rulebook)
            else:
                ceiling = ceiling_for_verdict(finding.rule, verdict, rulebook)
            if self.evaluation.confidence > ceiling:
                self._move("band", ceiling, self._about(finding, "over_ceiling", ceiling=ceiling))

    def _object(self, finding: RuleFinding) -> None:
        objections, advice = self.evaluation.objections, self.evaluation.would_raise
        if finding.result.reasoning not in objections:
            remedy = finding.rule.would_raise
            first = [remedy.say(self._language)] if remedy else []
            self._update(
                objections=[finding.result.reasoning, *objections],
                would_raise=list(dict.fromkeys([*first, *advice])),
            )

    def _move(self, kind: Kind, target: int, reason: str) -> bool:
        """Whether the score changed. A score that the reviewer has corrected stands."""
        before, adjustments = self.evaluation.confidence, self.evaluation.confidence_adjustments
        if target == before or any(a.source == "feedback" for a in adjustments):
            return False
        adjustment = Adjustment(source="pattern", delta=target - before, reasoning=reason)
        self._update(confidence=target, confidence_adjustments=[*adjustments, adjustment])
        self._record(kind, reason, before, target)
        return True

    def _about(self, finding: RuleFinding, phrase: str, **values: object) -> str:
        rule, title = rule_name(finding.rule, self._language), finding.result.title
        return self._say(f"judge.{phrase}", rule=rule, title=title, **values)

    def _update(self, **fields: Any) -> None:
        self.evaluation = self.evaluation.model_copy(update=fields)

    def _record(
        self, kind: Kind, reason: str, before: int | None = None, after: int | None = None
    ) -> None:
        self.changes.append(
            Change(claim=self._claim, kind=kind, reasoning=reason, before=before, after=after)
        )
