"""Reach Chroma: embedded in the workspace, or on a server."""

import logging
import shutil
import threading
from collections.abc import Callable
from copy import copy
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import urlsplit

from filelock import FileLock

from moatcheck.errors import InputError, OutsideServiceError
from moatcheck.settings import Settings

if TYPE_CHECKING:
    from chromadb.api import ClientAPI

T = TypeVar("T")

logger = logging.getLogger(__name__)
# Chroma keeps one in-memory database and one list of clients for the whole process.
_one_at_a_time = threading.Lock()


def with_chroma(name: str, settings: Settings, work: Callable[["ClientAPI"], T]) -> T | None:
    """Run `work`, which must be safe to repeat, on the database that holds the collection `name`.

    None if the workspace's cache cannot be written, as on a full disk.
    """
    if settings.chroma_url:
        return _on_server(settings.chroma_url, work)
    folder = embedded_folder(name, settings)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        # Embedded Chroma keeps its index in memory while open, so two open processes overwrite
        # each other's vectors. Hence lock, open, work, close.
        with FileLock(f"{folder}.lock"), _one_at_a_time:
            try:
                return _embedded(folder, work)
            except _DamagedError as error:
                logger.info("Rebuilding the vector cache %s: %s", folder, error)
                return _embedded(folder, work)
    except (OSError, _DamagedError) as error:
        logger.warning("Cannot use the vector cache %s: %s", folder, error)
        return None


def in_memory(work: Callable[["ClientAPI"], T]) -> T:
    """Run `work` on an empty database that is not kept."""
    import chromadb

    with _one_at_a_time:
        client = chromadb.EphemeralClient(_client_settings())
        try:
            return work(client)
        finally:
            for collection in client.list_collections():
                client.delete_collection(collection.name)


def embedded_folder(name: str, settings: Settings) -> Path:
    """One database to a collection, so that damage and waiting stay with one ticker."""
    return settings.home / "cache" / "chroma" / name


def erase_collections(settings: Settings, but: str) -> None:
    """All whose names do not start with `but`. Embedded, their files go too."""

    def goes(name: str) -> bool:
        return name.startswith("moatcheck-") and not name.startswith(but)

    def erase(client: "ClientAPI") -> None:
        for name in filter(goes, [collection.name for collection in client.list_collections()]):
            client.delete_collection(name)

    for folder in embedded_folder("", settings).glob("*"):
        if folder.is_dir():
            with FileLock(f"{folder}.lock"):
                if goes(folder.name):
                    shutil.rmtree(folder, ignore_errors=True)
                _blank_stray_memory(folder)
    if settings.chroma_url:
        _on_server(settings.chroma_url, erase)


class _DamagedError(Exception):
    pass


def _embedded(folder: Path, work: Callable[["ClientAPI"], T]) -> T:
    import chromadb
    from chromadb.api.client import Client

    # Left behind by a failure or a killed process, after which the files cannot be trusted.
    in_use = folder.with_name(f"{folder.name}.open")
    if in_use.exists():
        if folder.is_file():
            folder.unlink()
        shutil.rmtree(folder, ignore_errors=True)
    in_use.touch()
    try:
        client: Any = chromadb.PersistentClient(str(folder), _client_settings())
        with client:
            result = work(client)
    except (KeyboardInterrupt, SystemExit):
        # These come only between calls into Chroma, so what it has stored is sound.
        in_use.unlink(missing_ok=True)
        raise
    except BaseException as error:  # A panic in Chroma's Rust core is no Exception.
        # Chroma keeps a client that failed to start, and would hand it out again.
        Client.clear_system_cache()
        raise _DamagedError(_first_line(error)) from error
    finally:
        _blank_stray_memory(folder)
    in_use.unlink(missing_ok=True)
    return result


def _blank_stray_memory(folder: Path) -> None:
    """Until Chroma first saves an index, its files hold whatever our heap did, such as a report.

    See https://github.com/chroma-core/chroma/issues/7688.
    """
    for name in ("data_level0.bin", "length.bin"):
        for path in folder.glob(f"*/{name}"):
            if not path.with_name("index_metadata.pickle").exists():
                with path.open("r+b") as file:
                    file.write(bytes(path.stat().st_size))


def _on_server(url: str, work: Callable[["ClientAPI"], T]) -> T:
    import chromadb
    import httpx
    from chromadb.errors import InternalError
    from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential

    # A read fails while another client makes a collection's first write: "Nothing found on disk".
    patiently = Retrying(
        retry=retry_if_exception_type(InternalError),
        stop=stop_after_attempt(7),
        wait=wait_exponential(0.1),
        reraise=True,
    )
    try:
        parts = urlsplit(url)
        port = parts.port or (443 if parts.scheme == "https" else 80)
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise ValueError(url)
    except ValueError:
        raise InputError(
            "MOATCHECK_CHROMA_URL is not a web address. Write it like http://localhost:8000."
        ) from None
    try:
        # Chroma's client has no timeout, so a silent server is found out here.
        httpx.get(f"{url.rstrip('/')}/api/v2/heartbeat", timeout=10).raise_for_status()
        client: Any = chromadb.HttpClient(
            url.rstrip("/"), port, parts.scheme == "https", settings=_client_settings()
        )
        with client:
            return patiently(work, client)
    except Exception as error:  # The client raises bare Exceptions for a server's errors.
        cause = _first_line(error).replace(parts.netloc, parts.hostname)
        raise OutsideServiceError(
            f"The Chroma server at {parts.hostname}:{port} failed ({cause}). "
            "Start it, or unset MOATCHECK_CHROMA_URL to keep vectors in the workspace."
        ) from error


def _client_settings() -> Any:
    return copy(_default_settings())  # A client writes its folder into them.


@cache
def _default_settings() -> Any:
    """Reading them from the environment takes a tenth of a search."""
    from chromadb.config import Settings as ChromaSettings

    return ChromaSettings(anonymized_telemetry=False)


def _first_line(error: BaseException) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0][:200]
