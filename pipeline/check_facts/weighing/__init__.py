"""Weigh every reading of a figure whose words name no line exactly, or may have been misread.

A sentence can be parsed wrongly in many ways, but few wrong readings agree with a filing to three
digits. So each reading is scored by its words, its period and the figures around it, and set
against the chance that the filings do not say. Values are still compared in `precision` alone.
"""

from moatcheck.pipeline.check_facts.weighing.neighbours import Neighbour, Neighbours
from moatcheck.pipeline.check_facts.weighing.outcomes import Outcome, outcomes, weigh

__all__ = ["Neighbour", "Neighbours", "Outcome", "outcomes", "weigh"]
