"""The segments, products and places that a company splits its figures by."""

import re
from collections.abc import Callable, Iterator, Sequence

from moatcheck.kb.figures.lines import CHANGE, NOTHING, PERCENT, Terms
from moatcheck.kb.filings.model import Filing
from moatcheck.reading.figures.glossary import glossary

_SEGMENT_AXIS = re.compile(r"[Ss]egments?Axis|ProductOrServiceAxis|GeographicalAxis|ChannelAxis")
_BREAKDOWN = re.compile(
    r"by (?:\w+ ){0,2}(?:segment|categor|geograph|region|product|channel)"
    r"|segment (?:information|reporting)|reportable segments|disaggregat",
    re.IGNORECASE,
)
# In terms. A longer label describes a row and names no segment.
LONGEST_NAME = 4
Read = Callable[[str], Terms]


def find_segments(filings: Sequence[Filing], label: Read, member: Read) -> frozenset[Terms]:
    """`label` gives the terms of a printed label, and `member` those of an XBRL member."""
    words = glossary()
    found = {frozenset({place}) for place in (*words.places, "corpor")}
    for filing in filings:
        is_tagged = any(figure.dimensions for figure in filing.figures)
        found.update(_tagged(filing, label, member) if is_tagged else _untagged(filing, label))
    return frozenset(terms for terms in found if terms and not terms & words.metrics)


def _tagged(filing: Filing, label: Read, member: Read) -> Iterator[Terms]:
    """Each member, and the label that it is printed under."""
    words = glossary()
    for figure in filing.figures:
        members = [member(name) for axis, name in figure.dimensions if _SEGMENT_AXIS.search(axis)]
        yield from (terms - words.light for terms in members)
        printed = label(figure.label) if len(members) == 1 else NOTHING
        if printed and not printed & words.metrics and printed & members[0]:
            yield printed - words.light


def _untagged(filing: Filing, label: Read) -> Iterator[Terms]:
    """The rows or columns of a table that says it is a breakdown."""
    words = glossary()
    breakdowns = {
        passage.id
        for passage in filing.passages
        if passage.rows and _BREAKDOWN.search(" ".join((passage.title, *passage.headings[-1:])))
    }
    for figure in filing.figures:
        if figure.passage in breakdowns and figure.unit == "money" and not figure.change:
            for text in figure.columns if label(figure.label) & words.metrics else [figure.label]:
                terms = label(text) - words.light - words.bases
                if len(terms) <= LONGEST_NAME and not terms & {CHANGE, PERCENT}:
                    yield terms
