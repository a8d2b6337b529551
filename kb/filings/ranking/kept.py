"""Keep the word index of a company's filings in the workspace, so that they are read only once."""

import pickle
from collections.abc import Hashable, Sequence
from threading import Lock

from cachetools import LRUCache, cached

from moatcheck.kb.cache_files import read_sound, write_whole
from moatcheck.kb.filings.cache import company_folder, stamp_of
from moatcheck.kb.filings.model import Filing
from moatcheck.kb.filings.ranking.word_index import WordIndex
from moatcheck.settings import Settings

REMEMBERED_COMPANIES = 8


def _key(ticker: str, filings: Sequence[Filing], settings: Settings) -> Hashable:
    return settings.home, ticker, stamp_of(filings)


@cached(LRUCache(REMEMBERED_COMPANIES), key=_key, lock=Lock())
def kept_index(ticker: str, filings: Sequence[Filing], settings: Settings) -> WordIndex:
    path, stamp = company_folder(ticker, settings) / "words", stamp_of(filings)
    data = read_sound(path, stamp)
    index = WordIndex([f.passages for f in filings]) if data is None else pickle.loads(data)
    # One filing is indexed quickly enough.
    if data is None and len(filings) > 1:
        write_whole(path, lambda: stamp + pickle.dumps(index), f"the words of {ticker}")
    return index
