"""How often the verdicts, advantages and links agree with the labels."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from moatcheck.evaluation.intervals import Measure, mean_of, share_of
from moatcheck.evaluation.reports.labels import FactLabel, LabelledReport
from moatcheck.evaluation.reports.pairing import Pairing
from moatcheck.schemas.claims import Advantage, Fact
from moatcheck.schemas.stages import CheckedClaims

MISSED = "missed"
FORECAST = "forecast"
BASELINE = 50


@dataclass(frozen=True, slots=True)
class Miss:
    report: str
    quote: str
    expected: str
    """A verdict, `forecast`, `advantage` or `link`."""
    got: str
    """A verdict, or `missed`."""
    figure: str | None = None
    detail: str | None = None
    """The reason for `unverifiable`, or else the filed value that decided."""
    filing_says: str | None = None
    """From the label."""


@dataclass(frozen=True, slots=True)
class ReportEvaluation:
    reports: int
    facts: int
    measures: dict[str, Measure | None]
    """Percentages, but for the two score errors. None where nothing is labelled."""
    misses: list[Miss]


class _Verdict(NamedTuple):
    expected: str
    got: str


@dataclass(slots=True)
class _Theses:
    found: list[bool] = field(default_factory=list)
    """For each label."""
    labelled: list[bool] = field(default_factory=list)
    """For each claim."""

    def add(self, found: list[bool], claimed: int) -> None:
        self.found += found
        self.labelled += [n < sum(found) for n in range(claimed)]


def measure_reports(checks: Iterable[tuple[LabelledReport, CheckedClaims]]) -> ReportEvaluation:
    verdicts: list[_Verdict] = []
    scores: list[tuple[int, int]] = []
    misses: list[Miss] = []
    advantages, links, reports = _Theses(), _Theses(), 0
    for report, claims in checks:
        reports += 1
        labels, name, pairing = report.labels, report.path.name, Pairing(report.text)

        figures = [*labels.facts, *labels.forecasts]
        for label, fact in zip(figures, pairing.figures(figures, claims.facts), strict=True):
            is_fact = isinstance(label, FactLabel)
            verdict = _Verdict(
                label.status if isinstance(label, FactLabel) else FORECAST,
                fact.verification_status if fact else MISSED,
            )
            verdicts.append(verdict)
            if verdict.got not in ((verdict.expected,) if is_fact else ("unverifiable", MISSED)):
                says = label.filing_says if isinstance(label, FactLabel) else None
                misses.append(Miss(name, label.quote, *verdict, label.figure, _detail(fact), says))

        paired = pairing.theses(labels.advantages, claims.advantages)
        advantages.add([claim is not None for claim in paired], len(claims.advantages))
        for scored, claim in zip(labels.advantages, paired, strict=True):
            if claim:
                scores.append((scored.score, _labelled_score(claim)))
            else:
                misses.append(Miss(name, scored.quote, "advantage", MISSED))

        linked = [link is not None for link in pairing.theses(labels.cagr, claims.links)]
        links.add(linked, len(claims.links))
        misses += [
            Miss(name, link.quote, "link", MISSED)
            for link, found in zip(labels.cagr, linked, strict=True)
            if not found
        ]

    facts = [verdict for verdict in verdicts if verdict.expected != FORECAST]

    def given(status: str, *, rightly: bool) -> Measure | None:
        return share_of([v.got == status for v in verdicts if (v.expected == status) == rightly])

    measures = {
        "found": share_of([fact.got != MISSED for fact in facts]),
        "right": share_of([fact.got == fact.expected for fact in facts]),
        "confirmed": given("verified", rightly=True),
        "caught": given("contradicted", rightly=True),
        "false_alarms": given("contradicted", rightly=False),
        "false_passes": given("verified", rightly=False),
        "advantage_recall": share_of(advantages.found),
        "advantage_precision": share_of(advantages.labelled),
        "score_error": mean_of([abs(theirs - ours) for theirs, ours in scores]),
        "score_error_of_50": mean_of([abs(theirs - BASELINE) for theirs, _ in scores]),
        "link_recall": share_of(links.found),
        "link_precision": share_of(links.labelled),
    }
    return ReportEvaluation(reports, len(facts), measures, misses)


def _labelled_score(advantage: Advantage) -> int:
    """Labels leave out the deduction for unverifiable facts, but do apply rule 9."""
    evaluation = advantage.rule_evaluation
    adjustments = evaluation.confidence_adjustments
    if any(adjustment.source == "contradicted" for adjustment in adjustments):
        return evaluation.confidence
    return evaluation.confidence - sum(a.delta for a in adjustments if a.source == "unverifiable")


def _detail(fact: Fact | None) -> str | None:
    if fact is None:
        return None
    return fact.unverifiable_reason or next((e.value for e in fact.evidence), None)
