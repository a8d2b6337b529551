"""Write results into a folder: whole files or none, and never over someone's work."""

import itertools
import os
import secrets
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from moatcheck.errors import InputError
from moatcheck.schemas.stages import CheckedClaims, VerifiedReport

CLAIMS, MARKDOWN, HTML = CHECK_FILES = ("claims.json", "report.md", "report.html")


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
    drafts = {folder / name: folder / f".{name}.{secrets.token_hex(4)}.draft" for name in files}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        try:
            for draft, content in zip(drafts.values(), files.values(), strict=True):
                with draft.open("xb") as file:
                    file.write(content.encode() if isinstance(content, str) else content)
                    file.flush()
                    os.fsync(file.fileno())
            for target, draft in drafts.items():
                draft.replace(target)
        finally:
            for draft in drafts.values():
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise _unwritable(folder, error, option) from error


def write_check(folder: Path, claims: CheckedClaims, report: VerifiedReport) -> Path | None:
    """Write a check's three files. Returns where an edited `report.md` was kept, if there was one.

    It holds the feedback form, so a reviewer may have typed in it.
    """
    files: dict[str, str | bytes] = {}
    kept = None
    try:
        if _edited(folder):
            copies = (folder / f"report.edited-{number}.md" for number in itertools.count(1))
            kept = next(copy for copy in copies if not copy.exists())
            files[kept.name] = (folder / MARKDOWN).read_bytes()
    except OSError as error:
        raise _unwritable(folder, error) from error
    write_files(folder, {**files, **check_files(claims, report)})
    return kept


def check_files(claims: CheckedClaims, report: VerifiedReport) -> dict[str, str]:
    """claims.json comes last, so a report.md that is newer has been edited."""
    return {MARKDOWN: report.markdown, HTML: report.html, CLAIMS: claims_json(claims)}


def claims_json(claims: CheckedClaims) -> str:
    return claims.model_dump_json(indent=2) + "\n"


def _edited(folder: Path) -> bool:
    report, claims = folder / MARKDOWN, folder / CLAIMS
    return report.exists() and (
        not claims.exists() or report.stat().st_mtime_ns > claims.stat().st_mtime_ns
    )


def _unwritable(folder: Path, error: OSError, option: str = "--out") -> InputError:
    return InputError(
        f"{folder}: cannot be written to ({error.strerror}). Choose another {option}."
    )
