"""Fetch a company's facts, reports and earnings releases from SEC EDGAR.

For example:

    edgar = Edgar(settings)
    cik, name, _ = edgar.company("HD")
    facts = edgar.company_facts(cik)
    for listed in Listing(edgar, [cik]).recent(years=2, as_of=date.today()):
        document = download(edgar, listed, name)
"""

from moatcheck.kb.edgar.client import Edgar, ListedCompany
from moatcheck.kb.edgar.documents import download
from moatcheck.kb.edgar.listing import ListedFiling, Listing

__all__ = ["Edgar", "ListedCompany", "ListedFiling", "Listing", "download"]
