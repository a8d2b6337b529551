"""Find the sentences that carry an advantage through to growth or margin."""

import re
import unicodedata
from collections.abc import Sequence

from moatcheck.kb.search import BM25
from moatcheck.pipeline.extract.theses.advantages import Argument
from moatcheck.pipeline.extract.theses.labels import link_label
from moatcheck.pipeline.extract.theses.lines import Line, role_head
from moatcheck.pipeline.extract.theses.model import FoundLink
from moatcheck.settings import Settings

# Log-odds. Within an advantage's own passage, a sentence about growth is probably its link.
BESIDE_ADVANTAGE = -1.0
# Log-odds. A second link in a passage, or one outside any passage, has to be much plainer.
SECOND_LINK, APART = 3.0, 1.0
# Likeness in words and meaning, from 0 to 1, at which a sentence speaks of an advantage.
RELATED = 0.3
# The head's probability at which a sentence with a figure is a link without any word of cause.
PLAINLY_A_LINK = 0.7

_REFERENCE = re.compile(r"[①-⑳]|(?<=#)[1-9]\b")


def find_links(
    lines: Sequence[Line], arguments: Sequence[Argument], settings: Settings
) -> tuple[FoundLink, ...]:
    owners: dict[int, int | None] = {}
    for number, argument in enumerate(arguments):
        owners |= {line.index: number for line in _links_within(argument)}
    argued = {line.index for argument in arguments for line in argument.lines}
    apart = [
        line
        for line in lines
        if line.index not in argued
        and line.odds("link") > (0 if line.zone == "growth" else APART)
        and _looks_on(line)
    ]
    for line, owner in zip(apart, closest_arguments(apart, arguments, settings), strict=True):
        follows = _argument_just_before(line, arguments)
        if follows is not None and follows not in owners.values():
            owners[line.index] = follows
            continue
        gives_cause = line.marks & {"causes", "refers_back"} or "brief" not in line.marks
        if gives_cause and (
            owner is not None or line.zone == "growth" or "refers_back" in line.marks
        ):
            owners[line.index] = owner
    return tuple(
        FoundLink(line.index, link_label(line), owners[line.index], (line.index,))
        for line in lines
        if line.index in owners
    )


def _looks_on(line: Line) -> bool:
    """A sentence that only reports a past figure is evidence, however much it speaks of growth."""
    if "fact" not in line.marks or "ahead" in line.marks:
        return True
    if line.marks >= {"mechanical", "growth"}:
        return True
    leads_on = bool(line.marks & {"causes", "arrows"}) or line.chance("link") > PLAINLY_A_LINK
    return leads_on and "past" not in line.marks


def _links_within(argument: Argument) -> list[Line]:
    others = [line for line in argument.lines if line is not argument.statement and _looks_on(line)]
    others = [line for line in others if "valuation" not in line.marks or "growth" in line.marks]
    ranked = sorted(others, key=lambda line: -line.odds("link"))
    if ranked and ranked[0].odds("link") > BESIDE_ADVANTAGE:
        return [ranked[0], *(line for line in ranked[1:] if line.odds("link") > SECOND_LINK)]
    both = "growth_rate" in argument.statement.marks and argument.statement.odds("link") > APART
    return [argument.statement] if both else []


def closest_arguments(
    lines: Sequence[Line], arguments: Sequence[Argument], settings: Settings
) -> list[int | None]:
    """The advantage that each line speaks of: by its number, its place, or its words."""
    if not lines or not arguments:
        return [None] * len(lines)
    statements = [argument.statement.text for argument in arguments]
    alike = role_head(settings).similarities([line.text for line in lines], statements)
    words = BM25([" ".join([a.label, *(line.text for line in a.lines)]) for a in arguments])
    closest: list[int | None] = []
    for line, meanings in zip(lines, alike, strict=True):
        scores = (words.scores(line.text) + meanings) / 2
        by_words = int(scores.argmax()) if scores.max() >= RELATED else None
        named = _named_argument(line, arguments)
        closest.append(by_words if named is None else named)
    return closest


def _named_argument(line: Line, arguments: Sequence[Argument]) -> int | None:
    if reference := _REFERENCE.search(line.text):
        initial = [n for n, a in enumerate(arguments) if not a.statement.sentence.later_review]
        titled = (n for n in initial if reference[0] in "".join(arguments[n].statement.title[-1:]))
        place = int(unicodedata.numeric(reference[0])) - 1
        return next(titled, initial[place] if place < len(initial) else None)
    if "refers_back" in line.marks or line.sentence.later_review:
        return _argument_just_before(line, arguments)
    return None


def _argument_just_before(line: Line, arguments: Sequence[Argument]) -> int | None:
    return next((n for n, a in enumerate(arguments) if a.lines[-1].index + 1 == line.index), None)
