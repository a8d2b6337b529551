"""Add, list and remove the workspace's filings, and load a ticker's for a check."""

import gc
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from moatcheck.errors import InputError
from moatcheck.kb.filings.cache import discard_parsed, load_stored
from moatcheck.kb.filings.company_facts import is_company_facts, supersedes
from moatcheck.kb.filings.knowledge import CompanyKnowledge, discard_cached
from moatcheck.kb.filings.model import COMPANY_FACTS, Filing
from moatcheck.second_core import stand_down
from moatcheck.service.filings.identity import Companies
from moatcheck.service.filings.supplied import Supplied, most_telling_first, parse_uploads
from moatcheck.service.filings.tickers import as_ticker, parse_cik
from moatcheck.service.options import resolve_settings, several
from moatcheck.service.progress import OnProgress, Progress, ignore_progress
from moatcheck.service.uploads import FileSource, read_uploads
from moatcheck.settings import Settings
from moatcheck.store import filings as store
from moatcheck.store.database import snapshot, transaction
from moatcheck.store.files import get_file
from moatcheck.store.filings import StoredFiling

# Fewer hex digits could be a mistyped ticker, such as `ACE`.
SHORTEST_ID = 6
# Reading more takes hundreds of megabytes, which a search can use again only in the same process.
MANY_FILINGS = 30


@dataclass(frozen=True, slots=True)
class AddedFiling:
    filing: StoredFiling
    new: bool
    """False if the ticker had it already."""
    warnings: tuple[str, ...] = ()


def add_filings(
    files: FileSource | Iterable[FileSource],
    *,
    ticker: str | None = None,
    cik: int | str | None = None,
    index: bool = True,
    settings: Settings | None = None,
    on_progress: OnProgress = ignore_progress,
) -> list[AddedFiling]:
    """Store all of the files, or none. Without `ticker`, each goes under its own company's.

    A filing with this `cik` is taken as the ticker's, as those from before a reorganisation are.
    With `index`, every passage is embedded now, so that no later search has to.
    """
    settings = resolve_settings(settings)
    uploads = read_uploads(files)
    # Company facts hold no text, so no model is loaded for them.
    index = index and not all(is_company_facts(upload.data) for upload in uploads)
    supplied = parse_uploads(uploads, settings, on_progress)
    companies = known_companies(settings)
    chosen = companies.resolve(ticker) if ticker else None
    vouched = [parse_cik(cik)] if cik else []
    records = {}
    for filing in most_telling_first(supplied):
        owner = chosen or companies.owner(filing)
        if owner is None:
            raise InputError(f"{filing.name}: names no ticker. Say whose it is with --ticker.")
        records[filing.id] = companies.admit(filing, owner, vouched)
    with transaction(settings) as connection:
        added = [
            keep_filing(connection, records[item.filing.id], item, settings) for item in supplied
        ]
    if index:
        for owner in dict.fromkeys(item.filing.ticker for item in added):
            complete_index(owner, settings, on_progress)
    return added


def list_filings(
    ticker: str | None = None, *, settings: Settings | None = None
) -> list[StoredFiling]:
    """By ticker, oldest period first."""
    companies = known_companies(resolve_settings(settings))
    return companies.of(companies.resolve(ticker)) if ticker else companies.filings


def remove_filings(
    which: str | Iterable[str] = (), *, ticker: str | None = None, settings: Settings | None = None
) -> list[StoredFiling]:
    """Remove filings by id (or its start), file name or ticker. `ticker` narrows the choice.

    Earlier runs keep their claims and evidence.
    """
    settings = resolve_settings(settings)
    names = several(which) or ([ticker] if ticker else [])
    if not names:
        raise InputError("Name what to remove: a filing's id, its file name, or a ticker.")
    companies = Companies(list_filings(ticker, settings=settings))
    chosen = list(dict.fromkeys(filing for name in names for filing in _meant(name, companies)))
    with transaction(settings) as connection:
        for filing in chosen:
            store.remove_filing(connection, filing)
    for filing in chosen:
        discard_cached(filing.ticker, filing.id, settings)
    return chosen


def _meant(name: str, companies: Companies) -> list[StoredFiling]:
    if as_ticker(name) and (filings := companies.of(companies.resolve(name))):
        return filings
    filings = [
        filing
        for filing in companies.filings
        if filing.name == name.replace("\\", "/").rpartition("/")[2]
        or (len(name) >= SHORTEST_ID and filing.id.startswith(name.lower()))
    ]
    if not filings:
        raise InputError(f"{name}: is no stored filing or ticker. See `moatcheck filings list`.")
    if len(filings) > 1:
        choices = ", ".join(f"{filing.ticker} {filing.id[:12]}" for filing in filings)
        raise InputError(f"{name}: could be any of {choices}. Give its id, and --ticker.")
    return filings


def known_companies(settings: Settings) -> Companies:
    with snapshot(settings) as connection:
        return Companies(store.list_filings(connection))


def keep_filing(
    connection: Connection, record: StoredFiling, supplied: Supplied, settings: Settings
) -> AddedFiling:
    """Company facts take the place of earlier ones, in the caller's transaction."""
    filing = supplied.filing
    for kept in store.list_filings(connection, record.ticker):
        if kept.form != COMPANY_FACTS or filing.form != COMPANY_FACTS or kept.id == filing.id:
            continue
        try:
            earlier = _load(connection, kept, settings)
        except InputError:  # Damaged, so the new ones can only be better.
            earlier = None
        if earlier and supersedes(earlier, filing):
            return AddedFiling(kept, new=False)
        if supersedes(filing, earlier) if earlier else kept.cik == filing.cik:
            store.remove_filing(connection, kept)
            discard_parsed(kept.id, settings)
    new = store.add_filing(connection, record, supplied.data)
    return AddedFiling(record, new, filing.warnings)


def _load(connection: Connection, record: StoredFiling, settings: Settings) -> Filing:
    return load_stored(
        record.name, record.id, lambda: get_file(connection, record.id) or b"", settings
    )


def company_knowledge(
    ticker: str,
    settings: Settings,
    supplied: Sequence[Filing] = (),
    failed: Sequence[str] = (),
    warn: Callable[[str], None] = lambda warning: None,
) -> CompanyKnowledge:
    """KB4 over a ticker's stored filings and any others, in an order that never varies."""
    filings = {filing.id: filing for filing in supplied}
    unreadable = []
    with snapshot(settings) as connection:
        for record in store.list_filings(connection, ticker):
            try:
                filing = filings.get(record.id) or _load(connection, record, settings)
                filings[record.id] = replace(
                    filing, url=filing.url or record.url, filed=record.filed or filing.filed
                )
            except InputError as error:
                unreadable.append(record.name)
                warn(f"A stored filing was left out. {error}")
    for filing in list(filings.values()):
        if any(other is not filing and supersedes(other, filing) for other in filings.values()):
            del filings[filing.id]
    ordered = sorted(filings.values(), key=lambda f: (str(f.period and f.period.end), f.id))
    return CompanyKnowledge(ticker, ordered, settings, failed=[*failed, *unreadable])


def with_figures(
    knowledge: CompanyKnowledge, settings: Settings, on_progress: OnProgress = ignore_progress
) -> CompanyKnowledge:
    """With its fact table from the workspace. A node would read all the filings anew."""
    from moatcheck.kb.figures.kept import keep_table, recall_table

    if not recall_table(knowledge.ticker, knowledge.filings, settings):
        on_progress(Progress(f"Reading the figures of {knowledge.ticker}"))
        if len(knowledge.filings) > MANY_FILINGS:
            stand_down()
        keep_table(knowledge.ticker, knowledge.filings, settings)
    return knowledge


def forget_figures(knowledge: CompanyKnowledge) -> None:
    """Free its fact table, once new filings have outdated it. That of ten years takes 150 MB."""
    from moatcheck.kb.figures.table import table_key, table_lock, table_memory

    with table_lock:
        table_memory.pop(table_key(knowledge.ticker, knowledge.filings), None)
    gc.collect()  # A table refers to itself, and a check on the command line collects nothing.


def read_ahead(ticker: str, settings: Settings, on_progress: OnProgress) -> None:
    """Make the ticker's fact table and word index now, so that no check has to."""
    with_figures(company_knowledge(ticker, settings), settings, on_progress).index_words()


def complete_index(ticker: str, settings: Settings, on_progress: OnProgress) -> None:
    read_ahead(ticker, settings, on_progress)
    task = f"Indexing {ticker}"
    on_progress(Progress(task))
    knowledge = company_knowledge(ticker, settings)
    knowledge.complete_index(lambda done, total: on_progress(Progress(task, done, total)))
