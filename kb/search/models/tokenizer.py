"""A model's tokenizer, without the second and 270 MB that a hundred languages take to load.

A Unigram model chooses among the pieces that occur in a text. So its vocabulary is kept as a
table, and each text is cut by a model of just those pieces, into the same tokens.
"""

import json
import threading
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer
from tokenizers.models import Unigram

from moatcheck.kb.search.models.model_cache import PIECES_FILE, TOKENIZER_FILE


def save_tokenizer(tokenizer: Tokenizer, folder: Path) -> None:
    described = json.loads(tokenizer.to_str())
    model, added = described["model"], [token["id"] for token in described["added_tokens"]]
    is_plain_unigram = model["type"] == "Unigram" and not model["byte_fallback"]
    if is_plain_unigram and tokenizer.pre_tokenizer and max(added, default=0) < len(model["vocab"]):
        pieces, scores = map(np.array, zip(*model["vocab"], strict=True))
        # Every text needs these. An unknown character is scored from the least likely piece.
        always = list(dict.fromkeys([model["unk_id"], int(scores.argmin()), *added]))
        np.savez(folder / PIECES_FILE, pieces, scores, pieces.argsort(), always)
        model.update(vocab=[model["vocab"][number] for number in always], unk_id=0)
    (folder / TOKENIZER_FILE).write_text(json.dumps(described))


class SavedTokenizer:
    """Thread-safe."""

    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        self._lock = threading.Lock()
        self._is_whole = not (folder / PIECES_FILE).exists()
        if not self._is_whole:
            with np.load(folder / PIECES_FILE) as table:
                self._pieces, self._scores, self._order, self._always = table.values()

    def ids(self, text: str, pair: str | None = None) -> list[int]:
        if self._is_whole:
            return list(self._tokenizer.encode(text, pair).ids)
        ids = [*self._always, *self._pieces_in(f"{text} {pair or ''}")]
        scored = zip(self._pieces[ids].tolist(), self._scores[ids].tolist(), strict=True)
        model = Unigram(list(scored), 0)
        with self._lock:
            self._tokenizer.model = model
            cut = self._tokenizer.encode(text, pair)
        # The marks that frame a text have their true ids already.
        marked = zip(cut.ids, cut.special_tokens_mask, strict=True)
        return [number if is_mark else int(ids[number]) for number, is_mark in marked]

    def _pieces_in(self, text: str) -> list[int]:
        tokenizer, longest = self._tokenizer, self._pieces.itemsize // 4
        for added in tokenizer.get_added_tokens_decoder().values():
            text = text.replace(added.content, " ")
        if tokenizer.normalizer:
            text = tokenizer.normalizer.normalize_str(text)
        words = {word for word, _ in tokenizer.pre_tokenizer.pre_tokenize_str(text)}
        parts = {
            word[start:end]
            for word in words
            for start in range(len(word))
            for end in range(start + 1, min(start + longest, len(word)) + 1)
        }
        sought = np.array(list(parts), dtype=self._pieces.dtype)
        ids = self._order.take(self._pieces.searchsorted(sought, sorter=self._order), mode="clip")
        return list(np.setdiff1d(ids[self._pieces[ids] == sought], self._always))
