"""Where research looks: filings, the user's documents, the web and specialist indexes."""

from moatcheck.research.gather.sources.filings import Company
from moatcheck.research.gather.sources.library import Library, open_library
from moatcheck.research.gather.sources.page import Page, Query, SearchSource, SourceError, Tier

__all__ = [
    "Company",
    "Library",
    "Page",
    "Query",
    "SearchSource",
    "SourceError",
    "Tier",
    "open_library",
]
