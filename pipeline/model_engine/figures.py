"""A figure that the local engine could not bind: the model chooses a line, and code compares.

The model sees no value, the author's or the filing's, so it cannot choose a line for agreeing.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from moatcheck.kb.figures.evidence import value_evidence
from moatcheck.kb.figures.formulas import ratio, total
from moatcheck.kb.figures.lines import Line
from moatcheck.kb.figures.measures import Ask, measured
from moatcheck.kb.figures.series import Filed, Series, Value
from moatcheck.kb.figures.slots import as_slot
from moatcheck.pipeline.check_facts.agreement import Typed
from moatcheck.pipeline.check_facts.checker import FactChecker, frame_of
from moatcheck.pipeline.check_facts.words import Wording
from moatcheck.pipeline.model_engine.interview import Interview
from moatcheck.pipeline.model_engine.replies import NamedFigures, ProposedBinding
from moatcheck.schemas.claims import Fact
from moatcheck.schemas.figures import Frame

FIGURES_NAMED_AT_ONCE = 10
MOST_NAMES, LINES_FOR_A_NAME, MOST_LINES = 3, 6, 20
LONGEST_DESCRIPTION = 300
# With fewer, a chosen line would agree by chance.
FEWEST_DIGITS = 2
_OPEN_REASONS = ("ambiguous", "not_disclosed")
_PERIOD_OR_NUMBER = re.compile(
    r"((?<![\d.,$])(?:(?:19|20)\d\d|FY ?\d\d|[QH][1-4]|[1-4][QH](?:\d\d)?)(?![.,]?\d))"
    r"|\d+(?:[.,]\d+)*"
)


@dataclass(frozen=True, slots=True)
class _Figure:
    fact: Fact
    frame: Frame
    shown: dict[str, object]


class FigureBinder:
    def __init__(self, interview: Interview, checker: FactChecker) -> None:
        self._interview, self._checker = interview, checker

    def settle(self, facts: Sequence[Fact]) -> list[Fact]:
        """Those that the model's choice of a line added something to."""
        figures = [figure for fact in facts if (figure := self._open_figure(fact))]
        size = FIGURES_NAMED_AT_ONCE
        parts = [figures[start : start + size] for start in range(0, len(figures), size)]
        named = [pair for part in self._interview.each_part(parts, self._name) for pair in part]
        offers = [(figure, self._lines(figure.frame, names)) for figure, names in named]
        offers = [(figure, lines) for figure, lines in offers if lines]
        replies = self._interview.each(offers, lambda offer: self._choose(*offer))
        settled = (
            self._compare(figure, list(lines), reply)
            for (figure, lines), reply in zip(offers, replies, strict=True)
            if reply
        )
        return [fact for fact in settled if fact]

    def _open_figure(self, fact: Fact) -> _Figure | None:
        frame, source = frame_of(fact), fact.source
        if not (source and fact.stated) or fact.unverifiable_reason not in _OPEN_REASONS:
            return None
        if "company" in frame.cautions or Typed.of(frame).digits < FEWEST_DIGITS:
            return None
        # Where the author's own words name a line, no other line may stand in for it.
        if "filed_exactly" in self._checker.propose(fact).case.signs:
            return None
        start = fact.stated_at or 0
        before, after = source.quote[:start], source.quote[start + len(fact.stated) :]
        shown: dict[str, object] = {
            "section": _masked(source.section or ""),
            "sentence": f"{_masked(before)}[X]{_masked(after)}",
            "about": _masked(fact.descriptive_label or ""),
            "measure": frame.measure,
            "unit": frame.unit,
        }
        return _Figure(fact, frame, shown)

    def _name(self, part: Sequence[_Figure]) -> list[tuple[_Figure, list[str]]]:
        data = {"figures": {number: figure.shown for number, figure in enumerate(part, start=1)}}
        reply = self._interview.ask("name_figures", data, NamedFigures)
        names = {named.figure: named.names[:MOST_NAMES] for named in reply.figures}
        return [(figure, names[n]) for n, figure in enumerate(part, start=1) if names.get(n)]

    def _lines(self, frame: Frame, names: Iterable[str]) -> dict[Line, Value]:
        """Lines found by name alone, each with a value that it has in the figure's period."""
        table = self._checker.table
        found: dict[Line, Value] = {}
        for terms in (*map(table.vocabulary.terms, names), frame.terms):
            wording = Wording(Frame(measure=frame.measure, terms=sorted(terms)), table)
            fits = sorted(
                table.named(wording.own),
                key=lambda pair: (-wording.rough_fit(pair[1]), pair[0].source == "prose"),
            )
            ranked = [line for line, _ in fits]
            limit = min(len(found) + LINES_FOR_A_NAME, MOST_LINES)
            for line in ranked:
                if len(found) >= limit:
                    break
                if value := _value_of(line, frame):
                    found.setdefault(line, value)
        return found

    def _choose(self, figure: _Figure, lines: dict[Line, Value]) -> ProposedBinding:
        numbered = {n: _described(*pair) for n, pair in enumerate(lines.items(), start=1)}
        data = {**figure.shown, "lines": numbered}
        while len(numbered) > 1 and self._interview.room("bind_figure", data, ProposedBinding) < 0:
            numbered.popitem()
        return self._interview.ask("bind_figure", data, ProposedBinding)

    def _compare(self, figure: _Figure, lines: list[Line], reply: ProposedBinding) -> Fact | None:
        numbers = [reply.line] if reply.formula == "as_filed" else [reply.line, reply.second_line]
        chosen = [lines[n - 1] for n in dict.fromkeys(numbers) if n and 0 < n <= len(lines)]
        if reply.formula == "none" or len(chosen) != len(numbers):
            return None
        series = _series(reply.formula, chosen, figure.frame)
        checked = series and self._checker.check_as(figure.fact, series)
        if not (series and checked):
            return None
        say, is_settled = self._interview.say, checked.verification_status != "unverifiable"
        fact = checked if is_settled else figure.fact
        note = say("bound" if is_settled else "unsettled", label=series.label)
        others = [each for each in fact.evidence if each not in checked.evidence]
        return fact.model_copy(
            update={
                "evidence": [*checked.evidence, *others],
                "notes": [note, *fact.notes],
                "verification_attempted": [*fact.verification_attempted, say("tried")],
            }
        )


def _value_of(line: Line, frame: Frame) -> Value | None:
    """In a period that code read. The model is never asked for it."""
    asks = (Ask(), Ask(frame.measure, frame.quarters_back))
    slots = [as_slot(period) for period in frame.periods]
    return next((v for s in slots for ask in asks for v in measured(Filed([line]), ask, s)), None)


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


def _series(formula: str, lines: Sequence[Line], frame: Frame) -> Series | None:
    parts = [Filed([line]) for line in lines]
    if formula == "as_filed":
        return parts[0]
    if len({line.unit for line in lines}) > 1 or lines[0].unit == "percent":
        return None
    sign = {"ratio": "÷", "sum": "+", "difference": "−"}[formula]
    label = f" {sign} ".join(line.label for line in lines)
    if formula == "ratio":
        return ratio(label, parts[0], parts[1], percent=frame.unit in ("percent", "points"))
    return total(label, parts, [1, 1 if formula == "sum" else -1])
