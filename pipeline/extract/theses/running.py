"""The advantages of a running note, which argues each many times and says much else."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby, takewhile

import numpy as np

from moatcheck.pipeline.extract.theses import japanese
from moatcheck.pipeline.extract.theses.arguments import FARTHEST_SUPPORT, Argument
from moatcheck.pipeline.extract.theses.candidate import AGAINST, Candidate
from moatcheck.pipeline.extract.theses.likeness import Likeness
from moatcheck.pipeline.extract.theses.outline import names_one
from moatcheck.pipeline.extract.theses.remarks import UNLISTED, remark_on

# Log-odds of arguing an advantage that a sentence needs: to be part of one in the note's own list,
# to state one there, to do so with no number or title, and to open one in an entry's remarks.
MENTION, LISTED, LOOSE, REMARKED = 0.5, 1.4, 2.0, 1.5
# What a remark needs on top once the lists have named this many, and what each further date on
# which it is made counts for.
FULL_LIST, BESIDE_A_LIST, REPEATED = 4, 2.5, 0.5
# Added to the log-odds of being an advantage already found. A writer seldom has one twice in a
# list of up to SHORT_LIST items, but a longer list explains as much as it lists.
SAME_LIST, SHORT_LIST, LONG_LIST = -2.5, 7, -0.7
# Log-odds of being one already found. Under APART it is another, and over ALIKE it is that one.
# In between, a repeat is told by being much nearer to one than to the rest.
APART, ALIKE = -1.5, 0.7
# The chance at which a remark is taken to argue an advantage again, and one that no list has.
ARGUES, ARGUES_UNLISTED = 0.4, 0.6
# Log-odds at which a sentence that gives something up is about an item.
GIVEN_UP = -1.5
# How near a remark must be to a sentence that gives something up, to be what it gives up.
STRUCK = 3.0
# A longer list than this is mostly repeats that were not recognised.
MOST_LISTED = 10
# An item's title stands over at most this many lines. Over more, it is a section's.
LONGEST_ITEM = 5
# In bytes. A shorter sentence names an advantage, but does not state it.
STATES = 45

_NUMBERS = ("circled", "bracketed", "numbered")


def find_advantages(lines: Sequence[Candidate], likeness: Likeness) -> list[Argument]:
    """The surest first."""
    items = [item for item in listed_items(lines, likeness) if _odds(item) > _needed(item[0])]
    drops = [line for line in lines if "drops" in line.marks and line.roles]
    listed = _from_lists(_offered(items), drops, likeness)
    taken = {line for item in items for line in item}
    remarks = [line for line in lines if line not in taken and may_argue(line)]
    remarked = _from_remarks(remarks, listed, likeness)
    needed = REMARKED + BESIDE_A_LIST * min(len(listed) / FULL_LIST, 1)
    # Or the writer says in so many words that it is a new advantage.
    adopted = [each for each in remarked if each.statement.marks >= {"adopts", "named"}]
    found = listed + [each for each in remarked if _strength(each) > needed or each in adopted]
    for drop in drops:
        found += _given_up(drop, remarks, found, likeness)
    in_force = {each for each in listed if each.statement.list_day >= listed[0].statement.list_day}
    found.sort(key=lambda each: -_strength(each) - REPEATED * (each in in_force))
    return found[:MOST_LISTED]


def _needed(first: Candidate) -> float:
    """The writer's own number or title, under a heading of advantages, says more than words do."""
    is_numbered = "numbered" in first.marks or first.sentence.marker in _NUMBERS
    is_offered = is_numbered or (first.item and "under_topic" not in first.marks)
    return MENTION if first.zone == "moat" and is_offered else LOOSE


def may_argue(line: Candidate) -> bool:
    """What leads up to "so we drop it" names an advantage, but does not argue for it."""
    is_against = any(other.marks & AGAINST for other in (line, *line.after))
    return (
        bool(line.roles)
        and not is_against
        and not line.marks & {"foreign", "in_risk", "erodes", "wonders"}
    )


def _from_lists(
    items: Sequence[list[Candidate]], drops: Sequence[Candidate], likeness: Likeness
) -> list[Argument]:
    """The newest list first, since an earlier one mostly holds what that does."""
    newest = max(filter(None, (item[0].sentence.section_date for item in items)), default=date.max)

    def list_of(line: Candidate) -> date:
        return min(line.list_day, newest)

    sizes = Counter(list_of(item[0]) for item in items)
    found: list[Argument] = []
    for whole in sorted(items, key=lambda item: (list_of(item[0]), _odds(item)), reverse=True):
        item = list(takewhile(lambda line: "in_risk" not in line.marks, whole))
        stating = [line for line in item if _argues(line, MENTION)]
        day, paragraph = list_of(item[0]), item[0].sentence.paragraph
        beside = [
            any(list_of(o) == day and o.sentence.paragraph != paragraph for o in each.mentions)
            for each in found
        ]
        is_apart = sizes[day] <= SHORT_LIST or _is_titled(item[0])
        prior = np.array(beside) * (
            SAME_LIST * (1 + _is_titled(item[0])) if is_apart else LONG_LIST
        )
        gists = [each.gist for each in found]
        odds = likeness.odds(item[:FARTHEST_SUPPORT], gists) + prior
        # What was given up before the newest list is not in it, however alike the two read.
        for drop in (drop for drop in drops if day < drop.list_day):
            about = likeness.odds([*drop.before[-1:], drop], [item, *gists])
            if about[0] > max(about[1:].max(initial=-np.inf), GIVEN_UP):
                odds[[list_of(each.statement) >= drop.list_day for each in found]] = -np.inf
        *_, second, best = np.sort(np.append(odds, [2 * APART, 2 * APART]))
        if best > ALIKE or (best > APART and best - second > -best):
            found[odds.argmax()].repeats += stating
        elif stating:
            statement = max(stating, key=lambda line: _fitness(line, item) - item.index(line))
            found.append(Argument(statement, item, [o for o in stating if o is not statement]))
    return found


def _from_remarks(
    remarks: Sequence[Candidate], listed: list[Argument], likeness: Likeness
) -> list[Argument]:
    """Each joins a listed advantage if it can. Gives what the others argue."""
    found: list[Argument] = []
    for line in sorted(remarks, key=lambda line: -line.odds("mention")):
        for known, least in ((listed, ARGUES), (found, ARGUES_UNLISTED)):
            remark = remark_on(known, line, "argues", likeness)
            if remark and remark.chance > least:
                remark.subject.repeats.append(line)
                break
        else:
            gists = [each.gist for each in (*listed, *found)]
            if _argues(line, MENTION) and likeness.odds([line], gists).max(initial=-9) < APART:
                found.append(Argument(line, [line]))
    return found


def _given_up(
    drop: Candidate, remarks: Sequence[Candidate], found: Sequence[Argument], likeness: Likeness
) -> list[Argument]:
    """However faintly it was argued, the writer who strikes it out had counted it."""
    known = [each.gist for each in found if each.first_day < drop.day]
    if likeness.nearness(drop, known).max(initial=0) > UNLISTED:
        return []
    earlier = [line for line in remarks if line.day < drop.day and _argues(line, 0)]
    near = likeness.nearness(drop, [[line] for line in earlier])
    struck = [earlier[near.argmax()]] if near.max(initial=0) > STRUCK else []
    return [Argument(o, [o]) for o in struck if not any(o in each.mentions for each in found)]


def _offered(items: Sequence[list[Candidate]]) -> list[list[Candidate]]:
    """Where a writer numbers or titles the advantages, what stands loose beside them is comment."""
    offers = list(filter(_offers, items))
    set_off = Counter(item[0].cell for item in offers if _is_set_off(item))
    return [item for item in offers if set_off[item[0].cell] < 2 or _is_set_off(item)]


def _is_set_off(item: Sequence[Candidate]) -> bool:
    return any(o.item or o.sentence.marker or o.marks & {"numbered", "ordinal"} for o in item[:2])


def _is_titled(line: Candidate) -> bool:
    return bool(line.item) and names_one(line.item[-1])


def _offers(item: Sequence[Candidate]) -> bool:
    """A list also holds weaknesses, and advantages that it now doubts."""
    first = item[0]
    opens_badly = first.marks & {"risk", "shared", "supposes"} and not _argues(first, LISTED)
    opens_badly = opens_badly or ("concedes" in first.marks and "named" not in first.marks)
    opens_badly = opens_badly or (
        first.marks & {"of_another", "background"} and "itself" not in first.marks
    )
    opens_badly = opens_badly and not _is_titled(first)
    worries = any("in_risk" in line.marks for line in item[:2]) and not _argues(first, REMARKED)
    is_doubted = any(line.marks & AGAINST for line in item[:2])
    return not (opens_badly or worries or is_doubted or first.marks & {"in_risk", "in_rivals"})


def listed_items(lines: Sequence[Candidate], likeness: Likeness) -> Iterator[list[Candidate]]:
    """The note's own lists of its thesis, cut into items that are each about one thing."""
    for _, part in groupby((line for line in lines if line.is_listed), lambda line: line.part):
        own = list(part)
        item = own[:1]
        for line in own[1:]:
            if not _carries_on(line, item, own, likeness):
                yield item
                item = []
            item.append(line)
        yield item


def _carries_on(
    line: Candidate, item: Sequence[Candidate], part: Sequence[Candidate], likeness: Likeness
) -> bool:
    last, stated = item[-1], _odds(item) > LISTED
    if line.item == item[0].item and _is_titled(line):
        return True
    if line.item and item[0].text.startswith(line.item[-1]) and not line.sentence.marker:
        return True
    if line.marks & {"numbered", "ordinal"} and not (line.item and len(item) == 1):
        return False
    if len(item) > 1 and line.marks & AGAINST:
        return False
    if line.sentence.paragraph == last.sentence.paragraph:
        if line.item or not (stated and _argues(line, LISTED)):
            return True
        # A report that is one paragraph goes from one advantage to the next with no word for it.
        is_prose = len({o.sentence.paragraph for o in part if _argues(o, LOOSE)}) == 1
        is_whole = _argues(line, LOOSE) and not line.marks & {"brief", "refers_back"}
        may_turn = is_prose and is_whole and not _is_set_off(item)
        return not ("turns" in line.marks or (may_turn and likeness.odds([line], [item]) < APART))
    if "numbered" in item[0].marks and not line.marks & {"risk", "shared", *AGAINST}:
        return len(item) < FARTHEST_SUPPORT
    if line.item and line.item == last.item:
        return len({o.sentence.paragraph for o in part if o.item == line.item}) <= LONGEST_ITEM
    is_title = len(item) == 1 and "brief" in last.marks and not last.text.endswith((".", "。"))
    is_next = line.sentence.marker and line.sentence.marker == last.sentence.marker
    return is_title and not is_next and "brief" not in line.marks


def _argues(line: Candidate, least: float) -> bool:
    return _odds([line]) > least


def _odds(item: Sequence[Candidate]) -> float:
    return max((line.odds("mention") for line in item if line.roles), default=-np.inf)


def _fitness(line: Candidate, item: Sequence[Candidate]) -> float:
    is_title = line is item[0] and japanese.is_noun_phrase(line.text.rstrip("。"))
    states = len(line.text.encode()) >= STATES and not (is_title and not line.text.isascii())
    return line.odds("mention") + 3 * states - 2 * bool(line.marks & {"refers_back", "aside"})


def _strength(argument: Argument) -> float:
    repeats = len({line.sentence.section_date for line in argument.mentions}) - 1
    return argument.statement.odds("mention") + REPEATED * repeats
