"""The engine behind `--llm`. The model reviews the local result, and code decides."""

from moatcheck.pipeline.model_engine.engine import estimate, model_engine
from moatcheck.pipeline.model_engine.interview import Estimate

__all__ = ["Estimate", "estimate", "model_engine"]
