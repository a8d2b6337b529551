"""Start a run's record, keep it as the run goes, and read runs back."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import TYPE_CHECKING

from moatcheck.errors import CancelledError, InputError, MoatcheckError
from moatcheck.kb.filings.knowledge import CompanyKnowledge
from moatcheck.pipeline.engine import Engine
from moatcheck.pipeline.wording import wording
from moatcheck.reading.document import Document
from moatcheck.reading.sentences import detect_language
from moatcheck.schemas.base import Language
from moatcheck.schemas.run import FilingUsed, Run
from moatcheck.schemas.stages import CheckedClaims, VerifiedReport
from moatcheck.schemas.trace import NodeTrace
from moatcheck.service.checking.liveness import end_killed_runs, marked_alive
from moatcheck.service.checking.subject import CheckedCompany, Given, named
from moatcheck.service.filings.stored import known_companies
from moatcheck.service.options import resolve_settings
from moatcheck.service.uploads import Upload
from moatcheck.settings import Settings
from moatcheck.store import files, runs, traces
from moatcheck.store.database import snapshot, transaction
from moatcheck.store.runs import StoredRun

if TYPE_CHECKING:
    from moatcheck.kb.rulebook import Rulebook


@dataclass(frozen=True, slots=True)
class RunDetail:
    run: StoredRun
    original: Upload
    """The analyst's file."""
    traces: list[NodeTrace]
    claims: CheckedClaims | None
    """None, like `report`, unless the run succeeded."""
    report: VerifiedReport | None


def list_runs(
    ticker: str | None = None,
    *,
    limit: int | None = None,
    offset: int = 0,
    settings: Settings | None = None,
) -> list[StoredRun]:
    """Newest first."""
    settings = resolve_settings(settings)
    chosen = known_companies(settings).resolve(ticker) if ticker else None
    end_killed_runs(settings)
    with snapshot(settings) as connection:
        return runs.list_runs(connection, chosen, limit, offset)


def get_run(run_id: str, *, settings: Settings | None = None) -> RunDetail:
    settings = resolve_settings(settings)
    end_killed_runs(settings)
    with snapshot(settings) as connection:
        run = runs.get_run(connection, run_id)
        if run is None:
            raise InputError(f"{run_id}: is no run in this workspace. Check the id.")
        return RunDetail(
            run=run,
            original=Upload(run.report_name, files.get_file(connection, run.report_id) or b""),
            traces=traces.list_traces(connection, run_id),
            claims=runs.get_claims(connection, run_id),
            report=runs.get_report(connection, run_id),
        )


def new_id() -> str:
    """For a run, a job or a batch. Ids sort by their time."""
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(4)}"


def new_run(
    document: Document,
    subject: CheckedCompany,
    engine: Engine,
    rulebook: "Rulebook",
    given: Given,
    language: Language | None = None,
    run_id: str | None = None,
) -> Run:
    settings, language = given.settings, language or detect_language(document.text)
    warnings = [*(named(document.name, text) for text in document.warnings), *subject.warnings]
    if not subject.knowledge.filings:
        key = "no_filing_fetched" if settings.edgar_identity else "no_filing"
        warnings.insert(0, wording(language)(f"sources.{key}", ticker=subject.knowledge.ticker))
    return Run(
        id=run_id or new_id(),
        started_at=datetime.now(UTC),
        language=language,
        as_of=given.as_of or date.today(),
        engine=engine.name,
        models={"embedder": settings.embedder, **engine.models},
        rulebook_version=rulebook.version,
        filings=filings_used(subject.knowledge),
        warnings=list(dict.fromkeys(warnings)),
    )


def filings_used(knowledge: CompanyKnowledge) -> list[FilingUsed]:
    return [
        FilingUsed(id=f.id, name=f.name, form=f.form, period_end=f.period and f.period.end)
        for f in knowledge.filings
    ]


@contextmanager
def recorded(run: StoredRun, report: bytes, settings: Settings, *, awaited: bool) -> Iterator[None]:
    """Store a run as running, and as failed or cancelled if the block raises.

    Bad input leaves no record, unless the run is `awaited` by someone who knows its id.
    """
    with marked_alive(run, settings):
        with transaction(settings) as connection:
            files.add_file(connection, report)
            runs.start_run(connection, run)
            traces.clear_traces(connection, run.id)
        try:
            yield
        except BaseException as error:
            # If it is the database that failed, the first error is the one to show.
            with suppress(MoatcheckError), transaction(settings) as connection:
                if isinstance(error, InputError) and not awaited:
                    runs.remove_run(connection, run)
                elif isinstance(error, CancelledError | KeyboardInterrupt):
                    runs.abandon_run(connection, run.id, "cancelled", None)
                else:
                    cause = str(error) or type(error).__name__
                    runs.abandon_run(connection, run.id, "failed", cause)
            raise
