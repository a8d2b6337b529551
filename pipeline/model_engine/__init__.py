"""The engine behind `--llm`. The model proposes, and code decides."""

from moatcheck.pipeline.model_engine.engine import model_engine

__all__ = ["model_engine"]
