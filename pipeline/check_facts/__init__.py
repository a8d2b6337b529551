"""Node 3: check each fact against the filings, and carry the effect to dependent claims."""

from moatcheck.pipeline.check_facts.node import check_facts
from moatcheck.pipeline.check_facts.other_sources import recheck

__all__ = ["check_facts", "recheck"]
