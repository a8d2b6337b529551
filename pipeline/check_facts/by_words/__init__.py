"""Decide one figure by its own words. Meaning is matched first and value second.

Doubt gives no verdict. What is left open here goes on to `weighing`.
"""

from moatcheck.pipeline.check_facts.by_words.decision import decide

__all__ = ["decide"]
