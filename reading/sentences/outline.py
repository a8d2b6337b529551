"""The headings and the date in force at each point of a document."""

from dataclasses import dataclass, replace
from datetime import date
from itertools import takewhile

# Deeper than any real outline; it bounds the work for each sentence.
_DEEPEST = 16
MARKED = "marked"
"""The style of a heading that its format marks as one."""


@dataclass(frozen=True, slots=True)
class Title:
    text: str
    style: str
    level: float = 0
    """Set where the format marks the heading; 0 for one known only by its look."""
    day: date | None = None
    opens: bool = False
    """It is the document's own, and so no entry's, whatever date it has."""


@dataclass(frozen=True, slots=True)
class NoteOutline:
    titles: tuple[Title, ...] = ()
    parents: tuple[Title, ...] = ()
    """The list items, or the line that introduces them, above the current one."""

    @property
    def headings(self) -> tuple[str, ...]:
        return tuple(title.text for title in self.titles + self.parents if title.text)

    @property
    def day(self) -> date | None:
        return next((t.day for t in reversed(self.titles + self.parents) if t.day), None)

    def under(self, title: Title) -> "NoteOutline":
        """A title closes the last one of its kind, and all that were opened since."""
        titles = self.titles
        dated = [n for n, t in enumerate(titles) if t.day and t.style and not t.opens]
        if title.day and dated:
            # An entry ends the one before, however each is typed.
            titles = titles[: dated[0]]
        if title.level:
            kept = tuple(t for t in titles if 0 < t.level < title.level)
        else:
            styles = [t.style for t in titles]
            # One known only by its look never closes a heading that the format marks, an entry,
            # or the title of a document of entries.
            firm = (t.style in (MARKED, "date") or (t.level and dated) for t in titles)
            first = max((n + 1 for n, is_firm in enumerate(firm) if is_firm), default=0)
            end = styles.index(title.style, first) if title.style in styles[first:] else _DEEPEST
            kept = titles[:end]
        return NoteOutline((*kept, title))

    def without(self, style: str) -> "NoteOutline":
        kept = takewhile(lambda title: title.style != style, self.titles)
        return NoteOutline(tuple(kept), self.parents)

    def dating(self, level: float) -> "NoteOutline":
        """A date with nothing under it yet goes on over the headings of this level."""
        *outer, last = self.titles
        kept = (title for title in outer if 0 < title.level < level)
        return NoteOutline((*kept, replace(last, level=level - 0.5)))

    def inside(self, *texts: str, day: date | None = None) -> "NoteOutline":
        """A cell's own outline, whose titles close nothing outside it."""
        outer = [*self.titles, *self.parents, *(Title(text, "") for text in texts)]
        return NoteOutline((*(replace(t, style="") for t in outer), Title("", "", day=day)))

    def beside(self, marker: str, depth: int) -> "NoteOutline":
        """Without the list items that are not parents of one with this marker and depth."""
        parents = [parent for parent in self.parents if parent.level <= depth]
        kinds = [(parent.style, parent.level) for parent in parents]
        end = kinds.index((marker, depth)) if (marker, depth) in kinds else _DEEPEST
        return NoteOutline(self.titles, tuple(parents[:end]) if marker else ())

    def below(self, parent: Title) -> "NoteOutline":
        return NoteOutline(self.titles, (*self.parents, parent))
