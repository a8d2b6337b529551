"""Measure the product, with the workspace's own rulebook."""

from typing import TYPE_CHECKING

from moatcheck.pipeline.engine import Engine
from moatcheck.service.options import LANGUAGES, parse_language, resolve_settings
from moatcheck.settings import Settings

if TYPE_CHECKING:
    from moatcheck.evaluation.scores import ScoreAgreement


def evaluate_scores(
    *, language: str | None = None, engine: Engine | None = None, settings: Settings | None = None
) -> "list[ScoreAgreement]":
    """How far the judge is from the reviewer's scored examples, leaving one company out."""
    from moatcheck.evaluation.scores import measure_scores
    from moatcheck.service.rulebooks import current_rulebook

    settings, chosen = resolve_settings(settings), parse_language(language)
    languages = [chosen] if chosen else list(LANGUAGES.values())
    return measure_scores(current_rulebook(settings), settings, languages, engine)
