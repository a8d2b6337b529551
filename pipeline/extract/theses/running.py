"""The advantages of a running note, which argues each many times and says much else."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby

import numpy as np

from moatcheck.kb.search.kept import Matrix
from moatcheck.pipeline.extract.theses.arguments import Argument
from moatcheck.pipeline.extract.theses.likeness import Likeness, chances
from moatcheck.pipeline.extract.theses.lines import Line

# Log-odds of arguing an advantage that a sentence needs: to open one in the note's own list of
# them, to be a further mention of one, and to open one in an entry's remarks.
LISTED, MENTION, REMARKED = 1.4, 0.5, 2.5
# What a remark needs on top once the lists have named this many, and what each further date on
# which it is made counts for.
FULL_LIST, BESIDE_A_LIST, REPEATED = 4, 3.0, 1.0
# Added to the log-odds of being an advantage already found. A writer seldom lists one twice on
# one day, but an earlier list mostly holds what the newest does.
SAME_LIST, EARLIER_LIST = -2.5, 0.0
# For a remark, its own log-odds up to PLAIN are added, less REMARK.
PLAIN, REMARK = 3.0, 1.2
# The weights were fitted on notes with about this many advantages.
USUAL_COUNT = 6
# The chance that it is none of those found, at which it is new, and that it is one, at which it
# is taken for that.
NEW, SAME = 0.5, 0.55
# An item's title stands over at most this many lines. Over more, it is a section's.
LONGEST_ITEM = 5
# In bytes. A shorter sentence names an advantage, but does not state it.
STATES = 45


def find_advantages(lines: Sequence[Line], likeness: Likeness) -> list[Argument]:
    """The surest first."""
    items = [item for item in listed_items(lines) if _odds(item) > LISTED]
    newest = max(filter(None, (item[0].sentence.section_date for item in items)), default=None)

    def day(line: Line) -> date:
        """What is undated stands with the list in force."""
        return line.sentence.section_date or newest or date.max

    listed: list[Argument] = []
    for item in sorted(items, key=lambda item: (day(item[0]), _odds(item)), reverse=True):
        together = [any(day(o) == day(item[0]) for o in each.mentions) for each in listed]
        each = _chances(item, listed, np.where(together, SAME_LIST, EARLIER_LIST), likeness)
        if not _joins(item, listed, each) and 1 - each.sum() > NEW:
            listed.append(_argument(item))

    taken = {line for item in items for line in item}
    remarks = [line for line in lines if line not in taken and _argues(line, MENTION)]
    remarked: list[Argument] = []
    for line in sorted(remarks, key=lambda line: -line.odds("mention")):
        # The plainer a remark, the surer it is to be about one of them.
        prior = min(line.odds("mention"), PLAIN) - REMARK
        if _joins([line], listed, _chances([line], listed, prior, likeness)):
            continue
        if not _joins([line], remarked, _chances([line], remarked, 0, likeness)):
            known = _chances([line], listed + remarked, 0, likeness)
            remarked += [_argument([line])] if 1 - known.sum() > NEW else []
    needed = REMARKED + BESIDE_A_LIST * min(len(listed) / FULL_LIST, 1)
    remarked = [argument for argument in remarked if _strength(argument) > needed]
    return sorted(listed + remarked, key=lambda argument: -_strength(argument))


def _chances(
    item: list[Line], found: Sequence[Argument], prior: Matrix | float, likeness: Likeness
) -> Matrix:
    crowding = np.log(max(len(found) / USUAL_COUNT, 1))
    return chances(likeness.odds(item, [argument.gist for argument in found]) + prior - crowding)


def _joins(item: list[Line], found: Sequence[Argument], each: Matrix) -> bool:
    """Add it to the advantage that it repeats, if it is clear which."""
    if is_clear := bool(each.max(initial=0) > SAME):
        found[int(each.argmax())].repeats += [line for line in item if _argues(line, MENTION)]
    return is_clear


def _argument(item: list[Line]) -> Argument:
    stating = [line for line in item if _argues(line, MENTION)]
    statement = max(stating, key=_fitness)
    return Argument(statement, item, [line for line in stating if line is not statement])


def listed_items(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """The note's own lists of its thesis, cut into items that are each about one thing."""
    for _, part in groupby((line for line in lines if line.is_listed), lambda line: line.part):
        own = list(part)
        item = own[:1]
        for line in own[1:]:
            if not _carries_on(line, item, own):
                yield item
                item = []
            item.append(line)
        yield item


def _carries_on(line: Line, item: Sequence[Line], part: Sequence[Line]) -> bool:
    last, stated = item[-1], _odds(item) > LISTED
    if line.marks & {"numbered", "ordinal"} and not (line.item and len(item) == 1):
        return False
    if line.sentence.paragraph == last.sentence.paragraph:
        turns = "further" in line.marks or "named" in line.marks & last.marks
        return not (turns and stated and _argues(line, LISTED) and not line.item)
    if line.item and line.item == last.item:
        return len({o.sentence.paragraph for o in part if o.item == line.item}) <= LONGEST_ITEM
    is_title = len(item) == 1 and "brief" in last.marks and not last.text.endswith((".", "。"))
    return is_title and "brief" not in line.marks


def _argues(line: Line, least: float) -> bool:
    return bool(line.roles) and line.odds("mention") > least


def _odds(item: Sequence[Line]) -> float:
    return max((line.odds("mention") for line in item if line.roles), default=-np.inf)


def _fitness(line: Line) -> float:
    states = len(line.text.encode()) >= STATES
    return line.odds("mention") + 2 * states - 2 * ("refers_back" in line.marks)


def _strength(argument: Argument) -> float:
    repeats = len({line.sentence.section_date for line in argument.mentions}) - 1
    return argument.statement.odds("mention") + REPEATED * repeats
