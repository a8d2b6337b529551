"""Check a report, or one claim."""

import os
import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path

from moatcheck.errors import InputError
from moatcheck.pipeline.engine import Engine
from moatcheck.reading.document import Block, Document
from moatcheck.schemas.base import Language
from moatcheck.schemas.claims import Fact
from moatcheck.schemas.run import FilingUsed, Run
from moatcheck.schemas.stages import CheckedClaims, VerifiedReport
from moatcheck.schemas.trace import NodeTrace
from moatcheck.service.engines import engine_for
from moatcheck.service.filings import parse_uploads
from moatcheck.service.options import parse_date, parse_language, resolve_settings
from moatcheck.service.outputs import CHECK_FILES, require_writable, write_check
from moatcheck.service.progress import OnProgress, Progress, ignore_progress, node_progress
from moatcheck.service.researching import ResearchOptions
from moatcheck.service.runs import recorded
from moatcheck.service.subject import Subject, named, report_subject, statement_subject
from moatcheck.service.uploads import FileSource, Upload, read_upload, read_uploads
from moatcheck.service.warm_up import embedding_ahead
from moatcheck.settings import Settings
from moatcheck.store.database import transaction
from moatcheck.store.files import file_id
from moatcheck.store.runs import StoredRun, finish_run
from moatcheck.store.traces import save_trace

DEMO = Path(__file__).parent / "demo"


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
    out: str | os.PathLike[str] | None = None,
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
    from moatcheck.reading.sentences import detect_language, report_date

    settings = resolve_settings(settings)
    chosen_language, day = parse_language(language), parse_date(as_of)
    original, uploads = read_upload(report), read_uploads(filings)
    folder = None if out is None else Path(out).expanduser()
    if folder:
        inputs = [] if isinstance(report, Upload) else [Path(report).expanduser()]
        require_writable(folder, CHECK_FILES, inputs)
    if any(upload.data == original.data for upload in uploads if upload.data):
        raise InputError(
            f"{original.name}: is given as both the report and a filing. "
            "Give the company's 10-K or 10-Q with --filing."
        )

    on_progress(Progress(f"Reading {original.name}"))
    document = read_document(original.name, original.data)
    supplied = parse_uploads(uploads, settings, on_progress, to_search=True)
    day = day or report_date(document)
    subject = report_subject(document, ticker, supplied, settings, day, on_progress)
    with embedding_ahead(subject.knowledge if supplied else None, settings):
        from moatcheck.pipeline.workflow import Job, run_workflow
        from moatcheck.service.rulebooks import current_rulebook

        engine = engine or engine_for(settings)
        if research:
            from moatcheck.service.outside import with_research

            engine = with_research(engine, research, original.data, settings, on_progress)
        rulebook = current_rulebook(settings)
        run = _new_run(
            document,
            subject,
            engine,
            settings,
            language=chosen_language or detect_language(document.text),
            as_of=day,
            rulebook_version=rulebook.version,
            run_id=run_id,
        )

        def on_trace(trace: NodeTrace) -> None:
            with transaction(settings) as connection:
                save_trace(connection, run.id, trace)
            on_progress(node_progress(trace))

        record = StoredRun(
            run.id, subject.knowledge.ticker, file_id(original.data), original.name, run.started_at
        )
        on_progress(Progress("Starting the check"))
        with recorded(record, original.data, settings, awaited=run_id is not None):
            job = Job(document, subject.knowledge, rulebook, run, settings)
            claims, written = run_workflow(job, engine, on_trace=on_trace, cancelled=cancelled)
            kept = write_check(folder, claims, written) if folder else None
            with transaction(settings) as connection:
                subject.keep_filings(connection)
                finish_run(connection, run.id, claims, written)
    return CheckResult(claims.run or run, claims, written, folder, kept)


def verify(
    claim: str,
    *,
    ticker: str | None = None,
    filings: FileSource | Iterable[FileSource] = (),
    as_of: date | str | None = None,
    engine: Engine | None = None,
    settings: Settings | None = None,
    on_progress: OnProgress = ignore_progress,
) -> CheckedClaims:
    """Check a sentence: `.facts` has a verdict for each figure. `filings` are stored; no run is."""
    from moatcheck.pipeline.corrections import with_corrected_verdicts
    from moatcheck.pipeline.extract import extract_statement
    from moatcheck.pipeline.runner import NodeRunner
    from moatcheck.reading.sentences import detect_language
    from moatcheck.schemas.stages import RuledClaims
    from moatcheck.service.rulebooks import current_rulebook

    settings = resolve_settings(settings)
    day = parse_date(as_of)
    text = claim.encode(errors="replace").decode().strip()
    if not text:
        raise InputError('The claim is empty. Give one such as "Revenue rose 5% in 2024".')
    statement = Document("", text, (Block("paragraph", text, 0),))
    supplied = parse_uploads(read_uploads(filings), settings, on_progress, to_search=False)
    subject = statement_subject(statement, ticker, supplied, settings, day, on_progress)
    knowledge, rulebook = subject.knowledge, current_rulebook(settings)
    engine = engine or engine_for(settings)
    run = _new_run(
        statement,
        subject,
        engine,
        settings,
        language=detect_language(text),
        as_of=day,
        rulebook_version=rulebook.version,
    )

    on_progress(Progress("Checking the claim"))
    node = NodeRunner(engine, run, text)
    found = node(
        "extract_claims",
        RuledClaims,
        {},
        lambda _: extract_statement(text, knowledge, run, settings),
    )
    checked = node(
        "check_facts", CheckedClaims, {}, lambda used: used.check_facts(found, knowledge, settings)
    )
    if subject.unstored:
        with transaction(settings) as connection:
            subject.keep_filings(connection)
    return node.stamped(with_corrected_verdicts(checked, rulebook))


def demo(
    *,
    out: str | os.PathLike[str] | None = None,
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


def _new_run(
    document: Document,
    subject: Subject,
    engine: Engine,
    settings: Settings,
    *,
    language: Language,
    as_of: date | None,
    rulebook_version: str,
    run_id: str | None = None,
) -> Run:
    now = datetime.now(UTC)
    warnings = [*(named(document.name, text) for text in document.warnings), *subject.warnings]
    return Run(
        id=run_id or f"{now:%Y%m%d-%H%M%S}-{secrets.token_hex(4)}",
        started_at=now,
        language=language,
        as_of=as_of or date.today(),
        engine=engine.name,
        models={"embedder": settings.embedder, **engine.models},
        rulebook_version=rulebook_version,
        filings=[
            FilingUsed(id=f.id, name=f.name, form=f.form, period_end=f.period and f.period.end)
            for f in subject.knowledge.filings
        ],
        warnings=list(dict.fromkeys(warnings)),
    )
