"""`check --research`: node 3, followed by rivals' filings and research."""

from dataclasses import replace

from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.pipeline.check_facts.outside import Outside, check_outside
from moatcheck.pipeline.engine import Engine
from moatcheck.research.data.presets import engine_named
from moatcheck.research.gather.sources import open_library
from moatcheck.research.lookup import Lookup
from moatcheck.schemas.stages import CheckedClaims, RuledClaims
from moatcheck.service.options import ResearchOptions
from moatcheck.service.progress import OnProgress, Progress
from moatcheck.service.researching import nonblank, source_paths, workspace_companies
from moatcheck.settings import Settings


def with_research(
    engine: Engine,
    options: ResearchOptions,
    report: bytes,
    settings: Settings,
    on_progress: OnProgress,
) -> Engine:
    """Reads the sources now, so that a wrong path fails before the check starts."""
    library = open_library(
        settings,
        source_paths(options.sources),
        web=options.web,
        allow_private=nonblank(options.allow_private),
        # A report in the folder of sources would confirm itself.
        leave_out=lambda data: data == report,
    )
    lookup = Lookup(
        library,
        engine_named(options.engine or "quick", settings),
        lambda question: on_progress(Progress(f"Researching {question}")),
    )
    return _extended(engine, Outside([*library.companies, *workspace_companies(settings)], lookup))


def _extended(engine: Engine, outside: Outside) -> Engine:
    def check_facts(
        claims: RuledClaims, filings: CompanyKnowledge, settings: Settings
    ) -> CheckedClaims:
        checked = engine.check_facts(claims, filings, settings)
        return check_outside(checked, filings, outside, settings)

    fallback = _extended(engine.fallback, outside) if engine.fallback else None
    return replace(engine, check_facts=check_facts, fallback=fallback)
