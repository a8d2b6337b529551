"""Find the sentences that carry an advantage through to growth or margin."""

from collections.abc import Sequence
from datetime import date

from moatcheck.pipeline.extract.theses.arguments import Argument, numbered_argument
from moatcheck.pipeline.extract.theses.assumptions import assumption_of
from moatcheck.pipeline.extract.theses.labels import link_label
from moatcheck.pipeline.extract.theses.likeness import Likeness, clearly_nearest
from moatcheck.pipeline.extract.theses.line import Line
from moatcheck.pipeline.extract.theses.model import FoundAssumption, FoundLink

# Log-odds. Within an advantage's own passage, a sentence about growth is probably its link.
BESIDE_ADVANTAGE = -1.0
# Log-odds. A second link in a passage, or one outside any passage, has to be much plainer.
SECOND_LINK, APART = 3.0, 1.0
# Log-odds of being the same, at which a sentence about growth speaks of an advantage.
RELATED = -1.0
# Added to those for a sentence in the note's own case for growth.
IN_CASE = 0.5
# The head's probability at which a sentence with a figure is a link without any word of cause.
PLAINLY_A_LINK = 0.7

_LEADS_ON = {"growth", "causes"}


def find_links(
    lines: Sequence[Line],
    arguments: Sequence[Argument],
    assumed: Sequence[FoundAssumption],
    likeness: Likeness,
    *,
    runs: bool,
) -> tuple[FoundLink, ...]:
    if runs:
        owners = _in_running_note(lines, arguments, assumed, likeness)
    else:
        owners = _in_report(lines, arguments, likeness)
    return tuple(
        FoundLink(
            line.index,
            link_label(line),
            owners[line.index],
            (line.index,),
            assumption_of(line, assumed),
        )
        for line in lines
        if line.index in owners
    )


def _in_running_note(
    lines: Sequence[Line],
    arguments: Sequence[Argument],
    assumed: Sequence[FoundAssumption],
    likeness: Likeness,
) -> dict[int, int | None]:
    """What the newest growth case argues, and for other advantages the newest link of their own."""
    built_up = {each.sentence for each in assumed}
    growing = [line for line in lines if line.zone == "growth" and line.is_listed]
    newest = max((line.sentence.section_date or date.max for line in growing), default=None)
    parts = {line.part for line in lines if line.index in built_up}
    parts |= {line.part for line in growing if (line.sentence.section_date or date.max) == newest}
    owners: dict[int, int | None] = {}
    elsewhere: dict[int, list[Line]] = {}
    for line in lines:
        if line.marks & {"foreign", "past", "brief", "risk"} or not line.marks & _LEADS_ON:
            continue
        own = next((n for n, each in enumerate(arguments) if line in each.lines), None)
        odds = line.odds("link")
        if line.part in parts and own is None:
            nearest = clearly_nearest(likeness.odds([line], [a.gist for a in arguments]) + IN_CASE)
            if nearest is not None or (odds > APART and "causes" in line.marks):
                owners[line.index] = nearest
        elif odds > SECOND_LINK or (own is not None and odds > 0 and assumption_of(line, ())):
            if own is None:
                own = _argument_just_before(line, arguments)
            if own is None:
                own = clearly_nearest(likeness.odds([line], [a.gist for a in arguments]))
            if own is not None:
                elsewhere.setdefault(own, []).append(line)
    for number, own_links in elsewhere.items():
        if number not in owners.values():
            owners[max(own_links, key=lambda o: o.sentence.section_date or date.max).index] = number
    return owners


def _in_report(
    lines: Sequence[Line], arguments: Sequence[Argument], likeness: Likeness
) -> dict[int, int | None]:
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
    for line in apart:
        follows = _argument_just_before(line, arguments)
        if follows is not None and follows not in owners.values():
            owners[line.index] = follows
            continue
        owner = _closest(line, arguments, likeness)
        gives_cause = line.marks & {"causes", "refers_back"} or "brief" not in line.marks
        if gives_cause and (
            owner is not None or line.zone == "growth" or "refers_back" in line.marks
        ):
            owners[line.index] = owner
    return owners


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


def _closest(line: Line, arguments: Sequence[Argument], likeness: Likeness) -> int | None:
    """The advantage that the line speaks of: by its number, its place, or its words."""
    if numbered := numbered_argument(line, arguments):
        return arguments.index(numbered)
    before = _argument_just_before(line, arguments)
    if before is not None and ("refers_back" in line.marks or line.sentence.later_review):
        return before
    odds = likeness.odds([line], [argument.gist for argument in arguments])
    return int(odds.argmax()) if odds.max(initial=RELATED) > RELATED else None


def _argument_just_before(line: Line, arguments: Sequence[Argument]) -> int | None:
    return next((n for n, a in enumerate(arguments) if a.lines[-1].index + 1 == line.index), None)
