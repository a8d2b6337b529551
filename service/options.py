"""Settings and options as users give them, checked before any work starts."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime

from pydantic import ValidationError

from moatcheck.errors import InputError
from moatcheck.schemas.base import Language
from moatcheck.settings import Settings

LANGUAGES: dict[str, Language] = {"en": "en", "ja": "ja"}

_DATE_LAYOUTS = ("%d %m %Y", "%m %d %Y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")


def resolve_settings(settings: Settings | None = None) -> Settings:
    """The caller's own, or else the environment's."""
    try:
        return settings or Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        name = f"MOATCHECK_{fault['loc'][0]}".upper()
        raise InputError(f"{name}: {fault['msg']}. Correct it, or unset it.") from None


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
    text = unicodedata.normalize("NFKC", day).strip()
    with suppress(ValueError):
        if parts := re.fullmatch(r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?", text):
            return date(*map(int, parts.groups()))
        return date.fromisoformat(text)
    readings = set()
    for layout in _DATE_LAYOUTS:
        with suppress(ValueError):
            readings.add(datetime.strptime(re.sub(r"[-/., ]+", " ", text), layout).date())
    if len(readings) == 1:
        return readings.pop()
    raise InputError(f"--as-of {day}: is not a date. Write it like 2025-03-31.")
