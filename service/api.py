"""moatcheck from Python. What this module names is the whole public interface.

from moatcheck.service import api

result = api.check("note.md", filings=["10-K.htm"], out="out")
for fact in result.contradicted:
    print(fact.stated, "should be", fact.filed_value)
"""

from moatcheck.errors import (
    CancelledError,
    GateError,
    InputError,
    MoatcheckError,
    OutsideServiceError,
)
from moatcheck.pipeline.engine import Engine, local_engine
from moatcheck.service.checking import CheckResult, check, demo, verify
from moatcheck.service.fetching import FailedFetch, FetchResult, fetch_filings
from moatcheck.service.filings import AddedFiling, add_filings, list_filings, remove_filings
from moatcheck.service.knowledge import (
    KnowledgeBase,
    KnowledgeEntry,
    KnowledgeHit,
    list_knowledge,
    list_knowledge_bases,
    search_knowledge,
)
from moatcheck.service.progress import Progress
from moatcheck.service.runs import RunDetail, get_run, list_runs
from moatcheck.service.uploads import Upload
from moatcheck.settings import Settings
from moatcheck.store.filings import StoredFiling
from moatcheck.store.runs import StoredRun

__all__ = [
    "AddedFiling",
    "CancelledError",
    "CheckResult",
    "Engine",
    "FailedFetch",
    "FetchResult",
    "GateError",
    "InputError",
    "KnowledgeBase",
    "KnowledgeEntry",
    "KnowledgeHit",
    "MoatcheckError",
    "OutsideServiceError",
    "Progress",
    "RunDetail",
    "Settings",
    "StoredFiling",
    "StoredRun",
    "Upload",
    "add_filings",
    "check",
    "demo",
    "fetch_filings",
    "get_run",
    "list_filings",
    "list_knowledge",
    "list_knowledge_bases",
    "list_runs",
    "local_engine",
    "remove_filings",
    "search_knowledge",
    "verify",
]
