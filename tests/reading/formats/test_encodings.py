import pytest

from moatcheck.errors import InputError
from moatcheck.reading.formats import decode_text

JAPANESE = "純損益は△５億ドル。\r\n売上高は前年比+4.5%。"
WESTERN = "Nestlé’s “café” sales – €4.2bn – rose 5%."


@pytest.mark.parametrize(
    "encoding",
    [
        "utf-8",
        "utf-8-sig",
        "utf-16",
        "utf-16-le",
        "utf-16-be",
        "utf-32",
        "cp932",
        "euc_jp",
        "iso2022_jp",
    ],
)
def test_japanese_survives_every_encoding(encoding):
    assert decode_text("a.txt", JAPANESE.encode(encoding)) == JAPANESE


@pytest.mark.parametrize(
    "text", ["純損益は△５億ドル", "売上高,銘柄", "Sales ▲3%", "①㈱髙島屋の売上"]
)
def test_a_few_words_of_shift_jis_are_not_destroyed(text):
    assert decode_text("a.txt", text.encode("cp932")) == text


@pytest.mark.parametrize(
    "text",
    [WESTERN, "Apple’s margin", "Décor sales", "£5m", "It’s Lowe’s", "2024’s 5–7% at £3.1bn"],
)
def test_windows_1252_is_not_taken_for_japanese(text):
    assert decode_text("a.txt", text.encode("cp1252")) == text


@pytest.mark.parametrize(
    "data", ["EPS 5円".encode("cp932"), "## 気をつけたいこと".encode("euc_jp")]
)
def test_japanese_too_short_to_tell_is_refused_and_not_garbled(data):
    with pytest.raises(InputError, match="Save it as UTF-8"):
        decode_text("a.txt", data)


@pytest.mark.parametrize("text", [JAPANESE, WESTERN])
def test_a_bad_byte_does_not_turn_utf8_into_another_encoding(text):
    with pytest.raises(InputError, match="damaged character"):
        decode_text("a.txt", text.encode() + b"\xff" + text.encode())


def test_a_damaged_character_in_utf8_is_named_by_line():
    with pytest.raises(InputError, match=r"a\.txt is UTF-8 with a damaged character on line 3"):
        decode_text("a.txt", JAPANESE.encode() + b"\n\xe5\x84")


def test_binary_data_is_refused():
    with pytest.raises(InputError, match=r"a\.txt is not text"):
        decode_text("a.txt", bytes(range(256)) * 8)


@pytest.mark.parametrize("encoding", ["utf-8", "cp932"])
def test_a_terminals_colour_codes_are_left_out(encoding):
    data = f"\x1b[1;32m{JAPANESE}\x1b[0m".encode(encoding)
    assert decode_text("a.txt", data) == JAPANESE
