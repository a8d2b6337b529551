"""An advantage, with the sentences that argue for it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from datetime import date

from moatcheck.pipeline.extract.theses.candidate import Candidate
from moatcheck.pipeline.extract.theses.likeness import Likeness

# In sentences.
FARTHEST_SUPPORT = 6
# Log-odds of being the same, at which two statements are of one advantage.
RESTATEMENT = 3.5

_REFERENCE = re.compile(r"[①-⑳]|(?<=#)[1-9]\b")


@dataclass(slots=True, eq=False)
class Argument:
    statement: Candidate
    """The sentence that states it best."""
    lines: list[Candidate]
    """The passage that holds the statement."""
    repeats: list[Candidate] = field(default_factory=list)
    """The other sentences that state it."""

    @property
    def mentions(self) -> list[Candidate]:
        return sorted({self.statement, *self.repeats}, key=lambda line: line.index)

    @property
    def first_day(self) -> date:
        return min(line.day for line in self.mentions)

    @property
    def gist(self) -> list[Candidate]:
        """What others are compared with. A remark that was wrongly gathered would draw in more."""
        return [*self.lines[:FARTHEST_SUPPORT], *(line for line in self.repeats if line.is_listed)]

    def support(self, links: Set[int]) -> tuple[int, ...]:
        """The sentences whose facts it rests on. A passing remark may have been misplaced."""
        listed = (line for line in self.repeats if line.is_listed)
        offered = {line.index for line in (*self._evidence(), *listed)}
        return tuple(sorted(offered - links | {self.statement.index}))

    def _evidence(self) -> Iterator[Candidate]:
        """Sparing, because one contradicted figure in here rejects the advantage."""
        place = self.lines.index(self.statement)
        argued = self.statement.zone == "moat" or "explains" in self.statement.marks
        for line in self.lines[max(place - FARTHEST_SUPPORT, 0) : place]:
            if argued or "fact" not in line.marks:
                yield line
        for line in self.lines[place + 1 : place + 1 + FARTHEST_SUPPORT]:
            if line.marks & {"aside", "valuation", "weakness"}:
                return
            yield line


def numbered_argument(line: Candidate, arguments: Sequence[Argument]) -> Argument | None:
    """The advantage that a sentence refers to as ② or #2."""
    references = _REFERENCE.findall(line.text)
    # A running note numbers each of its lists afresh.
    if len(references) != 1 or any("tabled" in each.statement.marks for each in arguments):
        return None
    initial = [each for each in arguments if not each.statement.sentence.later_review]
    titled = (each for each in initial if references[0] in "".join(each.statement.title[-1:]))
    place = int(unicodedata.numeric(references[0])) - 1
    return next(titled, initial[place] if place < len(initial) else None)


def without_restatements(arguments: list[Argument], likeness: Likeness) -> list[Argument]:
    """A summary or a later review may repeat an advantage. The fullest early telling states it."""
    kept: list[Argument] = []
    for each in sorted(arguments, key=lambda a: (a.statement.sentence.later_review, -len(a.lines))):
        odds = likeness.odds([each.statement], [[other.statement] for other in kept])
        if odds.max(initial=0) > RESTATEMENT:
            kept[int(odds.argmax())].repeats.append(each.statement)
        else:
            kept.append(each)
    return kept
