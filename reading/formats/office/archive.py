"""The zip files of XML that Word, Excel and PowerPoint save, opened within limits."""

import io
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from lxml import etree

from moatcheck.errors import InputError
from moatcheck.reading import limits

Element = etree._Element
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


def damaged(name: str) -> InputError:
    return InputError(f"{name} is damaged or was cut short. Open it and save a new copy.")


class Archive:
    def __init__(self, name: str, data: bytes) -> None:
        self._name = name
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _ZIP_FAULTS:
            raise damaged(name) from None
        # zipfile reads no more than an entry declares, so the declared sizes can be trusted.
        entries = self._zip.infolist()
        limits.refuse_over(limits.MAX_ZIP_ENTRIES, len(entries), name, "parts")
        size = sum(entry.file_size for entry in entries)
        limits.refuse_larger(limits.MAX_UNZIPPED_BYTES, size, name, " when unzipped")
        markup = sum(e.file_size for e in entries if e.filename.endswith((".xml", ".rels")))
        limits.refuse_larger(limits.MAX_MARKUP_BYTES, markup, name, " of XML when unzipped")
        if any(entry.flag_bits & 1 for entry in entries):
            raise InputError(f"{name} is protected by a password. Save a copy without one.")
        if any(e.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for e in entries):
            raise damaged(name)
        self.names = [entry.filename for entry in entries]

    def xml(self, part: str) -> Element:
        """The part's root, or an empty element if there is no such part."""
        if part not in self.names:
            return etree.Element("absent")
        parser = etree.XMLParser(
            resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
        )
        try:
            with self._zip.open(part) as file:
                root = etree.fromstring(file.read(limits.MAX_MARKUP_BYTES), parser)
        except etree.XMLSyntaxError as error:
            raise too_deep(self._name) if "depth" in str(error) else damaged(self._name) from None
        except _ZIP_FAULTS:
            raise damaged(self._name) from None
        if getattr(root.getroottree().docinfo, "doctype", ""):
            raise InputError(
                f"{self._name} declares XML entities, which Office never writes. "
                "Open it and save a new copy."
            )
        refuse_deep(self._name, root)
        return root

    @contextmanager
    def for_library(self) -> Iterator[None]:
        """Around a library that parses the parts in its own way: the limits are applied first."""
        for part in self.names:
            if part.endswith((".xml", ".rels")):
                self.xml(part)
        try:
            # Warnings about styles and validations do not bear on the text.
            with warnings.catch_warnings(action="ignore"):
                yield
        except InputError:
            raise
        except Exception:  # They let any error out of a damaged file.
            raise damaged(self._name) from None


def too_deep(name: str) -> InputError:
    return InputError(
        f"{name} nests its markup more than {limits.MAX_NESTING} deep. Save it as PDF or text."
    )


def refuse_deep(name: str, root: Element) -> None:
    if root.xpath("boolean(" + "/".join(["*"] * limits.MAX_NESTING) + ")"):
        raise too_deep(name)
