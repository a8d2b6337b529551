"""Choose the engine: the local one, unless a language model is named."""

from moatcheck.pipeline.engine import Engine, local_engine
from moatcheck.service.options import resolve_settings
from moatcheck.settings import Settings


def model_engine(llm: str, *, settings: Settings | None = None) -> Engine:
    """For a model named as `--llm` names it. Nothing is sent until the engine runs."""
    from moatcheck.llm import connect
    from moatcheck.pipeline import model_engine as engines
    from moatcheck.service.knowledge.rulebook import current_rulebook

    settings = resolve_settings(settings)
    return engines.model_engine(connect(llm, settings), current_rulebook(settings), settings)


def engine_for(settings: Settings) -> Engine:
    return model_engine(settings.llm, settings=settings) if settings.llm else local_engine()
