"""Find the sentences that carry an advantage through to growth or margin."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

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
IN_CASE = 0.7
# The classifier's probability at which a sentence with a figure is a link with no word of cause.
PLAINLY_A_LINK = 0.7

_NO_REASON = {"foreign", "past", "short", "numeric", "risk", "in_moat", "in_results"}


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
    listed = [each for each in arguments if each.statement.is_listed]
    in_force = max((each.statement.list_day for each in listed), default=None)
    current = [each for each in listed if each.statement.list_day == in_force]
    growing = [line for line in lines if line.zone == "growth" and line.is_listed]
    cases = {line.part for line in lines if line.index in {each.sentence for each in assumed}}
    cases |= {line.part for line in growing if line.day == max(o.day for o in growing)}
    argued, gists = {o for each in arguments for o in each.lines}, [a.gist for a in arguments]
    links: list[FoundLink] = []
    # The reasons that the newest growth case gives, by number or in words.
    for line in (line for line in lines if line.part in cases and line not in argued):
        for clause, argument in _by_number(line, current, lines):
            part = replace(line, text=clause)
            input_ = assumption_of(part, assumed) or next(iter(assumed[:1]), None)
            links.append(replace(_link(part, arguments.index(argument), input_), label=clause))
        is_taken = links and links[-1].sentence == line.index
        if not (is_taken or line.marks & _NO_REASON):
            nearest = clearly_nearest(likeness.odds([line], gists) + IN_CASE)
            is_plain = line.odds("link") > APART and "causes" in line.marks
            if nearest is not None or (is_plain and "brief" not in line.marks):
                # A reason that names no input is for the one on the line above.
                above = (each for each in assumed if each.sentence == line.index - 1)
                links.append(
                    _link(line, nearest, assumption_of(line, assumed) or next(above, None))
                )
    # Each other advantage of the newest list, where that says what it does.
    for argument in current:
        if (number := arguments.index(argument)) not in {link.advantage for link in links}:
            said = (*argument.lines, *(line for line in argument.repeats if line.is_listed))
            driving = (_link(line, number, input_driven(line, assumed)) for line in said)
            links += [link for link in driving if link.assumption][:1]
    # Growth that the build-up assumes, and no advantage is given for.
    for each in assumed:
        taken = {n for o in links for n in (o.sentence, o.assumption and o.assumption.sentence)}
        if each.driver not in ("earnings", "buybacks") and each.sentence not in {None, *taken}:
            links += (
                FoundLink(o.index, each.words, None, (o.index,), each)
                for o in lines
                if o.index == each.sentence
            )
    return sorted(links, key=lambda link: link.sentence)


def _by_number(
    line: Candidate, current: Sequence[Argument], lines: Sequence[Candidate]
) -> Iterator[tuple[str, Argument]]:
    """Each clause of 「数量は①、価格は②③に依存」 with each advantage that it names."""
    for argument in current if re.search("[①-⑨]", line.text) else ():
        first = argument.lines[0]
        above = (o for o in lines if o.cell == first.cell and o.index <= first.index)
        count = len({o.sentence.paragraph for o in above if o.sentence.marker == "circled"})
        number = "".join(first.item[-1:])[:1] if not count else chr(ord("①") + count - 1)
        yield from ((c, argument) for c in re.split("[、。]", line.text) if number and number in c)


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
