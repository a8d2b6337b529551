"""Browse and search the four knowledge bases, and read a stored filing."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response
from pydantic import Field

from moatcheck.errors import InputError
from moatcheck.kb.rulebook import KNOWLEDGE_BASES, Rulebook
from moatcheck.service import api
from moatcheck.service.knowledge.rulebook import current_rulebook
from moatcheck.service.web.pages.access import PageRoute, redirect
from moatcheck.service.web.pages.rendering import page
from moatcheck.service.web.pages.review.evidence import ROLES, stored_filing
from moatcheck.service.web.pages.review.grids import grids
from moatcheck.service.web.pages.words import words_for
from moatcheck.service.web.requests import AppSettings, Files, FormText, all_received
from moatcheck.service.web.rest import filings as rest

HITS = 8
PASSAGES_PER_PAGE = 150

router = APIRouter(route_class=PageRoute)
router.add_api_route("/filings/{ticker}/{id}/original", rest.download_filing)

Words = Annotated[str, Query(max_length=2000)]
Mark = Annotated[str, Field(pattern=rf"^({'|'.join(ROLES)})(\.[0-9]{{1,9}}){{2}}$")]
"""One of `Quotation.marks`."""


@router.get("/knowledge")
def rulebook(
    request: Request, settings: AppSettings, base: str = "rules", q: Words = ""
) -> Response:
    if base not in KNOWLEDGE_BASES:
        raise HTTPException(404, f"{base}: is none of {', '.join(KNOWLEDGE_BASES)}.")
    book = current_rulebook(settings)
    entries = _entries(book, base)
    if q.strip():
        hits = api.search_knowledge(q, base, top_k=HITS, settings=settings)
        entries = {hit.id: entries[hit.id] for hit in hits if hit.id in entries}
    return page(request, "rulebook", base=base, query=q, entries=entries, book=book)


@router.get("/filings")
def filings(request: Request, settings: AppSettings, ticker: str = "", q: Words = "") -> Response:
    searched = ticker and q.strip()
    hits = api.search_knowledge(q, ticker, top_k=HITS, settings=settings) if searched else None
    stored = api.list_filings(settings=settings)
    return page(request, "filings", filings=stored, ticker=ticker, query=q, hits=hits)


@router.post("/filings")
def add_filings(
    request: Request, settings: AppSettings, files: Files = None, ticker: FormText = ""
) -> Response:
    if not (uploads := all_received(files)):
        raise InputError(words_for(request)("filings.no_file"))
    added = api.add_filings(uploads, ticker=ticker.strip() or None, index=False, settings=settings)
    return redirect(request, "/filings", ticker=added[0].filing.ticker)


@router.post("/filings/{ticker}/{id}/remove")
def remove_filing(request: Request, ticker: str, id: str, settings: AppSettings) -> Response:
    rest.remove_filing(ticker, id, settings)
    return redirect(request, "/filings")


@router.get("/filings/{id}")
def read_filing(
    request: Request,
    id: str,
    settings: AppSettings,
    passage: Annotated[int, Query(ge=0)] = 0,
    mark: Annotated[list[Mark] | None, Query()] = None,
) -> Response:
    """Its parsed text and tables. The file's own markup, scripts included, is never sent."""
    record = next((each for each in api.list_filings(settings=settings) if each.id == id), None)
    if not (record and (filing := stored_filing(id, record.name, settings))):
        raise HTTPException(404, words_for(request)("filings.gone"))
    start = min(passage, max(0, len(filing.passages) - 1)) // PASSAGES_PER_PAGE * PASSAGES_PER_PAGE
    shown = filing.passages[start : start + PASSAGES_PER_PAGE]
    sections: dict[str, int] = {}
    for each in filing.passages:
        sections.setdefault(each.item, each.id)
    marks = {(int(a), int(b)): role for role, a, b in (each.split(".") for each in mark or ())}
    return page(
        request,
        "filing",
        marks={passage: marks},
        record=record,
        filing=filing,
        passages=shown,
        grids=grids(filing, shown),
        sections=sections,
        start=start,
        step=PASSAGES_PER_PAGE,
    )


def _entries(book: Rulebook, base: str) -> dict[str, object]:
    """By the ids that a search gives."""
    if base == "examples":
        tickers = {e.ticker for e in book.examples} | {e.ticker for e in book.feedback if e.score}
        return {ticker: ticker for ticker in sorted(tickers)}
    return {part.id: part for part in (book.rules if base == "rules" else book.patterns)}
