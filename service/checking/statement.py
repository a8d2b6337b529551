"""Check one claim."""

from collections.abc import Iterable
from datetime import date

from moatcheck.errors import InputError
from moatcheck.pipeline.engine import Engine
from moatcheck.reading.document import Block, Document
from moatcheck.schemas.stages import CheckedClaims
from moatcheck.service.checking.engines import engine_for
from moatcheck.service.checking.rivals import with_rivals
from moatcheck.service.checking.runs import new_run
from moatcheck.service.checking.subject import Given, statement_subject
from moatcheck.service.filings.stored import with_figures
from moatcheck.service.filings.supplied import parse_uploads
from moatcheck.service.options import parse_date, resolve_settings
from moatcheck.service.progress import OnProgress, Progress, ignore_progress
from moatcheck.service.uploads import FileSource, read_uploads
from moatcheck.settings import Settings
from moatcheck.store.database import transaction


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
    from moatcheck.pipeline.corrections.verdicts import with_corrected_verdicts
    from moatcheck.pipeline.statement import check_statement
    from moatcheck.service.knowledge.rulebook import current_rulebook

    settings = resolve_settings(settings)
    day = parse_date(as_of)
    text = claim.encode(errors="replace").decode().strip()
    if not text:
        raise InputError('The claim is empty. Give one such as "Revenue rose 5% in 2024".')
    statement = Document("", text, (Block("paragraph", text, 0),))
    supplied = parse_uploads(read_uploads(filings), settings, on_progress)
    given = Given(ticker, supplied, day, settings, on_progress)
    subject = statement_subject(statement, given)
    rulebook = current_rulebook(settings)
    engine = with_rivals(engine or engine_for(settings, on_progress), settings, on_progress)
    run = new_run(statement, subject, engine, rulebook, given)
    on_progress(Progress("Checking the claim"))
    checked = check_statement(
        text, with_figures(subject.knowledge, settings), run, engine, settings
    )
    if subject.unstored:
        with transaction(settings) as connection:
            subject.keep_filings(connection, settings)
    return with_corrected_verdicts(checked, rulebook)
