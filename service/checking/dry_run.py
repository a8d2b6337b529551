"""What a check would send to a language model."""

from collections.abc import Iterable
from datetime import date
from typing import TYPE_CHECKING

from pydantic import SecretStr

from moatcheck.errors import InputError
from moatcheck.pipeline.engine import local_engine
from moatcheck.service.checking.runs import new_run
from moatcheck.service.checking.subject import Given, report_subject
from moatcheck.service.filings.stored import with_figures
from moatcheck.service.filings.supplied import parse_uploads
from moatcheck.service.options import parse_date, parse_language, resolve_settings
from moatcheck.service.progress import OnProgress, ignore_progress
from moatcheck.service.uploads import FileSource, read_upload, read_uploads
from moatcheck.settings import Settings

if TYPE_CHECKING:
    from moatcheck.pipeline.model_engine import Estimate


def estimate_check(
    report: FileSource,
    *,
    ticker: str | None = None,
    filings: FileSource | Iterable[FileSource] = (),
    language: str | None = None,
    as_of: date | str | None = None,
    settings: Settings | None = None,
    on_progress: OnProgress = ignore_progress,
) -> "Estimate":
    """An upper estimate for the model of `settings.llm`. Nothing is sent, fetched or stored."""
    from moatcheck.llm import connect
    from moatcheck.pipeline.model_engine import estimate
    from moatcheck.reading.formats import read_document
    from moatcheck.reading.sentences import report_date
    from moatcheck.service.knowledge.rulebook import current_rulebook

    settings = resolve_settings(settings)
    if not settings.llm:
        raise InputError("--dry-run estimates what a language model would be sent. Add --llm.")
    # Nothing is sent, so the cost can be learnt before a key is bought.
    keyless = settings.model_copy(update={"llm_api_key": SecretStr("unused")})
    model, original = connect(settings.llm, keyless), read_upload(report)
    document = read_document(original.name, original.data)
    supplied = parse_uploads(read_uploads(filings), settings, on_progress)
    day, rulebook = parse_date(as_of) or report_date(document), current_rulebook(settings)
    offline = settings.model_copy(update={"edgar_identity": ""})
    given = Given(ticker, supplied, day, offline, on_progress)
    subject = report_subject(document, given)
    run = new_run(document, subject, local_engine(), rulebook, given, parse_language(language))
    return estimate(
        model, document, with_figures(subject.knowledge, settings), rulebook, run, settings
    )
