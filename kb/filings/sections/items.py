"""Which Item of the form each block belongs to.

Mostly the last heading such as "Item 7" says. But many filers print their statements, and some
management's discussion, after the last Item or in Exhibit 13.
Those go by the Item that they answer.
"""

import re

from moatcheck.kb.filings.blocks import Block, Grid, TextBlock

SCHEDULE = re.compile(r"(?i:schedule) [IVX]{1,4}\b(?:$|\W+[A-Z])")

_ITEM = re.compile(
    r"(?i:(?:part (?P<part>[iv]+)\W+)?items? ?(?P<number>\d{1,2} ?[a-c]?)(?: and \d\w?)?)\b"
    r"(?: ?\(T\))?[\s.:–—-]*(?P<title>[A-Z\[].*)?"
)
_PART = re.compile(r"part ([iv]+)\b[\s.:–—-]*(?:(?:financial|other) information\.?)?", re.I)
_STATEMENT = re.compile(
    r"(?P<before>.{0,60} )?(?:consolidated|condensed) (?:balance sheets?"
    r"|statements? of [\w ,’'()-]+|(?:\w+ ){1,2}statements?)(?: \(\w+\))?",
    re.I,
)
_REFERS = re.compile(r"\b(?:on|in|to|within|from)\b", re.I)
_NOTES = re.compile(r"(?:.{0,60} )?notes to .{0,50}financial statements.{0,15}", re.I)
_AUDITORS_REPORT = re.compile(r"reports? of independent .{0,40}|independent auditor.{0,10}", re.I)
_DISCUSSION = re.compile(
    r"management(?:.s)? discussion(?: (?:and|&) analysis[a-z ]*)?|financial review", re.I
)
_SIGNATURES = re.compile(r"signatures?", re.I)
_EXHIBIT_INDEX = re.compile(r"exhibit index\W*|index (?:to|of) exhibits", re.I)

_LONGEST_TITLE = 200
# A company's name, dates, a unit or an address can stand around a title.
_NEARBY_BLOCKS = 6


def is_statement_title(text: str) -> bool:
    """ "Consolidated Balance Sheets" is one; "Effect on Consolidated Balance Sheets" is not."""
    match = _STATEMENT.fullmatch(text)
    return match is not None and not _REFERS.search(match["before"] or "")


def is_notes_title(text: str) -> bool:
    return _NOTES.fullmatch(text) is not None


class Items:
    """Give it each block of text in order. `current` is then the Item, or empty outside any."""

    def __init__(self, blocks: list[Block], form: str) -> None:
        self.current = ""
        self._blocks = blocks
        self._part = ""
        self._quarterly = form.startswith("10-Q")
        # Some 10-Qs open with their statements, and print no Item over them.
        self._outside = self._quarterly
        self._has_statements = False  # Under their own Item. Any further ones are an investee's.

    def opens_part(self, block: TextBlock) -> bool:
        match = _PART.fullmatch(block.text) if len(block.text) < _LONGEST_TITLE else None
        if match:
            self._part = match[1].upper()
            self._quarterly = self._quarterly or "information" in block.text.lower()
        return match is not None

    def opens_item(self, block: TextBlock) -> bool:
        """The heading may run on into its paragraph."""
        match = _ITEM.fullmatch(block.text if len(block.text) <= _LONGEST_TITLE else block.lead)
        if match:
            self._part = (match["part"] or self._part).upper()
            prefix = "Part II, " if self._quarterly and self._part == "II" else ""
            self.current = f"{prefix}Item {match['number'].replace(' ', '').upper()}"
            self._outside = self.current in ("Item 15", "Item 16", "Part II, Item 6")
        return match is not None

    def moves_at(self, index: int) -> bool:
        """Whether this block, which names no Item, starts a section that belongs to another."""
        text = self._blocks[index].text
        if len(text) > _LONGEST_TITLE:
            return False
        if not self._outside:
            if self.current == self._statements_item and self._opens_statements(index):
                self._has_statements = True
            return False
        before, self.current = self.current, self._answered_by(index)
        return self.current != before

    @property
    def _statements_item(self) -> str:
        return "Item 1" if self._quarterly else "Item 8"

    def _answered_by(self, index: int) -> str:
        text = self._blocks[index].text
        if _SIGNATURES.fullmatch(text):
            return ""
        if _DISCUSSION.fullmatch(text):
            return "Item 2" if self._quarterly else "Item 7"
        if not self._quarterly and (SCHEDULE.match(text) or _EXHIBIT_INDEX.fullmatch(text)):
            return "Item 15"
        if not self._has_statements and self._opens_statements(index):
            return self._statements_item
        return self.current

    def _opens_statements(self, index: int) -> bool:
        """As against a line in a list of them, or a heading in the discussion of them."""
        block = self._blocks[index]
        after = self._blocks[index + 1 : index + 1 + _NEARBY_BLOCKS]
        if _AUDITORS_REPORT.fullmatch(block.text):
            return any("audited the accompanying" in other.text for other in after)
        if not is_statement_title(block.text):
            return False
        # In a 10-K, statements that are only "condensed" are a schedule of the parent company.
        is_whole = self._quarterly or "consolidated" in block.text.lower()
        earlier = self._blocks[max(index - _NEARBY_BLOCKS, 0)]
        tops_page = block.page is None or earlier.page != block.page
        return is_whole and tops_page and any(isinstance(b, Grid) and "$" in b.text for b in after)
