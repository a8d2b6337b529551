"""How often the verdicts, advantages and links agree with the labels."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from moatcheck.evaluation.intervals import BASELINE, Interval, mean_of, share_of
from moatcheck.evaluation.reports.labels import FactLabel, FigureLabel, LabelledReport
from moatcheck.evaluation.reports.pairing import Pairing
from moatcheck.schemas.claims import Advantage, Fact
from moatcheck.schemas.stages import CheckedClaims

MISSED = "missed"
FORECAST = "forecast"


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
    measures: dict[str, Interval | None]
    """Percentages, but for the two score errors. None where nothing is labelled."""
    misses: list[Miss]


class _Graded(NamedTuple):
    expected: str
    got: str


@dataclass(slots=True)
class _Matches:
    found: list[bool] = field(default_factory=list)
    """For each label."""
    labelled: list[bool] = field(default_factory=list)
    """For each claim."""

    def add(self, found: list[bool], claimed: int) -> None:
        self.found += found
        self.labelled += [n < sum(found) for n in range(claimed)]


@dataclass(slots=True)
class _Tally:
    reports: int = 0
    verdicts: list[_Graded] = field(default_factory=list)
    scores: list[tuple[int, int]] = field(default_factory=list)
    """The label's, and ours."""
    advantages: _Matches = field(default_factory=_Matches)
    links: _Matches = field(default_factory=_Matches)
    misses: list[Miss] = field(default_factory=list)

    def add(self, report: LabelledReport, claims: CheckedClaims) -> None:
        labels, name, pairing = report.labels, report.path.name, Pairing(report.text)
        self.reports += 1
        figures = [*labels.facts, *labels.forecasts]
        for label, fact in zip(figures, pairing.figures(figures, claims.facts), strict=True):
            self._add_figure(name, label, fact)

        paired = pairing.theses(labels.advantages, claims.advantages)
        self.advantages.add([claim is not None for claim in paired], len(claims.advantages))
        for scored, claim in zip(labels.advantages, paired, strict=True):
            if claim:
                self.scores.append((scored.score, _labelled_score(claim)))
            else:
                self.misses.append(Miss(name, scored.quote, "advantage", MISSED))

        linked = [link is not None for link in pairing.theses(labels.cagr, claims.links)]
        self.links.add(linked, len(claims.links))
        for link, found in zip(labels.cagr, linked, strict=True):
            if not found:
                self.misses.append(Miss(name, link.quote, "link", MISSED))

    def _add_figure(self, report: str, label: FigureLabel, fact: Fact | None) -> None:
        got = fact.verification_status if fact else MISSED
        if isinstance(label, FactLabel):
            verdict, says = _Graded(label.status, got), label.filing_says
            is_right = got == label.status
        else:
            verdict, says = _Graded(FORECAST, got), None
            is_right = got in ("unverifiable", MISSED)
        self.verdicts.append(verdict)
        if not is_right:
            self.misses.append(
                Miss(report, label.quote, *verdict, label.figure, _detail(fact), says)
            )


def measure_reports(checks: Iterable[tuple[LabelledReport, CheckedClaims]]) -> ReportEvaluation:
    tally = _Tally()
    for report, claims in checks:
        tally.add(report, claims)
    verdicts, scores = tally.verdicts, tally.scores
    facts = [verdict for verdict in verdicts if verdict.expected != FORECAST]

    def given(status: str, *, rightly: bool) -> Interval | None:
        return share_of([v.got == status for v in verdicts if (v.expected == status) == rightly])

    measures = {
        "found": share_of([fact.got != MISSED for fact in facts]),
        "right": share_of([fact.got == fact.expected for fact in facts]),
        "confirmed": given("verified", rightly=True),
        "caught": given("contradicted", rightly=True),
        "false_alarms": given("contradicted", rightly=False),
        "false_passes": given("verified", rightly=False),
        "advantage_recall": share_of(tally.advantages.found),
        "advantage_precision": share_of(tally.advantages.labelled),
        "score_error": mean_of([abs(theirs - ours) for theirs, ours in scores]),
        "score_error_of_50": mean_of([abs(theirs - BASELINE) for theirs, _ in scores]),
        "link_recall": share_of(tally.links.found),
        "link_precision": share_of(tally.links.labelled),
    }
    return ReportEvaluation(tally.reports, len(facts), measures, tally.misses)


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
