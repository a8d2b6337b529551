"""Dify's own shapes, so that its clients work unchanged and its apps can search our knowledge."""

from fastapi import APIRouter

from moatcheck.service.web.dify import files, retrieval, workflows

__all__ = ["router"]

router = APIRouter(tags=["dify"])
for module in (files, workflows, retrieval):
    router.include_router(module.router)
