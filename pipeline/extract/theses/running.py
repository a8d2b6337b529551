"""The advantages of a running note, which argues each many times and says much else."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby

import numpy as np

from moatcheck.kb.search.kept import Matrix
from moatcheck.pipeline.extract.theses.arguments import FARTHEST_SUPPORT, Argument
from moatcheck.pipeline.extract.theses.likeness import Likeness, clearly_nearest
from moatcheck.pipeline.extract.theses.line import Line

# Log-odds of arguing an advantage that a sentence needs: to open one in the note's own list of
# them, to be a further mention of one, and to open one in an entry's remarks.
LISTED, MENTION, REMARKED = 1.4, 0.5, 2.5
# What a remark needs on top once the lists have named this many, and what each further date on
# which it is made counts for.
FULL_LIST, BESIDE_A_LIST, REPEATED = 4, 3.0, 1.0
# Added to the log-odds of being an advantage already found. A writer seldom has one twice in a
# list of up to SHORT_LIST items, but a longer list explains as much as it lists.
SAME_LIST, SHORT_LIST, LONG_LIST = -2.5, 7, -0.7
# A remark with lower log-odds than this must be that much more like an advantage to join it.
PLAIN = 1.5
# Log-odds of being one already found, under which it is new. Between this and 0 it is set aside.
UNLIKE = -0.5
# A longer list than this is mostly repeats that were not recognised.
MOST_LISTED = 10
# An item's title stands over at most this many lines. Over more, it is a section's.
LONGEST_ITEM = 5
# In bytes. A shorter sentence names an advantage, but does not state it.
STATES = 45


def find_advantages(lines: Sequence[Line], likeness: Likeness) -> list[Argument]:
    """The surest first."""
    items = list(listed_items(lines))
    listed = _from_lists([item for item in items if _offers(item)], likeness)
    taken = {line for item in items if _odds(item) > LISTED for line in item}
    remarks = [line for line in lines if line not in taken and _argues(line, MENTION)]
    remarked = _from_remarks(remarks, listed, likeness)
    needed = REMARKED + BESIDE_A_LIST * min(len(listed) / FULL_LIST, 1)
    found = listed + [each for each in remarked if _strength(each) > needed or _is_adopted(each)]
    in_force = {each for each in listed if _day(each.statement) >= _day(listed[0].statement)}
    found.sort(key=lambda each: -_strength(each) - REPEATED * (each in in_force))
    return found[:MOST_LISTED]


def _is_adopted(argument: Argument) -> bool:
    """The writer says in so many words that it is a new advantage."""
    return argument.statement.marks >= {"adopts", "named"} and _argues(argument.statement, LISTED)


def _from_lists(items: Sequence[list[Line]], likeness: Likeness) -> list[Argument]:
    """The newest list first, since an earlier one mostly holds what that does."""
    newest = max(filter(None, (item[0].sentence.section_date for item in items)), default=date.max)

    def list_of(line: Line) -> date:
        return min(_day(line), newest)

    sizes = Counter(list_of(item[0]) for item in items)
    found: list[Argument] = []
    for item in sorted(items, key=lambda item: (list_of(item[0]), _odds(item)), reverse=True):
        day, paragraph = list_of(item[0]), item[0].sentence.paragraph
        beside = [
            any(list_of(o) == day and o.sentence.paragraph != paragraph for o in each.mentions)
            for each in found
        ]
        prior = np.array(beside) * (SAME_LIST if sizes[day] <= SHORT_LIST else LONG_LIST)
        odds = likeness.odds(item, [each.gist for each in found]) + prior
        if not _joins(item, found, odds) and odds.max(initial=-np.inf) < UNLIKE:
            found.append(_argument(item))
    return found


def _from_remarks(
    remarks: Sequence[Line], listed: list[Argument], likeness: Likeness
) -> list[Argument]:
    """Each joins a listed advantage if it can. Gives what the others argue."""
    found: list[Argument] = []
    for line in sorted(remarks, key=lambda line: -line.odds("mention")):
        known = likeness.odds([line], [each.gist for each in listed])
        if _joins([line], listed, known + min(line.odds("mention") - PLAIN, 0)):
            continue
        others = likeness.odds([line], [each.gist for each in found])
        if not _joins([line], found, others) and max([*known, *others, -np.inf]) < UNLIKE:
            found.append(_argument([line]))
    return found


def _joins(item: list[Line], found: Sequence[Argument], odds: Matrix) -> bool:
    """Add it to the advantage that it repeats, if it is clear which."""
    if (nearest := clearly_nearest(odds)) is not None:
        found[nearest].repeats += [line for line in item if _argues(line, MENTION)]
    return nearest is not None


def _offers(item: Sequence[Line]) -> bool:
    """A list also holds weaknesses, and advantages that it now doubts."""
    opens_badly = item[0].marks & {"risk", "shared", "supposes"} and not _argues(item[0], LISTED)
    is_doubted = any(line.marks & {"doubts", "drops"} for line in item[:2])
    return _odds(item) > LISTED and not opens_badly and not is_doubted


def _argument(item: list[Line]) -> Argument:
    stating = [line for line in item if _argues(line, MENTION)]
    statement = max(stating, key=lambda line: _fitness(line) - stating.index(line))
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
    if len(item) > 1 and line.marks & {"doubts", "drops"}:
        return False
    if line.sentence.paragraph == last.sentence.paragraph:
        return not ("turns" in line.marks and stated and _argues(line, LISTED) and not line.item)
    if "numbered" in item[0].marks and not line.marks & {"risk", "shared", "doubts", "drops"}:
        return len(item) < FARTHEST_SUPPORT
    if line.item and line.item == last.item:
        return len({o.sentence.paragraph for o in part if o.item == line.item}) <= LONGEST_ITEM
    is_title = len(item) == 1 and "brief" in last.marks and not last.text.endswith((".", "。"))
    return is_title and "brief" not in line.marks


def _argues(line: Line, least: float) -> bool:
    return bool(line.roles) and line.odds("mention") > least


def _odds(item: Sequence[Line]) -> float:
    return max((line.odds("mention") for line in item if line.roles), default=-np.inf)


def _day(line: Line) -> date:
    """An undated list is the one in force."""
    return line.sentence.section_date or date.max


def _fitness(line: Line) -> float:
    states = len(line.text.encode()) >= STATES
    return line.odds("mention") + 2 * states - 2 * ("refers_back" in line.marks)


def _strength(argument: Argument) -> float:
    repeats = len({line.sentence.section_date for line in argument.mentions}) - 1
    return argument.statement.odds("mention") + REPEATED * repeats
