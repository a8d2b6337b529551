"""The companies that the desk covers: the newest report on each, and what new filings change."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Literal, get_args

from sqlalchemy import Connection

from moatcheck.errors import CancelledError, InputError, MoatcheckError
from moatcheck.schemas.base import Shape
from moatcheck.schemas.claims import Fact
from moatcheck.schemas.figures import FiledPoint, Status
from moatcheck.service.checking import DEMO, check
from moatcheck.service.checking.runs import get_run
from moatcheck.service.filings.fetching import fetch_filings
from moatcheck.service.filings.stored import known_companies
from moatcheck.service.options import resolve_settings, several
from moatcheck.service.progress import OnProgress, Progress, ignore_progress
from moatcheck.settings import Settings
from moatcheck.store import runs
from moatcheck.store.database import snapshot
from moatcheck.store.files import file_id
from moatcheck.store.runs import StoredRun

# By name too, since each release has a sample of its own.
SAMPLE = ("TRNW", "report.md")
ChangeKind = Literal["contradicted", "missed", "overtaken", "verified", "reported", "unverifiable"]
# What needs the analyst most comes first.
ORDER = get_args(ChangeKind)


def newest_checks(connection: Connection) -> list[StoredRun]:
    """By ticker, the last check of the file that came in last. The sample is nobody's report.

    Checking an old draft again does not make it the newest.
    """
    sample = file_id((DEMO / "report.md").read_bytes())
    drafts: dict[str, dict[str, StoredRun]] = defaultdict(dict)
    for run in reversed(runs.list_runs(connection)):
        is_sample = run.report_id == sample or (run.ticker, run.report_name) == SAMPLE
        if run.status == "succeeded" and not is_sample:
            drafts[run.ticker][run.report_id] = run
    return [next(reversed(drafts[ticker].values())) for ticker in sorted(drafts)]


class FigureChange(Shape):
    kind: ChangeKind
    """Its new verdict; `missed` or `reported` for a forecast; `overtaken` by a newer value."""
    claim: int
    """Its id in the new check."""
    stated: str | None
    quote: str
    was: Status | None
    filed: str | None
    period: str | None


class Recheck(Shape):
    ticker: str
    report_name: str
    earlier_run: str
    run: str | None = None
    """The new check. Null if nothing has been filed since the earlier one, or if it failed."""
    new_filings: list[str] = []
    changes: list[FigureChange] = []
    errors: list[str] = []
    """What could not be fetched or checked. The next recheck tries it again."""


def recheck(
    tickers: str | Iterable[str] = (),
    *,
    settings: Settings | None = None,
    on_progress: OnProgress = ignore_progress,
) -> list[Recheck]:
    """Every covered company, unless some are named. One's failure does not stop the others.

    Without an EDGAR identity nothing is fetched, and the filings added since are used.
    """
    settings = resolve_settings(settings)
    with snapshot(settings) as connection:
        newest = {run.ticker: run for run in newest_checks(connection)}
    chosen = dict.fromkeys(map(known_companies(settings).resolve, several(tickers))) or newest
    if unknown := [ticker for ticker in chosen if ticker not in newest]:
        raise InputError(
            f"{', '.join(unknown)}: has no checked report. See them with: moatcheck checks list"
        )
    return [_recheck(newest[ticker], settings, on_progress) for ticker in chosen]


def _recheck(earlier: StoredRun, settings: Settings, on_progress: OnProgress) -> Recheck:
    def with_ticker(progress: Progress) -> None:
        on_progress(Progress(f"{earlier.ticker}: {progress.task}"))

    found = Recheck(ticker=earlier.ticker, report_name=earlier.report_name, earlier_run=earlier.id)
    errors = []
    try:
        if settings.edgar_identity:
            for fetched in fetch_filings(
                earlier.ticker, settings=settings, on_progress=with_ticker
            ):
                errors += [f"{failed.name}: {failed.reason}" for failed in fetched.failed]
        found = _against_new_filings(found, settings, with_ticker)
    except CancelledError:
        raise
    except MoatcheckError as error:
        errors.append(str(error))
    return found.model_copy(update={"errors": errors})


def _against_new_filings(found: Recheck, settings: Settings, on_progress: OnProgress) -> Recheck:
    earlier = get_run(found.earlier_run, settings=settings)
    if not (earlier.claims and (run := earlier.claims.run)):
        return found
    new = [
        filing.name
        for filing in known_companies(settings).of(found.ticker)
        if filing.added_at > run.started_at and all(filing.id != used.id for used in run.filings)
    ]
    if not new:
        return found
    later = check(
        earlier.original,
        ticker=found.ticker,
        language=run.language,
        as_of=run.as_of,
        settings=settings,
        on_progress=on_progress,
    )
    changes = figure_changes(earlier.claims.facts, later.claims.facts)
    return found.model_copy(update={"run": later.run.id, "new_filings": new, "changes": changes})


def figure_changes(earlier: list[Fact], later: list[Fact]) -> list[FigureChange]:
    before = dict(_by_place(earlier))
    changes = [
        FigureChange(
            kind=kind,
            claim=fact.id,
            stated=fact.stated,
            quote=place[0],
            was=before[place].verification_status if place in before else None,
            filed=filed,
            period=period,
        )
        for place, fact in _by_place(later)
        for kind, filed, period in _changes_of(before.get(place), fact)
    ]
    return sorted(changes, key=lambda change: ORDER.index(change.kind))


def _by_place(facts: list[Fact]) -> Iterator[tuple[tuple[str, str | None, int], Fact]]:
    """Not by id: other filings can make a check find more claims."""
    seen = Counter[tuple[str, str | None]]()
    for fact in facts:
        typed = (fact.quote, fact.stated)
        seen[typed] += 1
        yield (*typed, seen[typed]), fact


def _changes_of(old: Fact | None, new: Fact) -> Iterator[tuple[ChangeKind, str | None, str | None]]:
    if new.verification_status != (old.verification_status if old else "unverifiable"):
        filed, period = _filed(new, "decides") or (None, None)
        yield new.verification_status, new.filed_value or filed, period
    if (outcome := _filed(new, "outcome")) and not (old and _filed(old, "outcome")):
        yield "missed" if new.missed else "reported", *outcome
    if (newer := new.overtaken_by) and not (old and old.overtaken_by == newer):
        yield "overtaken", _shown(newer, new), newer.period


def _filed(fact: Fact, role: str) -> tuple[str | None, str | None] | None:
    return next(((e.value, e.period) for e in fact.evidence if e.role == role), None)


def _shown(point: FiledPoint, fact: Fact) -> str:
    value, unit = Decimal(point.value), fact.reading and fact.reading.unit
    if unit == "percent":
        return f"{value:,.1f}%"
    size = f"{value.scaleb(-6).normalize():,f} million" if abs(value) >= 10**6 else f"{value:,f}"
    return f"${size}" if unit == "USD" else size
