"""Files that cannot be read, recognised so that the message can say what to do."""

import re
from pathlib import PurePath

from moatcheck.errors import InputError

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
