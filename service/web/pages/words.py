"""The pages' own words, in the reader's language. The report's are in `pipeline.wording`."""

import re
from functools import cache

from fastapi import Request

from moatcheck.pipeline.wording import LANGUAGES, Phrasebook
from moatcheck.reading.phrases import load_phrases
from moatcheck.schemas.base import Language

PACKAGE = "moatcheck.service.web.pages"
LANGUAGE = "moatcheck_language"


@cache
def page_words(language: Language) -> Phrasebook:
    return Phrasebook(language, load_phrases(__file__, f"wording/{language}.toml"))


def words_for(request: Request) -> Phrasebook:
    """In the language that was chosen here, or else the first of ours that the browser asks for."""
    asked = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("accept-language", "").lower())
    wanted = (request.cookies.get(LANGUAGE), *asked)
    return page_words(next((ours for each in wanted for ours in LANGUAGES if ours == each), "en"))
