"""What forbids an accusation. An unknown never defaults to "latest year, whole company, GAAP"."""

from moatcheck.kb.figures.table import FactTable
from moatcheck.kb.filings.model import COMPANY_FACTS
from moatcheck.pipeline.check_facts.diagnosis import Finding
from moatcheck.pipeline.check_facts.exact import DISTINCT
from moatcheck.pipeline.check_facts.readings import Reading
from moatcheck.pipeline.check_facts.weighing import Case
from moatcheck.pipeline.check_facts.words import Signs
from moatcheck.reading.figures.glossary import glossary
from moatcheck.schemas.figures import Frame

# These are slips in the very value that was filed, and so show that the line is the right one.
TELLING_SLIPS = ("transposed_digits", "wrong_scale", "wrong_direction", "wrong_period")
TELLING_EVIDENCE = 40
# How much of a neighbour, by its probability and nearness, settles a doubt or raises one.
ENOUGH = 0.3
# Few companies give these by segment.
_WHOLE_COMPANY = frozenset(
    {"net_income", "operating_cash_flow", "free_cash_flow", "debt", "cash", "equity", "tax_rate"}
    | {"buybacks", "dividend", "shareholder_returns", "share_count", "interest_expense"}
)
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


def in_doubt(
    frame: Frame, case: Case, accused: Reading, finding: Finding, table: FactTable
) -> str | None:
    """The part of the frame that is too unsure, if one is."""
    assert accused.value
    signs = accused.subject.signs
    is_shown = finding.slip in TELLING_SLIPS and accused.evidence >= TELLING_EVIDENCE
    is_settled = (accused.subject.settled or "formula_sum" in signs) and accused.value.settled
    # A rise in "the dividend" may be of the amount paid, declared or just announced.
    is_settled = is_settled and (accused.ask.measure != "growth" or frame.terms != ["dividend"])
    by_neighbour = next(r.signs[-1] for r in case.rows if r.signs[:2] == (signs, accused.signs))
    is_pointed_to = by_neighbour.get("sentence_same_line", 0) > ENOUGH
    looks_ahead = {"cue_modal", "doubt_forecast"}.intersection(frame.cues)
    is_confirmed = case.signs.get("sentence_confirmed", 0) > 2 * ENOUGH and not looks_ahead
    is_copied = finding.source and accused.evidence >= DISTINCT
    is_plain = "exact" in signs and "name_has_metric" in signs
    is_astray = accused.is_astray and not (is_plain or is_copied)
    is_only_carried = "headed_forecast" not in frame.cues and not accused.is_astray
    is_row = "in_prose" not in accused.signs
    may_be_a_model = not (is_row or frame.scale_stated) and frame.unit == "plain" and frame.names
    doubts: dict[str, object] = {
        **{caution: True for caution in frame.cautions if caution in ("scan", "column")},
        # A sentence with a confirmed figure is about this company's results.
        "company": "company" in frame.cautions and not is_confirmed,
        "outlook": "outlook" in frame.cautions and not (is_confirmed and is_only_carried),
        "basis": _may_be_adjusted(frame, case, accused) and not is_shown,
        "period": _may_be_another_period(frame, case, accused, table) and not is_shown,
        "scope": _may_be_another_scope(frame, accused, table) and not (is_shown or is_pointed_to),
        "metric": may_be_a_model
        or not (is_shown or is_pointed_to or _UNEXPLAINED.isdisjoint(signs)),
        "part": "part" in frame.cautions
        or ("doubt_part" in frame.cues and is_row and not is_shown),
        "definition": not (is_settled or is_shown or finding.source),
        "subject": not is_shown and (is_astray or _follows_one_astray(frame, case, by_neighbour)),
        # Nobody gives one line two values in a sentence, so the second is of something else.
        "repeat": by_neighbour.get("sentence_same_value", 0) > ENOUGH,
    }
    return next((name for name, is_so in doubts.items() if is_so), None)


def may_be_older(frame: Frame, case: Case, table: FactTable) -> bool:
    """In an undated text, "Q1" is the newest of several only if its neighbours show it."""
    ends = {each.period.end for each in table.filings if each.period and each.form != COMPANY_FACTS}
    is_shown = case.signs.get("read_alike_confirmed", 0) > 1 - ENOUGH
    is_yearless = _YEARLESS.intersection(frame.cues) or frame.period_origins[:1] == ["earlier"]
    return len(ends) > 1 and bool(is_yearless) and not is_shown


def _may_be_adjusted(frame: Frame, case: Case, accused: Reading) -> bool:
    if accused.subject.name.required & glossary().bases:
        return False
    is_declared = "basis" in frame.cautions
    is_beside = {"adjusted_here", "adjusted_next"}.intersection(frame.cues)
    if "is_adjustable" in case.signs and (is_beside or (is_declared and "adjusted" in frame.bases)):
        return True
    return is_declared and accused.ask.measure == "growth" and frame.bases != ["adjusted"]


def _may_be_another_period(frame: Frame, case: Case, accused: Reading, table: FactTable) -> bool:
    assert accused.value
    if frame.period_origins[0] in ("unknown", "earlier", "title") and frame.streak == 1:
        return case.signs.get("read_alike_confirmed", 0) <= ENOUGH
    if "balance" in accused.signs and accused.slot.length == 1:
        # A balance may have moved since the last quarter, and a count may be the whole year's.
        is_moved = accused.ask.measure != "level" and not (frame.quarters_back or frame.base)
        return is_moved or (accused.value.unit != "money" and not table.covers(accused.slot))
    return False


def _follows_one_astray(frame: Frame, case: Case, near: Signs) -> bool:
    """When the level beside it is a quarter of the filed one, both are about something else."""
    inherits = "inherits_terms" in frame.cues and case.signs.get("sentence_astray", 0) > ENOUGH
    return inherits or near.get("sentence_same_astray", 0) > ENOUGH


def _may_be_another_scope(frame: Frame, accused: Reading, table: FactTable) -> bool:
    """A segment or a stranger was named just before, and the reading is not theirs."""
    if "under_a_name" in frame.cues and accused.subject.series.lines[0].is_whole:
        return "cue_self" not in frame.cues
    if "segment" in (*frame.terms, *frame.sentence) and not accused.subject.name.scope:
        return "segment" not in accused.subject.name.required
    is_fresh = any(cue.endswith(("last_next", "last_here", "opened_next")) for cue in frame.cues)
    # Company facts have no segments, so no reading could show that the text is still in one.
    is_fresh = is_fresh or not table.is_documented(accused.slot)
    is_own = "name_scope_said" in accused.subject.signs or "cue_self" in frame.cues
    is_left = "leaves_scope_in_hand" in accused.subject.signs and not is_own
    return is_fresh and is_left and not accused.subject.name.required & _WHOLE_COMPANY
