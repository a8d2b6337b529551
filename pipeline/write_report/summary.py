"""The report's first lines. They never claim more than was checked."""

from collections import Counter

from moatcheck.pipeline.write_report.outline import Outline
from moatcheck.schemas.run import EDGAR

# Below this share of the past figures, agreement says little about the report.
ENOUGH_CHECKED = 0.8
MOST_RIVALS_NAMED = 3


def headline(outline: Outline) -> str:
    slips = outline.slips and outline.say("summary.slips", count=len(outline.slips))
    return outline.say("report.space").join(filter(None, (_against_filings(outline), slips or "")))


def _against_filings(outline: Outline) -> str:
    say, facts = outline.say, outline.claims.facts
    if outline.errors:
        return say("summary.errors", count=len(outline.distinct_errors))
    if not facts:
        return say("summary.no_figures")
    verified = outline.counts["verified"]
    if not verified:
        return say("summary.none_checked")
    agreement = say("summary.all_agree", count=verified)
    unread = outline.warnings or any(fact.unverifiable_reason == "source_failed" for fact in facts)
    if unread or verified < ENOUGH_CHECKED * (len(facts) - _forecasts(outline)):
        return agreement + say("report.space") + say("summary.partial")
    return agreement


def findings(outline: Outline) -> list[str]:
    lines = (
        _coverage(outline),
        "" if outline.claims.advantages else outline.say("summary.no_advantages"),
        _corrected(outline),
        *_edited(outline),
        _overtaken(outline),
        _rivals(outline),
    )
    return [line for line in lines if line]


def _forecasts(outline: Outline) -> int:
    return sum(fact.unverifiable_reason == "forecast" for fact in outline.claims.facts)


def _coverage(outline: Outline) -> str:
    say, total = outline.say, len(outline.claims.facts)
    if not total:
        return ""
    if not (unchecked := outline.counts["unverifiable"]):
        return say("summary.full_coverage", count=total)
    line = say("summary.coverage", checked=total - unchecked, count=total)
    if forecasts := _forecasts(outline):
        line += say("report.space") + say("summary.forecasts", count=forecasts)
    return line


def _edited(outline: Outline) -> list[str]:
    counts = Counter(edit.applied for edit in outline.claims.thesis_edits)
    keys = {True: "summary.edited", False: "summary.lapsed"}
    return [
        outline.say(key, count=counts[applied]) for applied, key in keys.items() if counts[applied]
    ]


def _corrected(outline: Outline) -> str:
    """An overruled error is folded away with the verified figures, so the reader is told here."""
    changed = {change.claim for change in outline.claims.changes if change.kind == "feedback"}
    claims = outline.joined(*(f"#{number}" for number in sorted(changed)))
    return outline.say("summary.corrected", claims=claims) if changed else ""


def _overtaken(outline: Outline) -> str:
    """Such a figure is verified, and so folded away."""
    claims = outline.joined(*(f"#{fact.id}" for fact in outline.claims.facts if fact.overtaken_by))
    return outline.say("history.overtaken", claims=claims) if claims else ""


def _rivals(outline: Outline) -> str:
    run = outline.claims.run
    names = Counter(
        fact.reading.subject
        for fact in outline.claims.facts
        if fact.unverifiable_reason == "other_company" and fact.reading and fact.reading.subject
    )
    if not names or (run and any(query.source == EDGAR for query in run.queries)):
        return ""
    commonest = (name for name, _ in names.most_common(MOST_RIVALS_NAMED))
    return outline.say("sources.rivals", names=outline.joined(*commonest))
