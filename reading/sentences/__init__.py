"""A document as the sentences, headings and table rows that claims quote."""

import re
from datetime import date
from functools import lru_cache

from moatcheck.reading.document import Document, Sentence
from moatcheck.reading.lines import JAPANESE, plain, unwrapped
from moatcheck.reading.sentences.datelines import DateReader, Stamp
from moatcheck.reading.sentences.entries import Entries
from moatcheck.reading.sentences.reviews import with_reviews
from moatcheck.reading.sentences.walk import SentenceReader
from moatcheck.schemas.base import Language

__all__ = ["detect_language", "plain", "report_date", "sentences", "unwrapped"]


def detect_language(text: str) -> Language:
    """Japanese notes are full of English terms, so a modest share of Japanese decides."""
    japanese = re.subn(f"[{JAPANESE}]", "", text)[1]
    return "ja" if japanese * 8 > re.subn("[A-Za-z]", "", text)[1] else "en"


def sentences(document: Document) -> list[Sentence]:
    """In reading order. Each stands verbatim at its `start` in the document's text."""
    found, datelines = _walk(document)
    return with_reviews(found, [stamp.day for stamp in datelines])


def report_date(document: Document) -> date | None:
    """The latest date on which the report was written or updated.

    Where only a month is given, it is that month's last day.
    """
    found, datelines = _walk(document)
    days = {sentence.section_date for sentence in found if sentence.section_date}
    days |= {stamp.day for stamp in datelines if stamp.exact}
    months = {day.replace(day=1) for day in days}
    days |= {stamp.day for stamp in datelines if stamp.day.replace(day=1) not in months}
    return max(days, default=None)


@lru_cache(1)
def _walk(document: Document) -> tuple[list[Sentence], list[Stamp]]:
    """A check asks for the date, and then for the sentences."""
    entries = Entries(DateReader(document.text, detect_language(document.text)))
    return SentenceReader(document, entries).sentences, entries.datelines
