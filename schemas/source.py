"""A place in the report."""

from datetime import date

from pydantic import Field

from moatcheck.schemas.base import Shape

LONGEST_QUOTE = 700


class Source(Shape):
    """Where the report makes a claim."""

    quote: str = Field(min_length=1, max_length=LONGEST_QUOTE)
    """The sentence or table row, verbatim."""
    line: int | None = None
    page: int | None = None
    offset: int | None = None
    """Where the quote starts in the report's text."""
    section: str | None = None
    section_date: date | None = None
    later_review: bool = False
    """It sits in a section dated after the initial report."""
