"""One sentence through nodes 1 and 3. It argues for no advantage, and gets no report."""

from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.pipeline.engine import Engine
from moatcheck.pipeline.extract import extract_statement
from moatcheck.pipeline.runner import NodeRunner
from moatcheck.schemas.run import Run
from moatcheck.schemas.stages import CheckedClaims, RuledClaims
from moatcheck.settings import Settings


def check_statement(
    text: str, filings: CompanyKnowledge, run: Run, engine: Engine, settings: Settings
) -> CheckedClaims:
    """The figures are always found locally. `engine` checks them."""
    node = NodeRunner(engine, run, text)
    found = node(
        "extract_claims", RuledClaims, {}, lambda _: extract_statement(text, filings, run, settings)
    )
    checked = node(
        "check_facts", CheckedClaims, {}, lambda used: used.check_facts(found, filings, settings)
    )
    return node.stamped(checked)
