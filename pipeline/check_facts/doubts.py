"""What forbids an accusation. An unknown never defaults to "latest year, whole company, GAAP"."""

from moatcheck.kb.figures.table import FactTable
from moatcheck.kb.filings.model import COMPANY_FACTS
from moatcheck.pipeline.check_facts.agreement import miss
from moatcheck.pipeline.check_facts.exact import DISTINCT
from moatcheck.pipeline.check_facts.grounds import ANCHOR, PLAIN, Grounds, Weight, is_as_apt
from moatcheck.pipeline.check_facts.readings import Reading
from moatcheck.pipeline.check_facts.weighing import Case
from moatcheck.pipeline.check_facts.words import Clues
from moatcheck.reading.figures.glossary import glossary
from moatcheck.schemas.figures import Frame

# These are slips in the very value that was filed, and so show that the line is the right one.
TELLING_SLIPS = ("transposed_digits", "wrong_scale", "wrong_direction", "wrong_period")
TELLING_EVIDENCE = 40
# How much of a neighbour, by its probability and nearness, settles a doubt or raises one.
ENOUGH = 0.3
# Long-term debt with its current part is seldom further from the filed row than this.
CURRENT_PART = 0.12
FAINT = 0.001
# The logarithm of the evidence that a segment, basis or period that went unsaid would explain it.
UNSAID = 1.6
_ADJUSTED = ("adjusted", "organic", "constant_currency")
_UNPAID = frozenset({"author", "remain", "avail"})
_YEARLESS = frozenset(
    {"period_yearless", "period_relative", "carried_yearless", "carried_relative", "carried_date"}
)
_UNEXPLAINED = frozenset(
    {f"modifier_{kind}_lacking" for kind in ("label", "known", "name", "familiar_name", "metric")}
    | {
        f"name_{kind}_{place}"
        for kind in ("scope", "qualifier")
        for place in ("missing", "context")
    }
    | {"modifier_untranslated_lacking", "modifier_scope_lacking", "name_metric_missing"}
)


def in_doubt(frame: Frame, case: Case, found: Grounds, table: FactTable) -> str | None:
    """The part of the frame that is too unsure, if one is."""
    accused, finding = found.accused, found.finding
    assert accused and accused.value and finding
    clues = accused.subject.clues
    is_shown = finding.slip in TELLING_SLIPS and accused.evidence >= TELLING_EVIDENCE
    is_settled = (accused.subject.settled or "formula_sum" in clues) and accused.value.settled
    is_settled = is_settled and not _has_several_definitions(frame, accused)
    by_neighbour = next(r.clues[-1] for r in case.rows if r.clues[:2] == (clues, accused.clues))
    is_pointed_to = by_neighbour.get("sentence_same_line", 0) > ENOUGH
    looks_ahead = {"cue_modal", "doubt_forecast"}.intersection(frame.cues)
    is_confirmed = case.clues.get("sentence_confirmed", 0) > 2 * ENOUGH and not looks_ahead
    is_copied = finding.source and accused.evidence >= DISTINCT
    # Deep in a running text, an amount so far off is of something that was named earlier.
    is_own = "cue_self" in frame.cues and "in_an_entry" not in frame.cues
    is_alone = is_own or "opens_the_text" in frame.cues
    is_plain = is_alone and "exact" in clues and "name_has_metric" in clues
    is_plain = is_plain and "has_other_words" not in frame.cues
    # A rate's size tells less of its subject than the words do.
    is_rate = accused.typed.is_rate and "formula_ratio" not in clues
    is_plain |= is_rate and found.wrong_by_words >= PLAIN and not frame.cautions
    is_astray = accused.is_astray and not (is_plain or is_copied)
    # These digits are this company's past result, whoever and whenever was spoken of before.
    is_mistyped = finding.slip in TELLING_SLIPS[:2] and accused.evidence >= DISTINCT
    is_only_carried = "headed_forecast" not in frame.cues and not accused.is_astray
    is_row = "in_prose" not in accused.clues
    is_bare = frame.unit == "plain" and not frame.scale_stated
    is_unnamed = "has_metric" not in case.clues and accused.typed.digits < 3
    may_be_a_model = is_bare and (is_unnamed or (frame.names and not is_row))
    is_all_off = case.clues.get("sentence_missed", 0) > ANCHOR > case.clues.get("run_confirmed", 0)
    is_back = "stranger_carried" in frame.cues and case.clues.get("run_confirmed", 0) > ANCHOR
    doubts: dict[str, object] = {
        **{caution: True for caution in frame.cautions if caution in ("scan", "column")},
        # A sentence with a confirmed figure is about this company's results.
        "company": "company" in frame.cautions and not (is_confirmed or is_mistyped or is_back),
        "outlook": "outlook" in frame.cautions
        and not (is_only_carried and (is_confirmed or is_mistyped)),
        "basis": _may_be_adjusted(frame, case, found) and (accused.typed.is_rate or not is_shown),
        "period": (_may_be_another_period(frame, case, accused, table) and not is_shown)
        or (frame.undated and _may_be_older(frame, case, table)),
        "comparison": {"compared", "doubt_period"} <= {*frame.cues} and not is_shown,
        "scope": _may_be_another_scope(frame, accused, table) and not (is_shown or is_pointed_to),
        "metric": may_be_a_model
        or {"in_a_sum", "inherits_terms"} <= {*frame.cues}
        or {"sentence_respectively", "japanese"} <= {*frame.cues}
        or (frame.parts and "doubt_grammar" in frame.cues)
        or any(_agrees_and_fits(weight, frame, accused) for weight in found.weights)
        or (frame.value is None and accused.subject.lacks_a_word)
        or not (is_shown or is_pointed_to or _UNEXPLAINED.isdisjoint(clues)),
        "part": "part" in frame.cautions
        or ("doubt_part" in frame.cues and is_row and not is_shown),
        "definition": not (is_settled or is_shown or finding.source),
        "subject": not is_shown
        and (is_astray or _follows_one_astray(frame, case, accused, by_neighbour)),
        # Nobody gives one line two values in a sentence, so the second is of something else.
        "line": found.against["unsaid_agrees"] > UNSAID and "spelt_out" not in accused.clues,
        "words": _is_guessed(case, accused) and not (is_shown or is_pointed_to),
        "context": _may_have_turned(frame, case, accused) and not is_mistyped,
        # Two errors in one sentence are rarer than one misreading of it.
        "sentence": is_all_off and not (is_shown or "spelt_out" in accused.clues),
        "result": "doubt_spoken_of" in frame.cues and not is_shown,
        "repeat": by_neighbour.get("sentence_same_value", 0) > ENOUGH,
    }
    return next((name for name, is_so in doubts.items() if is_so), None)


def _has_several_definitions(frame: Frame, accused: Reading) -> bool:
    """A payout may be paid or only promised. Debt may be with leases, and its rise gross or net."""
    assert accused.value
    is_average = "average" in accused.subject.series.label.lower()
    if "employees" in frame.terms and is_average and "averag" not in frame.terms:
        return True
    if {"debt", "capex"}.intersection(frame.terms):
        is_raised = accused.ask.measure == "change" and "debt" in frame.terms
        is_near = (
            accused.ask.measure == "level" and miss(accused.typed, accused.value) < CURRENT_PART
        )
        return (
            is_raised
            or (is_near and "long" in frame.terms)
            or "leas" in (*frame.terms, *frame.sentence)
        )
    is_paid = "in_prose" not in accused.clues and not accused.subject.name.required & _UNPAID
    is_dividend = frame.terms == ["dividend"]
    is_promised = "promised" in frame.cues or (is_dividend and "cue_up" in frame.cues)
    return (is_promised and is_paid) or (is_dividend and accused.ask.measure == "growth")


def _may_have_turned(frame: Frame, case: Case, accused: Reading) -> bool:
    """The text may have left the company's latest results, and no figure shows that it has not."""
    if case.clues.get("run_confirmed", 0) > ANCHOR:
        return False
    turns = {"led_by_a_time", "led_by_a_pointer", "among_rivals"}
    if "own_voice" not in frame.cues and "in_table" not in frame.cues:
        turns |= {"led_by_a_stranger", "led_by_a_rival", "led_by_a_subject"}
        turns |= {"led_by_a_remark"} if "in_an_entry" in frame.cues else set()
    if accused.subject.name.scope or "company_wide" in accused.subject.clues:
        turns -= {"led_by_a_subject"}
    return not turns.isdisjoint(frame.cues)


def _is_guessed(case: Case, accused: Reading) -> bool:
    """It names no metric, and its words are none of the line's."""
    return "has_metric" not in case.clues and "own_covered" not in accused.subject.clues


def _agrees_and_fits(weight: Weight, frame: Frame, accused: Reading) -> bool:
    """An error conflicts under every reasonable reading."""
    reading = weight.meaning
    if isinstance(reading, str) or reading.match != "agrees":
        return False
    # The talk of a last quarter runs into that of its year, with no word to mark the change.
    is_unmarked = (
        frame.period_origins[0] not in ("stated", "sentence") and "same_end" in reading.clues
    )
    if not (reading.is_as_read or (is_unmarked and reading.slot.quarter == 4)):
        return False
    fit = "fits_all_in_hand" if "scope" in frame.cautions else "fits"
    is_apt = fit in reading.subject.clues or (not reading.bar and is_as_apt(reading, accused))
    return is_apt and weight.by_words > FAINT


def _may_be_older(frame: Frame, case: Case, table: FactTable) -> bool:
    """In an undated text, "Q1" is the newest of several only if its neighbours show it."""
    ends = {each.period.end for each in table.filings if each.period and each.form != COMPANY_FACTS}
    is_shown = case.clues.get("read_alike_confirmed", 0) > 1 - ENOUGH
    is_yearless = _YEARLESS.intersection(frame.cues) or frame.period_origins[:1] == ["earlier"]
    return len(ends) > 1 and bool(is_yearless) and not is_shown


def _may_be_adjusted(frame: Frame, case: Case, found: Grounds) -> bool:
    """A basis is in hand, and the filings do not have the figure on it."""
    adjusted = glossary().bases - {"gaap"}
    filed = sum(
        weight.by_words
        for weight in found.weights
        if isinstance(reading := weight.meaning, Reading)
        and reading.match == "conflicts"
        and reading.subject.name.required & adjusted
    )
    if filed > ENOUGH or "gaap" in frame.terms:
        return False
    is_beside = any(f"{b}_{far}" in frame.cues for b in _ADJUSTED for far in ("here", "next"))
    is_against_consensus = "doubt_basis" in frame.cues and "is_adjustable" in case.clues
    return "basis" in frame.cautions or is_beside or is_against_consensus


def _may_be_another_period(frame: Frame, case: Case, accused: Reading, table: FactTable) -> bool:
    assert accused.value
    # A row gives the whole quarter, of which one day or month is a part.
    is_of_a_date = not (accused.slot.length or frame.base or "balance" in accused.clues)
    is_moment = "one_month" in frame.cues or (is_of_a_date and accused.typed.is_rate)
    if is_moment and "in_prose" not in accused.clues:
        return True
    if frame.period_origins[0] in ("unknown", "earlier", "title") and frame.streak == 1:
        return case.clues.get("read_alike_confirmed", 0) <= ENOUGH
    # An amount's size shows whether the quarter or the year is meant. A rate's does not.
    if accused.typed.is_rate and "period_first" not in accused.clues:
        return case.clues.get("sentence_confirmed", 0) <= ENOUGH
    if accused.typed.is_rate and {"period_carried_far", "period_carried_old"} & {*frame.cues}:
        return case.clues.get("read_alike_confirmed", 0) <= ENOUGH
    if "balance" in accused.clues and accused.slot.length == 1:
        # A balance may have moved since the last quarter, and a count may be the whole year's.
        is_moved = accused.ask.measure != "level" and not (frame.quarters_back or frame.base)
        return is_moved or (accused.value.unit != "money" and not table.covers(accused.slot))
    return False


def _follows_one_astray(frame: Frame, case: Case, accused: Reading, near: Clues) -> bool:
    """When the level beside a rate is a quarter of the filed one, both are of something else."""
    if accused.ask.measure == "level" and not accused.typed.is_rate:
        return False
    inherits = "inherits_terms" in frame.cues and case.clues.get("sentence_astray", 0) > ENOUGH
    return inherits or near.get("sentence_same_astray", 0) > ENOUGH


def _may_be_another_scope(frame: Frame, accused: Reading, table: FactTable) -> bool:
    """A segment or a stranger was named just before, and the reading is not theirs."""
    if "cue_that_part" in frame.cues and not accused.subject.name.scope:
        return True
    if "under_a_name" in frame.cues and accused.subject.series.lines[0].is_whole:
        return "cue_self" not in frame.cues and "company_wide" not in accused.subject.clues
    if "segment" in (*frame.terms, *frame.sentence) and not accused.subject.name.scope:
        return "segment" not in accused.subject.name.required
    is_fresh = any(cue.endswith(("last_next", "last_here", "opened_next")) for cue in frame.cues)
    # Company facts have no segments, so no reading could show that the text is still in one.
    # A filed segment of that size would be a reading of its own, and other parts are small.
    is_fresh = is_fresh and (accused.is_astray or accused.typed.is_rate)
    is_fresh = is_fresh or not table.is_documented(accused.slot)
    is_own = "name_scope_said" in accused.subject.clues or "cue_self" in frame.cues
    is_left = "leaves_scope_in_hand" in accused.subject.clues and not is_own
    return is_fresh and is_left and "net_income" not in accused.subject.name.required
