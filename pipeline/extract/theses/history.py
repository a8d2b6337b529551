"""When each advantage was argued, doubted or given up, and where the call outlives its reasons."""

from collections.abc import Iterator, Sequence
from datetime import date

from moatcheck.pipeline.extract.theses.arguments import Argument, numbered_argument
from moatcheck.pipeline.extract.theses.calls import is_favourable
from moatcheck.pipeline.extract.theses.cue_lists import say
from moatcheck.pipeline.extract.theses.likeness import Likeness, clearly_nearest
from moatcheck.pipeline.extract.theses.line import Line
from moatcheck.pipeline.extract.theses.model import FoundCall, FoundEvent
from moatcheck.schemas.base import Language
from moatcheck.schemas.thesis import EventKind

# Each is embedded with the sentences that lead up to it.
MOST_VERDICTS_READ, LEAD_UP = 30, 2
# Added to the log-odds that it is about an advantage, if it says that it is about one.
SPEAKS_OF_THESIS = 1.2
# Of the doubts that could be tied to no one advantage.
MOST_UNPLACED = 2
# Log-odds of being in the newest list in other words, under which an advantage seems left out.
UNLIKE = -1.5
# A list of this many advantages is the whole thesis restated, and not an addition to it.
WHOLE_LIST = 3
LONGEST_QUOTE = 200

# Of what one entry says, the gravest counts.
_GRAVITY: tuple[EventKind, ...] = ("reaffirmed", "doubted", "dropped")
_SHAKEN = ("doubted", "dropped")
_NOT_SO_YET = {"supposes", "question", "in_risk"}


class History:
    def __init__(
        self, lines: Sequence[Line], arguments: Sequence[Argument], likeness: Likeness
    ) -> None:
        self._lines, self._arguments, self._likeness = lines, arguments, likeness
        self._unplaced: list[Line] = []
        """Doubts about the thesis that name no one advantage."""
        said: dict[Argument, list[tuple[EventKind, Line]]] = {each: [] for each in arguments}
        began = min((_day(line) for each in arguments for line in each.mentions), default=date.max)
        verdicts = [(kind, line) for line in lines if (kind := _verdict(line))]
        verdicts.sort(key=lambda pair: ("thesis" not in pair[1].marks, -_GRAVITY.index(pair[0])))
        for kind, line in verdicts[:MOST_VERDICTS_READ]:
            if subject := self._subject(line):
                said[subject].append((kind, line))
            elif kind in _SHAKEN and "thesis" in line.marks and _day(line) > began:
                self._unplaced.append(line)
        is_dated = any(line.sentence.section_date for line in lines)
        self._events = {each: _events(each, said[each]) if is_dated else [] for each in arguments}

    def of(self, argument: Argument) -> tuple[FoundEvent, ...]:
        return tuple(FoundEvent(kind, line.index) for kind, line in self._events[argument])

    def warnings(
        self, labels: Sequence[str], calls: Sequence[FoundCall], language: Language
    ) -> tuple[str, ...]:
        """The gravest first."""

        def warn(key: str, line: Line, **values: str) -> str:
            # "So we drop it" says nothing without the sentence before.
            needs_more = "brief" in line.marks and line.marks & {"doubts", "drops"}
            said = " ".join(
                o.text for o in (*(self._lead_up(line)[-1:] if needs_more else ()), line)
            )
            quote = said[:LONGEST_QUOTE] + "…" * (len(said) > LONGEST_QUOTE)
            return say(key, language, date=line.sentence.section_date, quote=quote, **values)

        named = dict(zip(self._arguments, labels, strict=True))
        latest = {each: events[-1] for each, events in self._events.items() if events}
        warnings = [warn("attached", line) for line in self._outliving(calls)]
        warnings += [
            warn(kind, line, label=named[each])
            for wanted in reversed(_SHAKEN)
            for each, (kind, line) in latest.items()
            if kind == wanted
        ]
        told = {_day(line) for kind, line in latest.values() if kind in _SHAKEN}
        unplaced = {_day(line): line for line in reversed(self._unplaced) if _day(line) not in told}
        gravest = sorted(unplaced.values(), key=lambda o: ("drops" in o.marks, _day(o)))
        warnings += [warn("doubted_thesis", line) for line in gravest[::-1][:MOST_UNPLACED]]
        for each, events in self._events.items():
            is_added = all(line.sentence.later_review for line in each.mentions)
            if events and is_added and events[0][1].sentence.section_date:
                warnings.append(warn("stretched", events[0][1]))
        if newest := self._newest_list():
            gists = [each.gist for each in newest]
            left_out = [
                say("named", language, label=named[each])
                for each, (kind, line) in latest.items()
                if kind not in _SHAKEN
                and date.min < _day(line) < _day(newest[0].statement)
                and each.statement.is_listed
                and self._likeness.odds(each.gist, gists).max() < UNLIKE
            ]
            if left_out:
                listed = say("between", language).join(left_out)
                warnings.append(warn("left_out", newest[0].statement, labels=listed))
        return tuple(warnings)

    def _subject(self, line: Line) -> Argument | None:
        """By its number, or by its words and those that lead up to "so we drop it"."""
        earlier = [each for each in self._arguments if min(map(_day, each.mentions)) < _day(line)]
        if numbered := numbered_argument(line, earlier):
            return numbered
        lead_up = self._lead_up(line)
        gists = [each.gist for each in self._arguments]
        is_verdict = "thesis" in line.marks or bool(line.marks & {"doubts", "drops"})
        prior = SPEAKS_OF_THESIS * is_verdict
        for passage in ([line], [*lead_up, line])[: 1 + (is_verdict and bool(lead_up))]:
            nearest = clearly_nearest(self._likeness.odds(passage, gists) + prior)
            # To say that the writer gave it up, a likeness in meaning alone is not enough.
            if nearest is not None and self._likeness.features(passage, gists[nearest])["words"]:
                subject = self._arguments[nearest]
                return subject if subject in earlier else None
        return None

    def _lead_up(self, line: Line) -> list[Line]:
        place = self._lines.index(line)
        before = self._lines[max(place - LEAD_UP, 0) : place]
        return [other for other in before if other.sentence.paragraph == line.sentence.paragraph]

    def _outliving(self, calls: Sequence[FoundCall]) -> Iterator[Line]:
        """Where a favourable call is kept, though its first reasons are shaken."""
        rated = next((call for call in reversed(calls) if call.rating), None)
        if not (rated and rated.day and rated.rating and is_favourable(rated.rating[0])):
            return
        histories = [events for events in self._events.values() if events]
        began = min((_day(events[0][1]) for events in histories), default=None)
        first = [events[-1] for events in histories if _day(events[0][1]) == began]
        shaken = [line for kind, line in first if kind in _SHAKEN and _day(line) <= rated.day]
        premises = [o for o in (*shaken, *self._unplaced) if "initial" in o.marks]
        if 2 * len(shaken) >= len(first) > 0 or any(_day(o) <= rated.day for o in premises):
            yield from (line for line in self._lines if line.index == rated.rating[1])

    def _newest_list(self) -> list[Argument]:
        listed = [each for each in self._arguments if each.statement.is_listed]
        day = max((_day(each.statement) for each in listed), default=None)
        newest = [each for each in listed if _day(each.statement) == day]
        is_whole = len(newest) >= WHOLE_LIST and not newest[0].statement.sentence.later_review
        return newest if is_whole else []


def _verdict(line: Line) -> EventKind | None:
    """What a dated sentence says has become of an advantage."""
    marks = line.marks
    if not line.sentence.section_date or marks & _NOT_SO_YET or "foreign" in marks:
        return None
    if "holds" in marks:
        return "reaffirmed" if "thesis" in marks else None
    if "drops" in marks:
        return "dropped"
    return "doubted" if marks & {"doubts", "erodes"} and "numeric" not in marks else None


def _events(argument: Argument, said: list[tuple[EventKind, Line]]) -> list[tuple[EventKind, Line]]:
    mentions = sorted(
        argument.mentions, key=lambda line: (_day(line), line is not argument.statement)
    )
    on_day: dict[date, tuple[EventKind, Line]] = {}
    for kind, line in [*(("reaffirmed", line) for line in mentions), *said]:
        known = on_day.get(_day(line))
        if not known or _GRAVITY.index(kind) > _GRAVITY.index(known[0]):
            on_day[_day(line)] = (kind, line)
    on_day[_day(mentions[0])] = ("first_argued", mentions[0])
    events: list[tuple[EventKind, Line]] = []
    for _, (kind, line) in sorted(on_day.items()):
        # What has been given up stays so, until the note argues it again.
        if not (events and events[-1][0] == "dropped" and kind == "doubted"):
            events.append((kind, line))
    return events


def _day(line: Line) -> date:
    return line.sentence.section_date or date.min
