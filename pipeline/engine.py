"""An engine is the six node functions. Their parameters are all that each node sees."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from moatcheck.reading.document import Document
from moatcheck.schemas.run import Run
from moatcheck.schemas.stages import (
    CheckedClaims,
    ExtractedClaims,
    RuledClaims,
    VerifiedReport,
    WrittenReport,
)
from moatcheck.settings import Settings

if TYPE_CHECKING:
    from moatcheck.kb.filings.knowledge import CompanyKnowledge
    from moatcheck.kb.rulebook import Rulebook


@dataclass(frozen=True, kw_only=True)
class Engine:
    """Swap one node with `dataclasses.replace(local_engine(), name=..., check_facts=...)`."""

    name: str
    extract_claims: "Callable[[Document, CompanyKnowledge, Run, Settings], ExtractedClaims]"
    apply_rules: "Callable[[ExtractedClaims, Rulebook, Settings], RuledClaims]"
    check_facts: "Callable[[RuledClaims, CompanyKnowledge, Settings], CheckedClaims]"
    verify_claims: "Callable[[CheckedClaims, Rulebook, Settings], CheckedClaims]"
    write_report: Callable[[CheckedClaims], WrittenReport]
    verify_report: "Callable[[CheckedClaims, WrittenReport, Rulebook, Settings], VerifiedReport]"
    models: Mapping[str, str] = field(default_factory=dict)
    """Model names by role, for the run's record."""
    fallback: "Engine | None" = None
    """Takes over a node whose outside service or gate fails. The run's warnings say so."""

    def after_facts(
        self, then: "Callable[[CheckedClaims, CompanyKnowledge, Settings], CheckedClaims]"
    ) -> "Engine":
        """With a further step at the end of node 3, in the fallback too."""
        return replace(
            self,
            check_facts=lambda claims, *given: then(self.check_facts(claims, *given), *given),
            fallback=self.fallback and self.fallback.after_facts(then),
        )


def local_engine() -> Engine:
    """Needs no key and sends nothing out."""
    from moatcheck.pipeline.apply_rules import apply_rules
    from moatcheck.pipeline.check_facts import check_facts
    from moatcheck.pipeline.extract import extract_claims
    from moatcheck.pipeline.verify_claims import verify_claims

    return Engine(
        name="local",
        extract_claims=extract_claims,
        apply_rules=apply_rules,
        check_facts=check_facts,
        verify_claims=verify_claims,
        write_report=_write_report,
        verify_report=_verify_report,
    )


def _write_report(claims: CheckedClaims) -> WrittenReport:
    """Imported only now, like node 6: a single claim gets no report."""
    from moatcheck.pipeline.write_report import write_report

    return write_report(claims)


def _verify_report(
    claims: CheckedClaims, report: WrittenReport, rulebook: "Rulebook", settings: Settings
) -> VerifiedReport:
    from moatcheck.pipeline.verify_report import verify_report

    return verify_report(claims, report, rulebook, settings)
