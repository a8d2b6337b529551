"""A document as the sentences, headings and table rows that claims quote."""

import re
from dataclasses import replace
from datetime import date

from moatcheck.reading.document import Document, Sentence
from moatcheck.reading.lines import JAPANESE, plain
from moatcheck.reading.sentences.walk import Walk
from moatcheck.schemas.base import Language

__all__ = ["detect_language", "plain", "report_date", "sentences"]

_INITIAL = re.compile(
    r"\binitia(?:l|tion|ting)\b|\boriginal (?:thesis|report)|期初|初回|当初|新規カバ", re.IGNORECASE
)
_REVIEW = re.compile(
    r"\b(?:quarterly|earnings) (?:review|update)s?\b|\bfollow-ups?\b|^updates$"
    r"|(?:四半期|決算)(?:レビュー|フォロー)|追記",
    re.IGNORECASE,
)


def detect_language(text: str) -> Language:
    """Japanese notes are full of English terms, so a modest share of Japanese decides."""
    japanese = re.subn(f"[{JAPANESE}]", "", text)[1]
    return "ja" if japanese * 8 > re.subn("[A-Za-z]", "", text)[1] else "en"


def sentences(document: Document) -> list[Sentence]:
    """In reading order. Each stands verbatim at its `start` in the document's text."""
    walk = Walk(document, detect_language(document.text))
    initial = _initial_date(walk)
    return [
        replace(sentence, later_review=True)
        if sentence.section_date and sentence.section_date > initial
        else sentence
        for sentence in walk.sentences
    ]


def report_date(document: Document) -> date | None:
    """The latest date on which the report was written or updated.

    Where only a month is given, it is that month's last day.
    """
    walk = Walk(document, detect_language(document.text))
    days = [sentence.section_date for sentence in walk.sentences if sentence.section_date]
    days += [day for exact, day in walk.datelines if exact]
    months = [day for exact, day in walk.datelines if not exact]
    days += [
        month for month in months if not any(d.replace(day=1) == month.replace(day=1) for d in days)
    ]
    return max(days, default=None)


def _initial_date(walk: Walk) -> date:
    """That of the section called initial; else the earliest outside the quarterly reviews."""
    named, others = [], [day for _, day in walk.datelines]
    for sentence in walk.sentences:
        if sentence.section_date:
            titles = [*sentence.headings, *([sentence.text] if sentence.kind == "heading" else [])]
            if any(map(_REVIEW.search, titles)):
                continue
            others.append(sentence.section_date)
            if sentence.kind == "heading" and _INITIAL.search(sentence.text):
                named.append(sentence.section_date)
    if named or others:
        return min(named or others)
    # Only reviews are dated. They follow an undated report, or the first of them is the report.
    undated = sum(s.kind != "heading" and not s.section_date for s in walk.sentences)
    dated = (s.section_date for s in walk.sentences if s.section_date)
    return date.min if undated > 2 else min(dated, default=date.min)
