"""A check's result in a screenful: the errors first. The report has the rest."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from rich.cells import cell_len
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from moatcheck.pipeline.explanation import explanation
from moatcheck.pipeline.wording import wording_of
from moatcheck.schemas.claims import Advantage, Fact
from moatcheck.schemas.figures import Evidence, Status
from moatcheck.schemas.inconsistencies import Inconsistency
from moatcheck.schemas.source import Source
from moatcheck.schemas.stages import CheckedClaims
from moatcheck.service.checking import CheckResult
from moatcheck.service.cli.terminal import show, show_line, text
from moatcheck.service.outputs import ANNOTATED, CLAIMS, HTML, MARKDOWN

MOST_ERRORS = 10
MOST_ADVANTAGES = 8
MOST_EVIDENCE = 3
QUOTE_LENGTH = 100
CLAIM_CELLS = 84

# A mark as well as a colour, for logs and for those who cannot tell red from green.
MARKS: dict[Status, tuple[str, str]] = {
    "contradicted": ("✗", "bold red"),
    "verified": ("✓", "green"),
    "unverifiable": ("?", "yellow"),
}


def show_summary(result: CheckResult) -> None:
    claims = result.claims
    show("", _heading(claims), _counts(claims.facts))
    if result.contradicted:
        show("", text("Errors", "bold"))
        for fact in result.contradicted[:MOST_ERRORS]:
            show(_error(fact))
        _show_rest(len(result.contradicted) - MOST_ERRORS)
    if claims.inconsistencies:
        show("", text("Slips in the note's own arithmetic", "bold"))
        for slip in claims.inconsistencies[:MOST_ERRORS]:
            show(_slip(slip))
        _show_rest(len(claims.inconsistencies) - MOST_ERRORS)
    if claims.advantages:
        show("", text("Advantages", "bold"), _scores(claims.advantages[:MOST_ADVANTAGES]))
        _show_rest(len(claims.advantages) - MOST_ADVANTAGES)
    if result.out:
        show("")
        show_line(f"Report: {result.out / HTML}  (beside it: {MARKDOWN}, {CLAIMS})")
        for copy in filter(Path.exists, (result.out / name for name in ANNOTATED)):
            show_line(f"Your file, with comments: {copy}")


def show_verdicts(claims: CheckedClaims, explain: bool) -> None:
    from moatcheck.pipeline.write_report.chart import stale_note

    show(_heading(claims))
    if not claims.facts:
        show(text("No statement of fact was found. Name a metric, a period and a figure."))
    for fact in claims.facts:
        mark, style = MARKS[fact.verification_status]
        reason = f" ({fact.unverifiable_reason})" if fact.unverifiable_reason else ""
        verdict = text(f"{fact.verification_status}{reason.replace('_', ' ')}", style)
        reading = fact.reading
        read_as = (reading.metric, reading.scope, reading.basis, reading.period) if reading else ()
        lines = [
            verdict + text("  ") + _correction(fact),
            text(fact.diagnosis.explanation if fact.diagnosis else ""),
            text(", ".join(filter(None, read_as)), "dim"),
            *_evidence(fact.evidence[:MOST_EVIDENCE]),
            text(stale_note(fact, wording_of(claims)), "yellow"),
            *map(text, fact.notes),
            text(f"To verify it: {fact.what_would_verify}" if fact.what_would_verify else ""),
            *(_explained(fact) if explain else ()),
        ]
        show("", _marked(text(mark, style), lines))


def _explained(fact: Fact) -> Iterator[Text]:
    if not (why := explanation(fact, "en")):
        return
    yield text(f"{why.words['decided']} {why.decided_by}.", "bold")
    yield text(why.words["frame"], "bold")
    for part in why.frame:
        yield text(f"  {part.name:<19}{part.value}") + text(f"  ({part.origin})", "dim")
    if why.readings:
        yield text(why.words["readings"], "bold") + text("  by its words → with its value", "dim")
    for reading in why.readings:
        yield text(f"  {reading.by_words:>4} → {reading.with_value:>4}  {reading.meaning}")


def _heading(claims: CheckedClaims) -> Text:
    name = f"{claims.company} ({claims.ticker})" if claims.company else claims.ticker
    used = claims.run.filings if claims.run else []
    forms = [f"{filing.form} {filing.period_end or ''}".strip() for filing in used]
    against = ", ".join(forms) if len(forms) <= 3 else f"{len(forms)} filings"
    return Text.assemble(text(name, "bold"), text(f"  against {against or 'no filing'}", "dim"))


def _counts(facts: list[Fact]) -> Text:
    if not facts:
        return text("No figures or other statements of fact were found.", "yellow")
    counts = Counter(fact.verification_status for fact in facts)
    return Text("   ").join(
        text(f"{mark} {counts[status]} {status}", style if counts[status] else "dim")
        for status, (mark, style) in MARKS.items()
    )


def _error(fact: Fact) -> Table:
    near = " (near miss)" if fact.near_miss else ""
    why = f"  {fact.diagnosis.explanation}" if fact.diagnosis else ""
    finding = Text.assemble(
        _correction(fact), text(f"{near}{why}"), text(_place(fact.source), "dim")
    )
    lines = [finding, text(_around(fact.quote, fact.stated_at), "dim")]
    return _marked(text(*MARKS["contradicted"]), lines)


def _slip(slip: Inconsistency) -> Table:
    working = text(f"  {slip.formula}") + text(_place(slip.source), "dim")
    lines = [
        text(slip.stated, "bold") + working,
        text(_around(slip.source.quote, slip.stated_at), "dim"),
    ]
    return _marked(text("≠", "bold red"), lines)


def _correction(fact: Fact) -> Text:
    line = Text.assemble(text(fact.stated or fact.claim, "bold"))
    if fact.filed_value:
        line += Text.assemble(" → ", text(fact.filed_value, "bold green"))
    return line


def _place(source: Source | None) -> str:
    if source and source.page:
        return f"  (page {source.page})"
    return f"  (line {source.line})" if source and source.line else ""


def _around(quote: str, at: int | None) -> str:
    """The part of the sentence around the figure."""
    length = QUOTE_LENGTH * len(quote) // max(cell_len(quote), 1)  # Japanese is twice as wide.
    start = max(0, min((at or 0) - length // 2, len(quote) - length))
    end = start + length
    return f"{'…' if start else ''}{quote[start:end]}{'…' if end < len(quote) else ''}"


def _evidence(pieces: list[Evidence]) -> Iterable[Text]:
    shown = set()  # Two years' figures often come from one row.
    for evidence in pieces:
        yield text(evidence.formula or "")
        for source in evidence.inputs or [evidence]:
            where = ", ".join(filter(None, (source.filing, source.section, source.unit)))
            if (source.quote, where) not in shown:
                shown.add((source.quote, where))
                yield text(source.quote)
                yield text(f"  {where}", "dim")


def _scores(advantages: list[Advantage]) -> Padding:
    table = Table.grid(padding=(0, 2))
    for advantage in advantages:
        score = advantage.rule_evaluation.confidence
        before = advantage.rule_evaluation.confidence_before_facts
        style = "green" if score >= 70 else "yellow" if score >= 40 else "red"
        fall = f" (was {before}%)" if before not in (None, score) else ""
        label = text(advantage.descriptive_label or advantage.claim)
        label.truncate(CLAIM_CELLS, overflow="ellipsis")
        table.add_row(Text.assemble(text(f"{score}%", style), text(fall, "dim")), label)
    return Padding(table, (0, 0, 0, 2), expand=False)


def _marked(mark: Text, lines: Iterable[Text]) -> Table:
    table = Table.grid(padding=(0, 1))
    table.add_column()
    table.add_column(overflow="fold")
    table.add_row(mark, Text("\n").join(line for line in lines if line))
    return table


def _show_rest(count: int) -> None:
    if count > 0:
        show(text(f"  and {count} more in the report", "dim"))
