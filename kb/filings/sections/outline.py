"""The Item and the headings that each block stands under."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from moatcheck.kb.filings.blocks import Block, Grid, TextBlock
from moatcheck.kb.filings.sections.items import SCHEDULE, Items, is_notes_title, is_statement_title
from moatcheck.kb.filings.sections.parent_only import names_parent_only
from moatcheck.kb.filings.tables.captions import is_caption
from moatcheck.kb.filings.tables.cells import without_marks

_NOTE = re.compile(r"(?i:note) ?\d{1,2}\b[\s.:–—-]*[A-Z]|(?:\d{1,2}\.|\(\d{1,2}\)) ?[A-Z][A-Za-z]")
_ASIDE = re.compile(
    r"\(.*\)|unaudited|see (?:accompanying )?notes.*|the accompanying notes.*", re.I
)
_FOOTNOTE = re.compile(r"\([a-z]\) |/s/|table of contents|exhibit \d", re.I)
_MEASURE = re.compile(
    r"\b(?:revenues?|sales|margins?|backlog|overview|results|orders|profit|ebitda|outlook)\b", re.I
)
_OPERATING_RESULT = re.compile(r"from operations|operating (?:income|earnings|profit|loss)", re.I)
_CONTINUED = re.compile(r"\W*\(?continued\)?$", re.I)
_FIGURE = re.compile(r"\$ ?\d|\d ?%|\d (?:million|billion|percent)")
_SMALL_WORDS = frozenset(
    {"a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "per", "the", "to"}
    | {"vs.", "versus", "with", "compared", "ended"}
)
# In characters. Anything longer is a paragraph, whatever its look.
_LONGEST_HEADING = 150
_LONGEST_RUN_IN = 80
_LONGEST_RISK = 500


class Rank(NamedTuple):
    """Compares greater for the more prominent heading."""

    tier: int
    size: float
    capitals: bool
    bold: bool
    centred: bool
    upright: bool
    underlined: bool


_PLAIN, _EMPHASISED, _NUMBERED = 1, 2, 3
# Notes, statements and schedules are of one rank, however each is set.
_NOTE_RANK = Rank(_NUMBERED, 0, False, False, False, False, False)
_LOWEST_RANK = _NOTE_RANK._replace(tier=_PLAIN)


@dataclass(frozen=True, slots=True)
class Placed:
    block: Block
    item: str
    headings: tuple[str, ...]
    is_heading: bool = False


def outline(blocks: list[Block], form: str) -> Iterator[Placed]:
    body_size = _body_size(blocks)
    items, stack = Items(blocks, form), _Stack(blocks)
    after_heading = False
    for index, block in enumerate(blocks):
        if isinstance(block, Grid):
            after_heading = False
            yield Placed(block, items.current, stack.titles)
            continue
        text = block.text
        if items.opens_part(block):
            yield Placed(block, items.current, (), True)
            continue
        if items.opens_item(block):
            stack.clear()
            yield Placed(block, items.current, (), len(text) <= _LONGEST_HEADING)
            continue
        if items.moves_at(index):
            stack.clear()
        rank = _rank(block, body_size, is_last=index + 1 == len(blocks))
        if rank or _heads_a_risk(block, items.current):
            stack.push(rank or _emphasis(block, _EMPHASISED), _title(text), after_heading)
        headings = stack.titles
        if not rank and (run_in := _run_in(block)):
            headings += (run_in,)
        after_heading = rank is not None or (after_heading and bool(_ASIDE.fullmatch(text)))
        is_heading = rank is not None and not block.tags and not _FIGURE.search(text)
        yield Placed(block, items.current, headings, is_heading)


def _heads_a_risk(block: TextBlock, item: str) -> bool:
    """Each risk factor is headed by a whole sentence, which is worth quoting too."""
    return item.endswith("Item 1A") and block.look.emphasised and len(block.text) < _LONGEST_RISK


def _body_size(blocks: list[Block]) -> float:
    sizes: Counter[float] = Counter()
    for block in blocks:
        if isinstance(block, TextBlock):
            sizes[block.look.size] += len(block.text)
    return sizes.most_common(1)[0][0] if sizes else 0


def _title(text: str) -> str:
    return _CONTINUED.sub("", without_marks(text)).strip(" :.—–-")


def _rank(block: TextBlock, body_size: float, *, is_last: bool) -> Rank | None:
    """None if the block is no heading."""
    text, look = block.text, block.look
    if len(text) > _LONGEST_HEADING or not re.search(r"[A-Za-z]{2}|^\d{4}$", text):
        return None
    if (
        _FOOTNOTE.match(text)
        or is_caption(text)
        or _ASIDE.fullmatch(text)
        or text[0] in "•●◦▪*["
        or text[-1] in ",;"
    ):
        return None
    words = text.split()
    if text[-1] in ".:" and len(words) > 8 and not text.isupper():
        return None
    larger = look.size > body_size + 0.5 > 0.5
    is_titled_section = is_statement_title(text) or is_notes_title(text) or SCHEDULE.match(text)
    if is_titled_section and text[0].isupper() and text[-1] != ".":
        return _NOTE_RANK
    titled = _in_title_case(words) and (text[-1] not in ".:" or text.isupper())
    if _NOTE.match(text) and (look.bold or larger or (titled and text[0] in "Nn")):
        return _NOTE_RANK
    if look.emphasised or larger:
        tier = _EMPHASISED
    elif (
        titled
        and len(words) <= 14
        and not is_last
        and not block.lead
        and look.size >= body_size - 1
    ):
        tier = _EMPHASISED if text.isupper() else _PLAIN
    else:
        return None
    return _emphasis(block, tier)


def _emphasis(block: TextBlock, tier: int) -> Rank:
    look, capitals = block.look, block.text.isupper() and len(block.text) > 5
    return Rank(
        tier, round(look.size), capitals, look.bold, block.centred, not look.italic, look.underlined
    )


def _in_title_case(words: list[str]) -> bool:
    return (
        words[0][0].isalnum()
        and all(not word.islower() or word in _SMALL_WORDS for word in words)
        and not words[0].islower()
    )


class _Stack:
    """A heading ends those of its own look or less, unless it stands directly under one."""

    def __init__(self, blocks: list[Block]) -> None:
        self._open: list[tuple[Rank, str]] = []
        self._parents: set[str] = set()  # Titles with a heading of their own look right under them.
        self._above: set[tuple[Rank, Rank]] = set()  # Pairs of looks seen as outer and inner.
        self._times = Counter(
            block.text for block in blocks if isinstance(block, TextBlock) and len(block.text) < 60
        )

    @property
    def titles(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(title for _, title in self._open))

    @property
    def _is_parents(self) -> bool:
        """In the note or schedule of the parent company, whose statements stand under it."""
        return any(names_parent_only(title) or SCHEDULE.match(title) for title in self.titles)

    def clear(self) -> None:
        self._open = []

    def push(self, rank: Rank, title: str, after_heading: bool) -> None:
        if is_statement_title(title) and "consolidated" not in title.lower() and self._is_parents:
            rank = _LOWEST_RANK
        top = self._open[-1] if self._open else None
        if top and after_heading and rank.tier != _NUMBERED and top[0] >= rank:
            self._parents.add(top[1])
        else:
            self._close(rank, title)
        self._above |= {(other, rank) for other, _ in self._open if other > rank}
        self._open.append((rank, title))

    def _close(self, rank: Rank, title: str) -> None:
        # A statement's title holds for the statement only.
        self._open = [(other, text) for other, text in self._open if not is_statement_title(text)]
        alike = [depth for depth, (other, _) in enumerate(self._open) if other == rank]
        if alike:
            parents = [depth for depth in alike if self._open[depth][1] in self._parents]
            parents = [depth for depth in parents if not _MEASURE.search(self._open[depth][1])]
            keep = parents[-1] + 1 if parents and self._is_measure(title) else alike[0]
            del self._open[keep:]
            return
        while self._open and (self._open[-1][0] < rank or (rank, self._open[-1][0]) in self._above):
            self._open.pop()

    def _is_measure(self, title: str) -> bool:
        """Each segment repeats "Revenues" and "Backlog", often in the look of its own name."""
        repeated = self._times[title] > 2 and _MEASURE.search(title)
        return bool(repeated or _OPERATING_RESULT.search(title))


def _run_in(block: TextBlock) -> str:
    """The heading in "*Americas.* Net sales rose"."""
    lead = block.lead.lstrip("•●◦▪· ")
    if not 2 < len(lead) <= _LONGEST_RUN_IN or not lead[0].isalnum():
        return ""
    rest = block.text[len(block.lead) :].lstrip()
    parted = lead[-1] in ".:—–-" or rest[:1] in tuple(".:—–-") or rest[:1].isupper()
    return _title(lead) if parted else ""
