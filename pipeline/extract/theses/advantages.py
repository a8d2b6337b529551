"""Divide a report into passages, and find the advantage that each argues for."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import groupby

from moatcheck.kb.search import shared_embedder
from moatcheck.pipeline.extract.theses.labels import advantage_label
from moatcheck.pipeline.extract.theses.lines import NUMBERED, Line
from moatcheck.pipeline.extract.theses.model import FoundAdvantage
from moatcheck.settings import Settings

# Log-odds. An item with a title of its own in a list of advantages needs little more.
TITLED_ITEM = -3.0
SECOND_IN_PASSAGE = 1.0
EARLIER_BONUS = 0.6
BACKGROUND = 2.0
RESTATEMENT = 0.85
FARTHEST_SUPPORT = 6


@dataclass(slots=True)
class Argument:
    """An advantage's sentence, among the sentences that argue for it."""

    statement: Line
    lines: list[Line]

    @property
    def label(self) -> str:
        return advantage_label(self.statement)

    def found(self, links: Set[int]) -> FoundAdvantage:
        support = [line.index for line in self._evidence() if line.index not in links]
        own = self.statement.index
        return FoundAdvantage(own, self.label, tuple(sorted({own, *support})))

    def _evidence(self) -> Iterator[Line]:
        """Sparing, because one contradicted figure in here rejects the advantage."""
        place = self.lines.index(self.statement)
        argued = self.statement.zone == "moat" or "explains" in self.statement.marks
        for line in self.lines[max(place - FARTHEST_SUPPORT, 0) : place]:
            if argued or "fact" not in line.marks:
                yield line
        for line in self.lines[place + 1 : place + 1 + FARTHEST_SUPPORT]:
            if line.marks & {"aside", "valuation"}:
                return
            yield line


def find_advantages(lines: Sequence[Line], settings: Settings) -> list[Argument]:
    arguments: list[Argument] = []
    for passage in _passages(lines):
        found = [argument for part in _parts(passage) if (argument := _argument(part))]
        if found:
            arguments += found
        elif arguments and _continues(arguments[-1], passage):
            arguments[-1].lines += passage
    return _without_restatements(arguments, settings)


def _passages(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """A titled item, however many paragraphs it has; elsewhere, a paragraph."""

    def key(line: Line) -> object:
        if line.title and line.zone == "moat":
            return line.title, line.sentence.section_date
        return line.index if line.sentence.kind == "row" else line.sentence.paragraph

    return (list(group) for _, group in groupby(lines, key))


def _parts(passage: list[Line]) -> Iterator[list[Line]]:
    """Cut wherever the writer turns to a further advantage."""
    start = 0
    for place, line in enumerate(passage):
        turns = "ordinal" in line.marks or NUMBERED.match(line.text)
        adds = "further" in line.marks and not (line.title and line.zone == "moat")
        strong = line.odds("advantage") > (0 if "named" in line.marks else SECOND_IN_PASSAGE)
        if place and (turns or (adds and strong)) and _argument(passage[start:place]):
            yield passage[start:place]
            start = place
    yield passage[start:]


def _argument(part: list[Line]) -> Argument | None:
    first = part[0]
    listed = first.zone == "moat" and (first.title or "ordinal" in first.marks)
    candidates = [
        line
        for line in part
        if line.odds("advantage") > (TITLED_ITEM if listed else 0)
        # The head alone is too easily pleased.
        and (line.zone == "moat" or line.marks & {"named", "asset", "compares", "ordinal"})
    ]
    if not candidates:
        return None
    statement = max(
        candidates,
        key=lambda line: (
            line.odds("advantage")
            - max(line.odds("link"), 0)
            - BACKGROUND * ("background" in line.marks and "named" not in line.marks)
            - EARLIER_BONUS * min(part.index(line), 3)
        ),
    )
    return Argument(statement, list(part))


def _continues(argument: Argument, passage: list[Line]) -> bool:
    """An untitled paragraph or bullet straight after an advantage, in a section of advantages."""
    last, first = argument.lines[-1], passage[0]
    return (
        first.zone == "moat"
        and first.index == last.index + 1
        and first.sentence.headings == last.sentence.headings
        and first.sentence.kind != "row"
    )


def _without_restatements(arguments: list[Argument], settings: Settings) -> list[Argument]:
    """A summary or a later review may repeat an advantage. The fullest early telling stays."""
    vectors = shared_embedder(settings).embed([a.statement.text for a in arguments])
    order = sorted(
        range(len(arguments)),
        key=lambda n: (arguments[n].statement.sentence.later_review, -len(arguments[n].lines)),
    )
    kept: list[int] = []
    for candidate in order:
        if all(vectors[candidate] @ vectors[other] < RESTATEMENT for other in kept):
            kept.append(candidate)
    return [arguments[n] for n in sorted(kept)]
