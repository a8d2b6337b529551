"""Write results into a folder: whole files or none, and never over someone's work."""

import hashlib
import itertools
import json
import logging
import os
import secrets
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from moatcheck.errors import InputError
from moatcheck.schemas.stages import CheckedClaims, VerifiedReport

CLAIMS, MARKDOWN, HTML = CHECK_FILES = ("claims.json", "report.md", "report.html")
DOCX, PDF = ANNOTATED = ("annotated.docx", "annotated.pdf")
# The digest of each result in a folder. Unlike times, it survives copying.
WRITTEN = ".moatcheck.json"

logger = logging.getLogger(__name__)


def require_writable(
    folder: Path, names: Iterable[str], inputs: Iterable[Path] = (), option: str = "--out"
) -> None:
    """Fail before the work instead of after it. Leaves nothing behind."""
    try:
        nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        if not nearest.is_dir():
            raise InputError(f"{nearest}: is a file, not a folder. Choose another {option}.")
        tempfile.TemporaryFile(dir=nearest).close()
        targets = [folder / name for name in names if (folder / name).exists()]
        for target in targets:
            if target.is_dir():
                raise InputError(f"{target}: is a folder, not a file. Choose another {option}.")
        for target, source in itertools.product(targets, inputs):
            if target.samefile(source):
                raise InputError(
                    f"{source}: the results would overwrite it. Choose another {option}."
                )
    except OSError as error:
        raise _unwritable(folder, error, option) from error


def write_files(folder: Path, files: Mapping[str, str | bytes], option: str = "--out") -> None:
    """Every file is complete on disk before the first one takes its name."""
    targets = [folder / name for name in files]
    drafts = {t: t.with_name(f".{t.name}.{secrets.token_hex(4)}.draft") for t in targets}
    try:
        for target in targets:
            target.parent.mkdir(parents=True, exist_ok=True)
        try:
            for draft, content in zip(drafts.values(), files.values(), strict=True):
                with draft.open("xb") as file:
                    file.write(_encoded(content))
                    file.flush()
                    os.fsync(file.fileno())
            for target, draft in drafts.items():
                draft.replace(target)
        finally:
            for draft in drafts.values():
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise _unwritable(folder, error, option) from error


def write_results(
    folder: Path, files: Mapping[str, str | bytes], outdated: Iterable[str] = ()
) -> dict[str, Path]:
    """A file in the way that is not as moatcheck wrote it is copied first. Returns where, by name.

    Earlier results that match a pattern in `outdated` are removed, unless they were edited.
    """
    written = _written(folder)
    kept, copies = {}, {}
    try:
        for name, content in files.items():
            target = folder / name
            if not target.is_file():
                continue
            found = target.read_bytes()
            if _digest(found) not in (written.get(name), _digest(content)):
                names = (f"{target.stem}.edited-{number}" for number in itertools.count(1))
                kept[name] = next(p for p in map(target.with_stem, names) if not p.exists())
                copies[str(kept[name].relative_to(folder))] = found
        stale = [
            path
            for pattern in outdated
            for path in folder.glob(pattern)
            if (name := path.relative_to(folder).as_posix()) not in files
            and written.pop(name, None) == _digest(path.read_bytes())
        ]
        written |= {name: _digest(content) for name, content in files.items()}
        write_files(folder, {**copies, **files, WRITTEN: json.dumps(written, indent=2)})
        for path in stale:
            path.unlink(missing_ok=True)
    except OSError as error:
        raise _unwritable(folder, error) from error
    for name, copy in kept.items():
        logger.warning("The earlier %s may hold your own work, so it is kept as %s.", name, copy)
    return kept


def write_check(
    folder: Path, claims: CheckedClaims, report: VerifiedReport, annotated: Mapping[str, bytes]
) -> Path | None:
    """Returns where an edited `report.md`, which holds the feedback form, was kept."""
    files: dict[str, str | bytes] = {**annotated, **check_files(claims, report)}
    return write_results(folder, files, ANNOTATED).get(MARKDOWN)


def check_files(claims: CheckedClaims, report: VerifiedReport) -> dict[str, str]:
    return {MARKDOWN: report.markdown, HTML: report.html, CLAIMS: claims_json(claims)}


def claims_json(claims: CheckedClaims) -> str:
    return claims.model_dump_json(indent=2) + "\n"


def _written(folder: Path) -> dict[str, str]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((folder / WRITTEN).read_bytes()))
    return {}


def _encoded(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content


def _digest(content: str | bytes) -> str:
    return hashlib.sha256(_encoded(content)).hexdigest()


def _unwritable(folder: Path, error: OSError, option: str = "--out") -> InputError:
    return InputError(
        f"{folder}: cannot be written to ({error.strerror}). Choose another {option}."
    )
