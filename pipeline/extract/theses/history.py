"""When each advantage was argued, doubted or given up, and where the call outlives its reasons."""

from collections.abc import Iterator, Sequence
from datetime import date

import numpy as np

from moatcheck.pipeline.extract.theses.arguments import Argument, numbered_argument
from moatcheck.pipeline.extract.theses.calls import is_favourable
from moatcheck.pipeline.extract.theses.candidate import Candidate
from moatcheck.pipeline.extract.theses.cue_lists import say
from moatcheck.pipeline.extract.theses.likeness import Likeness, clearly_nearest
from moatcheck.pipeline.extract.theses.model import FoundCall, FoundEvent
from moatcheck.schemas.base import Language
from moatcheck.schemas.thesis import EventKind

# Each is embedded with the sentences that lead up to it.
MOST_VERDICTS_READ = 30
# Added to the log-odds that it is about an advantage, if it says that it is about one.
SPEAKS_OF_THESIS = 1.2
# And if a list made since then has kept the advantage, left it out, or itself gives the verdict.
KEPT, LEFT_OUT, STRUCK_OUT = -1.3, 0.4, 1.4
# Of the doubts that could be tied to no one advantage.
MOST_UNPLACED = 2
# A list of this many advantages is the whole thesis restated, and not an addition to it.
WHOLE_LIST = 3
LONGEST_QUOTE = 200

# Of what one entry says, the gravest counts.
_GRAVITY: tuple[EventKind, ...] = ("reaffirmed", "left_out", "doubted", "dropped")
_SHAKEN = ("doubted", "dropped")
_NOT_SO_YET = {"supposes", "question", "in_risk"}


class History:
    def __init__(
        self, lines: Sequence[Candidate], arguments: Sequence[Argument], likeness: Likeness
    ) -> None:
        self._lines, self._arguments, self._likeness = lines, arguments, likeness
        self._newest = _newest_list(arguments)
        self._unplaced: list[Candidate] = []
        """Doubts about the thesis that name no one advantage."""
        said: dict[Argument, list[tuple[EventKind, Candidate]]] = {each: [] for each in arguments}
        began = min((line.day for each in arguments for line in each.mentions), default=date.max)
        # A word such as "churn" is no doubt in the passage that argues the advantage.
        arguing = {o for each in arguments for o in each.lines if not o.marks & {"doubts", "drops"}}
        verdicts = [(kind, o) for o in lines if o not in arguing and (kind := _verdict(o))]
        verdicts.sort(key=lambda pair: ("thesis" not in pair[1].marks, -_GRAVITY.index(pair[0])))
        for kind, line in verdicts[:MOST_VERDICTS_READ]:
            if subject := self._subject(kind, line):
                said[subject].append((kind, line))
            elif kind in _SHAKEN and "thesis" in line.marks and line.day > began:
                self._unplaced.append(line)
        for each in filter(self._is_left_out, arguments):
            said[each].append(("left_out", self._newest[0].statement))
        is_dated = any(line.sentence.section_date for line in lines)
        self._events = {each: _events(each, said[each]) if is_dated else [] for each in arguments}

    def of(self, argument: Argument) -> tuple[FoundEvent, ...]:
        return tuple(FoundEvent(kind, line.index) for kind, line in self._events[argument])

    def warnings(
        self, labels: Sequence[str], calls: Sequence[FoundCall], language: Language
    ) -> tuple[str, ...]:
        """The gravest first."""

        def warn(key: str, line: Candidate, **values: str) -> str:
            # "So we drop it" says nothing without the sentence before.
            needs_more = "brief" in line.marks and line.marks & {"doubts", "drops"}
            said = " ".join(o.text for o in (*(line.before[-1:] if needs_more else ()), line))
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
        told = {line.day for kind, line in latest.values() if kind in _SHAKEN}
        unplaced = {line.day: line for line in reversed(self._unplaced) if line.day not in told}
        gravest = sorted(unplaced.values(), key=lambda o: ("drops" in o.marks, o.day))
        warnings += [
            warn(f"{_verdict(line)}_thesis", line) for line in gravest[::-1][:MOST_UNPLACED]
        ]
        added = [e for e in latest if all(line.sentence.later_review for line in e.mentions)]
        # A log that never set a thesis out has none to stretch.
        if any(each.statement.is_listed or each not in added for each in latest):
            firsts = (self._events[each][0][1] for each in added)
            warnings += [warn("stretched", line) for line in firsts if line.sentence.section_date]
        if left_out := [each for each, (kind, _) in latest.items() if kind == "left_out"]:
            listed = (say("named", language, label=named[each]) for each in left_out)
            line = latest[left_out[0]][1]
            warnings.append(warn("left_out", line, labels=say("between", language).join(listed)))
        return tuple(warnings)

    def _is_left_out(self, argument: Argument) -> bool:
        """An earlier list had it, and it was not recognised in the newest."""
        listed = [line.day for line in argument.mentions if line.is_listed]
        newest = self._newest[0].statement.day if self._newest else date.min
        return date.min < max(listed, default=date.min) < newest

    def _subject(self, kind: EventKind, line: Candidate) -> Argument | None:
        """By its number, by its words and those before "so we drop it", or by what has gone."""
        earlier = [each for each in self._arguments if min(o.day for o in each.mentions) < line.day]
        if numbered := numbered_argument(line, earlier):
            return numbered
        is_verdict = bool(line.marks & {"thesis", "doubts", "drops"})
        prior = np.full(len(earlier), SPEAKS_OF_THESIS * is_verdict)
        if (
            is_verdict
            and kind in _SHAKEN
            and any(o.statement.day >= line.day for o in self._newest)
        ):
            gone = STRUCK_OUT if line.is_listed else LEFT_OUT
            kept = -np.inf if kind == "dropped" else KEPT
            prior += [kept if each in self._newest else gone for each in earlier]
        gists = [[*each.gist, *each.repeats] for each in earlier]
        # In a list, the next line is another item.
        lead_up = line.before[-1:] if line.is_listed else [*line.before, *line.after]
        for passage in ([line], [*lead_up, line])[: 1 + is_verdict]:
            nearest = clearly_nearest(self._likeness.odds(passage, gists) + prior)
            # To say that the writer gave it up, a likeness in meaning alone is not enough.
            if nearest is not None and self._likeness.features(passage, gists[nearest])["roots"]:
                return earlier[nearest]
        return None

    def _outliving(self, calls: Sequence[FoundCall]) -> Iterator[Candidate]:
        """Where a favourable call is kept, though its first reasons are shaken."""
        rated = next((call for call in reversed(calls) if call.rating), None)
        if not (rated and rated.day and rated.rating and is_favourable(rated.rating[0])):
            return
        histories = [events for events in self._events.values() if events]
        began = min((events[0][1].day for events in histories), default=None)
        first = [events[-1] for events in histories if events[0][1].day == began]
        shaken = [line for kind, line in first if kind in _SHAKEN and line.day <= rated.day]
        premises = [o for o in (*shaken, *self._unplaced) if "initial" in o.marks]
        # An advantage that is given up counts twice as much as one that is doubted.
        weight = len(shaken) + sum("drops" in line.marks for line in shaken)
        if weight >= len(first) > 0 or any(o.day <= rated.day for o in premises):
            yield from (line for line in self._lines if line.index == rated.rating[1])


def _newest_list(arguments: Sequence[Argument]) -> list[Argument]:
    listed = [each for each in arguments if each.statement.is_listed]
    day = max((each.statement.day for each in listed), default=None)
    newest = [each for each in listed if each.statement.day == day]
    is_whole = len(newest) >= WHOLE_LIST and not newest[0].statement.sentence.later_review
    return newest if is_whole else []


def _verdict(line: Candidate) -> EventKind | None:
    """What a dated sentence says has become of an advantage."""
    marks = line.marks
    if not line.sentence.section_date or marks & _NOT_SO_YET or "foreign" in marks:
        return None
    if "holds" in marks:
        return "reaffirmed" if "thesis" in marks else None
    if "drops" in marks:
        return "dropped"
    is_doubt = marks & {"doubts", "erodes"} or marks >= {"wonders", "named"}
    return "doubted" if is_doubt and "numeric" not in marks else None


def _events(
    argument: Argument, said: list[tuple[EventKind, Candidate]]
) -> list[tuple[EventKind, Candidate]]:
    mentions = sorted(
        argument.mentions, key=lambda line: (line.day, line is not argument.statement)
    )
    on_day: dict[date, tuple[EventKind, Candidate]] = {}
    for kind, line in [*(("reaffirmed", line) for line in mentions), *said]:
        known = on_day.get(line.day)
        if not known or _GRAVITY.index(kind) > _GRAVITY.index(known[0]):
            on_day[line.day] = (kind, line)
    on_day[mentions[0].day] = ("first_argued", mentions[0])
    events: list[tuple[EventKind, Candidate]] = []
    for _, (kind, line) in sorted(on_day.items()):
        last, before = events[-1] if events else ("", line)
        # A remark may have been misplaced, so it undoes neither a drop nor an outright doubt.
        is_settled = last == "dropped" or (last == "doubted" and "doubts" in before.marks)
        is_settled |= last == "doubted" and kind == "left_out"
        undoes = kind == "reaffirmed" and (line.is_listed or "holds" in line.marks)
        if not is_settled or undoes or (last == "doubted" and kind in _SHAKEN):
            events.append((kind, line))
    return events
