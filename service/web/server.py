"""Run the application under uvicorn."""

import socket
from collections.abc import Callable
from contextlib import ExitStack

import uvicorn

from moatcheck.errors import InputError
from moatcheck.service.web.app import create_app, start_worker
from moatcheck.service.web.guard import has_key, is_loopback
from moatcheck.settings import Settings

# A stream or a blocking run may last for minutes. Its job outlives the connection.
SHUTDOWN_SECONDS = 2


def serve(
    host: str, port: int, settings: Settings, *, worker: bool, on_ready: Callable[[str], None]
) -> None:
    """Blocks until interrupted. `on_ready` is given the address; port 0 takes any free one."""
    host = host.strip("[]")
    if not is_loopback(host) and not has_key(settings):
        raise InputError(
            f"--host {host}: would let other machines read your reports. "
            "Set MOATCHECK_API_KEY to a long random key, or leave --host out."
        )
    app = create_app(settings, worker=False)
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,  # A query string may hold a claim, or a key sent the wrong way.
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
    )
    with _listening(host, port) as listener, ExitStack() as stack:
        if worker:
            # Not in the lifespan, where uvicorn would turn a one-line error into a traceback.
            start_worker(app, stack)
        on_ready(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}")
        uvicorn.Server(config).run([listener])


def _listening(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise InputError(
            f"{host}:{port}: cannot be listened on ({cause}). Choose another --port or --host."
        ) from error
    # Connections inherit it. Without it, a reply's body waits 40 ms for its head's receipt.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
