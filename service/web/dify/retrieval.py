"""Dify's external knowledge API, over the four knowledge bases."""

from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from moatcheck.errors import InputError, UnknownIdError
from moatcheck.schemas.base import Shape
from moatcheck.service import api
from moatcheck.service.web.dify.conditions import Conditions
from moatcheck.service.web.errors import RetrievalFailure
from moatcheck.service.web.requests import AppSettings

MOST_RECORDS = 100

router = APIRouter()


class RetrievalSetting(BaseModel):
    top_k: int = Field(default=5, ge=1, description=f"At most {MOST_RECORDS} are given.")
    score_threshold: float | None = Field(default=0, ge=0, le=1)


class Retrieval(BaseModel):
    knowledge_id: str = Field(description="`rules`, `patterns`, `examples` or a ticker.")
    query: str = Field(max_length=10_000)
    retrieval_setting: RetrievalSetting = RetrievalSetting()
    metadata_condition: Conditions | None = None


class Record(Shape):
    content: str
    score: float
    title: str
    metadata: dict[str, Any]


class Records(Shape):
    records: list[Record]


@router.post(
    "/retrieval", responses={"4XX": {"model": RetrievalFailure}, 503: {"model": RetrievalFailure}}
)
def retrieve(settings: AppSettings, request: Retrieval | None = None) -> Records:
    """Dify tries a new connection with no body, or with an empty one. There are no records."""
    if request is None or not (request.knowledge_id or request.query):
        return Records(records=[])
    try:
        api.list_knowledge(request.knowledge_id, settings=settings)
    except InputError as error:
        raise UnknownIdError(str(error)) from None
    if not request.query.strip():
        return Records(records=[])
    setting, conditions = request.retrieval_setting, request.metadata_condition or Conditions()
    top_k = min(setting.top_k, MOST_RECORDS)
    hits = api.search_knowledge(
        request.query,
        request.knowledge_id,
        top_k=MOST_RECORDS if conditions.conditions else top_k,
        settings=settings,
    )
    filings = {filing.id: filing for filing in api.list_filings(settings=settings)}
    records = [
        Record(content=hit.text, score=hit.score, title=hit.title, metadata=_metadata(hit, filings))
        for hit in hits
        if hit.score >= (setting.score_threshold or 0)
    ]
    return Records(records=[r for r in records if conditions.hold(r.metadata)][:top_k])


def _metadata(hit: api.KnowledgeHit, filings: dict[str, api.StoredFiling]) -> dict[str, Any]:
    metadata = {"knowledge_id": hit.base, "id": hit.id, **hit.metadata}
    if filing := filings.get(hit.metadata.get("filing_id", "")):
        dates = {"period_end": filing.period_end, "filed": filing.filed}
        metadata |= {"ticker": hit.base, "form": filing.form, "name": filing.name}
        metadata |= {name: day.isoformat() for name, day in dates.items() if day}
    return {name: value for name, value in metadata.items() if value not in (None, "")}
