"""`serve`, `worker` and `mcp`."""

import logging
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from moatcheck.service.cli.models import Llm, settings_with
from moatcheck.service.cli.terminal import plain, show_line

app = typer.Typer()


@app.command()
def serve(
    host: Annotated[
        str, typer.Option(metavar="H", help="Any address but loopback needs MOATCHECK_API_KEY.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(metavar="P", min=0, max=65535, help="With 0, any free port.")
    ] = 8000,
    worker: Annotated[
        bool, typer.Option(help="Run jobs here too, or leave them to `moatcheck worker`.")
    ] = True,
    llm: Llm = None,
) -> None:
    """Serve the pages, the REST API and Dify's API."""
    from moatcheck.service.web.server import serve

    def on_ready(address: str) -> None:
        show_line(f"Serving on {address} (API docs: {address}/docs). Stop with Ctrl-C.")

    with _as_a_service():
        serve(host, port, settings_with(llm), worker=worker, on_ready=on_ready)


@app.command()
def worker() -> None:
    """Run queued checks, batches and research until stopped.

    Workers with the same MOATCHECK_DATABASE_URL share one queue, and need no shared disk.
    """
    from moatcheck.service.jobs import Worker
    from moatcheck.service.jobs.warm_up import warming_up
    from moatcheck.service.options import resolve_settings

    settings = resolve_settings()
    with _as_a_service(), Worker(settings) as running, warming_up(settings, lambda: running.busy):
        show_line(f"Worker {running.id} is waiting for jobs. Stop with Ctrl-C.")
        while True:
            time.sleep(3600)


@app.command()
def mcp(llm: Llm = None) -> None:
    """Give an assistant tools to check its drafts, by MCP on standard input and output."""
    from moatcheck.service.mcp import create_server

    create_server(settings_with(llm)).run()


class _LogLines(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        return plain(super().formatMessage(record))


@contextmanager
def _as_a_service() -> Iterator[None]:
    """Log each job with its time, and leave as tidily on SIGTERM as on Ctrl-C."""
    logger, handler = logging.getLogger("moatcheck.service.jobs"), logging.StreamHandler()
    handler.setFormatter(_LogLines("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    logger.propagate = False
    earlier = signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(0))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, earlier)
        logger.removeHandler(handler)
        logger.setLevel(logging.NOTSET)
        logger.propagate = True
