"""The REST API, under /api. One module to a kind of record."""

from fastapi import APIRouter, Depends

from moatcheck.service.web.requests import refuse_unknown_fields
from moatcheck.service.web.rest import batches, checks, feedback, filings, research

__all__ = ["router"]

router = APIRouter(prefix="/api", dependencies=[Depends(refuse_unknown_fields)])
for module in (checks, filings, feedback, research, batches):
    router.include_router(module.router)
