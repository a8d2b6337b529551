"""The REST API, under /api. One module to a kind of record."""

from fastapi import APIRouter

from moatcheck.service.web.rest import checks, filings

__all__ = ["router"]

router = APIRouter(prefix="/api")
for module in (checks, filings):
    router.include_router(module.router)
