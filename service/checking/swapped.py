"""Refuse a report and a filing that were given in each other's place."""

import re
from collections.abc import Sequence

from moatcheck.errors import InputError
from moatcheck.kb.filings.model import Filing
from moatcheck.reading.document import Document
from moatcheck.reading.formats.kinds import suffix
from moatcheck.service.filings.supplied import Supplied
from moatcheck.service.uploads import Upload

_NOTE, _RELEASE, _FILED = range(3)
_COVER = re.compile(r"exchange commission\W+washington", re.IGNORECASE)
_COVER_LENGTH = 5_000


def refuse_swapped(report: Upload, document: Document, supplied: Sequence[Supplied]) -> None:
    """The note would be stored as a filing, and then verify its own figures."""
    least = min((each.filing for each in supplied), key=_standing, default=None)
    if not least or _standing(least) == _FILED:
        return
    if _standing(least) == _RELEASE and not _COVER.search(document.text, 0, _COVER_LENGTH):
        return
    from moatcheck.kb.filings.parse import parse_filing

    try:
        # Not under its own name: a note may be called "10-K review".
        as_a_filing = parse_filing(f"report{suffix(report.name)}", report.data)
    except InputError:
        return
    if _standing(as_a_filing) > _standing(least):
        raise InputError(
            f"{report.name}: is a company's filing, and {least.name} does not look like one. "
            "Give the note as the report, and the filing with --filing."
        )


def _standing(filing: Filing) -> int:
    """A note on a quarter's results can read like the release, but not like the 10-Q."""
    if filing.cik or (filing.company and filing.form.startswith("10-")):
        return _FILED
    return _RELEASE if filing.company and filing.form != "other" else _NOTE
