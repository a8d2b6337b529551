"""What a new draft fixed, and what it broke."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from moatcheck.pipeline.corrections.identity import normalised
from moatcheck.schemas.claims import Advantage, Claim, Fact, Link
from moatcheck.schemas.stages import CheckedClaims
from moatcheck.service.web.pages.results import Result, result_of
from moatcheck.settings import Settings
from moatcheck.store import runs
from moatcheck.store.database import snapshot
from moatcheck.store.runs import StoredRun

# Only `fixed` says that a figure is now right. An error that merely went away is not fixed.
OUTCOMES = ("new", "remaining", "fixed", "unchecked", "removed", "rejudged")
MOST_EARLIER_RUNS = 30
# Each one is loaded whole before the review page can be shown.
MOST_DRAFTS_TRIED = 5
# Of the shorter report's claims. Two notes on one company share far fewer sentences.
SHARED_BY_DRAFTS = 0.3

Kind = TypeVar("Kind", bound=Claim)
_NUMBER = re.compile(r"[-+▲△]?\d[\d.,]*")


@dataclass(frozen=True, slots=True)
class DraftChanges:
    earlier: StoredRun
    errors: dict[str, list[tuple[Fact | None, Fact | None]]]
    """By outcome: each figure as it was, and as it is."""
    scores: list[tuple[Advantage | Link | None, Advantage | Link | None]]
    """Claims that came, went or changed their score."""


def earlier_runs(run: StoredRun, settings: Settings) -> list[StoredRun]:
    """The company's finished checks before this one, newest first."""
    with snapshot(settings) as connection:
        others = runs.list_runs(connection, run.ticker)
    earlier = [r for r in others if r.status == "succeeded" and r.started_at < run.started_at]
    return earlier[:MOST_EARLIER_RUNS]


def previous_draft(result: Result, settings: Settings) -> Result | None:
    """The latest check of another file that has much of the same wording, whatever its name."""
    latest: dict[str, StoredRun] = {}
    for run in earlier_runs(result.run, settings):
        if run.report_id != result.run.report_id:
            latest.setdefault(run.report_id, run)
    for run in list(latest.values())[:MOST_DRAFTS_TRIED]:
        if (earlier := result_of(run, settings)) and _are_drafts(earlier.claims, result.claims):
            return earlier
    return None


def compare(earlier: Result, later: Result) -> DraftChanges:
    errors: dict[str, list[tuple[Fact | None, Fact | None]]] = {name: [] for name in OUTCOMES}
    keys = (_as_typed, _same_subject_here, _subject, _same_place)
    for old, new in _paired(earlier.claims.facts, later.claims.facts, keys):
        if outcome := _outcome(old, new):
            errors[outcome].append((old, new))
    before: list[Advantage | Link] = [*earlier.claims.advantages, *earlier.claims.links]
    after: list[Advantage | Link] = [*later.claims.advantages, *later.claims.links]
    scores = [
        (old, new)
        for old, new in _paired(before, after, (_wording, _label))
        if not (old and new and old.rule_evaluation.confidence == new.rule_evaluation.confidence)
    ]
    return DraftChanges(earlier.run, errors, scores)


def _outcome(old: Fact | None, new: Fact | None) -> str | None:
    was, now = (fact.verification_status if fact else None for fact in (old, new))
    if was != "contradicted":
        return "new" if now == "contradicted" else None
    if not (old and new):
        return "removed"
    if now == "contradicted":
        return "remaining"
    if _as_typed(old) == _as_typed(new):
        return "rejudged"
    return "fixed" if now == "verified" else "unchecked"


def _paired(
    before: Sequence[Kind], after: Sequence[Kind], keys: Sequence[Callable[[Kind], Hashable]]
) -> list[tuple[Kind | None, Kind | None]]:
    """Each key, surest first, pairs what is left in reading order. An empty key pairs nothing."""
    unpaired, partners = {claim.id: claim for claim in before}, dict[int, Kind]()
    for key in keys:
        waiting = defaultdict(list)
        for claim in unpaired.values():
            waiting[key(claim)].append(claim.id)
        for claim in after:
            if claim.id not in partners and (shared := key(claim)) and waiting[shared]:
                partners[claim.id] = unpaired.pop(waiting[shared].pop(0))
    return [*((partners.get(c.id), c) for c in after), *((c, None) for c in unpaired.values())]


def _are_drafts(one: CheckedClaims, other: CheckedClaims) -> bool:
    first, second = (Counter(map(_wording, claims.claims)) for claims in (one, other))
    shared = (first & second).total()
    return shared > 0 and shared >= SHARED_BY_DRAFTS * min(first.total(), second.total())


def _quote(claim: Claim) -> str:
    return claim.source.quote if claim.source else claim.claim


def _wording(claim: Claim) -> Hashable:
    return type(claim), _NUMBER.sub("#", normalised(_quote(claim)))


def _label(claim: Claim) -> Hashable:
    return claim.descriptive_label and (type(claim), normalised(claim.descriptive_label))


def _as_typed(fact: Fact) -> Hashable:
    """With its period, which for a table's cell is typed in the header."""
    period = fact.reading and fact.reading.period
    return normalised(_quote(fact)), normalised(fact.stated or ""), period


def _subject(fact: Fact) -> Hashable:
    if not ((read := fact.reading) and read.metric):
        return None
    measure = read.question and read.question.measure
    return read.subject, read.metric, read.scope, read.basis, read.period, read.unit, measure


def _same_subject_here(fact: Fact) -> Hashable:
    return _subject(fact) and (_subject(fact), _wording(fact))


def _same_place(fact: Fact) -> Hashable:
    """The author may have kept the figure, and corrected its year."""
    return _wording(fact), len(_NUMBER.findall(normalised(_quote(fact)[: fact.stated_at or 0])))
