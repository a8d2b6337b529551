"""Check a report."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from moatcheck.errors import InputError
from moatcheck.pipeline.engine import Engine
from moatcheck.schemas.claims import Fact
from moatcheck.schemas.run import Run
from moatcheck.schemas.stages import CheckedClaims, VerifiedReport
from moatcheck.schemas.trace import NodeTrace
from moatcheck.second_core import meanwhile
from moatcheck.service.checking.engines import engine_for
from moatcheck.service.checking.rivals import with_rivals
from moatcheck.service.checking.runs import new_run, recorded
from moatcheck.service.checking.starting import prepare
from moatcheck.service.checking.subject import Given, report_subject
from moatcheck.service.checking.swapped import refuse_swapped
from moatcheck.service.checking.too_long import refuse_too_long
from moatcheck.service.filings.supplied import parse_uploads
from moatcheck.service.options import (
    PathLike,
    ResearchOptions,
    parse_date,
    parse_language,
    parse_path,
    resolve_settings,
)
from moatcheck.service.outputs import ANNOTATED, CHECK_FILES, require_writable, write_check
from moatcheck.service.progress import OnProgress, Progress, ignore_progress, node_progress
from moatcheck.service.uploads import FileSource, Upload, read_upload, read_uploads
from moatcheck.settings import Settings
from moatcheck.store.database import transaction
from moatcheck.store.files import file_id
from moatcheck.store.runs import StoredRun, finish_run
from moatcheck.store.traces import save_trace

DEMO = Path(__file__).parents[1] / "demo"


@dataclass(frozen=True, slots=True, repr=False)
class CheckResult:
    run: Run
    claims: CheckedClaims
    """What `claims.json` holds."""
    report: VerifiedReport
    """`report.markdown` and `report.html`."""
    out: Path | None = None
    kept: Path | None = None
    """Where an edited `report.md` that was in `out` has been kept."""

    @property
    def contradicted(self) -> list[Fact]:
        return [fact for fact in self.claims.facts if fact.verification_status == "contradicted"]

    def __repr__(self) -> str:
        counts = f"{len(self.claims.claims)} claims, {len(self.contradicted)} contradicted"
        return f"<CheckResult {self.claims.ticker} {self.run.id}: {counts}>"


def check(
    report: FileSource,
    *,
    ticker: str | None = None,
    filings: FileSource | Iterable[FileSource] = (),
    out: PathLike | None = None,
    language: str | None = None,
    as_of: date | str | None = None,
    engine: Engine | None = None,
    research: ResearchOptions | None = None,
    run_id: str | None = None,
    settings: Settings | None = None,
    on_progress: OnProgress = ignore_progress,
    cancelled: Callable[[], bool] = lambda: False,
) -> CheckResult:
    """Check a report against `filings` and the ticker's stored ones, and keep the run.

    `filings` are stored once the check succeeds. Files are written only if `out` is given.
    With `research`, open facts go to rivals' stored filings, its `sources` and its `web`.
    A `run_id` of the caller's own replaces any earlier attempt under that id.
    """
    from moatcheck.reading.formats import read_document
    from moatcheck.reading.sentences import report_date

    settings = resolve_settings(settings)
    chosen_language, day = parse_language(language), parse_date(as_of)
    original, uploads = read_upload(report), read_uploads(filings)
    folder = None if out is None else parse_path(out)
    if folder:
        inputs = [] if isinstance(report, Upload) else [parse_path(report)]
        require_writable(folder, CHECK_FILES + ANNOTATED, inputs)
    _refuse_as_its_own_filing(original, uploads)

    on_progress(Progress(f"Reading {original.name}"))
    document = read_document(original.name, original.data)
    refuse_too_long(document)
    supplied = parse_uploads(uploads, settings, on_progress)
    refuse_swapped(original, document, supplied)
    given = Given(ticker, supplied, day or report_date(document), settings, on_progress)
    subject = report_subject(document, given)
    prepare(document, subject.knowledge, settings, on_progress)
    from moatcheck.pipeline.judge.judge import judge_for
    from moatcheck.pipeline.workflow import WorkflowInput, run_workflow
    from moatcheck.service.knowledge.rulebook import current_rulebook

    engine = with_rivals(engine or engine_for(settings, on_progress), settings, on_progress)
    if research:
        from moatcheck.service.checking.with_research import with_research

        engine = with_research(engine, research, original.data, settings, on_progress)
    rulebook = current_rulebook(settings)
    run = new_run(document, subject, engine, rulebook, given, chosen_language, run_id)
    meanwhile(judge_for, rulebook, run.language, settings)

    def on_trace(trace: NodeTrace) -> None:
        with transaction(settings) as connection:
            save_trace(connection, run.id, trace)
        on_progress(node_progress(trace))

    record = StoredRun(
        run.id, subject.knowledge.ticker, file_id(original.data), original.name, run.started_at
    )
    on_progress(Progress("Starting the check"))
    with recorded(record, original.data, settings, awaited=run_id is not None):
        job = WorkflowInput(document, subject.knowledge, rulebook, run, settings)
        claims, written = run_workflow(job, engine, on_trace=on_trace, cancelled=cancelled)
        kept = None
        if folder:
            from moatcheck.service.results.annotated import annotated_files

            annotated = annotated_files(original, claims, document)
            kept = write_check(folder, claims, written, annotated)
        with transaction(settings) as connection:
            subject.keep_filings(connection, settings)
            finish_run(connection, run.id, claims, written)
    return CheckResult(claims.run or run, claims, written, folder, kept)


def demo(
    *,
    out: PathLike | None = None,
    settings: Settings | None = None,
    on_progress: OnProgress = ignore_progress,
) -> CheckResult:
    """Check a report on an invented company, whose 10-K then stays in the workspace to try."""
    return check(
        DEMO / "report.md",
        filings=DEMO / "10-K.htm",
        out=out,
        settings=settings,
        on_progress=on_progress,
    )


def _refuse_as_its_own_filing(report: Upload, filings: Iterable[Upload]) -> None:
    """It would verify itself."""
    if report.data and any(filing.data == report.data for filing in filings):
        raise InputError(
            f"{report.name}: is given as both the report and a filing. "
            "Give the company's 10-K or 10-Q with --filing."
        )
