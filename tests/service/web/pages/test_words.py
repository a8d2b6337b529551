import re
from importlib.resources import files
from string import Formatter

import pytest

from moatcheck.pipeline.wording import wording
from moatcheck.service.web.pages.words import PACKAGE, page_words


def test_both_languages_have_the_same_phrases_and_blanks():
    def blanks(language):
        return {
            key: {field for _, field, _, _ in Formatter().parse(phrase) if field}
            for key, phrase in page_words(language).phrases.items()
            if not key.endswith("_one")
        }

    assert blanks("en") == blanks("ja")


@pytest.mark.parametrize(("call", "words"), [("t", page_words("ja")), ("say", wording("ja"))])
def test_every_phrase_that_a_template_names_exists(call, words):
    source = "".join(path.read_text("utf-8") for path in files(PACKAGE).rglob("*.jinja"))
    named = set(re.findall(rf'\b{call}\("(\w+\.\w+)"(?! ~)', source))
    assert len(named) > 40 and named - words.phrases.keys() == set()


def test_the_language_follows_the_browser_until_one_is_chosen(visit):
    visitor = visit()
    visitor.headers["Accept-Language"] = "fr-FR,ja;q=0.8,en;q=0.5"
    assert "レポートを検証する" in visitor.get("/").text
    assert "Check a report" in visitor.get("/language/en").text
