"""The advantages of a report that argues each once, in a passage of its own."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from statistics import median

from moatcheck.pipeline.extract.theses.arguments import Argument, without_restatements
from moatcheck.pipeline.extract.theses.candidate import Candidate
from moatcheck.pipeline.extract.theses.likeness import Likeness, clearly_nearest

# Log-odds. An item with a title of its own in a list of advantages needs little more.
LISTED = -3.0
# Log-odds. A paragraph seldom holds a second advantage, and an item with its own title hardly ever.
SECOND_IN_PASSAGE, SECOND_IN_ITEM = 0.5, 2.5
# Log-odds, in choosing the sentence that states a passage's advantage: the cost of each of the
# first few places further down, and of being brief.
EACH_PLACE_LATER, BRIEF = 0.6, 2.0
# In sentences. It bounds the work on a note that has no paragraphs.
LONGEST_PASSAGE = 40
# A sentence is a remark if its log-odds are under PLAIN, and FAINTER than a note's few plainest.
PLAINEST, FAINTER, PLAIN = 3, 5.0, 3.0
# A note with no sentence as plain as this must speak of an advantage or a rival to claim one.
ANY_CLAIM = 3.5


def find_advantages(lines: Sequence[Candidate], likeness: Likeness) -> list[Argument]:
    """The surest first. A summary only repeats, unless the note argues its case nowhere else."""
    arguments: list[Argument] = []
    for passage in _passages(lines):
        if found := [argument for part in _parts(passage) if (argument := _argument(part))]:
            arguments += found
        elif arguments and _continues(arguments[-1], passage):
            arguments[-1].lines += passage
    argued = [argument for argument in arguments if argument.statement.zone != "summary"]
    chosen = argued if 2 * len(argued) > len(arguments) else arguments
    distinct = without_restatements(_without_remarks(chosen), likeness)
    for summary in (argument for argument in arguments if argument not in chosen):
        nearest = clearly_nearest(likeness.odds([summary.statement], [o.gist for o in distinct]))
        if nearest is not None:
            distinct[nearest].repeats.append(summary.statement)
    return sorted(distinct, key=lambda argument: -argument.statement.odds("advantage"))


def _without_remarks(arguments: Sequence[Argument]) -> list[Argument]:
    """A writer who states advantages plainly has not hidden another in a passing remark.

    A remark that carries on an advantage's passage goes back to it as support.
    """
    odds = [argument.statement.odds("advantage") for argument in arguments]
    bar = min(median(sorted(odds)[-PLAINEST:] or [0]) - FAINTER, PLAIN)
    all_faint = max(odds, default=0) < ANY_CLAIM
    kept: list[Argument] = []
    for argument, own in zip(arguments, odds, strict=True):
        first = argument.lines[0]
        last = kept[-1].lines[-1] if kept else None
        carries_on = (
            last is not None
            and last.index + 1 == first.index
            and last.sentence.paragraph == first.sentence.paragraph
        )
        stands = bool(argument.statement.marks & {"named", "rival"}) if all_faint else own >= bar
        if stands or _announced(argument, carries_on):
            kept.append(argument)
        elif carries_on or (kept and _continues(kept[-1], argument.lines)):
            kept[-1].lines += argument.lines
    return kept


def _announced(argument: Argument, carries_on: bool) -> bool:
    """The writer's own words or layout offer it as an advantage, however faintly it reads."""
    first, marks = argument.lines[0], argument.statement.marks
    if marks & {"concedes", "in_risk", "in_jottings"}:
        return False
    if "adopts" in marks or marks >= {"named", "further"}:
        return True
    if first.marks & {"ordinal", "numbered"}:
        return first.zone == "moat" or ("ordinal" in first.marks and "past" not in marks)
    return first.zone == "moat" and not carries_on and (first.in_item or "named" in marks)


def _passages(lines: Sequence[Candidate]) -> Iterator[list[Candidate]]:
    """A titled item, however many paragraphs it has; elsewhere, a paragraph."""

    def key(line: Candidate) -> object:
        if line.in_item:
            return line.title, line.sentence.section_date
        return ("row", line.index) if line.sentence.kind == "row" else line.sentence.paragraph

    for _, group in groupby(lines, key):
        while passage := list(islice(group, LONGEST_PASSAGE)):
            yield passage


def _parts(passage: list[Candidate]) -> Iterator[list[Candidate]]:
    """Cut wherever the writer turns to a further advantage."""
    start = 0
    for place, line in enumerate(passage):
        could_turn = line.marks & {"ordinal", "numbered"} or line.odds("advantage") > LISTED
        earlier = _argument(passage[start:place]) if could_turn and place > start else None
        if earlier and _turns(line, earlier):
            # "The people matter too." belongs with the sentence that it introduces.
            before = passage[place - 1]
            leads_in = before is not earlier.statement and before.marks >= {"brief", "further"}
            cut = place - int(leads_in)
            yield passage[start:cut]
            start = cut
    yield passage[start:]


def _turns(line: Candidate, earlier: Argument) -> bool:
    """Whether the line opens a new advantage, and does not go on with the earlier one."""
    if "ordinal" in line.marks and not line.in_item:
        return True
    if "numbered" in line.marks:
        return not line.in_item or "numbered" in earlier.lines[0].marks
    if not _may_state(line) or line.marks & {"refers_back", "concedes"}:
        return False
    offered = not line.marks.isdisjoint(("named", "further", "adopts"))
    if "fact" in line.marks and "fact" not in earlier.statement.marks and not offered:
        return False  # Figures after a claim are its evidence.
    since = earlier.lines[earlier.lines.index(earlier.statement) :]
    concluded = any("fact" in e.marks or e.odds("link") > 0 for e in since)
    if line.in_item:
        return concluded and _odds(line) > SECOND_IN_ITEM and line.marks >= {"named", "further"}
    if concluded or "further" in line.marks:
        return _odds(line) > SECOND_IN_PASSAGE * ("further" not in line.marks)
    return _odds(line) > SECOND_IN_ITEM and "named" in line.marks & earlier.statement.marks


def _odds(line: Candidate) -> float:
    """Of being an advantage and not its link."""
    return line.odds("advantage") - max(line.odds("link"), 0)


def _may_state(line: Candidate) -> bool:
    if "denies" in line.marks and "compares" not in line.marks:
        return False
    # A review mostly reports news, so an advantage in one must be plainly offered as such.
    plain = not line.marks.isdisjoint(("named", "asset", "compares", "numbered"))
    return plain or not line.sentence.later_review


def _argument(part: list[Candidate]) -> Argument | None:
    first = part[0]
    is_item = first.in_item or (first.zone == "moat" and first.marks & {"ordinal", "numbered"})
    least = LISTED if is_item and not first.sentence.later_review else 0
    fitness = {
        line: _odds(line) - BRIEF * _is_slight(line) - EACH_PLACE_LATER * min(place, 3)
        for place, line in enumerate(part)
        if line.odds("advantage") > least and _may_state(line)
    }
    return Argument(max(fitness, key=fitness.__getitem__), list(part)) if fitness else None


def _is_slight(line: Candidate) -> int:
    """Doubly so if it only says "this too is a strength"."""
    return ("brief" in line.marks) * (1 + ("refers_back" in line.marks))


def _continues(argument: Argument, passage: list[Candidate]) -> bool:
    """An untitled paragraph or bullet straight after an advantage, in a section of advantages."""
    last, first = argument.lines[-1], passage[0]
    return (
        first.zone == "moat"
        and first.index == last.index + 1
        and first.sentence.headings == last.sentence.headings[: len(first.sentence.headings)]
        and first.sentence.section_date == last.sentence.section_date
        and first.sentence.kind != "row"
    )
