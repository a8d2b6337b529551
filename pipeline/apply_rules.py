"""Node 2: a verdict and a reason for each rule, and a score, for every advantage and link."""

from collections.abc import Sequence

from moatcheck.kb.rulebook import Rulebook
from moatcheck.pipeline.judge.case import ArguedClaim, cases_of
from moatcheck.pipeline.judge.findings import RuleFinding, score
from moatcheck.pipeline.judge.judge import JUDGE, Judge, judge_for
from moatcheck.pipeline.judge.resemblance import NEARLY_THE_SAME
from moatcheck.pipeline.judge.signals import Observation
from moatcheck.pipeline.scoring import HIGHEST
from moatcheck.pipeline.wording import language_of, wording
from moatcheck.reading.sentences import plain
from moatcheck.schemas.base import Language
from moatcheck.schemas.claims import Advantage, ExtractedAdvantage, ExtractedFact, Link
from moatcheck.schemas.scores import Precedent, RuleEvaluation
from moatcheck.schemas.stages import ExtractedClaims, RuledClaims
from moatcheck.second_core import meanwhile
from moatcheck.settings import Settings

MOST_SUGGESTIONS = 3


def apply_rules(claims: ExtractedClaims, rulebook: Rulebook, settings: Settings) -> RuledClaims:
    cases = cases_of(claims)
    evaluations = {}
    if cases:
        judge = judge_for(rulebook, language_of(claims), settings)
        seen = {number: judge.observing(case) for number, case in cases.items()}
        for observe in seen.values():
            meanwhile(observe)
        rules = judge.retrieve("rules", list(cases.values()), settings.rules_top_k)
        precedents = judge.resemblance.precedents(list(cases.values()))
        for (number, case), ids, alike in zip(cases.items(), rules, precedents, strict=True):
            evaluations[number] = _evaluate(judge, case, seen[number](), ids, alike)
    ruled: list[Advantage | Link | ExtractedFact] = []
    for claim in claims.claims:
        if isinstance(claim, ExtractedFact):
            ruled.append(claim)
        else:
            shape = Advantage if isinstance(claim, ExtractedAdvantage) else Link
            ruled.append(shape(**dict(claim), rule_evaluation=evaluations[claim.id]))
    return RuledClaims(**{**dict(claims), "claims": ruled})


def _evaluate(
    judge: Judge,
    case: ArguedClaim,
    seen: Observation,
    rules: list[str],
    precedents: list[Precedent],
) -> RuleEvaluation:
    language = judge.language
    findings = judge.findings(case, seen, rules)
    nearest = next((p for p in precedents if p.similarity >= NEARLY_THE_SAME), None)
    confidence, reasoning = score(findings, nearest, judge.rulebook, language)
    failed = sorted((f for f in findings if f.failed), key=lambda f: f.points)
    brands = judge.brand_types(case, seen)
    wanted = [f.rule.would_raise for f in _worth_answering(findings, rules) if f.rule.would_raise]
    wanted = wanted[:MOST_SUGGESTIONS] + [brand.question for brand, _ in brands]
    return RuleEvaluation(
        applied_rules=[finding.rule.id for finding in findings],
        results=[finding.result for finding in findings],
        confidence=confidence,
        confidence_before_facts=confidence,
        confidence_adjustments=[],
        overall_reasoning=reasoning,
        objections=[finding.result.reasoning for finding in failed],
        would_raise=[text.say(language) for text in wanted] if confidence < HIGHEST else [],
        brand_types=[
            _quoted(brand.title.say(language), quote, language) for brand, quote in brands
        ],
        precedents=precedents,
        judge=JUDGE,
    )


def _quoted(title: str, quote: str, language: Language) -> str:
    words = " ".join(plain(quote).split())
    return wording(language)("judge.quoted", title=title, quote=words) if words else title


def _worth_answering(findings: Sequence[RuleFinding], retrieved: list[str]) -> list[RuleFinding]:
    """Failed rules, costliest first. With none, the open rules that could add most."""

    def gain(finding: RuleFinding) -> int:
        return max((test.points for test in finding.rule.tests), default=0) - finding.points

    if failed := [finding for finding in findings if finding.failed]:
        return sorted(failed, key=lambda finding: finding.points)
    earned = max((finding.points for finding in findings), default=0)
    open_rules = [f for f in findings if gain(f) + f.points > max(earned, 0)]
    return sorted(open_rules, key=lambda f: (-gain(f), f.rule.id not in retrieved))
