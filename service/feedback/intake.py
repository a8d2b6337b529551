"""Take answers in, from a file or a web form. They wait for approval."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from moatcheck.errors import InputError
from moatcheck.pipeline.corrections.identity import aspect
from moatcheck.schemas.claims import Fact
from moatcheck.schemas.feedback import Answer, Edit
from moatcheck.schemas.stages import CheckedClaims
from moatcheck.service.feedback.edits import read_edits
from moatcheck.service.feedback.forms import read_form
from moatcheck.service.feedback.in_force import feedback_as_it_stands
from moatcheck.service.feedback.subjects import subject_of
from moatcheck.service.feedback.typed import FormEntry, Unreadable, is_blank, read_answer
from moatcheck.service.filings.stored import known_companies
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
    ticker: str
    reviewer: str
    answer: Answer
    subject: dict[str, Any] | None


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
    settings = resolve_settings(settings)
    upload = read_upload(file)
    form = read_form(upload.name, upload.data)
    submissions, problems = [], list(form.problems)
    reader = _EntryChecker(settings, run_id, reviewer)
    for entry in form.entries:
        read, faults = reader.read(entry)
        submissions += read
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
    edit: Edit | Mapping[str, Any] | None = None,
    settings: Settings | None = None,
) -> StoredFeedback:
    """One answer: a `score` for an advantage or a link, a `verdict` for a fact, or an `edit`.

    With no `claim` it is about the whole report: `fit`, `best`, `worst` and `comment`. Values may
    be strings, as a web form sends them. One that was declined or replaced can be given again.
    """
    settings = resolve_settings(settings)
    given = {"claim": claim, "score": score, "verdict": verdict, "answer": answer, "note": note}
    given |= {"fit": fit, "best": best, "worst": worst, "comment": comment}
    entry = FormEntry(0, {name: str(value) for name, value in given.items() if value is not None})
    read, problems = _EntryChecker(settings, run_id, reviewer).read(entry, _edit(edit))
    if len(read) > 1:
        raise InputError("Feedback: give the edit and the rest of the answer one at a time.")
    if problems or not read:
        faults = " ".join(problem for _, problem in problems)
        raise InputError(
            f"Feedback: {faults or 'no answer is filled in. Give a score or verdict.'}"
        )
    added, known = _store(read, settings, afresh=True)
    return (added or known)[0]


def _edit(given: Edit | Mapping[str, Any] | None) -> Edit | None:
    try:
        return None if given is None else Edit.model_validate(given)
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(
            f"Feedback: edit {'.'.join(map(str, fault['loc']))}: {fault['msg']}."
        ) from None


def list_feedback(
    *,
    ticker: str | None = None,
    run_id: str | None = None,
    status: str | None = None,
    settings: Settings | None = None,
) -> list[StoredFeedback]:
    """Oldest first. `status` is `pending`, `approved` or `revoked`."""

    if status not in (None, "pending", "approved", "revoked"):
        raise InputError(f"--status {status}: is no status. Use pending, approved or revoked.")
    settings = resolve_settings(settings)
    chosen = known_companies(settings).resolve(ticker) if ticker else None
    with snapshot(settings) as connection:
        entries = [e for e in feedback_as_it_stands(connection) if run_id in (None, e.run_id)]
    return [e for e in entries if chosen in (None, e.ticker) and status in (None, e.status)]


class _EntryChecker:
    """Checks each entry against its run. A blank run or reviewer repeats the one above it."""

    def __init__(self, settings: Settings, run_id: str, reviewer: str) -> None:
        self._settings = settings
        self._last = {"run": run_id.strip(), "reviewer": reviewer.strip()}
        self._runs: dict[str, CheckedClaims | None] = {}

    def read(
        self, entry: FormEntry, edit: Edit | None = None
    ) -> tuple[list[_Submission], list[tuple[int, str]]]:
        """Its answer, then each edit. Nothing for an entry that is blank or cannot be read."""
        for name in self._last:
            if not is_blank(typed := entry.fields.get(name, "")):
                self._last[name] = " ".join(typed.split())
        answer, problems = read_answer(entry)
        edits, unread = read_edits(entry, answer.claim)
        edits += [Answer(claim=answer.claim, edit=edit)] if edit else []
        is_filled = any(not is_blank(v) for k, v in entry.fields.items() if k in _ANSWERS)
        if not (is_filled or edits or unread):
            return [], []
        if problems or unread:
            return [], problems + unread
        submissions = []
        for each in edits if answer == Answer(claim=answer.claim) else [answer, *edits]:
            submission, faults = self._checked(each)
            submissions += [submission] if submission else []
            problems += [(entry.lines.get(name, entry.line), fault) for name, fault in faults]
        return submissions, problems

    def _checked(self, answer: Answer) -> tuple[_Submission | None, list[tuple[str, str]]]:
        run_id = unicodedata.normalize("NFKC", self._last["run"]).strip("`* ")
        reviewer, claims = self._last["reviewer"], self._claims(run_id)
        faults = list(_faults(answer, run_id, claims, reviewer))
        if faults or claims is None:
            return None, faults
        try:
            with snapshot(self._settings) as connection:
                subject = subject_of(answer, run_id, claims, connection)
        except Unreadable as fault:
            return None, [("edit", str(fault))]
        return _Submission(run_id, claims.ticker, reviewer, answer, subject), []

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
    distinct = {_topic(submission): submission for submission in submissions}
    added, known = set(), set()
    with transaction(settings) as connection:
        latest = {_topic(entry): entry for entry in feedback_as_it_stands(connection)}
        for key, each in distinct.items():
            last = latest.get(key)
            lapsed = last and (last.status == "revoked" or last.replaced_by)
            if last and last.answer == each.answer and not (afresh and lapsed):
                known.add(last.id)
            else:
                row = each.run_id, each.ticker, each.reviewer, each.answer, each.subject
                added.add(feedback.add_feedback(connection, *row))
        stored = feedback_as_it_stands(connection)
    return [e for e in stored if e.id in added], [e for e in stored if e.id in known]


def _topic(entry: _Submission | StoredFeedback) -> tuple[object, ...]:
    """What a reviewer's later word replaces."""
    edit, subject = entry.answer.edit, entry.subject or {}
    about = (subject["claim_type"], subject["quote"]) if edit else entry.answer.claim
    return entry.run_id, entry.reviewer, about, aspect(edit.action if edit else None)
