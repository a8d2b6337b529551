"""Dify's own shapes, so that its clients work unchanged and its apps can search our knowledge."""

from fastapi import APIRouter

from moatcheck.service.web.dify import about, files, logs, retrieval, workflows

__all__ = ["router"]

router = APIRouter(tags=["dify"])
for module in (about, files, workflows, logs, retrieval):
    router.include_router(module.router)
