"""Node 3: the model helps only with the facts that the local engine left undecided."""

from datetime import date

from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.pipeline.check_facts.checker import FactChecker
from moatcheck.pipeline.check_facts.node import with_verdicts
from moatcheck.pipeline.model_engine.figures import FigureBinder
from moatcheck.pipeline.model_engine.interview import Interview
from moatcheck.pipeline.model_engine.statements import settle_statements
from moatcheck.schemas.stages import CheckedClaims
from moatcheck.settings import Settings


def check_facts(
    interview: Interview, local: CheckedClaims, filings: CompanyKnowledge, settings: Settings
) -> CheckedClaims:
    if not filings.filings:
        return local
    day = local.run.as_of if local.run else date.today()
    binder = FigureBinder(interview, FactChecker(filings, day, interview.language, settings))
    facts = local.facts
    facts += [*binder.settle(facts), *settle_statements(interview, facts, filings)]
    return interview.closed(with_verdicts(local, {fact.id: fact for fact in facts}))
