"""How alike two advantages are in kind, whichever companies they are about."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from moatcheck.kb.rulebook import FeedbackExample, starter_rulebook
from moatcheck.kb.search.vectors import StoredText, VectorCollection
from moatcheck.pipeline.wording import LANGUAGES
from moatcheck.settings import Settings

Vectors = NDArray[np.float64]

_LEGAL_WORD = re.compile("the|inc|co|corp|corporation|company|and|of|plc|ltd", re.IGNORECASE)
# A capital says nothing at the start of a sentence, except in a possessive.
_NAME = r"(?<=\S )(?<![.:!?] )[A-Z][a-z]+|(?<=[^\x00-\x7f])[A-Z][a-z]+|[A-Z][a-z]+(?=['’]s)"


def gist(text: str, ticker: str = "", company: str | None = None) -> str:
    """Without proper names, which would make any two claims about one company look alike."""
    text = " ".join(text.replace("*", "").split())
    words = re.findall(r"[\w'’]+", company or "")
    # Later words of a name, such as `Supply`, are also ordinary words.
    first = next((word for word in words if not _LEGAL_WORD.fullmatch(word)), "")
    own = {ticker, first, first.title(), first.upper()} - {""}
    name = "|".join([*map(re.escape, sorted(own)), _NAME])
    names = rf"(?<![A-Za-z])(?:{name})(?:[ &-]+[A-Z][a-z]+)*(['’]s)?(?![A-Za-z])"
    return re.sub(names, lambda found: "its" if found[1] else "it", text)


def gist_of(example: FeedbackExample) -> str:
    """With the label in front, unless the sentence already opens with it."""
    label, quote = (example.label or "").rstrip("…. "), example.quote.replace("*", "")
    text = quote if quote.startswith(label) else f"{label}: {quote}"
    return gist(text, example.ticker, example.company)


def embed(gists: Sequence[str], settings: Settings) -> Vectors:
    """Unit vectors, less what all advantages share, so that unrelated ones score near 0."""
    typical = [
        gist(example.claim.say(language), example.ticker)
        for example in starter_rulebook().examples
        for language in LANGUAGES
    ]
    entries = [StoredText("feedback", text) for text in (*typical, *gists)]
    vectors = VectorCollection("feedback", settings).vectors(entries).astype(np.float64)
    centred = vectors[len(typical) :] - vectors[: len(typical)].mean(axis=0)
    unit: Vectors = centred / np.linalg.norm(centred, axis=1, keepdims=True)
    return unit
