"""What the reviewer's approved feedback does to a later run. Node 4 applies it."""

from moatcheck.pipeline.corrections.categories import with_categories
from moatcheck.pipeline.corrections.identity import example_of, standing
from moatcheck.pipeline.corrections.scores import with_corrected_scores
from moatcheck.pipeline.corrections.verdicts import with_corrected_verdicts

__all__ = [
    "example_of",
    "standing",
    "with_categories",
    "with_corrected_scores",
    "with_corrected_verdicts",
]
