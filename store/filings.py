"""Which filings each ticker has. Their bytes are in `files`; what is parsed from them is cache."""

from dataclasses import asdict, dataclass, field
from datetime import UTC, date, datetime

from sqlalchemy import JSON, Column, Connection, Date, ForeignKey, Table, delete, select

from moatcheck.store.files import add_file, release_file
from moatcheck.store.tables import Moment, UserText, insert_if_absent, metadata

filings = Table(
    "filings",
    metadata,
    Column("ticker", UserText, primary_key=True),
    Column("id", UserText, ForeignKey("files.id"), primary_key=True),
    Column("name", UserText, nullable=False),
    Column("form", UserText, nullable=False),
    Column("company", UserText, nullable=False),
    Column("symbols", JSON, nullable=False),
    Column("cik", UserText, nullable=False),
    Column("period_end", Date),
    Column("filed", Date),
    Column("url", UserText, nullable=False),
    Column("added_at", Moment, nullable=False),
)


@dataclass(frozen=True, slots=True)
class StoredFiling:
    ticker: str
    id: str
    """The SHA-256 of the original bytes."""
    name: str
    form: str
    company: str = ""
    symbols: list[str] = field(default_factory=list, hash=False)
    """Every ticker that the filing names, such as both GOOGL and GOOG."""
    cik: str = ""
    period_end: date | None = None
    filed: date | None = None
    url: str = ""
    """Where it was fetched from."""
    added_at: datetime = field(default_factory=lambda: datetime.now(UTC))


def add_filing(connection: Connection, filing: StoredFiling, data: bytes) -> bool:
    """False if the ticker already had these bytes, under whatever name."""
    add_file(connection, data)
    return insert_if_absent(connection, filings, asdict(filing))


def list_filings(connection: Connection, ticker: str | None = None) -> list[StoredFiling]:
    """By ticker, oldest period first."""
    query = select(filings).order_by(
        filings.c.ticker, filings.c.period_end.nulls_first(), filings.c.id
    )
    if ticker is not None:
        query = query.where(filings.c.ticker == ticker)
    return [StoredFiling(**row) for row in connection.execute(query).mappings()]


def remove_filing(connection: Connection, filing: StoredFiling) -> None:
    connection.execute(
        delete(filings).where(filings.c.ticker == filing.ticker, filings.c.id == filing.id)
    )
    release_file(connection, filing.id)
