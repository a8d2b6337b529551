"""The readings of a figure that are worth weighing: a series, a measure and a period."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from moatcheck.kb.figures.binding import Binder, Binding
from moatcheck.kb.figures.formulas import formulas
from moatcheck.kb.figures.lines import NOTHING, Line, Name, Terms
from moatcheck.kb.figures.matching import Fit
from moatcheck.kb.figures.naming import make_name
from moatcheck.kb.figures.series import Filed, Series
from moatcheck.kb.figures.slots import as_slot
from moatcheck.pipeline.check_facts.attempts import Attempt, expected_sign
from moatcheck.pipeline.check_facts.candidates import candidates, own_terms, suits
from moatcheck.pipeline.check_facts.measures import measured
from moatcheck.pipeline.check_facts.precision import UNSTATED_SCALES, Typed, compare
from moatcheck.pipeline.check_facts.weighing.neighbours import Neighbours
from moatcheck.pipeline.check_facts.weighing.signs import Signs, present, score
from moatcheck.pipeline.check_facts.weighing.words import Wording
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.fiscal import Slot
from moatcheck.schemas.figures import Measure, Question

MOST_LINES = 30
MOST_LINES_BY_VALUE = 12
MOST_REWORDINGS = 4
_STRAYS = (
    "said_untranslated",
    "said_label",
    "said_word",
    "said_metric",
    "said_structure",
    "said_name",
    "said_familiar_name",
)
# What else the grammar may have meant, by the measure as read and whether it is a percentage.
_OTHER_MEASURES: dict[tuple[Measure, bool], tuple[Measure, ...]] = {
    ("level", False): ("change",),
    ("change", False): ("level",),
    ("level", True): ("growth",),
    ("growth", True): ("level",),
    ("share", True): ("level", "growth"),
}


@dataclass(frozen=True, slots=True)
class Reading:
    attempt: Attempt
    question: Question
    """As asked, apart from the measure."""
    name: Name
    signs: Signs
    score: float

    @property
    def strays(self) -> float:
        """The claim's words that it leaves unexplained."""
        return sum(self.signs.get(sign, 0) for sign in _STRAYS)


@dataclass(frozen=True, slots=True)
class _Subject:
    series: Series
    name: Name
    signs: Signs
    settled: bool = True


def readings(binder: Binder, question: Question, around: Neighbours, day: date) -> list[Reading]:
    """Likeliest first."""
    wording = Wording(question, binder.table)
    slots = dict(_periods(binder, question, around, day))
    others = _OTHER_MEASURES.get((question.measure, question.unit == "percent"), ())
    asked = [question, *(question.model_copy(update={"measure": other}) for other in others)]
    found = []
    filed = _filed(binder, question, wording, around, {slot.year for slot in slots})
    for subject in (*_worked_out(binder, question, wording), *filed):
        terms = subject.name.required | subject.name.implied
        binding = Binding(subject.series, Fit(unexplained=1), terms, subject.settled)
        for each in asked:
            if not _may_measure(subject.series, each, as_read=each is question):
                continue
            typed = Typed.of(each, expected_sign(each, binding) or expected_sign(question, binding))
            for slot, period_signs in slots.items():
                for value in measured(subject.series, each, slot):
                    attempt = Attempt(binding, 0, slot, value, typed, compare(typed, value))
                    signs = subject.signs | period_signs | around.line_signs(attempt)
                    signs |= _source_signs(attempt, other_measure=each is not question)
                    found.append(Reading(attempt, each, subject.name, signs, score(signs)))
    return sorted(found, key=lambda reading: -reading.score)


def _may_measure(series: Series, question: Question, as_read: bool) -> bool:
    if series.unit != "percent":
        # A percentage of an amount is its growth, which is asked under its own name.
        return (question.measure, question.unit) != ("level", "percent")
    # Nobody means by "a margin of 17%" that the margin grew by so much.
    return as_read or question.measure != "growth" or series.lines[0].is_rate


def _periods(
    binder: Binder, question: Question, around: Neighbours, day: date
) -> Iterator[tuple[Slot, Signs]]:
    """A period that names its year is never traded for another."""
    table = binder.table
    kinds = dict.fromkeys(map(as_slot, question.periods), "period_as_read")
    for slot in list(kinds)[1:]:
        kinds[slot] = "period_second_reading"
    timeline = table.timeline(day)
    # A year that the text looked back to is soon left again, and so is one that no filing has.
    is_left = (
        not question.period_stated
        and bool(question.other_periods)
        and all(slot.ordinal < timeline.year.ordinal or not table.covers(slot) for slot in kinds)
    )
    for period in (*question.other_periods, *question.spare_periods):
        unlikely = "period_against_words" if question.period_stated else "period_unlikely"
        kinds.setdefault(as_slot(period), "period_resumed" if is_left else unlikely)
    if not question.period_stated:
        quarter = timeline.quarter
        for slot in (timeline.year, quarter, quarter.lasting(quarter.quarter)):
            kinds.setdefault(slot, "period_latest")
    own_votes = around.votes_for(as_slot(question.periods[0]))
    voted = (slot for slot in around.votes if around.votes_for(slot) > own_votes)
    for slot in voted if not question.year_stated else ():
        kinds.setdefault(slot, "period_against_words" if question.period_stated else "period_voted")
    for slot, kind in kinds.items():
        yield slot, {kind: 1.0} | around.period_signs(slot, kind == "period_as_read")


def _source_signs(attempt: Attempt, other_measure: bool) -> Signs:
    lines = attempt.binding.series.lines
    return present(
        in_prose=attempt.in_prose,
        untagged=not attempt.in_prose and any(line.source == "table" for line in lines),
        whole_company=all(line.is_whole for line in lines),
        worked_out=bool(attempt.value.inputs),
        unsettled=not attempt.settled,
        period_inferred=not attempt.value.sure,
        scale_unknown=not attempt.value.scale_known,
        other_measure=other_measure,
    )


def _filed(
    binder: Binder, question: Question, wording: Wording, around: Neighbours, years: set[int]
) -> Iterator[_Subject]:
    """The lines that share most with the claim, and the best of those that hold its value."""
    table, metrics = binder.table, glossary().metrics
    terms = wording.own | wording.alike
    if not wording.has_metric:
        terms |= wording.implied | (wording.sentence & metrics if terms else wording.sentence)
    by_words = dict.fromkeys(line for line, _ in table.named(terms))
    attempts = (*(mate.attempt for mate in around.mates), *around.considered, *around.hopes)
    mates = [line for attempt in attempts for line in attempt.binding.series.lines]
    groups = (
        (by_words, MOST_LINES),
        (dict.fromkeys(_holding(binder, question)), MOST_LINES_BY_VALUE),
        (dict.fromkeys(mates), len(mates)),
    )
    seen: set[Line] = set()
    for lines, most in groups:
        unseen = (line for line in lines if line not in seen and suits(Filed([line]), question))
        dated = (line for line in unseen if _is_dated_near(line, years))
        ranked = sorted((_best_name(line, wording) for line in dated), key=_by_score)
        for subject in ranked[:most]:
            seen.update(subject.series.lines)
            yield subject


def _is_dated_near(line: Line, years: set[int]) -> bool:
    return any(not entry.slot or entry.slot.year in years for entry in line.entries)


def _by_score(subject: _Subject) -> float:
    return -score(subject.signs)


def _best_name(line: Line, wording: Wording) -> _Subject:
    series, in_prose = Filed([line]), line.source == "prose"
    named = (_Subject(series, name, wording.signs(name, in_prose)) for name in line.names)
    return min(named, key=_by_score)


def _holding(binder: Binder, question: Question) -> Iterator[Line]:
    typed = Typed.of(question, 0)
    scales = () if typed.is_rate else UNSTATED_SCALES
    powers = {0, *(() if typed.scale_stated else scales), *(-power for power in scales)}
    for power in sorted(powers) if typed.digits > 1 else (0,):
        scaled = typed.scaled(power)
        for line, entry in binder.table.near(scaled.size, scaled.step):
            if (typed.digits > 2 or line.source == "prose") and (
                power >= 0 or not entry.scale_known
            ):
                yield line


def _worked_out(binder: Binder, question: Question, wording: Wording) -> Iterator[_Subject]:
    """Margins, shares and other formulas, which have no line until they are asked for."""
    seen: set[tuple[object, ...]] = set()
    for reworded in _rewordings(binder, question, wording):
        for candidate in candidates(binder, reworded):
            binding, lines = candidate.binding, candidate.binding.series.lines
            key = (binding.series.label, binding.terms, *lines)
            is_line = isinstance(binding.series, Filed) and len(lines) == 1
            if is_line or not binding.fit.exact or key in seen:
                continue
            seen.add(key)
            terms = binding.terms | binding.fit.borrowed | frozenset(reworded.over or ())
            name = make_name(terms, terms & wording.scope)
            name = replace(name, nearby=lines[0].names[0].nearby)
            yield _Subject(binding.series, name, wording.signs(name, False), binding.settled)


def _rewordings(binder: Binder, question: Question, wording: Wording) -> Iterator[Question]:
    """The claim as it is, without its stray words, and with a metric from its sentence."""
    words, own = glossary(), own_terms(question)
    plain = own & (wording.scope | words.bases | {"per_share"})
    metrics = own & words.metrics or (wording.implied | wording.sentence) & words.metrics
    known = frozenset(filter(binder.table.knows, own)) | own & words.metrics
    choices: list[Terms] = [own, known, *(plain | {metric} for metric in sorted(metrics))]
    choices.append(plain if not wording.has_metric else NOTHING)
    is_ratio = question.unit in ("percent", "points", "multiple") or question.over is not None
    for terms in list(dict.fromkeys(filter(None, choices)))[:MOST_REWORDINGS]:
        if is_ratio or terms == own or terms & formulas().keys():
            yield question.model_copy(update={"terms": sorted(terms)})
