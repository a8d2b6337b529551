"""Whether the figure may be the right line's, on another basis or by another definition."""

from moatcheck.kb.figures.series import Filed
from moatcheck.pipeline.check_facts.agreement import miss
from moatcheck.pipeline.check_facts.doubts.accusation import ENOUGH, Accusation
from moatcheck.pipeline.check_facts.readings import Reading
from moatcheck.reading.figures.glossary import glossary

# One definition is seldom further from another than this. A company that leaves out the shares
# which it bought back for its employees' taxes may be further below.
NEAR, BELOW_A_PAYOUT, OWN_MEASURE = 0.12, 0.2, 0.1
_ADJUSTED = ("adjusted", "organic", "constant_currency")
_EPS = frozenset({"net_income", "per_share"})
_PAYOUTS = frozenset({"dividend", "buybacks", "shareholder_returns"})
_UNPAID = frozenset({"author", "remain", "avail"})
_ALWAYS_NET = frozenset({"revenue", "net_income", "inventory", "receivables", "net_debt"})


def may_be_adjusted(it: Accusation) -> bool:
    """A basis is in hand, and the filings do not have the figure on it."""
    frame, accused = it.frame, it.reading
    adjusted = frozenset(frame.bases or glossary().bases) - {"gaap"}
    filed = sum(
        weight.by_words
        for weight in it.grounds.weights
        if isinstance(reading := weight.meaning, Reading)
        and reading.match == "conflicts"
        and reading.subject.name.required & adjusted
    )
    terms = accused.subject.name.required | accused.subject.name.implied
    if terms.isdisjoint(_ADJUSTED) and not set(frame.terms).isdisjoint(_ADJUSTED):
        return True
    # Nobody adjusts a count of stores, or a thing that is no profit or cost.
    is_other = adjusted == {"adjusted"} and terms.isdisjoint(glossary().metrics)
    is_counted = is_other or (
        accused.subject.series.unit == "count" and "organic" not in frame.bases
    )
    is_shown = it.is_shown and not accused.typed.is_rate
    if filed > ENOUGH or is_counted or is_shown or "gaap" in frame.terms or it.says("gaap_here"):
        return False
    is_beside = any(it.says(f"{basis}_{far}") for basis in _ADJUSTED for far in ("here", "next"))
    is_against_consensus = it.says("doubt_basis") and "is_adjustable" in it.case.clues
    # A note's bare "EPS" is the adjusted one, which is the higher and grows at its own rate.
    is_eps = accused.subject.name.required == _EPS and it.says("in_an_entry")
    is_bare_eps = is_eps and (it.is_above or accused.typed.is_rate)
    is_open = is_beside or is_against_consensus or is_bare_eps or _is_right_if_adjusted(it)
    return "basis" in frame.cautions or is_open


def _is_right_if_adjusted(it: Accusation) -> bool:
    """Some companies give all growth in constant currency, and do not say so."""
    accused, name = it.reading, it.reading.subject.name
    is_informal = it.says("own_voice") or it.says("in_an_entry")
    bases = _ADJUSTED if is_informal else ("organic", "constant_currency")
    return any(
        isinstance(other := weight.meaning, Reading)
        and (other.match, other.slot, other.ask) == ("agrees", accused.slot, accused.ask)
        and not (other.subject.name.required - name.required).isdisjoint(bases)
        and other.subject.name.required >= name.required.intersection(it.frame.terms)
        and "name_scope_missing" not in other.subject.clues
        for weight in it.grounds.weights
    )


def has_several_definitions(it: Accusation) -> bool:
    is_open = _is_customary(it) or _is_wider_or_narrower(it) or _is_promised(it)
    # A company that is a little off its own filing is giving its own measure.
    is_little = it.grounds.against["miss"] < OWN_MEASURE and it.finding.slip != "wrong_direction"
    is_open = is_open or (it.says("own_voice") and is_little and not it.is_pointed_to)
    return is_open and not (it.is_shown or it.is_copied)


def _is_customary(it: Accusation) -> bool:
    """We worked it out in one of several ways. Only a payout's or a share's are all alike."""
    reading, subject = it.reading, it.reading.subject
    assert reading.value
    is_level, apart = reading.ask.measure == "level", miss(reading.typed, reading.value)
    if not reading.value.settled:
        return not (is_level and reading.value.unit == "per_share" and apart > NEAR)
    if not (subject.settled or "formula_sum" in subject.clues):
        is_payout = is_level and subject.name.required <= _PAYOUTS and reading.value.unit == "money"
        return not (is_payout and apart > (NEAR if it.is_above else BELOW_A_PAYOUT))
    if "segment" in (it.frame.over or ()):
        return bool(reading.value.inputs)
    # "Shoes are 68%" does not say of what.
    is_of_any_whole = it.frame.over is None and "formula_share" in subject.clues
    is_of_sales = "revenue" in subject.name.required
    return is_of_any_whole and (apart < NEAR or reading.ask.measure == "points" or not is_of_sales)


def _is_wider_or_narrower(it: Accusation) -> bool:
    """Debt may be with leases or its current part, and its rise gross or net."""
    terms, reading, subject = it.frame.terms, it.reading, it.reading.subject
    assert reading.value
    if "backlog" in terms and subject.series.lines[0].concept.startswith("RevenueRemaining"):
        own = [line for line, _ in it.table.named({"backlog"}) if "backlog" in line.label.lower()]
        values = (value for line in own for value in Filed([line]).levels(reading.slot))
        is_same = any(value.amount == reading.value.amount for value in values)
        return it.table.vocabulary.is_common("backlog") and not is_same
    if subject.series.lines[0].concept == "CostsAndExpenses":
        # To most writers, operating expenses leave out the cost of sales.
        return "operating_expenses" in terms and it.table.knows("cost_of_revenue")
    if "net" in set(terms) - subject.name.implied - subject.name.required:
        return subject.name.required.isdisjoint(_ALWAYS_NET)
    is_gross = "gross" in set(terms) - subject.name.implied - subject.name.required
    if it.says("and_others") or (is_gross and "debt" not in terms):
        return it.is_above
    if {"common", "equity"} <= set(terms) and "common" not in subject.series.label.lower():
        return it.table.knows("prefer")
    if "employees" in terms and "average" in subject.series.label.lower():
        return "averag" not in terms
    if "debt" not in terms and "capex" not in terms:
        return False
    is_raised = reading.ask.measure == "change" and "debt" in terms
    is_long = reading.ask.measure == "level" and "long" in terms
    is_near = is_long and miss(reading.typed, reading.value) < NEAR
    return is_raised or is_near or "leas" in (*terms, *it.frame.sentence)


def _is_promised(it: Accusation) -> bool:
    """A payout may be paid, or only announced."""
    reading, is_dividend = it.reading, it.frame.terms == ["dividend"]
    is_paid = it.is_of_a_row and _UNPAID.isdisjoint(reading.subject.name.required)
    is_promised = it.says("promised") or (is_dividend and it.says("cue_up"))
    is_promised = is_promised or not {*_UNPAID, "program"}.isdisjoint(it.frame.terms)
    return is_paid and (is_promised or (is_dividend and reading.ask.measure == "growth"))
