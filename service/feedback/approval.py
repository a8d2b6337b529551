"""Approval takes a correction into a new version of the rulebook, and revocation takes it out."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from moatcheck.errors import InputError
from moatcheck.service.options import resolve_settings
from moatcheck.settings import Settings
from moatcheck.store import feedback
from moatcheck.store.database import transaction
from moatcheck.store.feedback import StoredFeedback

if TYPE_CHECKING:
    from moatcheck.kb.rulebook import FeedbackExample


@dataclass(frozen=True, slots=True)
class DecidedFeedback:
    changed: list[StoredFeedback]
    """Without the entries that already had this status."""
    rulebook_version: str
    """The version now in force."""


def approve_feedback(
    ids: Iterable[int] | None, *, by: str, settings: Settings | None = None
) -> DecidedFeedback:
    """With `ids` None, all that is pending. What was revoked comes back only by its id."""
    return _decide(ids, "approved", by, resolve_settings(settings))


def revoke_feedback(
    ids: Iterable[int], *, by: str, settings: Settings | None = None
) -> DecidedFeedback:
    """The entries stay on record. Revoking a pending one declines it."""
    return _decide(ids, "revoked", by, resolve_settings(settings))


def example_id(entry: StoredFeedback) -> str:
    """With its run, so that it differs from those in a rulebook from another workspace."""
    return f"{entry.id}@{entry.run_id}"


def _decide(
    ids: Iterable[int] | None, status: Literal["approved", "revoked"], by: str, settings: Settings
) -> DecidedFeedback:
    from moatcheck.service.knowledge.rulebook import add_version, rulebook_to_change

    with transaction(settings) as connection:
        rulebook = rulebook_to_change(connection)
        entries = {entry.id: entry for entry in feedback.list_feedback(connection)}
        pending = [entry.id for entry in entries.values() if entry.status == "pending"]
        wanted = sorted(set(pending if ids is None else ids))
        if unknown := [str(id) for id in wanted if id not in entries]:
            raise InputError(
                f"Feedback {', '.join(unknown)}: no such id. See them with: moatcheck feedback list"
            )
        chosen = [entries[id] for id in wanted if entries[id].status != status]
        touched = set(map(example_id, chosen))
        examples = [example for example in rulebook.feedback if example.id not in touched]
        if status == "approved":
            examples += filter(None, map(_example, chosen))
        changed = rulebook.model_copy(update={"feedback": tuple(examples)})
        note = f"Feedback {', '.join(str(entry.id) for entry in chosen)} {status} by {by}"
        version = add_version(connection, rulebook, changed, note)
        for entry in chosen:
            feedback.add_decision(connection, entry.id, status, by, version)
        decided = [e for e in feedback.list_feedback(connection) if example_id(e) in touched]
    return DecidedFeedback(decided, version)


def _example(entry: StoredFeedback) -> "FeedbackExample | None":
    """Only a score or a verdict can change a later run."""
    from moatcheck.kb.rulebook import FeedbackExample

    answer = entry.answer
    if not (entry.subject and (answer.score or answer.verdict)):
        return None
    return FeedbackExample(
        **entry.subject,
        id=example_id(entry),
        score=answer.score,
        verdict=answer.verdict,
        answer=answer.answer or answer.note,
        reviewer=entry.reviewer,
    )
