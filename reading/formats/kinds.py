"""Bytes into text, and what is said of files that cannot be read."""

import re
from contextlib import suppress
from pathlib import PurePath

from moatcheck.errors import InputError
from moatcheck.reading.limits import MAX_FILE_BYTES, refuse_larger

ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_SIGNATURES = {
    _OLD_OFFICE: "in an old Office or Outlook format",
    b"{\\rtf": "an RTF file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"II*\0": "a picture",
    b"MM\0*": "a picture",
    b"\x1f\x8b": "a compressed archive",
    b"Rar!\x1a": "a compressed archive",
    b"7z\xbc\xaf": "a compressed archive",
}
# Read as text, such a file has "=" and a line break in the middle of its figures.
_ENCODED_MAIL = re.compile(
    rb"^Content-Transfer-Encoding: *(?:quoted-printable|base64)", re.IGNORECASE | re.MULTILINE
)
# Text copied from a terminal keeps these, and the 32m of its green would be read as a figure.
_COLOUR_CODE = re.compile(rb"\x1b\[[\d;]*m")
# What English and Japanese desktops save.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp932", "euc_jis_2004", "iso2022_jp_2", "cp1252"),
)
# Nearly any bytes pass for Windows-1252. These show that they were Japanese or damaged UTF-8.
_GARBLED = re.compile("[‚ƒˆ‰‹¤]|â€|[^\x00-\x7f\xa0–—…•·“”‘’]{4}")


def decode_text(name: str, data: bytes) -> str:
    """The file's text without its byte order mark. Line ends stay as they are."""
    refuse_larger(MAX_FILE_BYTES, len(data), name)
    data = data if b"\0" in data else _COLOUR_CODE.sub(b"", data)
    # chardet takes 0.2 s to load. UTF-16 and ISO-2022-JP can pass for UTF-8, but for these bytes.
    if b"\0" not in data and b"\x1b" not in data:
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    import chardet

    encoding = chardet.detect(
        data, max_bytes=MAX_FILE_BYTES, compat_names=False, include_encodings=_ENCODINGS
    )["encoding"]
    with suppress(UnicodeDecodeError):
        text = data.decode(encoding or "ascii")
        if encoding and not (encoding == "cp1252" and _GARBLED.search(text)):
            return text
    raise _not_text(name, data)


def _not_text(name: str, data: bytes) -> InputError:
    text = data.decode(errors="replace")
    bad = text.count("\ufffd")
    if 0 < 4 * bad < len(text) - len(text.encode("ascii", "ignore")):
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        return InputError(
            f"{name} is UTF-8 with a damaged character on line {line}. "
            "Retype it there and save the file again."
        )
    return InputError(
        f"{name} is not text in UTF-8, UTF-16, Shift-JIS, EUC-JP or Windows-1252. Save it as UTF-8."
    )


def suffix(name: str) -> str:
    return PurePath(name).suffix.lower()


def empty(name: str) -> InputError:
    return InputError(f"{name} is empty. Check that it is the right file and that it was saved.")


def refuse_unsupported(name: str, data: bytes, wanted: str) -> None:
    """`wanted` lists the formats that the caller does read."""
    if not data:
        raise empty(name)
    if data.startswith(_OLD_OFFICE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise InputError(f"{name} is protected by a password. Save a copy without one.")
    if PurePath(name).name.startswith("~$"):
        raise InputError(f"{name} is Office's lock file. Use the file whose name has no ~$.")
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise InputError(f"{name} is {kind}, which cannot be read. Save it as {wanted}.")
    if re.match(rb"[\w-]+: ", data) and _ENCODED_MAIL.search(data, 0, 100_000):
        raise InputError(
            f"{name} is a saved mail or web archive, which cannot be read. Save it as {wanted}."
        )
