"""A model's tokenizer, loaded in a quarter of the time for English and Japanese.

A multilingual vocabulary takes over a second to load. A Unigram tokenizer cuts a text only into
pieces that occur in it, so leaving out other scripts' pieces changes no id for a text without them.
"""

import json
import re
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from moatcheck.kb.search.array_files import read_arrays, write_arrays
from moatcheck.kb.search.export import PROBES, TOKENIZER_FILE

if TYPE_CHECKING:
    from tokenizers import Tokenizer

ABRIDGED_FILE = "tokenizer-abridged.npz"
# Latin-1, then punctuation, symbols, kana and kanji, then full-width forms.
_OTHER_SCRIPT = re.compile(r"[^\x00-\xff\u2000-\u9fff\uff00-\uffef]")


class WordPieces:
    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        self._source = folder / TOKENIZER_FILE
        if (arrays := read_arrays(folder / ABRIDGED_FILE)) is None:
            arrays = self._abridge()
            write_arrays(folder / ABRIDGED_FILE, arrays)
        self._abridged = Tokenizer.from_buffer(arrays[0].tobytes())
        self._whole_ids = arrays[1]

    def ids(self, text: str) -> NDArray[np.int64]:
        normalizer = self._abridged.normalizer
        if _OTHER_SCRIPT.search(text + (normalizer.normalize_str(text) if normalizer else "")):
            return np.array(self._whole.encode(text).ids, dtype=np.int64)
        return np.asarray(self._whole_ids[self._abridged.encode(text).ids], dtype=np.int64)

    @cached_property
    def _whole(self) -> "Tokenizer":
        from tokenizers import Tokenizer

        return Tokenizer.from_file(str(self._source))

    def _abridge(self) -> list[NDArray[Any]]:
        """A tokenizer's JSON, and the whole one's id for each of its own."""
        from tokenizers import Tokenizer

        source, whole = self._source.read_bytes(), self._whole
        described = json.loads(source)
        if described["model"]["type"] == "Unigram":
            pieces = described["model"]["vocab"]
            # An unknown character's score is set by the rarest piece.
            rarest = min(pieces, key=lambda piece: piece[1])
            pieces = [p for p in pieces if p is rarest or not _OTHER_SCRIPT.search(p[0])]
            described["model"]["vocab"] = pieces
            shorter = json.dumps(described, ensure_ascii=False).encode()
            abridged = Tokenizer.from_buffer(shorter)
            vocabulary, whole_ids = abridged.get_vocab(), whole.get_vocab()
            ids = np.zeros(max(vocabulary.values()) + 1, dtype=np.int64)
            for piece, own_id in vocabulary.items():
                ids[own_id] = whole_ids[piece]
            # A tokenizer may name a moved piece by its id, as it does the unknown one.
            probes = [*PROBES, "\u2e80\u2e81 <mask>"]
            if all(ids[abridged.encode(p).ids].tolist() == whole.encode(p).ids for p in probes):
                return [np.frombuffer(shorter, dtype=np.uint8), ids]
        return [np.frombuffer(source, dtype=np.uint8), np.arange(whole.get_vocab_size())]
