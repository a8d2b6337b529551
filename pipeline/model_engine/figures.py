"""A figure that the local engine could not bind: the model chooses a line, and code compares.

The model sees no value, the author's or the filing's, so it cannot choose a line for agreeing.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from moatcheck.kb.figures.binding import Binder, Binding
from moatcheck.kb.figures.evidence import value_evidence
from moatcheck.kb.figures.formulas import ratio, total
from moatcheck.kb.figures.lines import Line
from moatcheck.kb.figures.matching import Fit, Wanted
from moatcheck.kb.figures.series import Filed, Series, Value
from moatcheck.kb.figures.slots import as_slot
from moatcheck.pipeline.check_facts.attempts import Attempt, attempts
from moatcheck.pipeline.check_facts.by_words import caution
from moatcheck.pipeline.check_facts.candidates import Candidate, candidates
from moatcheck.pipeline.check_facts.diagnosis import slip_within
from moatcheck.pipeline.check_facts.measures import measured
from moatcheck.pipeline.check_facts.precision import Match, is_tight
from moatcheck.pipeline.check_facts.verdict import Verdict
from moatcheck.pipeline.check_facts.write_up import WriteUp
from moatcheck.pipeline.model_engine.guards import in_scope, in_unit
from moatcheck.pipeline.model_engine.interview import Interview
from moatcheck.pipeline.model_engine.replies import NamedFigures, ProposedBinding
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.fiscal import Slot
from moatcheck.schemas.claims import Fact
from moatcheck.schemas.figures import Question

FIGURES_NAMED_AT_ONCE = 10
MOST_NAMES, LINES_FOR_A_NAME, MOST_LINES = 3, 6, 20
LONGEST_DESCRIPTION = 300
# How many digits a figure needs before its agreement, or its slip, is more than chance.
DIGITS_TO_VERIFY, DIGITS_TO_CONTRADICT = 2, 3
_OPEN_REASONS = ("ambiguous", "not_disclosed")
_PERIOD_OR_NUMBER = re.compile(
    r"((?<![\d.,$])(?:(?:19|20)\d\d|FY ?\d\d|[QH][1-4]|[1-4][QH](?:\d\d)?)(?![.,]?\d))"
    r"|\d+(?:[.,]\d+)*"
)


@dataclass(frozen=True, slots=True)
class _Figure:
    fact: Fact
    question: Question
    shown: dict[str, object]


class FigureBinder:
    def __init__(self, interview: Interview, binder: Binder, write_up: WriteUp) -> None:
        self._interview, self._binder, self._write_up = interview, binder, write_up

    def settle(self, facts: Sequence[Fact]) -> list[Fact]:
        """Those that the model's choice of a line added something to."""
        figures = [figure for fact in facts if (figure := self._open_figure(fact))]
        size = FIGURES_NAMED_AT_ONCE
        parts = [figures[start : start + size] for start in range(0, len(figures), size)]
        named = [pair for part in self._interview.each_part(parts, self._name) for pair in part]
        offers = [(figure, self._lines(figure.question, names)) for figure, names in named]
        offers = [(figure, lines) for figure, lines in offers if lines]
        replies = self._interview.each(offers, lambda offer: self._choose(*offer))
        settled = (
            self._compare(figure, list(lines), reply)
            for (figure, lines), reply in zip(offers, replies, strict=True)
            if reply
        )
        return [fact for fact in settled if fact]

    def _open_figure(self, fact: Fact) -> _Figure | None:
        reading, source = fact.reading, fact.source
        if not (reading and reading.question and source and fact.stated):
            return None
        question = reading.question
        if fact.unverifiable_reason not in _OPEN_REASONS or "rival" in question.doubts:
            return None
        # Where the author's own words name a line, no other line may stand in for it.
        names_metric = bool(glossary().metrics & set(question.terms))
        for attempt in attempts(question, candidates(self._binder, question), _slots(question)):
            if attempt.fit.exact and (names_metric or not attempt.guess):
                return None
        start = fact.stated_at or 0
        before, after = source.quote[:start], source.quote[start + len(fact.stated) :]
        shown: dict[str, object] = {
            "section": _masked(source.section or ""),
            "sentence": f"{_masked(before)}[X]{_masked(after)}",
            "about": _masked(fact.descriptive_label or ""),
            "measure": question.measure,
            "unit": question.unit,
        }
        return _Figure(fact, question, shown)

    def _name(self, part: Sequence[_Figure]) -> list[tuple[_Figure, list[str]]]:
        data = {"figures": {number: figure.shown for number, figure in enumerate(part, start=1)}}
        reply = self._interview.ask("name_figures", data, NamedFigures)
        names = {named.figure: named.names[:MOST_NAMES] for named in reply.figures}
        return [(figure, names[n]) for n, figure in enumerate(part, start=1) if names.get(n)]

    def _lines(self, question: Question, names: Iterable[str]) -> dict[Line, Value]:
        """Lines found by name alone, each with a value that it has in the figure's period."""
        vocabulary = self._binder.table.vocabulary
        found: dict[Line, Value] = {}
        for terms in (*map(vocabulary.terms, names), frozenset(question.terms)):
            fits = self._binder.fits(Wanted(terms, frozenset(question.context)))
            ranked = sorted(fits, key=lambda line: (fits[line].rank, line.source == "prose"))
            limit = min(len(found) + LINES_FOR_A_NAME, MOST_LINES)
            for line in ranked:
                if len(found) >= limit:
                    break
                if value := _value_of(line, question):
                    found.setdefault(line, value)
        return found

    def _choose(self, figure: _Figure, lines: dict[Line, Value]) -> ProposedBinding:
        numbered = {n: _described(*pair) for n, pair in enumerate(lines.items(), start=1)}
        data = {**figure.shown, "lines": numbered}
        while len(numbered) > 1 and self._interview.room("bind_figure", data, ProposedBinding) < 0:
            numbered.popitem()
        return self._interview.ask("bind_figure", data, ProposedBinding)

    def _compare(self, figure: _Figure, lines: list[Line], reply: ProposedBinding) -> Fact | None:
        question, vocabulary = figure.question, self._binder.table.vocabulary
        numbers = [reply.line] if reply.formula == "as_filed" else [reply.line, reply.second_line]
        chosen = [lines[n - 1] for n in dict.fromkeys(numbers) if n and 0 < n <= len(lines)]
        if reply.formula == "none" or len(chosen) != len(numbers):
            return None
        series = _series(reply.formula, chosen, question)
        if not (series and in_scope(question, chosen, reply.formula == "ratio", vocabulary)):
            return None
        terms = frozenset(question.terms).union(*(name.required for name in chosen[0].names[:1]))
        found = [Candidate(Binding(series, Fit(), terms), 0)]
        tried = [
            a for a in attempts(question, found, _slots(question)) if in_unit(question, a.value)
        ]
        if not tried:
            return None
        elsewhen = attempts(question, found, [as_slot(p) for p in question.other_periods])
        verdict = _agreement(tried) or self._slip(question, tried, list(elsewhen))
        return self._written(figure, verdict, tried[0])

    def _slip(
        self, question: Question, tried: list[Attempt], more: list[Attempt]
    ) -> Verdict | None:
        """A different number may only mean a wrong line. A slip within that line shows it right."""
        attempt = tried[0]
        is_safe = (
            all(each.match == Match.CONFLICTS for each in (*tried, *more))
            and isinstance(attempt.binding.series, Filed)
            and attempt.typed.digits >= DIGITS_TO_CONTRADICT
            and attempt.value.sure
            and attempt.settled
            and question.period_stated
            and not (question.doubts or attempt.in_prose)
        )
        slip = slip_within(attempt, question) if is_safe else None
        covered = self._binder.table.covers(attempt.slot)
        if slip and caution.shows_slip(attempt, slip, question, covered):
            return Verdict("contradicted", attempt, slip)
        return None

    def _written(self, figure: _Figure, verdict: Verdict | None, likeliest: Attempt) -> Fact:
        say, fact = self._interview.say, figure.fact
        label = likeliest.binding.series.label
        if verdict:
            fact = self._write_up.of_figure(fact, verdict, figure.question)
            evidence = fact.evidence
        else:
            pick = value_evidence(likeliest.value, "candidate", figure.question.measure != "level")
            evidence = [pick, *(each for each in fact.evidence if each != pick)]
        return fact.model_copy(
            update={
                "evidence": evidence,
                "notes": [say("bound" if verdict else "unsettled", label=label), *fact.notes],
                "verification_attempted": [*fact.verification_attempted, say("tried")],
            }
        )


def _slots(question: Question) -> list[Slot]:
    """The period is the one that code read. The model is never asked for it."""
    return [as_slot(period) for period in question.periods]


def _value_of(line: Line, question: Question) -> Value | None:
    series = Filed([line])
    values = (
        value
        for slot in _slots(question)
        for value in series.levels(slot) or measured(series, question, slot)
    )
    return next(values, None)


def _masked(text: str) -> str:
    return _PERIOD_OR_NUMBER.sub(lambda found: found[1] or "[?]", text)


def _described(line: Line, value: Value) -> dict[str, str]:
    evidence = value_evidence(value)
    place = evidence.quote if evidence.row is None else evidence.title or evidence.section
    return {
        "label": _masked(line.label),
        "unit": line.unit,
        "in": _masked(" › ".join(filter(None, (place, evidence.headers))))[:LONGEST_DESCRIPTION],
    }


def _series(formula: str, lines: Sequence[Line], question: Question) -> Series | None:
    parts = [Filed([line]) for line in lines]
    if formula == "as_filed":
        return parts[0]
    if len({line.unit for line in lines}) > 1 or lines[0].unit == "percent":
        return None
    sign = {"ratio": "÷", "sum": "+", "difference": "−"}[formula]
    label = f" {sign} ".join(line.label for line in lines)
    if formula == "ratio":
        return ratio(label, parts[0], parts[1], percent=question.unit in ("percent", "points"))
    return total(label, parts, [1, 1 if formula == "sum" else -1])


def _agreement(tried: Iterable[Attempt]) -> Verdict | None:
    for attempt in tried:
        # Any of these gives chance another way to agree, and so costs a digit.
        is_loose = (
            not (attempt.settled and attempt.value.sure)
            or len(attempt.binding.series.lines) > 1
            or not is_tight(attempt.typed, attempt.value)
        )
        if attempt.match == Match.AGREES and attempt.typed.digits >= DIGITS_TO_VERIFY + is_loose:
            return Verdict("verified", attempt)
    return None
