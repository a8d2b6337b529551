"""The three things most worth doing next."""

from collections.abc import Iterator
from itertools import islice
from math import inf

from moatcheck.pipeline.write_report.outline import Outline
from moatcheck.pipeline.write_report.thesis import is_past
from moatcheck.reading.figures.folding import fold
from moatcheck.reading.figures.quantities import find_quantities
from moatcheck.schemas.thesis import Assumption

STEPS = 3
# An assumption this many points above every filed rate needs a reason.
STRETCH = 2


def next_steps(outline: Outline) -> list[str]:
    """What is wrong comes before what is unproven, with one step of each kind."""
    kinds = (_errors, _slips, _drift, _stretch, _filings, _evidence)
    return list(islice((step for kind in kinds for step in kind(outline)), STEPS))


def _errors(outline: Outline) -> Iterator[str]:
    for fact in outline.errors[:1]:
        felled = [
            claim
            for claim in outline.scored
            for change in claim.rule_evaluation.confidence_adjustments
            if change.source == "contradicted" and fact.id in change.facts
        ]
        yield outline.say(
            "next.errors",
            count=len(outline.distinct_errors),
            id=fact.id,
            stated=fact.stated or outline.label(fact),
        ) + "".join(outline.say("next.felled", claim=outline.named(claim)) for claim in felled[:1])


def _slips(outline: Outline) -> Iterator[str]:
    for slip in outline.slips[:1]:
        yield outline.say(
            "next.slips", count=len(outline.slips), stated=slip.stated, computed=slip.computed
        )


def _drift(outline: Outline) -> Iterator[str]:
    say, thesis = outline.say, outline.thesis
    ends = {advantage.id: advantage.history[-1] for advantage in thesis.ranked if advantage.history}
    for kinds in (("doubted", "dropped"), ("left_out",)):
        if shaken := [a for a in thesis.ranked if a.history and ends[a.id].kind in kinds]:
            latest = max(shaken, key=lambda advantage: str(ends[advantage.id].date or ""))
            event = ends[latest.id]
            yield say(
                f"next.{event.kind}", claim=outline.named(latest), when=thesis.when(event.date)
            )
            return
    if outline.claims.thesis_warnings:
        yield say("next.drift")


def _stretch(outline: Outline) -> Iterator[str]:
    for assumption in islice(filter(_is_stretched, outline.thesis.assumptions), 1):
        driver = outline.say(f"driver.{assumption.driver}")
        best = f"{max(rate.percent for rate in assumption.filed):+z.1f}".replace("-", "−")
        yield outline.say("next.stretch", driver=driver, stated=assumption.stated, best=best)


def _is_stretched(assumption: Assumption) -> bool:
    """Only sales and earnings are filed as the note states them. Price is a part of sales."""
    rates = [q.value for q in find_quantities(fold(assumption.stated or "")) if q.unit == "percent"]
    best = max((rate.percent for rate in assumption.filed), default=inf)
    return assumption.driver in ("revenue", "earnings") and any(
        r > best + STRETCH for r in rates[:1]
    )


def _filings(outline: Outline) -> Iterator[str]:
    if outline.wanted_filings:
        yield outline.say("summary.missing", filings=outline.wanted_filings[0])


def _evidence(outline: Outline) -> Iterator[str]:
    said = set()
    for advantage in outline.thesis.ranked:
        fresh = [step for step in advantage.rule_evaluation.would_raise if step not in said]
        if fresh and not is_past(advantage):
            said.add(fresh[0])
            yield outline.say("next.evidence", claim=outline.named(advantage), step=fresh[0])
