import random

import pytest
from tokenizers import Tokenizer, models, pre_tokenizers

from moatcheck.kb.search import model_cache, shared_embedder
from moatcheck.kb.search.export import TOKENIZER_FILE
from moatcheck.kb.search.word_pieces import ABRIDGED_FILE, WordPieces
from moatcheck.service.checking import DEMO
from moatcheck.settings import Settings


def test_the_abridged_vocabulary_gives_the_whole_ones_ids():
    settings = Settings()
    shared_embedder(settings).load()
    folder = model_cache.export_folder(settings.embedder, settings.model_cache)
    whole, pieces = Tokenizer.from_file(str(folder / TOKENIZER_FILE)), WordPieces(folder)
    assert (folder / ABRIDGED_FILE).stat().st_size < 0.7 * (folder / TOKENIZER_FILE).stat().st_size

    texts = (DEMO / "report.md").read_text("utf-8").splitlines()
    # Normalised, µ and ㎛ turn into Greek.
    texts += ["", "5 µm", "5㎛", "ﾌﾞﾗﾝﾄﾞ力は１０％▲", "Выручка rose", "<s> <mask>", "Nestlé ¥3"]
    chance = random.Random(0)
    scripts = [(0, 0x7F), (0, 0xFF), (0x2000, 0x33FF), (0x4E00, 0x9FFF), (0xFF00, 0xFFEF)]
    for _ in range(2_000):
        texts.append("".join(chr(chance.randint(*chance.choice(scripts))) for _ in range(12)))
    assert [t for t in texts if pieces.ids(t).tolist() != whole.encode(t).ids] == []


@pytest.mark.parametrize(
    "model",
    [
        models.WordLevel({"?": 0, "ж": 1, "ab": 2}, "?"),
        models.Unigram([("?", 0), ("ж", -1), ("ab", -2), ("z", -9)], 0),
        models.Unigram([("ж", -1), ("?", 0), ("ab", -2), ("z", -9)], 1),
    ],
)
def test_any_tokenizer_keeps_its_ids_even_after_damage_to_the_abridged_file(model, tmp_path):
    whole = Tokenizer(model)
    whole.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    whole.save(str(tmp_path / TOKENIZER_FILE))
    for _ in range(2):
        for text in ("ab c", "ab ж"):
            assert WordPieces(tmp_path).ids(text).tolist() == whole.encode(text).ids
        (tmp_path / ABRIDGED_FILE).write_bytes(b"PK\x03\x04junk")
