"""What a sentence is about, in terms that an English filing and a Japanese note can share."""

import re
import unicodedata
from functools import cache

from moatcheck.kb.search.lexical import tokenize
from moatcheck.reading.phrases import load_phrases


def subjects(text: str) -> set[str]:
    """The subjects of subjects.toml that the text touches.

    >>> subjects("知名度が高い") == subjects("A household name") == {"brand"}
    True
    """
    terms, anywhere = _terms()
    found = [*tokenize(text), *anywhere.findall(unicodedata.normalize("NFKC", text))]
    return {terms[term] for term in found if term in terms}


@cache
def _terms() -> tuple[dict[str, str], re.Pattern[str]]:
    """Each term's subject, and the terms that no space sets off."""
    terms, unspaced = {}, []
    for subject, line in load_phrases(__file__, "subjects.toml").items():
        for term in line.split(", "):
            if term.isascii():
                # The last token of two words is their pair.
                terms[tokenize(term)[-1]] = subject
            else:
                terms[term] = subject
                unspaced.append(term)
    return terms, re.compile("|".join(sorted(unspaced, key=len, reverse=True)))
