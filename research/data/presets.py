"""Engines, roles, specialists and aspects, as `data/` defines them."""

from functools import cache
from typing import Any

from pydantic import Field, ValidationError

from moatcheck.errors import InputError
from moatcheck.research.data import load
from moatcheck.schemas.base import Language, Shape
from moatcheck.settings import Settings


class EnginePreset(Shape):
    name: str
    phases: list[dict[str, Any]]
    roles: list[str] = Field(default=["searcher"], min_length=1)
    """They work in parallel, and share each step's queries."""
    queries_per_step: int = Field(ge=1)
    thorough_queries: int | None = None
    seconds_between_queries: float = 0
    retries: int = Field(default=1, ge=0)
    retry_wait: float = 1
    """Seconds, doubled for each further retry."""
    failures_in_a_row: int = 3
    """After this many failed searches, a source is given up."""
    failed_roles_allowed: int = 2
    agent_timeout: float = 60
    step_timeout: float = 300
    pages_per_query: int = 3
    most_sections: int = Field(default=8, ge=1)
    findings_per_section: int = Field(default=8, ge=1)
    passages_reranked: int = Field(default=30, ge=1)
    """For each section. Each takes about 30 ms."""
    guardrails: bool = False
    """Whether the assessment of coverage decides if there is another step."""
    stop_at_confidence: float | None = Field(default=None, ge=0, le=1)
    fewest_steps: int = 3
    """Before confidence may end a run."""
    evolves: bool = False
    keeps_folder: bool = False


class Role(Shape):
    words: dict[Language, list[str]] = {}
    sources: list[str] = []


class Specialist(Shape):
    signals: list[str]
    strong: list[str]
    sources: list[str]
    aspects: list[str]
    reads_whole: bool = False


class Aspect(Shape):
    title: dict[Language, str]
    cues: dict[Language, str]
    question: str = ""
    triggers: str = ""
    lens: bool = False
    filed_under: dict[str, str] = {}
    itemised: bool = False


def engine_named(name: str, settings: Settings) -> EnginePreset:
    engines = load("engines")
    if name not in engines:
        raise InputError(f"There is no engine {name!r}. Choose one of: {', '.join(engines)}.")
    try:
        changes = settings.research_engines.get(name, {})
        return EnginePreset.model_validate({**engines[name], **changes, "name": name})
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(
            f"MOATCHECK_RESEARCH_ENGINES: {name}.{fault['loc'][0]}: {fault['msg']}. Correct it."
        ) from None


def role_named(name: str) -> Role:
    return Role(**load("roles").get(name, {}))


@cache
def specialists() -> dict[str, Specialist]:
    return {name: Specialist(**preset) for name, preset in load("specialists").items()}


@cache
def aspects() -> dict[str, Aspect]:
    return {name: Aspect(**preset) for name, preset in load("aspects").items()}
