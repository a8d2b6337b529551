"""Whether the figure may be a rival's, or a segment's that went unsaid."""

from moatcheck.pipeline.check_facts.circumstances import ANCHOR
from moatcheck.pipeline.check_facts.doubts.accusation import Accusation
from moatcheck.pipeline.check_facts.grounds import PLAIN
from moatcheck.reading.figures.glossary import glossary


def may_be_another_companys(it: Accusation) -> bool:
    """A sentence whose amounts are all in another currency is about someone who reports in it."""
    named = {cue.removeprefix("sentence_in_") for cue in it.frame.cues if "sentence_in_" in cue}
    if named and named.isdisjoint(line.currency for line in it.reading.subject.series.lines):
        return True
    is_passing = it.says("stranger_carried") or it.says("rival_carried", "own_voice")
    is_back = is_passing and it.beside("run_confirmed_before") > ANCHOR
    return "company" in it.frame.cautions and not (it.is_among_results or it.is_mistyped or is_back)


def may_be_another_scope(it: Accusation) -> bool:
    """A segment or a stranger was named just before, and the reading is not theirs."""
    frame, reading, subject = it.frame, it.reading, it.reading.subject
    # The line is of a place, and the text has named no part of the company at all.
    is_unnamed = {c for c in subject.clues if c.startswith("name_scope")} == {"name_scope_missing"}
    if is_unnamed and subject.name.scope & glossary().places and not it.is_pointed_to:
        return True
    if it.is_pointed_to or it.exceeds_it:
        return False
    if it.says("cue_that_part") and not subject.name.scope:
        return True
    if it.says("under_a_name") and subject.series.lines[0].is_whole:
        return not it.says("cue_self") and "company_wide" not in subject.clues
    if "segment" in (*frame.terms, *frame.sentence) and not subject.name.scope:
        return "segment" not in subject.name.required
    is_fresh = any(cue.endswith(("last_next", "last_here", "opened_next")) for cue in frame.cues)
    # A filed segment of that size would be a reading of its own, and other parts are small.
    is_fresh = is_fresh and (reading.is_astray or reading.typed.is_rate)
    # Company facts have no segments, so no reading could show that the text is still in one.
    is_fresh = is_fresh or not it.table.is_documented(reading.slot)
    is_own = "name_scope_said" in subject.clues or it.says("cue_self")
    # "Grain rose 5%" names its own business, whether or not that is a segment.
    is_own = is_own or ("exact" in subject.clues and "has_metric" not in it.case.clues)
    is_own = is_own or not subject.name.required.isdisjoint({"net_income", "net_margin"})
    return is_fresh and "leaves_scope_in_hand" in subject.clues and not is_own


def may_have_turned(it: Accusation) -> bool:
    """The text may have left the company's latest results, and no figure shows that it has not."""
    subject, is_told = it.reading.subject, not (it.says("own_voice") or it.says("in_table"))
    to_a_time = it.says("led_by_a_time")
    to_a_part = it.says("led_by_a_pointer") or (is_told and it.says("led_by_a_subject"))
    to_a_rival = is_told and (it.says("led_by_a_stranger") or it.says("led_by_a_rival"))
    # Each turn is undone by its own evidence: a date, a segment's name, the company's own digits.
    is_dated = it.says("period_year") and it.frame.is_dated
    is_own = it.is_copied and it.finding.slip in ("wrong_period", "wrong_metric")
    is_placed = subject.name.scope or "company_wide" in subject.clues or it.says("cue_self")
    is_placed = is_placed or it.says("whole_company") or "total" in it.frame.terms
    is_named = subject.name.scope - glossary().known and "name_scope_said" in subject.clues
    is_open = (
        (to_a_time and not is_dated)
        or (to_a_part and not (is_own or is_placed or it.exceeds_it))
        or ((to_a_rival or it.says("among_rivals")) and not (is_own or is_named))
    )
    return is_open and not (it.is_anchored or it.is_mistyped)


def is_far_off(it: Accusation) -> bool:
    """Deep in a running text, an amount so far off is of something that was named earlier."""
    reading, clues = it.reading, it.reading.subject.clues
    is_alone = it.says("opens_the_text") or (it.says("cue_self") and not it.says("in_an_entry"))
    is_exact = "exact" in clues and "name_has_metric" in clues and not it.says("has_other_words")
    # A rate's size tells less of its subject than the words do.
    is_rate = reading.typed.is_rate and "formula_ratio" not in clues
    is_plain_rate = is_rate and it.grounds.wrong_by_words >= PLAIN and not it.frame.cautions
    # In a running note, a segment's figure often stands without its name.
    is_copied = it.is_copied and not (it.says("in_an_entry") and it.finding.slip == "wrong_segment")
    is_meant = (is_alone and is_exact) or is_plain_rate or is_copied or it.is_shown
    return reading.is_astray and not is_meant
