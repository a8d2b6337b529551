"""Is everything there, with the same verdicts and scores?"""

import re
from collections import Counter
from collections.abc import Iterator

from moatcheck.pipeline.verify_report.page import ShownClaim, ShownReport, shows, squeezed
from moatcheck.pipeline.wording import Phrasebook
from moatcheck.schemas.claims import Advantage, Fact, Link
from moatcheck.schemas.stages import CheckedClaims, Mismatch


def content_mismatches(
    claims: CheckedClaims, page: ShownReport, say: Phrasebook, lists_all: bool
) -> Iterator[Mismatch]:
    """Unless the format `lists_all`, it may only count the figures that are not errors."""
    general = squeezed(page.general.text)
    for warning in (*claims.thesis_warnings, *(claims.run.warnings if claims.run else ())):
        if squeezed(warning) not in general:
            yield Mismatch(
                claim=None, kind="objection", problem=say("mismatch.warning", text=warning)
            )
    for slip in claims.inconsistencies:
        if squeezed(slip.formula) not in general:
            problem = say("mismatch.slip", formula=slip.formula)
            yield Mismatch(claim=None, kind="objection", problem=problem)
    folded = {f.id: f for f in claims.facts if f.verification_status != "contradicted"}
    titles = (
        say("verdict.verified")
        if fact.verification_status == "verified"
        else say.unverifiable(fact.unverifiable_reason)
        for fact in folded.values()
    )
    for verdict, count in Counter(titles).items():
        if squeezed(verdict + say("report.bracketed", text=count)) not in general:
            problem = say("mismatch.count", count=count, verdict=verdict)
            yield Mismatch(claim=None, kind="verdict", problem=problem)
    verified = {n for n, fact in folded.items() if fact.verification_status == "verified"}
    folds = (line.text for line in page.general.lines if line.tag == "summary")
    lists_verified = verified & page.entries.keys() or any(
        title.startswith(say("verdict.verified")) for title in folds
    )
    counted = set() if lists_all else folded.keys() - (verified if lists_verified else set())
    for claim in claims.claims:
        if claim.id in counted:
            continue
        entry = page.entries.get(claim.id)
        if not entry or not _has_words(entry, claim):
            problem = say("mismatch.missing_claim")
            yield Mismatch(claim=claim.id, kind="missing_claim", problem=problem)
        if entry and isinstance(claim, Fact):
            yield from _verdict(claim, entry, page.overview.get(claim.id), say)
        elif entry and not isinstance(claim, Fact):
            yield from _scores(claim, entry, page.overview.get(claim.id), say)
            yield from _criticism(claim, entry, say)
            yield from _rules_and_patterns(claim, entry, say)


def _has_words(entry: ShownClaim, claim: Advantage | Link | Fact) -> bool:
    folded = isinstance(claim, Fact) and claim.verification_status != "contradicted" and claim
    # A folded sentence may be cut short, but never its figure.
    if folded and folded.stated and shows(claim.quote, folded.stated):
        return shows(entry.text, folded.stated)
    return shows(entry.text, claim.quote)


def _verdict(
    fact: Fact, entry: ShownClaim, row: list[str] | None, say: Phrasebook
) -> Iterator[Mismatch]:
    verdict = say(f"verdict.{fact.verification_status}")
    reason = say(f"reason.{fact.unverifiable_reason}") if fact.unverifiable_reason else ""
    labels = [entry.group] if entry.group else [line.text for line in entry.lines[1:]]
    if not any(label.startswith(verdict) and reason in label for label in labels):
        problem = say("mismatch.verdict", verdict=f"{verdict} {reason}".strip())
        yield Mismatch(claim=fact.id, kind="verdict", problem=problem)
    if fact.verification_status == "contradicted" and fact.filed_value:
        label, value = (re.escape(squeezed(part)) for part in (say("fact.filed"), fact.filed_value))
        value += "(?:（.*）)?"  # The same amount in Japanese units.
        lines = (squeezed(line.text) for line in entry.lines)
        in_entry = any(re.fullmatch(f"{label}[:：]?{value}", line) for line in lines)
        if not in_entry or (row and not re.fullmatch(value, squeezed(row[-1]))):
            problem = say("mismatch.filed_value", value=fact.filed_value)
            yield Mismatch(claim=fact.id, kind="verdict", problem=problem)


def _scores(
    claim: Advantage | Link, entry: ShownClaim, row: list[str] | None, say: Phrasebook
) -> Iterator[Mismatch]:
    score = claim.rule_evaluation.confidence
    before = claim.rule_evaluation.confidence_before_facts or score
    line = re.compile(
        rf"{re.escape(say('scored.after'))}[:：]\s*(\d+)\W*(.*?)\W*"
        rf"{re.escape(say('scored.before'))}[:：]\s*(\d+)"
    )
    shown = [
        found.groups()
        for found in (line.match(each.text) for each in entry.lines if not each.quoted)
        if found
    ]
    if not shown:
        yield Mismatch(claim=claim.id, kind="score", problem=say("mismatch.no_score", score=score))
    if row and len(row) >= 3:
        shown.append((row[-2], row[-1], row[-3]))
    for shown_score, grade, shown_before in shown:
        for text, right in ((shown_score, score), (shown_before, before)):
            if text != str(right):
                problem = say("mismatch.score", shown=text, score=right)
                yield Mismatch(claim=claim.id, kind="score", problem=problem)
        if grade != say.grade(score):
            problem = say("mismatch.grade", score=score, shown=grade, grade=say.grade(score))
            yield Mismatch(claim=claim.id, kind="tone", problem=problem)


def _criticism(claim: Advantage | Link, entry: ShownClaim, say: Phrasebook) -> Iterator[Mismatch]:
    """An objection that survives only inside the folded rules is lost to most readers."""
    judged = claim.rule_evaluation
    in_view = "\n".join(line.text for line in entry.in_view)
    deductions = (change.reasoning for change in judged.confidence_adjustments if change.delta < 0)
    for objection in (*judged.objections, *deductions):
        if not shows(in_view, objection):
            problem = say("mismatch.objection", text=objection)
            yield Mismatch(claim=claim.id, kind="objection", problem=problem)


def _rules_and_patterns(
    claim: Advantage | Link, entry: ShownClaim, say: Phrasebook
) -> Iterator[Mismatch]:
    lines = [squeezed(line.text) for line in entry.lines]
    for result in claim.rule_evaluation.results:
        rule, verdict = say.rule(result.rule), say.rule_verdict(result.verdict)
        start = squeezed(rule + say("report.colon") + verdict)
        if not any(part.startswith(start) for line in lines for part in line.split("·")):
            problem = say("mismatch.rule", rule=rule, verdict=verdict)
            yield Mismatch(claim=claim.id, kind="rule", problem=problem)
    for match in claim.rule_evaluation.patterns:
        pattern = say("scored.pattern", pattern=match.pattern)
        if not any(
            line.startswith(squeezed(pattern)) and shows(line, match.title) for line in lines
        ):
            problem = say("mismatch.pattern", pattern=pattern)
            yield Mismatch(claim=claim.id, kind="pattern", problem=problem)
