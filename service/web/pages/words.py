"""The pages' own words, in the reader's language. The report's are in `pipeline.wording`."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from fastapi import Request

from moatcheck.pipeline.wording import LANGUAGES, Wording
from moatcheck.schemas.base import Language

PACKAGE = "moatcheck.service.web.pages"
LANGUAGE = "moatcheck_language"


class _PageWording(Wording):
    def __init__(self, language: Language) -> None:
        self.language = language
        text = files(PACKAGE).joinpath("wording", f"{language}.toml").read_text("utf-8")
        self.phrases = {
            f"{section}.{name}": phrase
            for section, phrases in tomllib.loads(text).items()
            for name, phrase in phrases.items()
        }


@cache
def page_words(language: Language) -> Wording:
    return _PageWording(language)


def words_for(request: Request) -> Wording:
    """In the language that was chosen here, or else the first of ours that the browser asks for."""
    asked = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("accept-language", "").lower())
    wanted = (request.cookies.get(LANGUAGE), *asked)
    return page_words(next((ours for each in wanted for ours in LANGUAGES if ours == each), "en"))
