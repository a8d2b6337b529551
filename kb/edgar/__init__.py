"""Fetch a company's reports and earnings releases from SEC EDGAR.

For example:

    edgar = Edgar(settings)
    for listed in recent_filings(edgar, edgar.cik_of("HD"), years=2, as_of=date.today()):
        document = trimmed(edgar.submission(listed.cik, listed.accession), listed)
"""

from moatcheck.kb.edgar.client import Edgar, EdgarError
from moatcheck.kb.edgar.listing import ListedFiling, recent_filings
from moatcheck.kb.edgar.submission import EdgarDocument, trimmed

__all__ = ["Edgar", "EdgarDocument", "EdgarError", "ListedFiling", "recent_filings", "trimmed"]
