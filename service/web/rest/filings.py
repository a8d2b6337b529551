"""The stored filings, and the four knowledge bases."""

from typing import Annotated

from fastapi import APIRouter, Query, Response, UploadFile
from pydantic import Field

from moatcheck.errors import InputError, UnknownIdError
from moatcheck.schemas.base import Language, Shape
from moatcheck.service import api
from moatcheck.service.web.requests import AppSettings, Ticker, all_received, users_file
from moatcheck.settings import Settings
from moatcheck.store.database import snapshot
from moatcheck.store.files import get_file

router = APIRouter(tags=["filings"])


class Wanted(Shape):
    ticker: str
    years: int | None = Field(default=None, ge=1, le=30)
    """How many 10-Ks, with everything filed since."""


@router.get("/filings")
def list_filings(settings: AppSettings, ticker: str | None = None) -> list[api.StoredFiling]:
    return api.list_filings(ticker, settings=settings)


@router.post("/filings", status_code=201)
def add_filings(
    settings: AppSettings, files: list[UploadFile], ticker: Ticker = None
) -> list[api.AddedFiling]:
    """Store all of the files, or none. They are indexed in the background."""
    if not (uploads := all_received(files)):
        raise InputError("No file was sent. Send each filing as `files`.")
    return api.add_filings(uploads, ticker=ticker, index=False, settings=settings)


@router.post("/filings/fetch")
def fetch_filings(wanted: Wanted, settings: AppSettings) -> api.FetchResult:
    """From SEC EDGAR, if the service has MOATCHECK_EDGAR_IDENTITY."""
    return api.fetch_filings(wanted.ticker, years=wanted.years, settings=settings)[0]


@router.get("/filings/{ticker}/{id}", response_class=Response)
def download_filing(ticker: str, id: str, settings: AppSettings) -> Response:
    filing = _stored(ticker, id, settings)
    with snapshot(settings) as connection:
        return users_file(api.Upload(filing.name, get_file(connection, filing.id) or b""))


@router.delete("/filings/{ticker}/{id}")
def remove_filing(ticker: str, id: str, settings: AppSettings) -> api.StoredFiling:
    """Earlier checks keep their results."""
    filing = _stored(ticker, id, settings)
    return api.remove_filings(filing.id, ticker=filing.ticker, settings=settings)[0]


@router.get("/knowledge")
def list_knowledge_bases(settings: AppSettings) -> list[api.KnowledgeBase]:
    return api.list_knowledge_bases(settings=settings)


@router.get("/knowledge/{base}")
def list_knowledge(
    base: str, settings: AppSettings, language: Language = "en"
) -> list[api.KnowledgeEntry]:
    """`base` is `rules`, `patterns`, `examples` or a ticker."""
    return api.list_knowledge(base, language=language, settings=settings)


@router.get("/knowledge/{base}/search")
def search_knowledge(
    base: str,
    settings: AppSettings,
    query: Annotated[str, Query(max_length=2000)],
    top_k: Annotated[int, Query(ge=1, le=100)] = 5,
) -> list[api.KnowledgeHit]:
    return api.search_knowledge(query, base, top_k=top_k, settings=settings)


def _stored(ticker: str, id: str, settings: Settings) -> api.StoredFiling:
    for filing in api.list_filings(ticker, settings=settings):
        if filing.id == id:
            return filing
    raise UnknownIdError(f"{id}: is no stored filing of {ticker}. See GET /api/filings.")
