"""Where a figure's words name no filed line, look its number up, as a reader would.

A filing holds thousands of numbers, so finding one proves little. What counts is what stands
around it: the same words, or the table and period of the figures beside it. It never accuses.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from moatcheck.kb.figures.lines import Line, Terms
from moatcheck.kb.figures.series import Filed, same_time
from moatcheck.kb.figures.slots import as_period, as_slot
from moatcheck.kb.figures.table import FactTable
from moatcheck.pipeline.check_facts.agreement import Typed
from moatcheck.pipeline.check_facts.circumstances import against_a_conflict
from moatcheck.pipeline.check_facts.exact import DISTINCT, narrowed
from moatcheck.pipeline.check_facts.grounds import Grounds, log
from moatcheck.pipeline.check_facts.misfits import may_verify
from moatcheck.pipeline.check_facts.prominence import ranked
from moatcheck.pipeline.check_facts.readings import Reading, readings
from moatcheck.pipeline.check_facts.subjects import REVENUE, Subject, printing, ratios, suits
from moatcheck.pipeline.check_facts.weighing import Case, neighbours
from moatcheck.pipeline.check_facts.words import Clues, Wording
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.fiscal import Slot
from moatcheck.schemas.figures import Frame

# The words have named a line, right or wrong, if they give this much to one that fits them,
# or to any of about the figure's size.
FITTING, NEARBY = 0.1, 0.6
LONGEST_SHORTHAND = 6
# As evidence.
TWO_DIGITS = 10
_OF_THE_FIGURE = ("caution_", "measure_", "unit_", "hedge_", "has_", "no_", "bare", "own_voice")


@dataclass(frozen=True, slots=True)
class WeighedFigure:
    """A figure, and what its words alone made of it."""

    frame: Frame
    day: date
    case: Case
    grounds: Grounds


@dataclass(frozen=True, slots=True)
class Sighting:
    reading: Reading
    clues: Clues


Beside = list[tuple[str, float, Reading]]
"""Confirmed neighbours: the side that each is on, its nearness, and its line."""


def sightings(figures: Sequence[WeighedFigure], table: FactTable) -> Iterator[Sighting | None]:
    """In reading order, since a level that is found shows the line of the growth after it."""
    cases, confirmed = [each.case for each in figures], [each.grounds.confirmed for each in figures]
    for position, figure in enumerate(figures):
        near = ((side, weight, confirmed[n]) for n, side, weight in neighbours(cases, position))
        beside = [(side, weight, reading) for side, weight, reading in near if reading]
        best = max(_sighted(figure, beside, table), key=_aptness, default=None)
        if best and best.reading.evidence >= DISTINCT and not confirmed[position]:
            confirmed[position] = best.reading
        yield best and _with_its_conflict(best, figure)


def _with_its_conflict(sighting: Sighting, figure: WeighedFigure) -> Sighting:
    weights = figure.grounds.weights
    weighed = [(w.meaning, w.by_words) for w in weights if isinstance(w.meaning, Reading)]
    conflict = against_a_conflict(sighting.reading, weighed, figure.case)
    return replace(sighting, clues=sighting.clues | conflict)


def _sighted(figure: WeighedFigure, beside: Beside, table: FactTable) -> Iterator[Sighting]:
    frame, by_words = figure.frame, _by_words(figure.grounds)
    is_named = by_words["fitting"] >= FITTING or by_words["nearby"] >= NEARBY
    has_digits = frame.value and not frame.in_words and frame.high is None
    if is_named or figure.grounds.confirmed or frame.is_ruled or not has_digits:
        return
    wording = Wording(frame, table)
    before = (s for s in _going_on(frame, wording, beside, table) if not wording.ruled_out(s.name))
    subjects = [*_holding(frame, wording, table), *(s for s in before if suits(s.series, frame))]
    found = (r for r in _dated(figure, wording, subjects, table) if r.match == "agrees")
    fit = [r for r in narrowed(frame, ranked(list(found), table)) if _may_decide(r, frame, table)]
    shared = {f"{name}_by_words": log(share) for name, share in by_words.items()}
    shared |= {name: 1.0 for name in figure.case.clues if name.startswith(_OF_THE_FIGURE)}
    shared["others"] = math.log(len({each.subject.name.required for each in fit}) or 1)
    for reading in fit:
        own = _of_words(reading, figure, wording, table) | _of_neighbours(reading, beside)
        yield Sighting(reading, shared | reading.subject.clues | reading.clues | own)


def _by_words(grounds: Grounds) -> Clues:
    shares = dict.fromkeys(("fitting", "nearby", "unfiled"), 0.0)
    for weight in grounds.weights:
        if isinstance(reading := weight.meaning, str):
            shares[reading] = weight.by_words
            continue
        is_off = reading.match in ("conflicts", "close")
        shares["fitting"] += weight.by_words * reading.fits
        shares["nearby"] += weight.by_words * (is_off and not reading.is_astray)
        shares["unfiled"] += weight.by_words * (not reading.value)
    return shares


def _holding(frame: Frame, wording: Wording, table: FactTable) -> Iterator[Subject]:
    for line in printing(frame, table) if Typed.of(frame).may_be_sought else ():
        names = (name for name in line.names if not wording.ruled_out(name))
        if name := max(names, key=wording.rough_fit, default=None):
            yield Subject(Filed([line]), name, wording.clues(name, line.source == "prose"))


def _going_on(
    frame: Frame, wording: Wording, beside: Beside, table: FactTable
) -> Iterator[Subject]:
    """The line of the figure before, and its share of a whole."""
    for last in [r for side, weight, r in beside if side != "after" and weight > 0.7][-2:]:
        name, whole = last.subject.name, frozenset(frame.over or REVENUE) - glossary().light
        clues = wording.clues(name, "in_prose" in last.clues) | {"goes_on": 1.0}
        yield replace(last.subject, clues=clues)
        if frame.unit == "percent" and frame.measure in ("share", "level"):
            for series, settled in ratios(table, name.required, whole, percent=True)[:2]:
                yield Subject(series, name, clues | {"goes_on_to_a_share": 1.0}, settled)


def _dated(
    figure: WeighedFigure, wording: Wording, subjects: Sequence[Subject], table: FactTable
) -> Iterator[Reading]:
    frame, day = figure.frame, figure.day
    yield from readings(frame, wording, subjects, table, day)
    for subject in subjects:
        if slot := _day_of_event(subject.series.lines[0], frame):
            update = {"periods": [as_period(slot)], "period_origins": ["unknown"]}
            for each in readings(frame.model_copy(update=update), wording, [subject], table, day):
                yield replace(each, clues=each.clues | {"dated_otherwise": 1.0})


def _day_of_event(line: Line, frame: Frame) -> Slot | None:
    """A deal or a fine happens once, where a metric has another value in each period."""
    is_elsewhere = line.dates.isdisjoint(as_slot(period).ordinal for period in frame.periods)
    is_once = line.source == "prose" and line.names[0].required.isdisjoint(glossary().metrics)
    is_open = not frame.is_dated and frame.unit != "percent"
    return line.entries[0].slot if is_elsewhere and is_once and is_open else None


def _may_decide(reading: Reading, frame: Frame, table: FactTable) -> bool:
    clues = reading.subject.clues
    is_telling = reading.evidence >= TWO_DIGITS or "goes_on" in clues
    leaves_its_list = "metric_in_sentence" in frame.cues and "name_metric_missing" in clues
    is_elsewhere = "name_scope_missing" in clues and _is_of_another_place(reading, frame, table)
    is_apt = reading.is_as_measured and not (leaves_its_list or is_elsewhere)
    return is_apt and is_telling and may_verify(reading, frame)


def _is_of_another_place(reading: Reading, frame: Frame, table: FactTable) -> bool:
    """The figure's sentence names a place, and the line is of one that it does not name."""
    places = glossary().places
    named = table.vocabulary.scope_in(frozenset(frame.sentence)) & places
    return bool(named and (reading.subject.name.scope & places) - named)


def _of_words(reading: Reading, figure: WeighedFigure, wording: Wording, table: FactTable) -> Clues:
    name, frame, line = reading.subject.name, figure.frame, reading.subject.series.lines[0]
    own, around = wording.own, frozenset(frame.sentence) - glossary().light
    has = name.required | name.implied
    unread = [term for term in own if not (table.knows(term) or term in glossary().known)]

    def rarity(terms: Terms) -> float:
        return sum(map(table.rarity, terms))

    prior = sum(
        weight.by_words
        for weight in figure.grounds.weights
        if isinstance(other := weight.meaning, Reading)
        if other.subject.series.lines[0] is line and other.slot == reading.slot
    )
    return {
        "sighting": 3.0,
        "digits": math.log(reading.evidence / DISTINCT),
        "prior": math.log1p(500 * prior),
        "own_in_name": rarity(own & has),
        "own_in_sentence": rarity(own & name.sentence - has),
        "own_nearby": rarity(own & name.nearby - name.sentence - has),
        "around_in_name": rarity(around & has),
        "around_in_sentence": rarity(around & name.sentence - has),
        "context_in_name": rarity(has.intersection(frame.context)),
        "no_word_shared": float(own.isdisjoint(has | name.sentence)),
        "shortened": float(any(_shortens(term, line.label) for term in unread)),
        # An unread word may be the segment's name. With none, the segment is only assumed.
        "segment_assumed": float("name_scope_missing" in reading.subject.clues and not unread),
        "plain_as_a_count": float(frame.unit == "plain" and line.unit in ("count", "shares")),
    }


def _shortens(term: str, label: str) -> bool:
    """As NW does Network."""
    letters = ".*?".join(map(re.escape, term))
    return 1 < len(term) <= LONGEST_SHORTHAND and bool(re.search(rf"(?i)\b{letters}", label[:60]))


def _of_neighbours(reading: Reading, beside: Beside) -> Clues:
    clues: Clues = {}
    name, metrics = reading.subject.name, reading.subject.name.required & glossary().metrics
    for side, weight, other in beside:
        assert reading.value and other.value
        is_its_line = other.subject.series.lines[0] is reading.subject.series.lines[0]
        same = {
            "line": is_its_line,
            "value": is_its_line and (other.slot, other.ask) == (reading.slot, reading.ask),
            "table": not is_its_line and other.value.places & reading.value.places,
            "period": same_time(other.slot, reading.slot),
            "metric": metrics and metrics == other.subject.name.required & glossary().metrics,
            "scope": name.scope and name.scope == other.subject.name.scope,
        }
        for clue in (f"{s}_same_{k}" for k, is_so in same.items() if is_so for s in (side, "any")):
            clues[clue] = max(clues.get(clue, 0), weight)
    return clues


# Only to choose among a figure's sightings. The fit weighs the one that is chosen.
_APT = {
    "own_in_name": 2,
    "any_same_table": 1.5,
    "period_first": 1.5,
    **dict.fromkeys(("digits", "own_in_sentence", "any_same_metric", "any_same_line"), 1),
    **dict.fromkeys(("prior", "own_nearby", "around_in_name", "around_in_sentence"), 0.5),
    "dated_otherwise": -2.5,
    "scale_unknown": -2,
}


def _aptness(sighting: Sighting) -> float:
    return sum(worth * sighting.clues.get(clue, 0) for clue, worth in _APT.items())
