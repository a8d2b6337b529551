"""Node 3: the model reads each open figure and names its line, and the one decider decides.

It sees no filed value and no verdict, so it cannot choose a line for agreeing. The request that
shows it lines has none of the report but the figure's own words, which it can so hold against
the first request's reading.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from moatcheck.kb.figures.evidence import value_evidence
from moatcheck.pipeline.check_facts.advised import Meaning, reframed
from moatcheck.pipeline.check_facts.checker import FactChecker, frame_of
from moatcheck.pipeline.check_facts.readings import Reading
from moatcheck.pipeline.model_engine.frames import is_short, meaning_of
from moatcheck.pipeline.model_engine.interview import Estimate, Interview, Task
from moatcheck.pipeline.model_engine.orders import gives_orders
from moatcheck.pipeline.model_engine.replies import ProposedFrame, ProposedFrames, ProposedLines
from moatcheck.schemas.claims import Fact

MOST_AT_ONCE, MOST_LINES, MOST_SHOWN = 120, 7, 3
# In tokens, on average, with its lines. A request has room for a few figures more than it holds.
FIGURE_TOKENS, SPARE_TOKENS = 220, 1000
# In characters.
AROUND, LONGEST_PLACE = 70, 200
_PERIOD_OR_NUMBER = re.compile(
    r"((?<![\d.,$])(?:(?:19|20)\d\d|FY ?\d\d|[QH][1-4]|[1-4][QH](?:\d\d)?)(?![.,]?\d))"
    r"|\d+(?:[.,]\d+)*|\b(?:one|two|three|four|five|six|seven|eight|nine|ten)\b"
)


@dataclass(slots=True)
class _OpenFigure:
    local: Fact
    proposed: ProposedFrame
    meaning: Meaning | None
    lines: dict[str, Reading] = field(default_factory=dict)
    """By their descriptions, likeliest first."""
    chosen: Reading | None = None
    is_line_sure: bool = False


def most_for_lines(interview: Interview, figures: int) -> Estimate:
    return interview.bound(_lines_task(interview), figures, FIGURE_TOKENS, SPARE_TOKENS)


def review_figures(
    interview: Interview,
    task: Task[Fact, ProposedFrames],
    facts: Sequence[Fact],
    checker: FactChecker,
    *,
    may_verify: bool,
) -> list[Fact]:
    """Those of `facts` that the model answered for. The others keep their local verdicts."""
    figures = []
    for part, frames in interview.ask(task, facts):
        said = {each.figure: each for each in frames.figures}
        figures += [
            _OpenFigure(f, said[f.id], meaning_of(said[f.id])) for f in part if f.id in said
        ]
    for figure in figures:
        for line in checker.lines_for(figure.local, figure.meaning) if figure.meaning else ():
            if len(figure.lines) < MOST_LINES and (description := _described(line)):
                figure.lines.setdefault(description, line)

    settled = [figure for figure in figures if not figure.lines]
    for some, reply in interview.ask(_lines_task(interview), [f for f in figures if f.lines]):
        named = {number: line for line, number in _numbered(interview, some).items()}
        chosen = {each.figure: each for each in reply.figures}
        for figure in some:
            if choice := chosen.get(figure.local.id):
                figure.chosen = figure.lines.get(named.get(choice.line or 0, ""))
                figure.is_line_sure = choice.sure
                settled.append(figure)
    interview.warn_of_rest("frames", len(settled), len(facts))
    return [_decided(interview, figure, checker, may_verify) for figure in settled]


def _lines_task(interview: Interview) -> Task[_OpenFigure, ProposedLines]:
    def data(part: Sequence[_OpenFigure]) -> dict[str, object]:
        numbers = _numbered(interview, part)
        return {
            "lines": {number: line for line, number in numbers.items()},
            "figures": {figure.local.id: _asked(figure, numbers) for figure in part},
        }

    return Task("lines", ProposedLines, data, MOST_AT_ONCE)


def _numbered(interview: Interview, part: Sequence[_OpenFigure]) -> dict[str, int]:
    """Each figure's first line, then each one's second, while there is room. None is repeated."""
    room = SPARE_TOKENS + sum(
        FIGURE_TOKENS - interview.size(_asked(each, dict.fromkeys(each.lines, 999))) - 3
        for each in part
    )
    ranked = [(rank, line) for each in part for rank, line in enumerate(each.lines)]
    kept = set()
    for _, line in sorted(ranked, key=lambda pair: pair[0]):
        room -= 0 if line in kept else interview.size(line) + 3
        kept |= {line} if room > 0 else set()
    shown = dict.fromkeys(line for _, line in ranked if line in kept)
    return {line: number for number, line in enumerate(shown, start=1)}


def _asked(figure: _OpenFigure, numbers: dict[str, int]) -> dict[str, str]:
    fact, said = figure.local, figure.proposed
    quote, at = fact.source.quote if fact.source else "", fact.stated_at or 0
    before, after = _masked(quote[:at]), _masked(quote[at + len(fact.stated or "") :])
    name = " ÷ ".join(filter(None, (said.name, said.over)))
    return {
        "words": f"{before[-AROUND:]}[X]{after[: AROUND // 2 if fact.stated else AROUND * 2]}",
        "means": f"{said.measure} of {name}, {said.period}",
        "lines": " ".join(str(numbers[line]) for line in figure.lines if line in numbers),
    }


def _described(line: Reading) -> str | None:
    """None for a sentence that gives orders, which is no evidence."""
    assert line.value
    evidence, series = value_evidence(line.value), line.subject.series
    if evidence.row is not None:
        place = f"row of “{(evidence.title or evidence.section)[-AROUND * 2 :]}”"
    elif gives_orders(evidence.quote):
        return None
    else:
        place = f"in “{evidence.quote}”"
    parts = " and ".join(dict.fromkeys(each.label for each in series.lines[:3]))
    label = series.label if series.lines[0].label in series.label else f"{series.label} ({parts})"
    return f"{_masked(label)} [{series.unit}], {_masked(place)[:LONGEST_PLACE]}"


def _masked(text: str) -> str:
    return _PERIOD_OR_NUMBER.sub(lambda found: found[1] or "#", " ".join(text.split()))


def _decided(
    interview: Interview, figure: _OpenFigure, checker: FactChecker, may_verify: bool
) -> Fact:
    """The model may settle a figure or withdraw a verdict, but never reverse one."""
    local, said, line = figure.local, figure.proposed, figure.chosen
    assert local.reading
    if figure.meaning:
        read = reframed(local.reading, figure.meaning, checker.table)[0]
        note = interview.say("chose" if line else "no_line", name=read.metric, period=read.period)
    else:
        # Being another company's costs the author points.
        is_rivals = said.kind == "other_company" and said.sure
        flags = {"forecast": said.kind == "forecast", "surely_rival": is_rivals}
        question = frame_of(local).model_copy(update=flags)
        read = local.reading.model_copy(update={"question": question})
        note = interview.say(f"as_{said.kind}")
    advised = local.model_copy(update={"reading": read})
    fact = checker.check_as(advised, line)

    was, now = local.verification_status, fact.verification_status
    is_sure = said.sure and figure.is_line_sure
    # Another line of the very same name that agrees is a reasonable reading too.
    is_excused = any(x.match == "agrees" and x.is_named_exactly for x in figure.lines.values())
    may_accuse = is_sure and not is_excused
    if was == now == "verified" or (was == "contradicted" and may_accuse and _is_same(line, local)):
        return local
    is_settled = {
        "verified": was == "unverifiable" and may_verify and (is_sure or not is_short(local)),
        "contradicted": was != "verified" and may_accuse,
        "unverifiable": was == "unverifiable"
        and (said.kind == "none" or fact.unverifiable_reason in ("forecast", "other_company"))
        and fact.unverifiable_reason != local.unverifiable_reason,
    }[now]
    if is_settled:
        label = read.metric if line else local.descriptive_label
        return fact.model_copy(update={"descriptive_label": label, "notes": [note, *fact.notes]})

    shown = [value_evidence(line.value)] if line and line.value else []
    shown = [each.model_copy(update={"role": "candidate"}) for each in (*shown, *local.evidence)]
    evidence = list({(e.filing, e.passage, e.value): e for e in shown}.values())[:MOST_SHOWN]
    if was == "unverifiable":
        return local.model_copy(update={"evidence": evidence, "notes": [note]}) if line else local
    notes = [note, interview.say(f"was_{was}", value=local.evidence[0].value)]
    withdrawn = {"evidence": evidence, "notes": notes, "decided_by": "rule: model in doubt"}
    return checker.check_as(advised, None).model_copy(update=withdrawn)


def _is_same(line: Reading | None, local: Fact) -> bool:
    """Whether the model's line has the very value that the local engine held against the figure."""
    if not (line and line.value and line.match == "conflicts"):
        return False
    values = (value_evidence(line.value).value, local.evidence[0].value)
    return len({(value or "").lstrip("+") for value in values}) == 1
