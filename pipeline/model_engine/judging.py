"""Node 2: the model gives verdicts and a score. Code checks the quotes and bounds the score."""

from collections.abc import Sequence

from moatcheck.kb.rulebook import Rule, Rulebook, RulebookIndex
from moatcheck.kb.rulebook.model import FACT_SIGNALS
from moatcheck.pipeline.judge import Case, cases_of
from moatcheck.pipeline.judge.findings import ceiling_for_verdict
from moatcheck.pipeline.model_engine.grounding import grounded, verbatim
from moatcheck.pipeline.model_engine.interview import Interview
from moatcheck.pipeline.model_engine.orders import gives_orders
from moatcheck.pipeline.model_engine.replies import ProposedScore, ProposedVerdict
from moatcheck.schemas.claims import Advantage, Link
from moatcheck.schemas.scores import RuleEvaluation, RuleResult
from moatcheck.schemas.stages import ExtractedClaims, RuledClaims
from moatcheck.settings import Settings

# One grade of the scale. It is also the most that a persuasive report can gain from a model.
REACH = 20
MOST_SUPPORT = 12
MOST_REMARKS = 3
_DATED = {"later_review", "initial_report"}


def apply_rules(
    interview: Interview,
    claims: ExtractedClaims,
    local: RuledClaims,
    rulebook: Rulebook,
    settings: Settings,
) -> RuledClaims:
    cases = open_cases(cases_of(claims))
    scored = [c for c in local.claims if isinstance(c, Advantage | Link) and c.id in cases]
    if not scored:
        return local
    index, queries = RulebookIndex(rulebook, settings), [cases[c.id].statement for c in scored]
    rules = index.search_many("rules", queries, settings.rules_top_k, interview.language)
    examples = index.search_many("examples", queries, settings.rules_top_k, interview.language)

    def judge(place: int) -> Advantage | Link:
        claim = scored[place]
        hearing = _Hearing(interview, rulebook, cases[claim.id], claim.rule_evaluation)
        passages = [hit.chunk.text for hit in (*rules[place], *examples[place])]
        return claim.model_copy(update={"rule_evaluation": hearing.evaluate(passages)})

    judged = {claim.id: claim for claim in interview.each(range(len(scored)), judge) if claim}
    updated = [judged.get(claim.id, claim) for claim in local.claims]
    return interview.closed(local.model_copy(update={"claims": updated}))


def open_cases(cases: dict[int, Case]) -> dict[int, Case]:
    """Without the claims that are themselves orders, and stay with the local judge."""
    return {number: case for number, case in cases.items() if not gives_orders(case.statement)}


def described(case: Case) -> dict[str, object]:
    return {
        "company": " ".join(case.own_names).strip(),
        "kind": "link to growth" if case.subject == "link" else "competitive advantage",
        "claim": case.statement,
        "support": case.support[:MOST_SUPPORT],
    }


class _Hearing:
    """One claim before the model, and what of its reply is accepted."""

    def __init__(
        self, interview: Interview, rulebook: Rulebook, case: Case, local: RuleEvaluation
    ) -> None:
        self._interview, self._rulebook, self._case, self._local = interview, rulebook, case, local
        self._words = (case.statement, *case.support)
        self._open = {rule.id: rule for rule in rulebook.rules if self._is_open(rule)}

    def _is_open(self, rule: Rule) -> bool:
        """What the fact check or the report's dates decide is not the model's to say."""
        signals = {signal for test in rule.tests for signal in test.when}
        decided = signals & {*FACT_SIGNALS, *(self._case.known & _DATED)}
        return self._case.subject in rule.applies_to and not decided

    def evaluate(self, passages: Sequence[str]) -> RuleEvaluation:
        data = {**described(self._case), "rules_to_apply": list(self._open)}
        reply = self._interview.ask("apply_rules", data, ProposedScore, passages)
        proposed = [p for p in reply.results if p.rule in self._open and p.verdict != "unknown"]
        checked = [self._checked(each) for each in proposed]
        accepted = {result.rule: result for result in checked if result}
        if not accepted:
            return self._local  # A score with no verdict behind it is only a guess.

        local, rules = self._local, {rule.id: rule for rule in self._rulebook.rules}
        results = list(({result.rule: result for result in local.results} | accepted).values())
        may_rise = all(checked) and any(result.verdict == "pass" for result in accepted.values())
        score = min(
            max(reply.score, local.confidence - REACH),
            local.confidence + (REACH if may_rise else 0),
            *(ceiling_for_verdict(rules[r.rule], r.verdict, self._rulebook) for r in results),
        )
        replaced = {result.reasoning for result in local.results if result.rule in accepted}
        objections = [
            *(text for text in local.objections if text not in replaced),
            *(result.reasoning for result in accepted.values() if result.verdict == "fail"),
            *self._remarks(reply.objections),
        ]
        return local.model_copy(
            update={
                "applied_rules": [result.rule for result in results],
                "results": results,
                "confidence": score,
                "confidence_before_facts": score,
                "overall_reasoning": self._reasoning(reply, score),
                "objections": list(dict.fromkeys(objections)),
                "would_raise": self._remarks(reply.would_raise) or local.would_raise,
                "judge": self._interview.model.name,
            }
        )

    def _checked(self, proposed: ProposedVerdict) -> RuleResult | None:
        """A claim can fail for what it leaves out, but passes only on its own words."""
        quote = verbatim(proposed.quote, self._words)
        needs_quote = proposed.verdict == "pass" or bool(proposed.quote.strip())
        reasoning = grounded(proposed.reasoning, self._words)
        if not reasoning or (needs_quote and not quote):
            return None
        title = self._open[proposed.rule].title.say(self._interview.language)
        return RuleResult(
            rule=proposed.rule,
            verdict=proposed.verdict,
            reasoning=reasoning,
            title=title,
            quote=quote,
        )

    def _remarks(self, texts: Sequence[str]) -> list[str]:
        return [*filter(None, (grounded(text, self._words) for text in texts[:MOST_REMARKS]))]

    def _reasoning(self, reply: ProposedScore, score: int) -> str:
        scores = {"score": score, "local": self._local.confidence}
        if score != reply.score:
            # Its reasoning argues for a score that was not given.
            return self._interview.say("held", proposed=reply.score, reach=REACH, **scores)
        reasoning = grounded(reply.reasoning, [*self._words, str(score)]) or ""
        return f"{reasoning} {self._interview.say('by_model', **scores)}".strip()
