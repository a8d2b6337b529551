"""Read the filings that a user has supplied, before anything is stored."""

from collections.abc import Iterable, Sequence
from concurrent.futures import wait
from contextlib import suppress
from dataclasses import dataclass

from moatcheck.errors import InputError
from moatcheck.kb.filings.cache import is_parsed, load_filing
from moatcheck.kb.filings.model import Filing
from moatcheck.second_core import SecondCore
from moatcheck.service.progress import OnProgress, Progress, ignore_progress
from moatcheck.service.uploads import Upload
from moatcheck.settings import Settings

# A smaller filing is parsed in less time than a process takes to start.
LARGE_BYTES = 500_000


@dataclass(frozen=True, slots=True)
class Supplied:
    """A filing that has been read, but not yet stored."""

    filing: Filing
    data: bytes


def parse_uploads(
    uploads: Sequence[Upload], settings: Settings, on_progress: OnProgress
) -> list[Supplied]:
    parse_ahead(uploads, settings, on_progress)
    supplied = []
    for upload in uploads:
        on_progress(Progress(f"Reading {upload.name}"))
        supplied.append(Supplied(load_filing(upload.name, upload.data, settings), upload.data))
    return supplied


def parse_ahead(uploads: Sequence[Upload], settings: Settings, on_progress: OnProgress) -> None:
    """A second core works from the first file, and this one from the last."""
    large = [upload for upload in uploads if len(upload.data) >= LARGE_BYTES]
    waiting = [upload for upload in large if not is_parsed(upload.name, upload.data, settings)]
    if len(waiting) > 1:
        with SecondCore() as core:
            other = core.submit(_parse, waiting, settings)
            _parse(reversed(waiting[1:]), settings, on_progress)
            wait([other])


def most_telling_first(supplied: Sequence[Supplied]) -> list[Filing]:
    """A filing that names its company can vouch for one that gives only a CIK or a name."""
    return sorted((item.filing for item in supplied), key=lambda f: (not f.tickers, not f.cik))


def _parse(
    uploads: Iterable[Upload], settings: Settings, on_progress: OnProgress = ignore_progress
) -> None:
    with suppress(InputError):
        for upload in uploads:
            on_progress(Progress(f"Reading {upload.name}"))
            load_filing(upload.name, upload.data, settings)
