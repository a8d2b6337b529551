"""Measure the product against labels."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from moatcheck.evaluation.findver import (
    FindverEvaluation,
    Prediction,
    measure_predictions,
    predict,
    read_folder,
    read_report,
)
from moatcheck.evaluation.reports import (
    LabelledReport,
    ReportEvaluation,
    labelled_reports,
    measure_reports,
)
from moatcheck.evaluation.scores import ScoreAgreement, measure_scores
from moatcheck.pipeline.engine import Engine
from moatcheck.schemas.stages import CheckedClaims
from moatcheck.service.checking import check
from moatcheck.service.checking.engines import engine_for
from moatcheck.service.knowledge.rulebook import current_rulebook
from moatcheck.service.options import (
    LANGUAGES,
    PathLike,
    parse_language,
    parse_path,
    resolve_settings,
)
from moatcheck.service.outputs import require_writable, write_files
from moatcheck.service.progress import OnProgress, Progress, ignore_progress
from moatcheck.settings import Settings


def evaluate_reports(
    folder: PathLike,
    *,
    filings: PathLike,
    only: str = "",
    engine: Engine | None = None,
    settings: Settings | None = None,
    on_progress: OnProgress = ignore_progress,
) -> ReportEvaluation:
    """Check each labelled report in `folder` whose labels' file name holds `only`, and score it."""
    own = resolve_settings(settings)
    reports = labelled_reports(parse_path(folder), parse_path(filings), only)
    # Made out here, so that a model's replies stay cached in the user's own workspace.
    engine = engine or (engine_for(own) if own.llm else None)

    def checks() -> Iterator[tuple[LabelledReport, CheckedClaims]]:
        for done, report in enumerate(reports):
            on_progress(Progress("Checking reports", done, len(reports)))
            # One workspace each, or a report would also meet the filings of an earlier one.
            with _empty_workspace(own) as empty:
                result = check(
                    report.path,
                    ticker=report.labels.ticker,
                    filings=report.filings,
                    engine=engine,
                    settings=empty,
                )
            yield report, result.claims

    return measure_reports(checks())


def evaluate_findver(
    folder: PathLike,
    *,
    predictions: PathLike | None = None,
    engine: Engine | None = None,
    settings: Settings | None = None,
    on_progress: OnProgress = ignore_progress,
) -> FindverEvaluation:
    """Call each of FinDVer's claims entailed or refuted, and score those that have labels.

    `predictions` names a file to write, with a JSON line for each claim.
    """
    own = resolve_settings(settings)
    data = read_folder(parse_path(folder))
    target = None if predictions is None else parse_path(predictions)
    if target:
        inputs = [data.claims_file, *data.report_files.values()]
        require_writable(target.parent, [target.name], inputs, option="--predictions")
    engine = engine or engine_for(own)
    made: dict[str | int, Prediction] = {}
    with _empty_workspace(own) as empty:
        for name in data.report_files:
            on_progress(Progress("Checking claims", len(made), len(data.claims)))
            report = read_report(data.report_files[name])
            claims = [claim for claim in data.claims if claim.report == name]
            answers = predict([claim.statement for claim in claims], report.filing, engine, empty)
            for claim, (entailed, passages) in zip(claims, answers, strict=True):
                evidence = [report.context_ids[position] for position in passages]
                made[claim.example_id] = Prediction(claim.example_id, entailed, evidence)
    ordered = [made[claim.example_id] for claim in data.claims]
    if target:
        lines = "".join(json.dumps(asdict(prediction)) + "\n" for prediction in ordered)
        write_files(target.parent, {target.name: lines}, option="--predictions")
    return measure_predictions(data.claims, ordered)


def evaluate_scores(
    *, language: str | None = None, engine: Engine | None = None, settings: Settings | None = None
) -> list[ScoreAgreement]:
    """How far the judge is from the reviewer's scored examples, leaving one company out."""
    settings, chosen = resolve_settings(settings), parse_language(language)
    languages = [chosen] if chosen else list(LANGUAGES.values())
    return measure_scores(
        current_rulebook(settings), settings, languages, engine or engine_for(settings)
    )


@contextmanager
def _empty_workspace(settings: Settings) -> Iterator[Settings]:
    """The user's models, but none of their database, Chroma server or EDGAR identity."""
    with tempfile.TemporaryDirectory(prefix="moatcheck-", ignore_cleanup_errors=True) as home:
        yield settings.model_copy(
            update={"home": Path(home), "database_url": "", "chroma_url": "", "edgar_identity": ""}
        )
