"""Choose the engine: the local one, unless a language model is named."""

from moatcheck.pipeline.engine import Engine, local_engine
from moatcheck.service.options import resolve_settings
from moatcheck.service.progress import OnProgress, Progress, ignore_progress
from moatcheck.settings import Settings

MODEL_TASKS = {
    "claims": "Asking the model to review the claims",
    "scores": "Asking the model to score the claims",
    "frames": "Asking the model what the figures mean",
    "lines": "Asking the model for the filed lines",
}


def model_engine(
    llm: str, *, settings: Settings | None = None, on_progress: OnProgress = ignore_progress
) -> Engine:
    """For a model named as `--llm` names it. Nothing is sent until the engine runs."""
    from moatcheck.llm import connect
    from moatcheck.pipeline import model_engine as engines

    return engines.model_engine(
        connect(llm, resolve_settings(settings)),
        lambda task, done, total: on_progress(Progress(MODEL_TASKS[task], done, total)),
    )


def engine_for(settings: Settings, on_progress: OnProgress = ignore_progress) -> Engine:
    if not settings.llm:
        return local_engine()
    return model_engine(settings.llm, settings=settings, on_progress=on_progress)
