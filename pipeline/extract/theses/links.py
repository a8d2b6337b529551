"""Find the sentences that carry an advantage through to growth or margin."""

from collections.abc import Sequence
from datetime import date

from moatcheck.pipeline.extract.theses.arguments import Argument, numbered_argument
from moatcheck.pipeline.extract.theses.assumptions import assumption_of, input_driven
from moatcheck.pipeline.extract.theses.candidate import Candidate
from moatcheck.pipeline.extract.theses.labels import link_label
from moatcheck.pipeline.extract.theses.likeness import Likeness, clearly_nearest
from moatcheck.pipeline.extract.theses.model import FoundAssumption, FoundLink

# Log-odds. Within an advantage's own passage, a sentence about growth is probably its link.
BESIDE_ADVANTAGE = -1.0
# Log-odds. A second link in a passage, or one outside any passage, has to be much plainer.
SECOND_LINK, APART = 3.0, 1.0
# Log-odds of being the same, at which a sentence about growth speaks of an advantage.
RELATED = -1.0
# Added to those for a sentence in the note's own case for growth.
IN_CASE = 0.5
# The classifier's probability at which a sentence with a figure is a link with no word of cause.
PLAINLY_A_LINK = 0.7

_LEADS_ON = {"growth", "causes"}


def find_links(
    lines: Sequence[Candidate],
    arguments: Sequence[Argument],
    assumed: Sequence[FoundAssumption],
    likeness: Likeness,
    *,
    runs: bool,
) -> tuple[FoundLink, ...]:
    if runs:
        return tuple(_in_running_note(lines, arguments, assumed, likeness))
    owners = _in_report(lines, arguments, likeness)
    linking = (line for line in lines if line.index in owners)
    return tuple(_link(line, owners[line.index], assumption_of(line, assumed)) for line in linking)


def _in_running_note(
    lines: Sequence[Candidate],
    arguments: Sequence[Argument],
    assumed: Sequence[FoundAssumption],
    likeness: Likeness,
) -> list[FoundLink]:
    """A terse note seldom joins the two in one sentence, but both name the same input."""
    in_case = {line.part for line in lines if line.index in {each.sentence for each in assumed}}
    growing = [line for line in lines if line.zone == "growth" and line.is_listed]
    newest = max((line.day for line in growing), default=None)
    in_case |= {line.part for line in growing if line.day == newest}
    argued, gists = {o for each in arguments for o in each.lines}, [a.gist for a in arguments]
    links: dict[int, FoundLink] = {}
    # The reasons that the newest growth case gives.
    for line in (line for line in lines if line.part in in_case and line not in argued):
        if line.marks & _LEADS_ON and not line.marks & {"foreign", "past", "brief", "risk"}:
            nearest = clearly_nearest(likeness.odds([line], gists) + IN_CASE)
            if nearest is not None or (line.odds("link") > APART and "causes" in line.marks):
                links[line.index] = _link(line, nearest, assumption_of(line, assumed))
    # Each other advantage of the newest list, where that says what it does.
    listed = [each.statement.sentence for each in arguments if each.statement.is_listed]
    in_force = max((sentence.section_date or date.max for sentence in listed), default=None)
    linked = {link.advantage for link in links.values()}
    for number, argument in enumerate(arguments):
        if (
            number not in linked
            and (argument.statement.sentence.section_date or date.max) == in_force
        ):
            said = (*argument.lines, *(line for line in argument.repeats if line.is_listed))
            driving = (_link(line, number, input_driven(line, assumed)) for line in said)
            if link := next((link for link in driving if link.assumption), None):
                links[link.sentence] = link
    # Growth that the build-up assumes, and no advantage is given for.
    explained = {link.assumption.sentence for link in links.values() if link.assumption}
    for each in assumed:
        if each.driver not in ("earnings", "buybacks") and each.sentence not in explained:
            for line in (line for line in lines if line.index == each.sentence):
                links.setdefault(line.index, _link(line, None, each))
    return sorted(links.values(), key=lambda link: link.sentence)


def _link(line: Candidate, advantage: int | None, assumed: FoundAssumption | None) -> FoundLink:
    return FoundLink(line.index, link_label(line), advantage, (line.index,), assumed)


def _in_report(
    lines: Sequence[Candidate], arguments: Sequence[Argument], likeness: Likeness
) -> dict[int, int | None]:
    owners: dict[int, int | None] = {}
    for number, argument in enumerate(arguments):
        owners |= {line.index: number for line in _links_within(argument)}
    argued = {line.index for argument in arguments for line in argument.lines}
    ends = {argument.lines[-1].index: number for number, argument in enumerate(arguments)}
    apart = [
        line
        for line in lines
        if line.index not in argued
        and line.odds("link") > (0 if line.zone == "growth" else APART)
        and _looks_on(line)
    ]
    for line in apart:
        follows = ends.get(line.index - 1)
        if follows is not None and (follows not in owners.values() or "refers_back" in line.marks):
            owners[line.index] = follows
            continue
        owner = _closest(line, arguments, likeness)
        gives_cause = line.marks & {"causes", "refers_back"} or "brief" not in line.marks
        if gives_cause and (
            owner is not None or line.zone == "growth" or "refers_back" in line.marks
        ):
            owners[line.index] = owner
    return owners


def _looks_on(line: Candidate) -> bool:
    """A sentence that only reports a past figure is evidence, however much it speaks of growth."""
    if "fact" not in line.marks or "ahead" in line.marks:
        return True
    if line.marks >= {"mechanical", "growth"}:
        return True
    leads_on = bool(line.marks & {"causes", "arrows"}) or line.chance("link") > PLAINLY_A_LINK
    return leads_on and "past" not in line.marks


def _links_within(argument: Argument) -> list[Candidate]:
    others = [line for line in argument.lines if line is not argument.statement and _looks_on(line)]
    others = [line for line in others if "valuation" not in line.marks or "growth" in line.marks]
    ranked = sorted(others, key=lambda line: -line.odds("link"))
    if ranked and ranked[0].odds("link") > BESIDE_ADVANTAGE:
        return [ranked[0], *(line for line in ranked[1:] if line.odds("link") > SECOND_LINK)]
    both = "growth_rate" in argument.statement.marks and argument.statement.odds("link") > APART
    return [argument.statement] if both else []


def _closest(line: Candidate, arguments: Sequence[Argument], likeness: Likeness) -> int | None:
    """The advantage that the line speaks of: by its number, or its words."""
    if numbered := numbered_argument(line, arguments):
        return arguments.index(numbered)
    odds = likeness.odds([line], [argument.gist for argument in arguments])
    return int(odds.argmax()) if odds.max(initial=RELATED) > RELATED else None
