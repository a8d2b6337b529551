"""Put the application together."""

import asyncio
import threading
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from importlib.metadata import version
from typing import Literal

from fastapi import APIRouter, Depends, FastAPI, Request
from fastapi.security import HTTPBearer
from fastapi_offline import FastAPIOffline

from moatcheck.schemas.base import Shape
from moatcheck.service.jobs import Worker
from moatcheck.service.jobs.warm_up import warming_up
from moatcheck.service.options import resolve_settings
from moatcheck.service.web import dify, pages, rest
from moatcheck.service.web.errors import FAILURES
from moatcheck.service.web.failures import handle_errors, http_failure
from moatcheck.service.web.guard import MAX_BODY_MB, Guard, has_key, named_hosts
from moatcheck.settings import Settings

DESCRIPTION = """\
Check an equity analyst's report against SEC filings, and score its competitive advantages.

A request with files may be {upload} MB in all, and any other {body} MB.
If the service has `MOATCHECK_API_KEY`, send it as the Bearer key.
"""

status = APIRouter(tags=["service"])


class Health(Shape):
    status: Literal["ok"] = "ok"
    version: str
    warm: bool
    """This process has loaded its models. A check before then takes longer."""


@status.get("/health")
async def health(request: Request) -> Health:
    """Needs no key, and waits for nothing."""
    return Health(version=request.app.version, warm=request.app.state.warm.is_set())


def create_app(settings: Settings | None = None, *, worker: bool = True) -> FastAPI:
    """With `worker`, the process also runs jobs for as long as the application is up."""
    settings = resolve_settings(settings)
    named_hosts(settings)  # A bad setting is refused now, not at the first request.

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        stack = ExitStack()
        try:
            if worker:
                # In a thread, because DBOS would take an event loop that it finds for its own.
                await asyncio.to_thread(start_worker, app, stack)
            yield
        finally:
            await asyncio.to_thread(stack.close)

    app = FastAPIOffline(
        title="moatcheck",
        version=version("moatcheck"),
        description=DESCRIPTION.format(upload=settings.max_upload_mb, body=MAX_BODY_MB),
        lifespan=lifespan,
        redoc_url=None,
        static_url="/docs/static",
        # Swagger UI would send the schema's address to its makers' validator.
        swagger_ui_parameters={"validatorUrl": None},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.settings = settings
    app.state.warm = threading.Event()
    app.add_middleware(Guard, settings=settings, refuse=http_failure)
    handle_errors(app)

    app.include_router(status)
    # This only tells the docs of the key. The guard checks it, before a body is read.
    bearer = [Depends(HTTPBearer(auto_error=False))] if has_key(settings) else []
    for router in (rest.router, dify.router):
        app.include_router(router, dependencies=bearer, responses=FAILURES)
    # The guard checks their Host, Origin and size, and leaves the login to them.
    for router in (pages.login.public, *(part.router for part in pages.PARTS)):
        app.include_router(router, include_in_schema=False)
    return app


def start_worker(app: FastAPI, stack: ExitStack) -> None:
    """It runs until `stack` is closed."""
    worker = stack.enter_context(Worker(app.state.settings))
    app.state.warm = stack.enter_context(warming_up(app.state.settings, lambda: worker.busy))
