"""Node 1: a report's facts, competitive advantages and links to growth, with verbatim quotes."""

from moatcheck.pipeline.extract.node import extract_claims, extract_figures, extract_statement

__all__ = ["extract_claims", "extract_figures", "extract_statement"]
