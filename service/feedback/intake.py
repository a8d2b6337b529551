"""Take answers in, from a file or a web form. They wait for approval."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Connection

from moatcheck.errors import InputError
from moatcheck.schemas.claims import Fact
from moatcheck.schemas.feedback import Answer
from moatcheck.schemas.stages import CheckedClaims
from moatcheck.service.feedback.standing import feedback_as_it_stands
from moatcheck.service.feedback.typed import Typed, is_blank, read_answer
from moatcheck.service.options import resolve_settings
from moatcheck.service.uploads import FileSource, read_upload
from moatcheck.settings import Settings
from moatcheck.store import feedback, runs
from moatcheck.store.database import snapshot, transaction
from moatcheck.store.feedback import StoredFeedback

LONGEST_NAME = 200
# An error is one line, and a wrong file has a problem on each of its own.
MOST_PROBLEMS_NAMED = 20

_ANSWERS = Answer.model_fields.keys() - {"claim"}


@dataclass(frozen=True, slots=True)
class ImportedFeedback:
    added: list[StoredFeedback]
    known: list[StoredFeedback]
    """Answers that this reviewer had already given."""
    skipped: list[str]
    """Each line that could not be read, with the file, the cause and what to do."""


@dataclass(frozen=True, slots=True)
class _Submission:
    run_id: str
    claims: CheckedClaims
    reviewer: str
    answer: Answer


def import_feedback(
    file: FileSource,
    *,
    reviewer: str = "",
    run_id: str = "",
    strict: bool = False,
    settings: Settings | None = None,
) -> ImportedFeedback:
    """Read a filled-in report.md, or a CSV or XLSX table. Importing it again adds only what is new.

    `reviewer` and `run_id` stand in where the file leaves them blank. With `strict`, one unreadable
    line refuses the whole file.
    """
    from moatcheck.service.feedback.forms import read_form

    settings = resolve_settings(settings)
    upload = read_upload(file)
    form = read_form(upload.name, upload.data)
    submissions, problems = [], list(form.problems)
    reader = _Reader(settings, run_id, reviewer)
    for entry in form.entries:
        submission, faults = reader.read(entry)
        submissions += [submission] if submission else []
        problems += faults
    lines = [f"line {line}: {problem}" for line, problem in sorted(set(problems))]
    if lines and (strict or not submissions):
        more = len(lines) - MOST_PROBLEMS_NAMED
        named = " ".join(lines[:MOST_PROBLEMS_NAMED]) + (f" And {more} more." if more > 0 else "")
        raise InputError(f"{upload.name}, {named}")
    if not submissions:
        raise InputError(f"{upload.name}: no answer is filled in. Give a score, and save the file.")
    added, known = _store(submissions, settings)
    return ImportedFeedback(added, known, [f"{upload.name}, {line}" for line in lines])


def submit_feedback(
    run_id: str,
    claim: int | str | None,
    *,
    reviewer: str,
    score: int | str | None = None,
    verdict: str | None = None,
    answer: str = "",
    note: str = "",
    fit: str | None = None,
    best: int | str | None = None,
    worst: int | str | None = None,
    comment: str = "",
    settings: Settings | None = None,
) -> StoredFeedback:
    """One answer: a `score` for an advantage or a link, or a `verdict` for a fact.

    With no `claim` it is about the whole report: `fit`, `best`, `worst` and `comment`. Values may
    be strings, as a web form sends them. One that was declined or replaced can be given again.
    """
    settings = resolve_settings(settings)
    given = {"claim": claim, "score": score, "verdict": verdict, "answer": answer, "note": note}
    given |= {"fit": fit, "best": best, "worst": worst, "comment": comment}
    entry = Typed(0, {name: str(value) for name, value in given.items() if value is not None})
    submission, problems = _Reader(settings, run_id, reviewer).read(entry)
    if not submission:
        faults = " ".join(problem for _, problem in problems)
        raise InputError(
            f"Feedback: {faults or 'no answer is filled in. Give a score or verdict.'}"
        )
    added, known = _store([submission], settings, afresh=True)
    return (added or known)[0]


def list_feedback(
    *,
    ticker: str | None = None,
    run_id: str | None = None,
    status: str | None = None,
    settings: Settings | None = None,
) -> list[StoredFeedback]:
    """Oldest first. `status` is `pending`, `approved` or `revoked`."""
    from moatcheck.service.filings.stored import known_companies

    if status not in (None, "pending", "approved", "revoked"):
        raise InputError(f"--status {status}: is no status. Use pending, approved or revoked.")
    settings = resolve_settings(settings)
    chosen = known_companies(settings).resolve(ticker) if ticker else None
    with snapshot(settings) as connection:
        entries = [e for e in feedback_as_it_stands(connection) if run_id in (None, e.run_id)]
    return [e for e in entries if chosen in (None, e.ticker) and status in (None, e.status)]


class _Reader:
    """Checks each entry against its run. A blank run or reviewer repeats the one above it."""

    def __init__(self, settings: Settings, run_id: str, reviewer: str) -> None:
        self._settings = settings
        self._last = {"run": run_id.strip(), "reviewer": reviewer.strip()}
        self._runs: dict[str, CheckedClaims | None] = {}

    def read(self, entry: Typed) -> tuple[_Submission | None, list[tuple[int, str]]]:
        """No submission for an entry that is blank, or that has any fault."""
        for name in self._last:
            if not is_blank(typed := entry.fields.get(name, "")):
                self._last[name] = " ".join(typed.split())
        answer, problems = read_answer(entry)
        unanswered = answer == Answer(claim=answer.claim)
        if unanswered and all(is_blank(v) for k, v in entry.fields.items() if k in _ANSWERS):
            return None, []
        if unanswered or problems:
            return None, problems
        run_id = unicodedata.normalize("NFKC", self._last["run"]).strip("`* ")
        reviewer, claims = self._last["reviewer"], self._claims(run_id)
        faults = list(_faults(answer, run_id, claims, reviewer))
        if faults or claims is None:
            return None, [(entry.lines.get(name, entry.line), fault) for name, fault in faults]
        return _Submission(run_id, claims, reviewer, answer), []

    def _claims(self, run_id: str) -> CheckedClaims | None:
        if run_id not in self._runs:
            with snapshot(self._settings) as connection:
                self._runs[run_id] = runs.get_claims(connection, run_id)
        return self._runs[run_id]


def _faults(
    answer: Answer, run_id: str, claims: CheckedClaims | None, reviewer: str
) -> Iterable[tuple[str, str]]:
    """Each field that does not fit the run, and why."""
    if not 0 < len(reviewer) <= LONGEST_NAME:
        yield "reviewer", f"give the reviewer's name, in at most {LONGEST_NAME} characters."
    if not run_id:
        yield "run", "no run is named. Copy the run id from the report's form, or use --run."
    elif claims is None:
        yield "run", f"run {run_id} is not in this workspace. Check the id and MOATCHECK_HOME."
    if claims is None:
        return
    by_id = {claim.id: claim for claim in claims.claims}
    for name in ("claim", "best", "worst"):
        if (number := getattr(answer, name)) is not None and number not in by_id:
            yield name, f"the run has no claim #{number}. Use a number that its report shows."
    if answer.claim is None and (answer.score or answer.verdict or answer.answer or answer.note):
        yield "claim", "no claim is named. Give its number."
    elif answer.claim is not None and (answer.fit or answer.best or answer.worst):
        yield "claim", "fit, best and worst are about the whole report. Leave the claim out."
    elif claim := by_id.get(answer.claim or 0):
        if isinstance(claim, Fact) and answer.score:
            yield "score", f"#{claim.id} is a fact. Give it a verdict, not a score."
        elif not isinstance(claim, Fact) and answer.verdict:
            yield "verdict", f"#{claim.id} is not a fact. Give it a score, not a verdict."


def _store(
    submissions: list[_Submission], settings: Settings, *, afresh: bool = False
) -> tuple[list[StoredFeedback], list[StoredFeedback]]:
    """What is new, and what repeats the reviewer's latest word on its claim.

    An answer that is given `afresh` repeats only one that counts, or waits to. A file that is
    imported again must not bring back what was declined.
    """
    # Of two rows about one claim, the later one stands.
    distinct = {(s.run_id, s.reviewer, s.answer.claim): s for s in submissions}
    added, known = set(), set()
    with transaction(settings) as connection:
        latest = {
            (e.run_id, e.reviewer, e.answer.claim): e for e in feedback_as_it_stands(connection)
        }
        for key, submission in distinct.items():
            last = latest.get(key)
            lapsed = last and (last.status == "revoked" or last.replaced_by)
            if last and last.answer == submission.answer and not (afresh and lapsed):
                known.add(last.id)
            else:
                added.add(_add(connection, submission))
        stored = feedback_as_it_stands(connection)
    return [e for e in stored if e.id in added], [e for e in stored if e.id in known]


def _add(connection: Connection, submission: _Submission) -> int:
    from moatcheck.pipeline.corrections import example_of

    claims, answer = submission.claims, submission.answer
    claim = next((claim for claim in claims.claims if claim.id == answer.claim), None)
    subject = None
    if claim:
        subject = example_of(claim, claims).model_dump(
            mode="json", exclude={"id"}, exclude_defaults=True
        )
    return feedback.add_feedback(
        connection, submission.run_id, claims.ticker, submission.reviewer, answer, subject
    )
