"""Keep each embedding model's ONNX export, made once, under `settings.model_cache`."""

import hashlib
import json
import logging
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from moatcheck.errors import OutsideServiceError
from moatcheck.kb.search import export

EXPORT_VERSION = 1
UNSUPPORTED_FILE = "unsupported.txt"

logger = logging.getLogger(__name__)


def export_folder(name: str, cache: Path) -> Path:
    identity = name
    if Path(name).is_dir():
        # A model trained again into the same folder is another model.
        files = sorted(path for path in Path(name).resolve().rglob("*") if path.is_file())
        identity = repr([(str(p), p.stat().st_size, p.stat().st_mtime_ns) for p in files])
    digest = hashlib.sha256(f"{EXPORT_VERSION} {identity}".encode()).hexdigest()[:12]
    readable = re.sub(r"[^A-Za-z0-9]+", "-", Path(name).name)[:60]
    return cache / "embedders" / f"{readable}-{digest}"


def ensure_export(name: str, folder: Path) -> str | None:
    """The digest of the export in `folder`, made if need be. None if the model needs torch."""
    if digest := _intact_digest(folder):
        return digest
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not _intact_digest(folder) and not (folder / UNSUPPORTED_FILE).exists():
                _export(name, folder)
    except OSError as error:
        logger.warning("Cannot keep the embedding model in %s: %s", folder.parent, error)
    return _intact_digest(folder)


def discard_export(folder: Path) -> None:
    (folder / export.MANIFEST_FILE).unlink(missing_ok=True)


def not_loaded(name: str, cause: str) -> OutsideServiceError:
    return OutsideServiceError(
        f"The embedding model {name} could not be downloaded or loaded ({cause}). Connect to "
        "the internet for the first run, or set MOATCHECK_EMBEDDER to a folder that holds it."
    )


def _intact_digest(folder: Path) -> str | None:
    try:
        manifest = json.loads((folder / export.MANIFEST_FILE).read_bytes())
        if all((folder / name).stat().st_size == size for name, size in manifest["sizes"].items()):
            # Damaged weights would load, and give other vectors without a word.
            with (folder / export.NETWORK_FILE).open("rb") as network:
                digest = hashlib.file_digest(network, "sha256").hexdigest()
            return digest if digest == manifest["sha256"] else None
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        pass
    return None


def _export(name: str, folder: Path) -> None:
    logger.warning("Preparing the embedding model %s. This happens once.", name)
    draft = folder.with_name(f"{folder.name}.draft")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    try:
        # -P keeps a user's own modules in the working directory from shadowing libraries.
        process = subprocess.run(
            [sys.executable, "-P", "-m", export.__name__, name, str(draft)],
            env={**os.environ, "HF_HUB_DISABLE_TELEMETRY": "1", "ORT_DISABLE_TELEMETRY": "1"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
        )
        cause = process.stderr.strip().rpartition("\n")[2]
        if process.returncode == export.EXIT_NOT_LOADED:
            raise not_loaded(name, cause)
        if process.returncode:
            logger.warning("%s could not be exported and will run more slowly: %s", name, cause)
        if process.returncode in (0, export.EXIT_UNSUPPORTED):
            shutil.rmtree(folder, ignore_errors=True)
        if process.returncode == 0:
            draft.rename(folder)
        elif process.returncode == export.EXIT_UNSUPPORTED:
            folder.mkdir()
            (folder / UNSUPPORTED_FILE).write_text(cause, encoding="utf-8")
    finally:
        shutil.rmtree(draft, ignore_errors=True)
