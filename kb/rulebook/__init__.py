"""The reviewer's rulebook: rules (KB1), patterns (KB2) and scored examples (KB3).

rulebook = starter_rulebook()
best = RulebookIndex(rulebook, settings).search("rules", "It has the largest share", top_k=5)[0]
"""

from moatcheck.kb.rulebook.files import read_rulebook, starter_rulebook, write_rulebook
from moatcheck.kb.rulebook.index import KNOWLEDGE_BASES, KnowledgeBase, RulebookIndex
from moatcheck.kb.rulebook.model import (
    Category,
    FeedbackExample,
    Pattern,
    Rule,
    Rulebook,
    ScoredExample,
    Text,
)

__all__ = [
    "KNOWLEDGE_BASES",
    "Category",
    "FeedbackExample",
    "KnowledgeBase",
    "Pattern",
    "Rule",
    "Rulebook",
    "RulebookIndex",
    "ScoredExample",
    "Text",
    "read_rulebook",
    "starter_rulebook",
    "write_rulebook",
]
