"""The sources that one run may use."""

import hashlib
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from pydantic import ValidationError

from moatcheck.errors import InputError
from moatcheck.kb.filings.cache import load_filing
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.kb.filings.model import Filing
from moatcheck.reading.formats import read_bytes, read_document
from moatcheck.research.data import load
from moatcheck.research.gather.sources.documents import Documents, files_under, pages_of
from moatcheck.research.gather.sources.fetcher import PageReader
from moatcheck.research.gather.sources.filings import Company, Filings
from moatcheck.research.gather.sources.http import Limits
from moatcheck.research.gather.sources.page import Page, SearchSource
from moatcheck.research.gather.sources.papers import Arxiv, Crossref, OpenAlex, PubMed
from moatcheck.research.gather.sources.registers import Reporter, Uspto
from moatcheck.research.gather.sources.web import DuckDuckGo, Gdelt, HackerNews, SearXNG
from moatcheck.research.subject import Entity
from moatcheck.settings import Settings

USUAL = ("filings", "documents", "web")
SPECIALIST_SERVICES = (HackerNews, Gdelt, Crossref, Arxiv, PubMed, OpenAlex, Reporter, Uspto)


@dataclass
class Library:
    sources: dict[str, SearchSource] = field(default_factory=dict)
    """By the names that presets use. `web` is SearXNG or DuckDuckGo."""
    missing: dict[str, str] = field(default_factory=dict)
    """For each of the others, what would turn it on."""
    companies: list[Company] = field(default_factory=list)
    passages: list[Page] = field(default_factory=list)
    """The user's documents, whole."""
    fetcher: PageReader | None = None
    warnings: list[str] = field(default_factory=list)

    @property
    def subjects(self) -> list[Entity]:
        """The companies whose filings, calls or releases are at hand."""
        owners = {page.owner.name: page.owner for page in self.passages if page.owner}
        return [*(company.subject for company in self.companies), *owners.values()]


def open_library(
    settings: Settings,
    paths: Sequence[Path] = (),
    workspace: Sequence[Company] = (),
    *,
    web: bool = False,
    allow_private: Collection[str] = (),
    leave_out: Callable[[bytes], bool] = lambda data: False,
    filings_as_documents: bool = False,
) -> Library:
    """`paths`, or with none the workspace's filings; and the web if asked. Sends nothing."""
    library = Library(companies=[] if paths else list(workspace))
    filings: dict[str, list[Filing]] = {}
    seen = set()
    for path in paths:
        for file in files_under(path):
            try:
                data = read_bytes(file)
                digest = hashlib.sha256(data).digest()
                if digest in seen or leave_out(data):
                    continue
                seen.add(digest)
                if b"<ix:nonnumeric" in data.lower() and not filings_as_documents:
                    filing = load_filing(file.name, data, settings)
                    filing = replace(filing, url=file.resolve().as_uri())
                    filings.setdefault(filing.cik or filing.company or file.stem, []).append(filing)
                else:
                    document = read_document(file.name, data)
                    library.passages += pages_of(document, file)
                    library.warnings += [f"{file.name}: {text}" for text in document.warnings]
            except InputError as error:
                if file == path:
                    raise
                library.warnings.append(f"A file was left out. {error}")
    library.companies += [_company(name, found, settings) for name, found in filings.items()]
    library.missing = {"filings": "moatcheck filings add", "documents": "--source"}
    if library.companies:
        library.sources["filings"] = Filings(library.companies, settings)
    if library.passages:
        library.sources["documents"] = Documents(library.passages)
    if web:
        _add_services(library, settings)
        library.fetcher = PageReader(
            _limits("pages", settings), allow_private, settings.edgar_identity
        )
    else:
        library.missing |= dict.fromkeys(["web", *(s.name for s in SPECIALIST_SERVICES)], "--web")
    return library


def _company(key: str, filings: list[Filing], settings: Settings) -> Company:
    name, tickers = filings[0].company or key, filings[0].tickers
    return Company(name, tickers, partial(CompanyKnowledge, (*tickers, key)[0], filings, settings))


def _add_services(library: Library, settings: Settings) -> None:
    if unknown := settings.research_sources.keys() - load("sources").keys():
        raise InputError(
            f"MOATCHECK_RESEARCH_SOURCES: there is no source {min(unknown)!r}. "
            f"Choose from: {', '.join(load('sources'))}."
        )
    searxng = _limits("searxng", settings, url=settings.searxng_url)
    library.sources["web"] = (
        SearXNG(searxng) if searxng.url else DuckDuckGo(_limits("duckduckgo", settings))
    )
    keys = {
        OpenAlex: settings.openalex_api_key,
        PubMed: settings.pubmed_api_key,
        Uspto: settings.uspto_api_key,
    }
    for service in SPECIALIST_SERVICES:
        key = keys[service].get_secret_value().strip() if service in keys else ""
        variable = f"MOATCHECK_{service.name.upper()}_API_KEY"
        if not (key.isascii() and key.isprintable()):
            raise InputError(f"{variable} has characters that no key has. Copy it again.")
        if service.needs_key and not key:
            library.missing[service.name] = variable
        else:
            library.sources[service.name] = service(_limits(service.name, settings), key)


def _limits(name: str, settings: Settings, **given: str) -> Limits:
    changes = settings.research_sources.get(name, {})
    try:
        return Limits.model_validate({**load("sources")[name], **given, **changes})
    except ValidationError as error:
        setting = str(error.errors()[0]["loc"][0])
        if setting not in changes:
            raise InputError(
                "MOATCHECK_SEARXNG_URL: write it like http://localhost:8888."
            ) from None
        raise InputError(
            f"MOATCHECK_RESEARCH_SOURCES: {name}.{setting}: {error.errors()[0]['msg']}. Correct it."
        ) from None
