"""`check --research`: node 3, followed by rivals' filings and research."""

from dataclasses import replace
from functools import partial

from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.pipeline.check_facts.outside import Outside, check_outside
from moatcheck.pipeline.engine import Engine
from moatcheck.research.data.presets import engine_named
from moatcheck.research.gather.sources.filings import Company
from moatcheck.research.gather.sources.library import open_library
from moatcheck.research.lookup import Lookup
from moatcheck.service.filings.stored import with_figures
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
    stored = [
        replace(company, load=partial(_with_figures, company, settings))
        for company in workspace_companies(settings)
    ]
    outside = Outside([*library.companies, *stored], lookup)
    return engine.after_facts(lambda claims, own, used: check_outside(claims, own, outside, used))


def _with_figures(company: Company, settings: Settings) -> CompanyKnowledge:
    return with_figures(company.knowledge, settings)
