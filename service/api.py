"""moatcheck from Python. What this module names is the whole public interface.

from moatcheck.service import api

result = api.check("note.md", filings=["10-K.htm"], out="out")
for fact in result.contradicted:
    print(fact.stated, "should be", fact.filed_value)

Each name is imported when it is first used, so a caller waits only for what it calls.
"""

# ruff: noqa: F401 - the imports are the list of public names.
import ast
import importlib
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from moatcheck.errors import (
        CancelledError,
        GateError,
        InputError,
        MoatcheckError,
        OutsideServiceError,
    )
    from moatcheck.pipeline.engine import Engine, local_engine
    from moatcheck.service.batches import Batch, BatchRow, run_batch
    from moatcheck.service.checking import CheckResult, check, demo, verify
    from moatcheck.service.checking.dry_run import estimate_check
    from moatcheck.service.checking.engines import model_engine
    from moatcheck.service.checking.runs import RunDetail, get_run, list_runs
    from moatcheck.service.coverage import FigureChange, Recheck, recheck
    from moatcheck.service.evaluating import evaluate_findver, evaluate_reports, evaluate_scores
    from moatcheck.service.feedback.approval import (
        DecidedFeedback,
        approve_feedback,
        revoke_feedback,
    )
    from moatcheck.service.feedback.intake import (
        ImportedFeedback,
        import_feedback,
        list_feedback,
        submit_feedback,
    )
    from moatcheck.service.feedback.lessons import (
        FeedbackAgreement,
        FeedbackThemes,
        confirm_theme,
        feedback_agreement,
        feedback_themes,
        remove_category,
    )
    from moatcheck.service.filings.fetching import FailedFetch, FetchResult, fetch_filings
    from moatcheck.service.filings.stored import (
        AddedFiling,
        add_filings,
        list_filings,
        remove_filings,
    )
    from moatcheck.service.knowledge.browsing import (
        KnowledgeBase,
        KnowledgeEntry,
        KnowledgeHit,
        list_knowledge,
        list_knowledge_bases,
        search_knowledge,
    )
    from moatcheck.service.knowledge.rulebook_files import (
        ImportedRulebook,
        export_rulebook,
        import_rulebook,
    )
    from moatcheck.service.options import ResearchOptions
    from moatcheck.service.progress import Progress
    from moatcheck.service.removal.checks import Removal, RemovedCheck, remove_checks
    from moatcheck.service.researching import (
        ResearchProposal,
        ResearchResult,
        propose_research,
        research,
    )
    from moatcheck.service.uploads import Upload
    from moatcheck.settings import Settings
    from moatcheck.store.feedback import StoredFeedback
    from moatcheck.store.filings import StoredFiling
    from moatcheck.store.runs import StoredRun
else:
    _MODULES = {
        alias.name: node.module
        for node in ast.walk(ast.parse(Path(__file__).read_bytes()))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("moatcheck")
        for alias in node.names
    }
    __all__ = sorted(_MODULES)

    def __dir__() -> list[str]:
        return __all__

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(_MODULES[name]), name)
