"""Bytes into text, in the encodings that English and Japanese desktops save."""

import codecs
import re

from moatcheck.errors import InputError
from moatcheck.reading.limits import MAX_FILE_BYTES, refuse_larger

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Enough of a file to tell its encoding by.
_SAMPLE = 200_000
# Of the characters outside ASCII, this share must be usual ones. In a wrong encoding few are.
_LEAST_USUAL = 0.6
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_KANA = re.compile("[\u3000-\u30ff\uff01-\uff5e]")
_KANJI_WORD = re.compile("[\u4e00-\u9fff]{2,}")
# Japanese bytes read as Windows-1252 give runs of accents; real Western text has them singly.
_LONE_ACCENT = re.compile(r"(?<![^\x00-\x7f])[^\x00-\x7f]{1,2}(?![^\x00-\x7f])")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_WESTERN = re.compile("[\u00a0-\u00ff‘’“”–—•…€™Œœ]")


def decode_text(name: str, data: bytes) -> str:
    """The file's text without its byte order mark. Line ends stay as they are."""
    refuse_larger(MAX_FILE_BYTES, len(data), name)
    text = _decode(name, data)
    if text is None or len(_CONTROL.findall(text, 0, _SAMPLE)) > min(len(text), _SAMPLE) / 100:
        raise InputError(
            f"{name} is not text in UTF-8, UTF-16, Shift-JIS, EUC-JP or Windows-1252. "
            "Save it as UTF-8."
        )
    return text


def _decode(name: str, data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return _attempt(data, encoding)
    if b"\0" in data[:_SAMPLE] and (text := _unmarked_utf16(data)):
        return text
    if b"\x1b$B" in data and (text := _attempt(data, "iso2022_jp_ext")):
        return text
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        _refuse_damaged_utf8(name, data, error.start)
    japanese = [text for codec in ("cp932", "euc_jis_2004") if (text := _attempt(data, codec))]
    readings = [(_japanese_share(text[:_SAMPLE]), text) for text in japanese]
    if western := _attempt(data, "cp1252"):
        readings.append((_western_share(western[:_SAMPLE]), western))
    share, text = max(readings, key=lambda reading: reading[0], default=(0.0, ""))
    return text if share >= _LEAST_USUAL else None


def _attempt(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def _unmarked_utf16(data: bytes) -> str | None:
    """Its digits and line ends put zero bytes on one side of each pair."""
    even, odd = data[:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0)
    if min(even, odd) * 3 > max(even, odd) or max(even, odd) * 50 < min(len(data), _SAMPLE):
        return None
    return _attempt(data, "utf-16-be" if even > odd else "utf-16-le")


def _refuse_damaged_utf8(name: str, data: bytes, position: int) -> None:
    """Read in another encoding, a few bad bytes would garble every sign and unit in the file."""
    text = data.decode(errors="replace")
    bad = text.count("\ufffd")
    good = len(text) - len(text.encode("ascii", "ignore")) - bad
    if good > 3 * bad:
        line = data.count(b"\n", 0, position) + 1
        raise InputError(
            f"{name} is UTF-8 with a damaged character on line {line}. "
            "Retype it there and save the file again."
        )


def _japanese_share(text: str) -> float:
    """A Western quote or accent before a letter reads as one lone, rare kanji."""
    likely = len(_KANA.findall(text)) + sum(map(len, _KANJI_WORD.findall(text)))
    likely += len(re.findall(r"(?<=[\d\u3040-\u30ff])[\u4e00-\u9fff](?![\u4e00-\u9fff])", text))
    likely += len(re.findall("[■-◯①-⑳←-↓−]", text))
    return min(1.0, likely / max(1, len(_NOT_ASCII.findall(text))))


def _western_share(text: str) -> float:
    # Word pads with runs of no-break spaces, and people draw lines with dashes and dots.
    text = re.sub("[\u00a0–—…•·]{2,}", " – ", text)
    likely = len(_WESTERN.findall("".join(_LONE_ACCENT.findall(text))))
    # A tie goes to Western text: a short file may read either way, and Japanese ones rarely tie.
    return 1.01 * likely / max(1, len(_NOT_ASCII.findall(text)))
