"""Where a wrong figure came from."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import combinations

from moatcheck.kb.figures.binding import Binder, Binding
from moatcheck.kb.figures.lines import Terms
from moatcheck.kb.figures.matching import Wanted
from moatcheck.kb.figures.series import Value
from moatcheck.pipeline.check_facts.attempts import Attempt
from moatcheck.pipeline.check_facts.candidates import candidates
from moatcheck.pipeline.check_facts.measures import measured
from moatcheck.pipeline.check_facts.precision import (
    Match,
    Typed,
    compare,
    is_tight,
    nearest_reading,
)
from moatcheck.reading.figures.glossary import glossary
from moatcheck.reading.fiscal import Slot
from moatcheck.schemas.figures import Question, Slip

# Powers of ten, likeliest first. Four is the step between 万 and 億.
SCALE_SLIPS = (3, -3, 1, -1, 2, -2, 6, -6, 4, -4)
# The metrics that analysts take for one another.
CONFUSED = (
    (
        "gross_margin",
        "operating_margin",
        "ebit_margin",
        "pretax_margin",
        "net_margin",
        "operating_ratio",
        "tax_rate",
        "roic",
        "roe",
    ),
    (
        "revenue",
        "gross_profit",
        "operating_income",
        "ebit",
        "pretax_income",
        "net_income",
        "operating_cash_flow",
        "free_cash_flow",
    ),
    (
        "capex",
        "depreciation_amortization",
        "buybacks",
        "dividend",
        "research_development",
        "sga",
        "sales_marketing",
        "general_admin",
    ),
    (
        "cash",
        "debt",
        "inventory",
        "receivables",
        "assets",
        "equity",
        "goodwill",
        "deferred_revenue",
        "backlog",
    ),
    ("medical_ratio", "expense_ratio", "loss_ratio", "combined_ratio"),
    ("revenue", "comparable_sales", "volume"),
)


@dataclass(frozen=True, slots=True)
class Finding:
    slip: Slip
    source: Value | None = None
    """The filed value that the author seems to have taken."""
    label: str = ""
    power: int = 0


def slip_within(attempt: Attempt, question: Question) -> Finding | None:
    """A slip in the very series that was bound. It shows that the binding is right."""
    typed, value = attempt.typed, attempt.value
    if (
        typed.sign
        and value.signed
        and compare(replace(typed, sign=-typed.sign), value) == Match.AGREES
    ):
        return Finding("wrong_direction")
    if typed.hedge in ("over", "under") and not typed.is_rate:
        typed = replace(typed, hedge="about")
    scaled = _scale_slip(typed, value)
    for slot in _other_slots(attempt.slot) if not scaled or typed.digits > 2 else ():
        for other in measured(attempt.binding.series, question, slot):
            if _may_be_copied(other, question) and _same(typed, other):
                return Finding("wrong_period", other)
    if scaled:
        return scaled
    if any(_same(each, value) for each in _transposed(nearest_reading(typed, value))):
        return Finding("transposed_digits")
    return None


def may_be_forecast_again(question: Question) -> bool:
    """A margin or a growth rate is often forecast at an earlier year's value, which is no slip."""
    is_undated_rate = question.unit == "percent" and not question.period_stated
    return is_undated_rate and "forecast" in question.doubts


def _may_be_copied(value: Value, question: Question) -> bool:
    """A filed figure, a ratio or a change may be. A period that we added up agrees by chance."""
    if not value.inputs or "÷" in value.formula:
        return True
    return question.measure != "level" and all(v.entry or "÷" in v.formula for v in value.inputs)


def _same(typed: Typed, value: Value) -> bool:
    return is_tight(typed, value) or (
        bool(typed.hedge) and typed.digits > 1 and compare(typed, value) == Match.AGREES
    )


def _scale_slip(typed: Typed, value: Value) -> Finding | None:
    if (typed.is_rate and value.unit != "points") or not (typed.scale_stated and value.scale_known):
        return None
    powers = (power for power in SCALE_SLIPS if _same(typed.scaled(power), value))
    return next((Finding("wrong_scale", power=power) for power in powers), None)


def _other_slots(slot: Slot) -> Iterator[Slot]:
    """Likeliest first: the year before, then the same end with another length, and so on."""
    lengths = dict.fromkeys((slot.length, 1, slot.quarter, 4))
    for back in (4, 0, 8, 1, -4, slot.quarter, 2, -1, -2, -3, 3, 12):
        for length in lengths:
            other = slot.shifted(-back).lasting(length)
            if other != slot and (length != 4 or other.quarter == 4):
                yield other


def _transposed(typed: Typed) -> Iterator[Typed]:
    digits = "" if typed.in_words else str(int(typed.size / typed.step))
    # In a short number, more swaps than those of neighbours would agree by chance.
    reach = 2 if len(digits) > 3 else 1
    for first, second in combinations(range(len(digits)), 2):
        if second - first <= reach and digits[first] != digits[second]:
            swapped = list(digits)
            swapped[first], swapped[second] = digits[second], digits[first]
            yield replace(typed, size=Decimal("".join(swapped)) * typed.step, hedge=None)


def slip_elsewhere(attempt: Attempt, question: Question, binder: Binder) -> Finding | None:
    """The figure of another segment, basis or metric."""
    words, terms = glossary(), attempt.binding.terms
    metric = terms & words.metrics
    scope = (terms - metric - words.bases - {"per_share"}) | attempt.fit.borrowed
    others: list[tuple[Slip, Terms]] = [
        ("wrong_metric", terms - words.bases | basis)
        for basis in (set(), *({b} for b in sorted(words.bases - {"gaap"})))
    ]
    segments = sorted(binder.table.vocabulary.segments, key=sorted)
    filed = [segment for segment in segments if all(map(binder.table.knows, segment))]
    others += [
        ("wrong_segment", terms - scope | segment)
        for segment in (frozenset[str](), *filed)
        if metric
    ]
    for family in CONFUSED:
        others += [
            ("wrong_metric", terms - metric | {other}) for other in family if metric & set(family)
        ]
    for slip, other in others:
        if other != terms and (found := _agreeing(other, attempt, question, binder)):
            return Finding(slip, found[1], found[0].series.label)
    return _sibling_row(attempt, question, binder)


def _agreeing(
    terms: Terms, attempt: Attempt, question: Question, binder: Binder
) -> tuple[Binding, Value] | None:
    other = question.model_copy(
        update={"terms": sorted(terms), "implied": [], "context": [], "parts": []}
    )
    for candidate in candidates(binder, other):
        binding = candidate.binding
        if binding.fit.exact and not candidate.guess:
            for value in measured(binding.series, question, attempt.slot):
                if value.sure and value.settled and _same(attempt.typed, value):
                    return binding, value
    return None


def _sibling_row(attempt: Attempt, question: Question, binder: Binder) -> Finding | None:
    """A row or a sentence beside the right one."""
    wanted = Wanted(attempt.binding.terms | frozenset(question.over or ()))
    for binding in (each for each in binder.bind(wanted) if not each.fit.exact):
        is_segment = binding.fit.narrower - glossary().metrics
        for value in measured(binding.series, question, attempt.slot):
            is_beside = value.places <= attempt.value.places
            if is_beside and value.settled and _same(attempt.typed, value):
                slip: Slip = "wrong_segment" if is_segment else "wrong_metric"
                return Finding(slip, value, binding.series.label)
    return None
