"""Words, numbers and Japanese bigrams, ranked by BM25."""

import logging
import math
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
import Stemmer
from numpy.typing import NDArray

Scores = NDArray[np.float64]

_CJK = "\u3005\u3041-\u3096\u30a1-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7af"
_TOKEN = re.compile(
    rf"(?P<number>\d+(?:,\d{{3}}(?!\d))*(?:\.\d+)?)|(?P<cjk>[{_CJK}]+)"
    rf"|(?P<word>[^\W\d_{_CJK}]+(?:&[a-z]\b)?)|(?P<stop>[.;:|\n。、])"
)
_HIRAGANA = re.compile("[\u3041-\u3096]+")
_STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a an and are as at be been being but by can did do does for from had has have if in
        into is it its of on or our s such than that the their them then there these they this
        those to was we were which while who will with would""",
    )
)
# A text that shares about two rare terms with a query scores this many times the highest IDF.
_GOOD_MATCH = 1.0


def tokenize(text: str) -> list[str]:
    """Stems, numbers without separators, pairs of neighbouring words, and CJK bigrams.

    >>> tokenize("Net sales of $1,200.50")
    ['net', 'sale', 'net sale', '1200.5']
    """
    tokens: list[str] = []
    previous = ""
    for number, cjk, word, _stop in _TOKEN.findall(unicodedata.normalize("NFKC", text).lower()):
        if word:
            if word in _STOP_WORDS:
                continue
            stem = _stem(word)
            tokens.append(stem)
            if previous:
                tokens.append(f"{previous} {stem}")
            previous = stem
            continue
        previous = ""
        if number:
            plain = number.replace(",", "")
            tokens.append(plain.rstrip("0").rstrip(".") if "." in plain else plain)
        elif cjk:
            # Runs of hiragana are particles and endings: the stop words of Japanese.
            bigrams = [first + second for first, second in pairwise(cjk)] or [cjk]
            tokens.extend(bigram for bigram in bigrams if not _HIRAGANA.fullmatch(bigram))
    return tokens


@lru_cache(100_000)
def _stem(word: str) -> str:
    # A Stemmer must not be shared between threads, and costs little to make.
    return str(Stemmer.Stemmer("english", 0).stemWord(word))


class BM25:
    def __init__(self, texts: Sequence[str]) -> None:
        import bm25s

        logging.getLogger("bm25s").setLevel(logging.WARNING)  # It sets itself to DEBUG.
        self._count = len(texts)
        self._ids: dict[str, int] = {}
        documents = [
            [self._ids.setdefault(token, len(self._ids)) for token in tokenize(text)]
            for text in texts
        ]
        self._index = bm25s.BM25(k1=1.2, b=0.75, dtype="float64")
        if self._ids:
            self._index.index((documents, self._ids), create_empty_token=False, show_progress=False)

    def scores(self, query: str) -> Scores:
        """One for each text, from 0 to 1. The best gets 1 unless it is itself a weak match."""
        ids = [self._ids[token] for token in dict.fromkeys(tokenize(query)) if token in self._ids]
        if not ids:
            return np.zeros(self._count)
        raw: Scores = self._index.get_scores_from_ids(ids)
        return raw / max(float(raw.max()), _GOOD_MATCH * math.log(1 + self._count))
