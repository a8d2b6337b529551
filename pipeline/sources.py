"""Where the report says something."""

from moatcheck.reading.document import Sentence
from moatcheck.schemas.source import Source


def source_of(sentence: Sentence) -> Source:
    return Source(
        quote=sentence.text,
        line=sentence.line,
        page=sentence.page,
        offset=sentence.start,
        section=sentence.headings[-1] if sentence.headings else None,
        section_date=sentence.section_date,
        later_review=sentence.later_review,
    )
