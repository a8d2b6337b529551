"""The REST API, under /api. One module to a kind of record."""

from fastapi import APIRouter

from moatcheck.service.web.rest import batches, checks, feedback, filings, research

__all__ = ["router"]

router = APIRouter(prefix="/api")
for module in (checks, filings, feedback, research, batches):
    router.include_router(module.router)
