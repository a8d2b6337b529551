"""Keep each model's ONNX form, made once, under `settings.model_cache`."""

import hashlib
import logging
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from moatcheck.errors import InputError, OutsideServiceError

CONVERSION_VERSION = 3
NETWORK_FILE = "model.onnx"
TOKENIZER_FILE = "tokenizer.json"
PIECES_FILE = "pieces.npz"
POOLING_FILE = "pooling.txt"
CLASSIFIER_FILE = "classifier.npz"
DIGEST_FILE = "sha256.txt"
_ROLES = {"embedder": "embedding model", "reranker": "reranker"}

logger = logging.getLogger(__name__)


def model_folder(name: str, cache: Path) -> Path:
    identity = name
    if Path(name).is_dir():
        # A model trained again into the same folder is another model.
        files = sorted(path for path in Path(name).resolve().rglob("*") if path.is_file())
        identity = repr([(str(p), p.stat().st_size, p.stat().st_mtime_ns) for p in files])
    digest = hashlib.sha256(f"{CONVERSION_VERSION} {identity}".encode()).hexdigest()[:12]
    readable = re.sub(r"[^A-Za-z0-9]+", "-", Path(name).name)[:60]
    return cache / "embedders" / f"{readable}-{digest}"


def ensure_converted(name: str, folder: Path, role: str = "embedder") -> str:
    """The digest of the model in `folder`, which is made if it is absent or damaged."""
    if digest := _intact_digest(folder):
        return digest
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            return _intact_digest(folder) or _convert(name, folder, role)
    except OSError as error:
        raise InputError(
            f"{folder.parent}: cannot keep the embedding model ({error.strerror}). "
            "Set MOATCHECK_MODEL_CACHE to a folder that you can write to."
        ) from error


def recorded_digest(folder: Path) -> str:
    """Empty until the model has been converted."""
    try:
        return re.sub("[^0-9a-f]", "", (folder / DIGEST_FILE).read_text(errors="replace"))
    except OSError:
        return ""


def _intact_digest(folder: Path) -> str | None:
    """Damaged weights would load, and give other vectors without a word."""
    try:
        digest = recorded_digest(folder)
        return digest if digest and digest == _digest(folder) else None
    except OSError:
        return None


def _digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(set(folder.iterdir()) - {folder / DIGEST_FILE}):
        with path.open("rb") as file:
            hashlib.file_digest(file, lambda: digest)
    return digest.hexdigest()


def _convert(name: str, folder: Path, role: str) -> str:
    logger.warning("Preparing the %s %s. This happens once.", _ROLES[role], name)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    # -P keeps a user's own modules in the working directory from shadowing libraries.
    process = subprocess.run(
        [
            sys.executable,
            "-P",
            "-m",
            "moatcheck.kb.search.models.conversion",
            role,
            name,
            str(folder),
        ],
        env={**os.environ, "HF_HUB_DISABLE_TELEMETRY": "1", "ORT_DISABLE_TELEMETRY": "1"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if process.returncode:
        shutil.rmtree(folder, ignore_errors=True)
        cause = process.stderr.strip().rpartition("\n")[2]
        raise OutsideServiceError(
            f"The {_ROLES[role]} {name} could not be downloaded or loaded ({cause}). Connect to "
            f"the internet for the first run, or set MOATCHECK_{role.upper()} to a folder that "
            "holds it."
        )
    digest = _digest(folder)
    (folder / DIGEST_FILE).write_text(digest)
    return digest
