"""Check every fact, then lower the scores of the claims that rest on them."""

from collections.abc import Mapping
from datetime import date

from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.pipeline.check_facts.checker import FactChecker
from moatcheck.pipeline.scoring import after_facts
from moatcheck.schemas.claims import Advantage, ExtractedFact, Fact, Link
from moatcheck.schemas.stages import CheckedClaims, RuledClaims, Stage
from moatcheck.settings import Settings


def check_facts(
    claims: RuledClaims, filings: CompanyKnowledge, settings: Settings
) -> CheckedClaims:
    run = claims.run
    checker = FactChecker(
        filings, run.as_of if run else date.today(), run.language if run else "en", settings
    )
    facts = [claim for claim in claims.claims if isinstance(claim, ExtractedFact)]
    return with_verdicts(claims, {fact.id: fact for fact in checker.check_all(facts)})


def with_verdicts(claims: RuledClaims | CheckedClaims, facts: Mapping[int, Fact]) -> CheckedClaims:
    """`facts` holds every fact of `claims`, by id."""
    language = claims.run.language if claims.run else "en"

    def scored(claim: Advantage | Link) -> Advantage | Link:
        support = [facts[number] for number in claim.supported_by_facts]
        return claim.model_copy(
            update={"rule_evaluation": after_facts(claim.rule_evaluation, support, language)}
        )

    return CheckedClaims(
        **{name: getattr(claims, name) for name in Stage.model_fields},
        claims=[
            facts[claim.id] if isinstance(claim, ExtractedFact) else scored(claim)
            for claim in claims.claims
        ],
    )
