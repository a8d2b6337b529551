"""What an answer is about, in the form that lets a later draft know it again."""

from typing import Any

from sqlalchemy import Connection

from moatcheck.kb.rulebook import FeedbackExample
from moatcheck.pipeline.corrections.identity import example_of, normalised, places_of
from moatcheck.reading.formats import read_document
from moatcheck.reading.sentences import sentences
from moatcheck.schemas.claims import Advantage, Fact
from moatcheck.schemas.feedback import Answer, Edit
from moatcheck.schemas.stages import CheckedClaims
from moatcheck.service.feedback.typed import Unreadable
from moatcheck.store import feedback, runs
from moatcheck.store.files import get_file

LONGEST_LABEL = 80


def subject_of(
    answer: Answer, run_id: str, claims: CheckedClaims, connection: Connection
) -> dict[str, Any] | None:
    """None for the report as a whole. Raises Unreadable for an edit that does not fit the run."""
    claim = next((claim for claim in claims.claims if claim.id == answer.claim), None)
    example = example_of(claim, claims) if claim else None
    if edit := answer.edit:
        if len(edit.name) > LONGEST_LABEL or (edit.action == "rename" and not edit.name.strip()):
            raise Unreadable(f"give the claim a name of at most {LONGEST_LABEL} characters.")
        if edit.action == "add":
            example = _added(edit, run_id, claims, connection)
        elif not (claim and example) or isinstance(claim, Fact):
            raise Unreadable(f"give the number of the advantage or link to {edit.action}.")
        else:
            into = _places_of_target(claim, edit, claims) if edit.action == "merge" else ()
            example = example.model_copy(update={"mentions": places_of(claim)[1:], "into": into})
    if not example:
        return None
    return example.model_dump(mode="json", exclude={"id"}, exclude_defaults=True)


def _places_of_target(claim: object, edit: Edit, claims: CheckedClaims) -> tuple[str, ...]:
    target = next((each for each in claims.advantages if each.id == edit.into), None)
    if not (target and isinstance(claim, Advantage)) or target is claim:
        raise Unreadable("merge one advantage into another, by the numbers that the report shows.")
    return places_of(target)


def _added(
    edit: Edit, run_id: str, claims: CheckedClaims, connection: Connection
) -> FeedbackExample:
    label = None
    if edit.aside is None:
        quote = _sentence_with(edit.quote, run_id, connection)
    elif 0 < edit.aside <= len(claims.set_aside):
        aside = claims.set_aside[edit.aside - 1]
        quote, label = aside.source.quote, aside.label
        # What the reviewer struck comes back as what it was, an advantage or a link.
        for entry in reversed(feedback.list_feedback(connection)) if aside.kind == "struck" else ():
            struck = entry.answer.edit and entry.answer.edit.action in ("strike", "merge")
            subject = entry.subject or {}
            if struck and entry.ticker == claims.ticker and subject.get("quote") == quote:
                return FeedbackExample(**subject | {"id": "", "into": ()})
    else:
        raise Unreadable(
            f"the run has set aside no S{edit.aside}. Use a number that its report shows."
        )
    return FeedbackExample(
        id="",
        ticker=claims.ticker,
        company=claims.company,
        claim_type="competitive_advantage",
        quote=quote,
        label=label,
    )


def _sentence_with(words: str, run_id: str, connection: Connection) -> str:
    """A claim is always a quotation, so the reviewer's words must be the note's."""
    run, wanted = runs.get_run(connection, run_id), normalised(words)
    data = run and get_file(connection, run.report_id)
    read = sentences(read_document(run.report_name, data)) if run and data and wanted else []
    holding = {key: each.text for each in read if wanted in (key := normalised(each.text))}
    if wanted in holding or len(holding) == 1:
        return holding.get(wanted) or holding.popitem()[1]
    if holding:
        raise Unreadable(
            f'{len(holding)} sentences have "{words[:70]}". Copy more of the one to add.'
        )
    raise Unreadable(
        f'no sentence of the report has "{words[:70]}". Copy the words from one that does.'
    )
