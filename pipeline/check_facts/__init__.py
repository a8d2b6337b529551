"""Node 3: check each fact against the filings, and carry the effect to dependent claims."""

from moatcheck.pipeline.check_facts.elsewhere import judge_quote, recheck
from moatcheck.pipeline.check_facts.node import check_facts

__all__ = ["check_facts", "judge_quote", "recheck"]
