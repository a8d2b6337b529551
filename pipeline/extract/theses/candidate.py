"""A sentence with what is known of its role."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from moatcheck.pipeline.extract.theses.cue_lists import weighed
from moatcheck.pipeline.extract.theses.outline import DATE
from moatcheck.reading.document import Sentence

# The chance given to a sentence that was not embedded. No chance comes nearer than this to 0 or 1.
UNREAD = 0.02
ROLES = ("advantage", "link")
# The classifier's probability at which a sentence counts as a claim.
CLAIM = 0.7
# The marks of saying in so many words that an advantage is in doubt or given up.
AGAINST = frozenset({"doubts", "drops"})
# The marks of speaking of a strength, or of rivals' lack of it.
BOASTS = frozenset({"named", "compares", "outdoes"})


@dataclass(slots=True, eq=False)
class Candidate:
    index: int
    sentence: Sentence
    text: str
    """Without markup."""
    zone: str | None
    """What its section is about: `moat`, `growth`, `risk` or another zone of cues.yaml."""
    title: tuple[str, ...]
    """Its headings, if the innermost is the title of one item and not of a whole section."""
    part: int
    """Shared by the sentences between two headings or dates."""
    marks: frozenset[str]
    """The names of the cue lists that it matches, and of its other traits."""
    roles: dict[str, float] = field(default_factory=dict)
    """The classifier's probability for each role. Empty if the classifier has not read it."""
    context: dict[str, float] = field(default_factory=dict)
    """How the sentences around it read, each from 0 to 1."""
    before: "Sequence[Candidate]" = ()
    """The few sentences that lead up to it in its paragraph, or the question that it answers."""
    after: "Sequence[Candidate]" = ()
    """The next in its paragraph."""
    around: "Sequence[Candidate]" = ()
    """The few on either side of it in its entry."""

    @property
    def in_item(self) -> bool:
        """Under a title of its own, in a section of advantages."""
        return self.zone == "moat" and bool(self.title)

    @property
    def is_listed(self) -> bool:
        """In a running note's own account of its thesis, and not in an entry's remarks."""
        return self.zone == "moat" or "tabled" in self.marks

    @property
    def cell(self) -> tuple[int | None, date]:
        """Shared by one dated report in one cell of a table, or by one entry."""
        return self.sentence.cell, self.day

    @property
    def item(self) -> tuple[str, ...]:
        """Its headings, if it stands under the title of one advantage."""
        below = self.sentence.headings[max(len(self.title) - 1, 0) :]
        return self.title if self.zone == "moat" and not any(map(DATE.search, below)) else ()

    def odds(self, role: str) -> float:
        """The log-odds of being an `advantage`, a `link`, or a `mention` in a running note."""
        return weighed(role, self.features())

    def features(self) -> dict[str, float]:
        chances = {
            f"reads_as_{role}": self.chance(role) for role in (*ROLES, "risk", "profile", "doubt")
        }
        read = {name: math.log(chance / (1 - chance)) for name, chance in chances.items()}
        return {"start": 1, **read, **self.context, **dict.fromkeys(self.marks, 1)}

    @property
    def day(self) -> date:
        """An undated opening comes first."""
        return self.sentence.section_date or date.min

    @property
    def list_day(self) -> date:
        """An undated list is the one in force."""
        return self.sentence.section_date or date.max

    def chance(self, role: str) -> float:
        return min(max(self.roles.get(role, 0), UNREAD), 1 - UNREAD)
