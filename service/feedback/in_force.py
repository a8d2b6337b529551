"""Of several answers about one claim, which is in force."""

from collections.abc import Hashable
from dataclasses import replace

from sqlalchemy import Connection

from moatcheck.kb.rulebook import FeedbackExample
from moatcheck.pipeline.corrections.identity import identity
from moatcheck.service.knowledge.rulebook import rulebook_in_force
from moatcheck.store import feedback
from moatcheck.store.feedback import StoredFeedback


def example_id(entry: StoredFeedback) -> str:
    """With its run, so that it differs from those in a rulebook from another workspace."""
    return f"{entry.id}@{entry.run_id}"


def as_example(entry: StoredFeedback) -> FeedbackExample | None:
    """None for an answer that cannot change a later run."""

    if not (entry.subject and entry.corrects):
        return None
    edit = entry.answer.edit
    return FeedbackExample(
        **entry.subject,
        id=example_id(entry),
        score=entry.answer.score,
        verdict=entry.answer.verdict,
        edit=edit.action if edit else None,
        name=edit.name if edit else "",
        answer=entry.answer.answer or entry.answer.note,
        reviewer=entry.reviewer,
    )


def corrected_claim(entry: StoredFeedback) -> Hashable:
    """Equal for corrections of the same claim, whichever run each was given on. Else None."""
    example = as_example(entry)
    return identity(example) if example else None


def feedback_as_it_stands(connection: Connection) -> list[StoredFeedback]:
    """Every entry, oldest first, with its `replaced_by`."""
    entries = feedback.list_feedback(connection)
    approved = {example_id(e): e for e in entries if e.in_force}
    if not approved:
        return entries

    claims = {entry.id: corrected_claim(entry) for entry in entries}
    newest = {claims[entry.id]: entry.id for entry in approved.values()}
    # A check goes by the rulebook, whose order is that of approval.
    in_order = (approved.get(example.id) for example in rulebook_in_force(connection).feedback)
    in_force = {claims[entry.id]: entry.id for entry in in_order if entry}

    def replaced_by(entry: StoredFeedback) -> int | None:
        claim = claims[entry.id]
        if entry.status == "revoked" or in_force.get(claim, entry.id) == entry.id:
            return None
        return in_force[claim] if entry.id <= newest[claim] else None

    return [replace(entry, replaced_by=replaced_by(entry)) for entry in entries]
