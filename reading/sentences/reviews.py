"""Which sentences were added after the initial report."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import groupby

from moatcheck.reading.document import Sentence

# The lines in one row of an opening table whose dates do not show it, and the entries below that.
LONG_CELL, MANY_ENTRIES = 8, 5

_INITIAL = re.compile(
    r"\binitia(?:l|tion|ting)\b|\boriginal (?:thesis|report)"
    r"|(?:期初|初回|当初)(?:レポ|投資|の?[(（])|新規カバ",
    re.IGNORECASE,
)
REVIEWS = re.compile(
    r"\bquarterly (?:review|update)s?\b|^(?:updates|follow-ups)$"
    r"|(?:四半期|決算)(?:レビュー|フォロー)",
    re.IGNORECASE,
)


def with_reviews(sentences: Sequence[Sentence], datelines: Sequence[date]) -> list[Sentence]:
    """The sentences, with `later_review` set."""
    dated = list(_carry_dates(sentences))
    reviews = [_under_reviews(sentence) for sentence in dated]
    before = dated[: reviews.index(True)] if True in reviews else dated
    outside = [s for s, review in zip(dated, reviews, strict=True) if not review]
    # With only a preamble beside it, a review is itself the report.
    preamble = min(15, max(2, len(dated) / 10))
    parts = (
        part for part in (before, outside) if sum(s.kind != "heading" for s in part) > preamble
    )
    report = next(parts, dated)
    days = _days(dated)
    # A dateline later than the dated parts is only that of the last update.
    own = _days(report) + [day for day in datelines if day <= min(days, default=day)]
    initial = min(_days(filter(_is_initial, outside)) or own, default=date.min)
    # An undated "Quarterly update" may be just one section of a single note.
    serial = report is not dated and (bool(days) or any(map(_is_initial, dated[1:])))
    table = opening_table(sentences)
    return [
        replace(sentence, later_review=True)
        if (sentence.section_date > initial if sentence.section_date else review and serial)
        and sentence.block != table
        else sentence
        for sentence, review in zip(dated, reviews, strict=True)
    ]


def opening_table(sentences: Sequence[Sentence]) -> int | None:
    """The block of a running note whose cells hold its dated reports, above the later entries.

    Those reports restate the thesis each year, so none of them is a review.
    """
    seen: set[date] = set()
    for _, group in groupby(sentences, lambda sentence: sentence.block):
        own = list(group)
        if len(seen) > 1 or _under_reviews(own[0]):
            break
        runs = [day for day, _ in groupby(_days(own))]
        titles = _days(sentence for sentence in own if sentence.kind == "heading")
        # In a table with one row for each review, no date comes twice.
        repeats = any(len(set(days)) < len(days) for days in (runs, titles))
        lines = Counter(line for line, _ in {(s.line, s.paragraph) for s in own})
        is_long = max(lines.values()) >= LONG_CELL
        if repeats or (is_long and len(set(_days(sentences)) - set(runs)) >= MANY_ENTRIES):
            return own[0].block
        seen.update(runs)
    return None


def _days(sentences: Iterable[Sentence]) -> list[date]:
    return [sentence.section_date for sentence in sentences if sentence.section_date]


def _is_initial(sentence: Sentence) -> bool:
    return sentence.kind == "heading" and bool(_INITIAL.search(sentence.text))


def _is_reviews(sentence: Sentence) -> bool:
    return sentence.kind == "heading" and bool(REVIEWS.search(sentence.text))


def _under_reviews(sentence: Sentence) -> bool:
    titles = (heading for heading in sentence.headings if len(heading) < 60)
    return _is_reviews(sentence) or any(map(REVIEWS.search, titles))


def _carry_dates(sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    """Reviews pasted in over years have uneven headings, so a date outlasts its heading's level.

    It holds until the next date, among the reviews or after a dated heading with nothing under it.
    """
    carried: date | None = None
    among_reviews = False
    before: Sentence | None = None
    for sentence in sentences:
        if _is_initial(sentence) or _is_reviews(sentence):
            among_reviews, carried = not _is_initial(sentence) and before is not None, None
        if sentence.section_date:
            carried = sentence.section_date if among_reviews else None
        elif before and before.kind == sentence.kind == "heading" and not _is_reviews(sentence):
            carried = carried or (None if _is_initial(sentence) else before.section_date)
        yield (
            replace(sentence, section_date=carried)
            if carried and not sentence.section_date
            else sentence
        )
        before = sentence
