"""What a new draft fixed, and what it broke."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import partial
from typing import TypeVar

from moatcheck.pipeline.corrections.identity import normalised
from moatcheck.reading.formats import read_document
from moatcheck.schemas.claims import Advantage, Claim, Fact, Link
from moatcheck.schemas.stages import CheckedClaims
from moatcheck.service.filings.stored import known_companies
from moatcheck.service.results.stored import StoredResult, document_of, result_of
from moatcheck.service.uploads import Upload
from moatcheck.settings import Settings
from moatcheck.store import runs
from moatcheck.store.database import snapshot
from moatcheck.store.runs import StoredRun

# Only `fixed` says that a figure is now right. An error that merely went away is not fixed.
OUTCOMES = ("new", "remaining", "kept", "fixed", "unchecked", "removed", "rejudged")
MOST_EARLIER_RUNS = 30
# Each one is loaded whole before the review page can be shown.
MOST_DRAFTS_TRIED = 5
# Of the shorter report's claims. Two notes on one company share far fewer sentences.
SHARED_BY_DRAFTS = 0.3
# The share of its characters that a sentence keeps when a word or two of it is corrected.
CORRECTED = 0.7
# With fewer, as in 5%, the same number in another sentence is as likely another figure.
TELLING_DIGITS = 3

Pair = tuple[Fact | None, Fact | None]
Kind = TypeVar("Kind", bound=Claim)
_NUMBER = re.compile(r"[-+▲△]?\d[\d.,]*")
_DIGITS = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")


@dataclass(frozen=True, slots=True)
class DraftChanges:
    earlier: StoredRun
    errors: dict[str, list[Pair]]
    """By outcome: each figure as it was, and as it is."""
    scores: list[tuple[Advantage | Link | None, Advantage | Link | None]]
    """Claims that came, went or changed their score."""


def earlier_runs(run: StoredRun, settings: Settings) -> list[StoredRun]:
    """The company's finished checks before this one, newest first."""
    with snapshot(settings) as connection:
        others = runs.list_runs(connection, run.ticker)
    earlier = [r for r in others if r.status == "succeeded" and r.started_at < run.started_at]
    return earlier[:MOST_EARLIER_RUNS]


def previous_draft(result: StoredResult, settings: Settings) -> StoredResult | None:
    """The latest check of another file that has much of the same wording, whatever its name."""
    latest: dict[str, StoredRun] = {}
    for run in earlier_runs(result.run, settings):
        if run.report_id != result.run.report_id:
            latest.setdefault(run.report_id, run)
    for run in list(latest.values())[:MOST_DRAFTS_TRIED]:
        if (earlier := result_of(run, settings)) and _are_drafts(earlier.claims, result.claims):
            return earlier
    return None


def is_on_the_company(report: Upload, earlier: StoredResult, settings: Settings) -> bool:
    """Whether a file that is offered as a new draft says so, or has the earlier one's sentences."""
    document, companies = read_document(report.name, report.data), known_companies(settings)
    if subject := companies.subject(document):
        return subject == earlier.run.ticker
    text, quotes = normalised(document.text), {normalised(c.quote) for c in earlier.claims.claims}
    return sum(quote in text for quote in quotes) > SHARED_BY_DRAFTS * len(quotes)


def compare(earlier: StoredResult, later: StoredResult, settings: Settings) -> DraftChanges:
    errors: dict[str, list[Pair]] = {name: [] for name in OUTCOMES}
    for old, new in _paired_facts(earlier.claims.facts, later.claims.facts):
        outcome = _outcome(old, new)
        if old and outcome == "removed":
            was, now = (_unread(old, draft, settings) for draft in (earlier, later))
            outcome = "kept" if now > was else outcome
        if outcome:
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
    if now == "verified":
        return "fixed"
    return "kept" if _digits(old) and _digits(old) == _digits(new) else "unchecked"


def _paired_facts(before: Sequence[Fact], after: Sequence[Fact]) -> list[Pair]:
    """An error's author may change its figure, its sentence, or its period or label."""
    keys = (_as_typed, _same_subject_here, _same_subject_and_figure)
    pairs = _paired(before, after, keys)
    pairs = _with_more(pairs, _is_corrected)
    pairs = [p for p in pairs if all(p)] + _paired(*_left_over(pairs), (_subject, _same_place))
    pairs = _with_more(pairs, _is_reworded)
    places = {fact.id: place for place, fact in enumerate(after)}
    return sorted(pairs, key=lambda pair: places[pair[1].id] if pair[1] else len(after))


def _left_over(pairs: Sequence[Pair]) -> tuple[list[Fact], list[Fact]]:
    return [a for a, b in pairs if a and not b], [b for a, b in pairs if b and not a]


def _with_more(pairs: list[Pair], is_same: Callable[[Fact, Fact], bool]) -> list[Pair]:
    """Each error left over goes with the likest sentence left over that has its number."""
    (olds, news), pairs = _left_over(pairs), [pair for pair in pairs if all(pair)]
    for old in olds:
        wrong = old.verification_status == "contradicted" and _digits(old)
        same = [new for new in news if wrong and _digits(new) == wrong and is_same(old, new)]
        if partner := max(same, key=partial(_likeness, old), default=None):
            news.remove(partner)
        pairs.append((old, partner))
    return [*pairs, *((None, new) for new in news)]


def _is_corrected(old: Fact, new: Fact) -> bool:
    return _likeness(old, new) >= CORRECTED


def _is_reworded(old: Fact, new: Fact) -> bool:
    """Short of that, a verified figure could be an unrelated one, and pass for a fix."""
    was, now = (fact.reading and fact.reading.metric for fact in (old, new))
    telling = len(re.sub(r"\D", "", "".join(_digits(old))).strip("0")) >= TELLING_DIGITS
    return telling or bool(was and was == now) or new.verification_status != "verified"


def _likeness(old: Fact, new: Fact) -> float:
    return SequenceMatcher(None, normalised(old.quote), normalised(new.quote), False).ratio()


def _digits(fact: Fact) -> tuple[str, ...]:
    """The same for `$1,483m` and `1483 million dollars`."""
    return _numbers(fact.stated or "")


def _numbers(text: str) -> tuple[str, ...]:
    return tuple(n.replace(",", "") for n in _DIGITS.findall(unicodedata.normalize("NFKC", text)))


def _unread(fact: Fact, draft: StoredResult, settings: Settings) -> int:
    """How often a draft has this fact's number where the check found no figure."""
    number = _digits(fact)[:1]
    written = Counter(_numbers(document_of(draft.run, settings).text))
    written.subtract(each for read in draft.claims.facts for each in _digits(read))
    return max(0, written[number[0]]) if number else 0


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


def _wording(claim: Claim) -> Hashable:
    return type(claim), _NUMBER.sub("#", normalised(claim.quote))


def _label(claim: Claim) -> Hashable:
    return claim.descriptive_label and (type(claim), normalised(claim.descriptive_label))


def _as_typed(fact: Fact) -> Hashable:
    """With its period, which for a table's cell is typed in the header."""
    period = fact.reading and fact.reading.period
    return normalised(fact.quote), normalised(fact.stated or ""), period


def _subject(fact: Fact) -> Hashable:
    if not ((read := fact.reading) and read.metric):
        return None
    measure = read.question and read.question.measure
    return read.subject, read.metric, read.scope, read.basis, read.period, read.unit, measure


def _same_subject_here(fact: Fact) -> Hashable:
    return _subject(fact) and (_subject(fact), _wording(fact))


def _same_subject_and_figure(fact: Fact) -> Hashable:
    return _subject(fact) and (_subject(fact), _digits(fact))


def _same_place(fact: Fact) -> Hashable:
    """The author may have kept the figure, and corrected its year."""
    return _wording(fact), len(_NUMBER.findall(normalised(fact.quote[: fact.stated_at or 0])))
