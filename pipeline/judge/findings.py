"""From signals to each rule's verdict, and from verdicts to a score."""

from collections.abc import Sequence
from dataclasses import dataclass

from moatcheck.kb.rulebook import Rule, Rulebook
from moatcheck.kb.rulebook.model import FACT_SIGNALS, Illustration, Pattern
from moatcheck.pipeline.judge.signals import Observation
from moatcheck.pipeline.scoring import HIGHEST, LOWEST
from moatcheck.pipeline.wording import wording
from moatcheck.schemas.base import Language
from moatcheck.schemas.scores import PatternMatch, Precedent, RuleResult


@dataclass(frozen=True, slots=True)
class RuleFinding:
    rule: Rule
    result: RuleResult
    points: int = 0
    ceiling: int | None = None

    @property
    def failed(self) -> bool:
        return self.result.verdict == "fail"

    @property
    def rests_on_facts(self) -> bool:
        return any(name in FACT_SIGNALS for test in self.rule.tests for name in test.when)


def apply_rule(
    rule: Rule, seen: Observation, like: tuple[Illustration, str] | None, language: Language
) -> RuleFinding:
    """`like` is an example of this rule that the claim closely resembles, and the claim."""

    def result(verdict: str, reasoning: str, quote: str = "") -> RuleResult:
        title = rule.title.say(language)
        return RuleResult(
            rule=rule.id, verdict=verdict, reasoning=reasoning, title=title, quote=quote or None
        )

    for test in rule.tests:
        if (quote := seen.meets(test)) is not None:
            verdict = result(test.verdict, test.reason.say(language), quote)
            return RuleFinding(rule, verdict, test.points, test.ceiling)
    if like and like[0].verdict:
        example, statement = like
        reason = wording(language)("judge.like_example", example=example.text.say(language))
        verdict = result(like[0].verdict, reason, statement)
        for test in rule.tests:
            if test.verdict == example.verdict and not seen.bars(test):
                return RuleFinding(rule, verdict, test.points, test.ceiling)
        if not rule.tests:
            return RuleFinding(rule, verdict)
    return RuleFinding(rule, result("unknown", wording(language)("judge.cannot_tell")))


def pattern_match(pattern: Pattern, quote: str, language: Language, more: str = "") -> PatternMatch:
    return PatternMatch(
        pattern=pattern.id,
        title=pattern.title.say(language),
        band=pattern.band,
        reasoning=pattern.description.say(language) + more,
        quote=quote or None,
    )


def ceiling_of(finding: RuleFinding, rulebook: Rulebook) -> int:
    return _ceiling(finding.rule, finding.result.verdict, finding.ceiling or HIGHEST, rulebook)


def ceiling_for_verdict(rule: Rule, verdict: str, rulebook: Rulebook) -> int:
    """That of the mildest test with this verdict, where it is not known which of them held."""
    ceilings = [test.ceiling or HIGHEST for test in rule.tests if test.verdict == verdict]
    return _ceiling(rule, verdict, max(ceilings, default=HIGHEST), rulebook)


def _ceiling(rule: Rule, verdict: str, own: int, rulebook: Rulebook) -> int:
    is_barred = rule.needed_for_top and verdict in ("fail", "unknown")
    return min(own, rulebook.ordinary_ceiling) if is_barred else own


def rule_name(rule: Rule, language: Language) -> str:
    return wording(language)("judge.rule", number=rule.id.removeprefix("rule_"))


def score(
    findings: Sequence[RuleFinding],
    precedent: Precedent | None,
    rulebook: Rulebook,
    language: Language,
) -> tuple[int, str]:
    """The score and how it was reached. Neither bonuses nor penalties stack.

    `precedent` is a scored example that says nearly the same: the score moves half way to it.
    """
    say = wording(language)
    bonus = max((f for f in findings if f.points > 0), key=lambda f: f.points, default=None)
    penalty = min((f for f in findings if f.points < 0), key=lambda f: f.points, default=None)
    deciding = sorted(filter(None, (penalty, bonus)), key=lambda f: -abs(f.points))
    total = min(max(rulebook.start + sum(f.points for f in deciding), LOWEST), HIGHEST)
    steps = [f"{f.points:+} ({rule_name(f.rule, language)})" for f in deciding]
    # Half of the gap, cut down to whole tens.
    if precedent and (pull := int((precedent.score - total) / 20) * 10):
        total += pull
        steps.append(f"{pull:+} ({say('judge.precedent', **precedent.model_dump())})")
    limit = min(findings, key=lambda f: ceiling_of(f, rulebook), default=None)
    if limit and total > ceiling_of(limit, rulebook):
        total = ceiling_of(limit, rulebook)
        name = rule_name(limit.rule, language)
        steps.append(f"→ {say('judge.ceiling', ceiling=total, rule=name)}")
    if not steps:
        # A link has one rule that can move it, and why that did not is what the reader needs.
        open_rules = [f for f in findings if f.result.verdict == "unknown" and f.result.quote]
        reasons = [f.result.reasoning for f in open_rules[:1]]
        working = say("judge.nothing_decides", start=total)
    else:
        reasons = [f.result.reasoning for f in deciding]
        working = say("judge.arithmetic", steps=f"{rulebook.start} {' '.join(steps)}", score=total)
    return total, say("report.space").join([*reasons, working])
