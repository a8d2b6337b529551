"""Words, numbers and Japanese bigrams, ranked by BM25."""

import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import pairwise

from moatcheck.kb.search.postings import Postings, Scores, TermNumbers
from moatcheck.reading.figures.glossary import stem

_CJK = "\u3005\u3041-\u3096\u30a1-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7af"
_TOKEN = re.compile(
    rf"(?P<number>\d+(?:,\d{{3}}(?!\d))*(?:\.\d+)?)|(?P<cjk>[{_CJK}]+)"
    rf"|(?P<word>[^\W\d_{_CJK}]+(?:&[a-z]\b)?)|(?P<stop>[.;:|\n。、])"
)
_HIRAGANA = "".join(map(chr, range(0x3041, 0x3097)))
_STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a an and are as at be been being but by can did do does for from had has have if in
        into is it its of on or our s such than that the their them then there these they this
        those to was we were which while who will with would""",
    )
)
# BM25's usual values.
_K1, _B = 1.2, 0.75


def tokenize(text: str, synonyms: Mapping[str, str] | None = None) -> list[str]:
    """Stems, numbers without separators, pairs of neighbouring words, and CJK bigrams.

    `synonyms` replaces one stem by another.

    >>> tokenize("Net sales of $1,200.50")
    ['net', 'sale', 'net sale', '1200.5']
    """
    tokens: list[str] = []
    previous = ""
    for number, cjk, word, _stop in _TOKEN.findall(unicodedata.normalize("NFKC", text).lower()):
        if word:
            if word in _STOP_WORDS:
                continue
            term = stem(word)
            if synonyms:
                term = synonyms.get(term, term)
            tokens.append(term)
            if previous:
                tokens.append(f"{previous} {term}")
            previous = term
            continue
        previous = ""
        if number:
            plain = number.replace(",", "")
            tokens.append(plain.rstrip("0").rstrip(".") if "." in plain else plain)
        elif cjk:
            # Runs of hiragana are particles and endings: the stop words of Japanese.
            bigrams = [first + second for first, second in pairwise(cjk)] or [cjk]
            tokens.extend(bigram for bigram in bigrams if bigram.strip(_HIRAGANA))
    return tokens


class BM25:
    def __init__(self, texts: Sequence[str]) -> None:
        self._vocabulary = TermNumbers()
        self._postings = Postings([self._vocabulary.add(tokenize(text)) for text in texts], _K1, _B)
        # About what a text scores that shares two rare terms with the query.
        self._good_match = math.log(1 + len(texts)) * (_K1 + 1)

    def scores(self, query: str) -> Scores:
        """One for each text, from 0 to 1. The best gets 1 unless it is itself a weak match."""
        terms = list(self._vocabulary.known(tokenize(query)).values())
        raw: Scores = self._postings.rarity(terms) @ self._postings.presence(terms)
        return raw / max(raw.max(), self._good_match) if raw.any() else raw
