"""Settings and options as users give them, checked before any work starts."""

import os
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import get_args

from pydantic import ValidationError
from pydantic_settings import SettingsError

from moatcheck.errors import InputError
from moatcheck.reading.dates import possible_days
from moatcheck.schemas.base import Language
from moatcheck.settings import Settings

PathLike = str | os.PathLike[str]
LANGUAGES: dict[str, Language] = {language: language for language in get_args(Language)}

# Each option that a message may name, and the field that takes its place off the command line.
_FIELDS = {
    "--ticker": "ticker",
    "--filing": "filings",
    "--lang": "language",
    "--as-of": "as_of",
    "--top-k": "top_k",
    "--engine": "engine",
    "--route": "route",
    "--years": "years",
    "--run": "run_id",
}
_OPTION = re.compile(rf"(?<![\w-])(?:{'|'.join(_FIELDS)})\b")


@dataclass(frozen=True, kw_only=True)
class ResearchOptions:
    """What `moatcheck research` takes, but for the question and where to write."""

    engine: str | None = None
    """`quick`, `coverage`, `cascade`, `consensus` or `deep`. Unset: `quick`; for a plan, `deep`."""
    route: str | None = None
    sources: PathLike | Iterable[PathLike] = ()
    """Files and folders. With none, the workspace's filings are searched."""
    web: bool = False
    format: str = "md"
    thorough: bool = False
    plan: PathLike | None = None
    subject: Iterable[str] = ()
    """Who the question is about: a name, then any other names for it."""
    official_domains: Iterable[str] = ()
    allow_private: Iterable[str] = ()
    """Hosts whose pages may be read though their address is private. `*` allows all."""
    stop_at_confidence: float | None = None
    llm: str | None = None


def resolve_settings(settings: Settings | None = None) -> Settings:
    """The caller's own, or else the environment's."""
    try:
        return settings or Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        name = f"MOATCHECK_{fault['loc'][0]}".upper()
        raise InputError(f"{name}: {fault['msg']}. Correct it, or unset it.") from None
    except SettingsError as error:
        # The library names the setting only in its message.
        name = re.sub(r'.*?field "(\w+)".*', r"MOATCHECK_\1", str(error)).upper()
        raise InputError(f"{name}: is not JSON. Correct it, or unset it.") from None


def parse_path(path: PathLike) -> Path:
    """`~` is the home folder. `Path.expanduser` would fail on a file named like `~$note.docx`."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def several(values: str | Iterable[str]) -> list[str]:
    """A lone string is one value, not a list of letters."""
    return [values] if isinstance(values, str) else list(values)


def parse_language(language: str | None) -> Language | None:
    if language is None:
        return None
    if chosen := LANGUAGES.get(unicodedata.normalize("NFKC", language).strip().lower()):
        return chosen
    raise InputError(f"--lang {language}: is not a language that reports come in. Use en or ja.")


def parse_date(day: date | str | None) -> date | None:
    """Also as a spreadsheet saves it, unless it could be two days, as 03/04/2025 could."""
    if not isinstance(day, str):
        return day.date() if isinstance(day, datetime) else day
    readings = possible_days(day)
    if len(readings) == 1:
        return readings.pop()
    if readings:
        days = " or ".join(map(str, sorted(readings)))
        raise InputError(f"--as-of {day}: could be {days}. Write the one that you mean.")
    raise InputError(f"--as-of {day}: is not a date. Write it like 2025-03-31.")


def with_field_names(message: str, shown: str = "`{}`") -> str:
    """Messages name the command line's options. Requests and manifests have fields instead."""
    return _OPTION.sub(lambda option: shown.format(_FIELDS[option[0]]), message)
