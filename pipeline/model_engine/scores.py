"""Node 2: the model judges all claims together. Code checks the quotes and bounds the scores."""

from collections.abc import Iterator, Sequence

from moatcheck.kb.rulebook import Rule, Rulebook, RulebookIndex
from moatcheck.kb.rulebook.model import FACT_SIGNALS
from moatcheck.kb.rulebook.passages import pattern_passage, rule_passage
from moatcheck.pipeline.judge.case import ArguedClaim, cases_of
from moatcheck.pipeline.judge.findings import ceiling_for_verdict, pattern_match
from moatcheck.pipeline.model_engine.grounding import grounded, verbatim
from moatcheck.pipeline.model_engine.interview import Estimate, Interview, Task
from moatcheck.pipeline.model_engine.orders import gives_orders
from moatcheck.pipeline.model_engine.replies import ProposedScore, ProposedScores, ProposedVerdict
from moatcheck.schemas.claims import Advantage, ExtractedFact, Link
from moatcheck.schemas.scores import PatternMatch, RuleEvaluation, RuleResult
from moatcheck.schemas.stages import ExtractedClaims, RuledClaims
from moatcheck.settings import Settings

# One grade of the scale. It is also the most that a persuasive report can gain from a model.
REACH = 20
MOST_AT_ONCE = 12
# In tokens: one claim with its support, and all the scored examples.
LONGEST_CLAIM, LONGEST_EXAMPLES = 1000, 5000
_DATED = {"later_review", "initial_report"}


def most_for_scores(interview: Interview, rulebook: Rulebook, claims: int) -> Estimate:
    task = _task(interview, rulebook, [])
    return interview.bound(task, claims, LONGEST_CLAIM, _room_for_examples(interview))


def review_scores(
    interview: Interview,
    claims: ExtractedClaims,
    local: RuledClaims,
    rulebook: Rulebook,
    settings: Settings,
) -> RuledClaims:
    cases = cases_of(claims)
    hearings = [
        _ClaimToScore(interview, rulebook, claim, cases[claim.id])
        for claim in local.claims
        if not (isinstance(claim, ExtractedFact) or gives_orders(claim.claim))
    ]
    if not hearings:
        return local
    statements = [each.case.statement for each in hearings]
    index = RulebookIndex(rulebook, settings)
    found = index.search_many("examples", statements, settings.rules_top_k, interview.language)
    by_rank = sorted((rank, hit.chunk.text) for hits in found for rank, hit in enumerate(hits))
    # A company's passage lists its scores first, and gives the reasons after.
    passages = [text.split("\n") for text in dict.fromkeys(text for _, text in by_rank)]
    examples = [line for _, line in sorted((n, x) for p in passages for n, x in enumerate(p))]
    while interview.size(examples) > _room_for_examples(interview):
        examples.pop()

    judged: dict[int, Advantage | Link] = {}
    for part, reply in interview.ask(_task(interview, rulebook, sorted(examples)), hearings):
        proposed = {each.claim: each for each in reply.claims}
        judged |= {
            h.claim.id: h.judged(proposed[h.claim.id]) for h in part if h.claim.id in proposed
        }
    interview.warn_of_rest("scores", len(judged), len(hearings))
    return local.model_copy(update={"claims": [judged.get(c.id, c) for c in local.claims]})


def _room_for_examples(interview: Interview) -> int:
    return min(LONGEST_EXAMPLES, interview.model.prompt_budget // 6)


def _task(
    interview: Interview, rulebook: Rulebook, examples: Sequence[str]
) -> Task["_ClaimToScore", ProposedScores]:
    def data(part: Sequence[_ClaimToScore]) -> dict[str, object]:
        company = " ".join(part[0].case.own_names).strip()
        claims = {each.claim.id: each.shown() for each in part}
        return {"examples": examples, "company": company, "claims": claims}

    language = interview.language
    values = {
        "scale": "\n".join(f"{g.score}: {g.meaning.say(language)}" for g in rulebook.scale),
        "rules": "\n\n".join(rule_passage(rule, language) for rule in rulebook.rules),
        "patterns": "\n\n".join(pattern_passage(each, language) for each in rulebook.patterns),
    }
    return Task("scores", ProposedScores, data, MOST_AT_ONCE, values)


class _ClaimToScore:
    """One claim before the model, and what of its reply is accepted."""

    def __init__(
        self, interview: Interview, rulebook: Rulebook, claim: Advantage | Link, case: ArguedClaim
    ) -> None:
        self._interview, self._rulebook, self.claim, self.case = interview, rulebook, claim, case
        self._words = (case.statement, *case.support)
        self._open = {rule.id: rule for rule in rulebook.rules if self._is_open(rule)}
        self._filed = {
            side: " ".join(each.quote for each in getattr(claim, side, ()))[:400]
            for side in ("filing_for", "filing_against")
        }

    def _is_open(self, rule: Rule) -> bool:
        """What the fact check or the report's dates decide is not the model's to say."""
        signals = {signal for test in rule.tests for signal in test.when}
        decided = signals & {*FACT_SIGNALS, *(self.case.known & _DATED)}
        return self.case.subject in rule.applies_to and not decided

    def shown(self) -> dict[str, object]:
        support = list(self.case.support)
        shown: dict[str, object] = {
            "kind": "link to growth" if self.case.subject == "link" else "competitive advantage",
            "claim": self.case.statement,
            "support": support,
            **{side: quote for side, quote in self._filed.items() if quote},
            "rules": " ".join(self._open),
        }
        while support and self._interview.size(shown) > LONGEST_CLAIM:
            support.pop()
        return shown

    def judged(self, reply: ProposedScore) -> Advantage | Link:
        return self.claim.model_copy(update={"rule_evaluation": self._evaluation(reply)})

    def _evaluation(self, reply: ProposedScore) -> RuleEvaluation:
        local, rules = self.claim.rule_evaluation, {rule.id: rule for rule in self._rulebook.rules}
        checked = [self._checked(each) for each in reply.results if each.rule in self._open]
        accepted = {result.rule: result for result in checked if result}
        if not accepted:
            return local  # A score with no verdict behind it is only a guess.

        results = list(({result.rule: result for result in local.results} | accepted).values())
        patterns = list(self._patterns(reply))
        may_rise = any(result.verdict == "pass" for result in accepted.values())
        score = min(
            max(reply.score, local.confidence - REACH),
            local.confidence + (REACH if may_rise else 0),
            *(ceiling_for_verdict(rules[r.rule], r.verdict, self._rulebook) for r in results),
            *(match.band[1] for match in patterns),
        )
        replaced = {result.reasoning for result in local.results if result.rule in accepted}
        objections = [
            *(result.reasoning for result in accepted.values() if result.verdict == "fail"),
            *(text for text in local.objections if text not in replaced),
        ]
        advice = self._grounded(reply.would_raise)
        return local.model_copy(
            update={
                "applied_rules": [result.rule for result in results],
                "results": results,
                "patterns": patterns,
                "confidence": score,
                "confidence_before_facts": score,
                "overall_reasoning": self._reasoning(reply, score),
                "objections": list(dict.fromkeys(objections)),
                "would_raise": [advice] if advice else local.would_raise,
                "judge": self._interview.model.name,
            }
        )

    def _checked(self, proposed: ProposedVerdict) -> RuleResult | None:
        """A claim can fail for what it leaves out, but passes only on its own words."""
        quote = verbatim(proposed.quote, self._words)
        needs_quote = proposed.verdict == "pass" or bool(proposed.quote.strip())
        reasoning = self._grounded(proposed.reasoning)
        if not reasoning or (needs_quote and not quote):
            return None
        title = self._open[proposed.rule].title.say(self._interview.language)
        return RuleResult(**{**dict(proposed), "reasoning": reasoning, "quote": quote}, title=title)

    def _patterns(self, reply: ProposedScore) -> Iterator[PatternMatch]:
        """A pattern about facts is the fact check's to find."""
        quotes = {each.pattern: verbatim(each.quote, self._words) for each in reply.patterns}
        for each in self._rulebook.patterns:
            is_open = self.case.subject in each.applies_to and not {*each.when} & {*FACT_SIGNALS}
            if is_open and (quote := quotes.get(each.id)):
                yield pattern_match(each, quote, self._interview.language)

    def _grounded(self, remark: str, *more: str) -> str | None:
        return grounded(remark, [*self._words, *self._filed.values(), *more])

    def _reasoning(self, reply: ProposedScore, score: int) -> str:
        scores = {"score": score, "local": self.claim.rule_evaluation.confidence}
        if score != reply.score:
            # Its reasoning argues for a score that was not given.
            return self._interview.say("held", proposed=reply.score, reach=REACH, **scores)
        reasoning = self._grounded(reply.reasoning, str(score)) or ""
        return f"{reasoning} {self._interview.say('by_model', **scores)}".strip()
