"""When each advantage was argued, doubted or given up, and where the call outlives its reasons."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date

import numpy as np

from moatcheck.pipeline.extract.theses.arguments import Argument, numbered_argument
from moatcheck.pipeline.extract.theses.calls import is_favourable
from moatcheck.pipeline.extract.theses.candidate import AGAINST, Candidate
from moatcheck.pipeline.extract.theses.likeness import Likeness
from moatcheck.pipeline.extract.theses.model import FoundCall, FoundEvent
from moatcheck.pipeline.extract.theses.remarks import Remark, remark_on
from moatcheck.pipeline.wording import wording
from moatcheck.schemas.base import Language
from moatcheck.schemas.thesis import EventKind

# The chances that an entry's sentences doubt an advantage add up to this, for it to be doubted.
DOUBTED = 0.5
# The chance that a sentence is about this advantage and no other, to drop it or to say it holds.
SURELY_ABOUT = 0.6
# Added to a doubt's nearness to an advantage that a later list has kept, or has left out.
KEPT, LEFT_OUT = -1.5, 0.5
# Of the doubts that could be tied to no one advantage.
MOST_UNPLACED = 2
# A list of this many advantages is the whole thesis restated, and not an addition to it.
WHOLE_LIST = 3
LONGEST_QUOTE = 200

# Of what one entry says, the gravest counts.
_GRAVITY: tuple[EventKind, ...] = ("reaffirmed", "left_out", "doubted", "dropped")
_SHAKEN = ("doubted", "dropped")
_NOT_SO_YET = {"supposes", "asked", "in_risk"}

Said = tuple[EventKind, Candidate]


class History:
    def __init__(
        self, lines: Sequence[Candidate], arguments: Sequence[Argument], likeness: Likeness
    ) -> None:
        self._lines, self._arguments, self._likeness = lines, arguments, likeness
        self._newest = _newest_list(arguments)
        # A word such as "churn" is no doubt in the passage that argues the advantage.
        arguing = {o for each in arguments for o in each.lines if not o.marks & AGAINST}
        dated = [line for line in lines if line.sentence.section_date and line not in arguing]
        asserted = [line for line in dated if not line.marks & _NOT_SO_YET]
        said: dict[Argument, list[Said]] = {each: [] for each in arguments}
        for subject, verdict in _verdicts(filter(None, map(self._remark, asserted))):
            said[subject].append(verdict)
        told = {o.sentence.paragraph for own in said.values() for kind, o in own if kind in _SHAKEN}
        began = min((each.first_day for each in arguments), default=date.max)
        shaking = (line for line in asserted if _shakes(line) and line.day > began)
        self._unplaced = [line for line in shaking if line.sentence.paragraph not in told]
        """Doubts about the thesis that name no one advantage."""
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
            needs_more = "brief" in line.marks and line.marks & AGAINST
            said = " ".join(o.text for o in (*(line.before[-1:] if needs_more else ()), line))
            quote = said[:LONGEST_QUOTE] + "…" * (len(said) > LONGEST_QUOTE)
            day = line.sentence.section_date
            return wording(language)(f"drift.{key}", date=day, quote=quote, **values)

        named = dict(zip(self._arguments, labels, strict=True))
        latest = {each: events[-1] for each, events in self._events.items() if events}
        warnings = [warn("attached", line) for line in self._outliving(calls)]
        warnings += [
            warn(kind, line, label=named[each])
            for wanted in reversed(_SHAKEN)
            for each, (kind, line) in latest.items()
            if kind == wanted
        ]
        unplaced = {line.day: line for line in reversed(self._unplaced)}
        gravest = sorted(unplaced.values(), key=lambda o: ("drops" in o.marks, o.day))
        warnings += [
            warn("dropped_thesis" if "drops" in line.marks else "doubted_thesis", line)
            for line in gravest[::-1][:MOST_UNPLACED]
        ]
        added = [e for e in latest if all(line.sentence.later_review for line in e.mentions)]
        # A log that never set a thesis out has none to stretch.
        if any(each.statement.is_listed or each not in added for each in latest):
            firsts = (self._events[each][0][1] for each in added)
            warnings += [warn("stretched", line) for line in firsts if line.sentence.section_date]
        warnings += [
            warn(kind, each.statement, label=named[each], listed=str(line.sentence.section_date))
            for each, (kind, line) in latest.items()
            if kind == "left_out"
        ]
        return tuple(warnings)

    def _is_left_out(self, argument: Argument) -> bool:
        """An earlier list had it, and it was not recognised in the newest."""
        listed = [line.day for line in argument.mentions if line.is_listed]
        newest = self._newest[0].statement.day if self._newest else date.min
        return date.min < max(listed, default=date.min) < newest

    def _remark(self, line: Candidate) -> Remark | None:
        """On an advantage that had been argued by then."""
        earlier = [each for each in self._arguments if each.first_day < line.day]
        is_verdict = line.marks & {"holds", "erodes", *AGAINST}
        if is_verdict and (numbered := numbered_argument(line, earlier)):
            return Remark(line, numbered, 1, 1)
        if "holds" in line.marks:
            return remark_on(earlier, line, "argues", self._likeness)
        prior = np.zeros(len(earlier))
        if any(each.statement.day >= line.day for each in self._newest):
            kept = -np.inf if "drops" in line.marks else KEPT
            prior += [kept if each in self._newest else LEFT_OUT for each in earlier]
        return remark_on(earlier, line, "doubts", self._likeness, prior)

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


def _verdicts(remarks: Iterable[Remark]) -> Iterator[tuple[Argument, Said]]:
    """A doubt is spread over an entry's sentences, and "so we drop it" names nothing itself."""
    entries: dict[tuple[Argument, date], list[Remark]] = {}
    for remark in remarks:
        if "holds" not in remark.line.marks:
            entries.setdefault((remark.subject, remark.line.day), []).append(remark)
        elif "thesis" in remark.line.marks and remark.share > SURELY_ABOUT:
            yield remark.subject, ("reaffirmed", remark.line)
    for (subject, _), own in entries.items():
        if sum(remark.chance for remark in own) > DOUBTED:
            named = {o.line.sentence.paragraph for o in own if o.share > SURELY_ABOUT}
            drops = [
                o for o in own if "drops" in o.line.marks and o.line.sentence.paragraph in named
            ]
            surest = max(drops or own, key=lambda remark: remark.chance)
            yield subject, ("dropped" if drops else "doubted", surest.line)


def _shakes(line: Candidate) -> bool:
    """It says in so many words that the thesis is in doubt."""
    marks = line.marks
    is_doubt = marks & {"doubts", "erodes"} or marks >= {"wonders", "named"}
    is_against = "drops" in marks or bool(is_doubt and "numeric" not in marks)
    return is_against and "thesis" in marks and not marks & {"holds", "foreign"}


def _events(argument: Argument, said: list[Said]) -> list[Said]:
    mentions = sorted(
        argument.mentions, key=lambda line: (line.day, line is not argument.statement)
    )
    on_day: dict[date, Said] = {}
    for kind, line in [*(("reaffirmed", line) for line in mentions), *said]:
        known = on_day.get(line.day)
        if not known or _GRAVITY.index(kind) > _GRAVITY.index(known[0]):
            on_day[line.day] = (kind, line)
    on_day[mentions[0].day] = ("first_argued", mentions[0])
    events: list[Said] = []
    for _, (kind, line) in sorted(on_day.items()):
        last = events[-1][0] if events else ""
        # A remark may have been misplaced, so it undoes no doubt.
        undoes = kind == "reaffirmed" and (line.is_listed or "holds" in line.marks)
        if last not in _SHAKEN or undoes or (last == "doubted" and kind in _SHAKEN):
            events.append((kind, line))
    return events
