"""moatcheck from Python. What this module names is the whole public interface.

from moatcheck.service import api

result = api.check("note.md", filings=["10-K.htm"], out="out")
for fact in result.contradicted:
    print(fact.stated, "should be", fact.filed_value)
"""

from typing import TYPE_CHECKING

from moatcheck.errors import (
    CancelledError,
    GateError,
    InputError,
    MoatcheckError,
    OutsideServiceError,
)
from moatcheck.pipeline.engine import Engine, local_engine
from moatcheck.service.checking import CheckResult, check, demo, verify
from moatcheck.service.checking.dry_run import estimate_check
from moatcheck.service.checking.engines import model_engine
from moatcheck.service.checking.runs import RunDetail, get_run, list_runs
from moatcheck.service.coverage.recheck import FigureChange, Recheck, recheck
from moatcheck.service.evaluating import evaluate_findver, evaluate_reports, evaluate_scores
from moatcheck.service.feedback.approval import DecidedFeedback, approve_feedback, revoke_feedback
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
from moatcheck.service.filings.stored import AddedFiling, add_filings, list_filings, remove_filings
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
from moatcheck.service.progress import Progress
from moatcheck.service.removal import Removal, RemovedCheck, remove_checks
from moatcheck.service.researching import (
    ResearchOptions,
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

if TYPE_CHECKING:
    from moatcheck.service.batches import Batch, BatchRow, run_batch
else:

    def __getattr__(name: str) -> object:
        """Batches need the job queue, whose import would slow every other call."""
        if name not in ("Batch", "BatchRow", "run_batch"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from moatcheck.service import batches

        return getattr(batches, name)


__all__ = [
    "AddedFiling",
    "Batch",
    "BatchRow",
    "CancelledError",
    "CheckResult",
    "DecidedFeedback",
    "Engine",
    "FailedFetch",
    "FeedbackAgreement",
    "FeedbackThemes",
    "FetchResult",
    "FigureChange",
    "GateError",
    "ImportedFeedback",
    "ImportedRulebook",
    "InputError",
    "KnowledgeBase",
    "KnowledgeEntry",
    "KnowledgeHit",
    "MoatcheckError",
    "OutsideServiceError",
    "Progress",
    "Recheck",
    "Removal",
    "RemovedCheck",
    "ResearchOptions",
    "ResearchProposal",
    "ResearchResult",
    "RunDetail",
    "Settings",
    "StoredFeedback",
    "StoredFiling",
    "StoredRun",
    "Upload",
    "add_filings",
    "approve_feedback",
    "check",
    "confirm_theme",
    "demo",
    "estimate_check",
    "evaluate_findver",
    "evaluate_reports",
    "evaluate_scores",
    "export_rulebook",
    "feedback_agreement",
    "feedback_themes",
    "fetch_filings",
    "get_run",
    "import_feedback",
    "import_rulebook",
    "list_feedback",
    "list_filings",
    "list_knowledge",
    "list_knowledge_bases",
    "list_runs",
    "local_engine",
    "model_engine",
    "propose_research",
    "recheck",
    "remove_category",
    "remove_checks",
    "remove_filings",
    "research",
    "revoke_feedback",
    "run_batch",
    "search_knowledge",
    "submit_feedback",
    "verify",
]
