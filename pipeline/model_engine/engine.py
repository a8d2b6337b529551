"""The six nodes: each runs the local engine's, then asks the model to improve on the result."""

from dataclasses import dataclass

from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.kb.rulebook import Rulebook
from moatcheck.llm import LanguageModel
from moatcheck.pipeline.engine import Engine, local_engine
from moatcheck.pipeline.model_engine import (
    checking,
    extraction,
    judging,
    proofreading,
    reviewing,
    writing,
)
from moatcheck.pipeline.model_engine.interview import Interview
from moatcheck.reading.document import Document
from moatcheck.schemas.run import Run
from moatcheck.schemas.stages import (
    CheckedClaims,
    ExtractedClaims,
    RuledClaims,
    VerifiedReport,
    WrittenReport,
)
from moatcheck.schemas.trace import Node
from moatcheck.settings import Settings

NAME = "llm"


def model_engine(model: LanguageModel, rulebook: Rulebook, settings: Settings) -> Engine:
    """`rulebook` makes the system prompt of the nodes that are not handed one."""
    nodes = _Nodes(model, rulebook, settings, local_engine())
    return Engine(
        name=NAME,
        extract_claims=nodes.extract_claims,
        apply_rules=nodes.apply_rules,
        check_facts=nodes.check_facts,
        verify_claims=nodes.verify_claims,
        write_report=nodes.write_report,
        verify_report=nodes.verify_report,
        models={NAME: model.name},
        fallback=nodes.local,
    )


@dataclass(frozen=True)
class _Nodes:
    model: LanguageModel
    rulebook: Rulebook
    settings: Settings
    local: Engine

    def extract_claims(
        self, report: Document, filings: CompanyKnowledge, run: Run, settings: Settings
    ) -> ExtractedClaims:
        interview = self._interview("extract_claims", run)
        return extraction.extract_claims(interview, report, filings, run, settings)

    def apply_rules(
        self, claims: ExtractedClaims, rulebook: Rulebook, settings: Settings
    ) -> RuledClaims:
        interview = self._interview("apply_rules", claims.run, rulebook)
        local = self.local.apply_rules(claims, rulebook, settings)
        return judging.apply_rules(interview, claims, local, rulebook, settings)

    def check_facts(
        self, claims: RuledClaims, filings: CompanyKnowledge, settings: Settings
    ) -> CheckedClaims:
        interview = self._interview("check_facts", claims.run)
        local = self.local.check_facts(claims, filings, settings)
        return checking.check_facts(interview, local, filings, settings)

    def verify_claims(
        self, claims: CheckedClaims, rulebook: Rulebook, settings: Settings
    ) -> CheckedClaims:
        interview = self._interview("verify_claims", claims.run, rulebook)
        local = self.local.verify_claims(claims, rulebook, settings)
        return reviewing.verify_claims(interview, local, rulebook, settings)

    def write_report(self, claims: CheckedClaims) -> WrittenReport:
        interview = self._interview("write_report", claims.run)
        return self.local.write_report(writing.with_summaries(interview, claims))

    def verify_report(
        self, claims: CheckedClaims, report: WrittenReport, rulebook: Rulebook, settings: Settings
    ) -> VerifiedReport:
        interview = self._interview("verify_report", claims.run, rulebook)
        local = self.local.verify_report(claims, report, rulebook, settings)
        return proofreading.verify_report(interview, claims, report, local, rulebook, settings)

    def _interview(
        self, node: Node, run: Run | None, rulebook: Rulebook | None = None
    ) -> Interview:
        language = run.language if run else "en"
        return Interview(node, self.model, rulebook or self.rulebook, language, self.settings)
