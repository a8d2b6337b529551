"""Approval takes a correction into a new version of the rulebook, and revocation takes it out."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Literal

from moatcheck.errors import InputError
from moatcheck.service.feedback.in_force import (
    as_example,
    corrected_claim,
    example_id,
    feedback_as_it_stands,
)
from moatcheck.service.knowledge.rulebook import add_version, rulebook_to_change
from moatcheck.service.options import resolve_settings
from moatcheck.settings import Settings
from moatcheck.store import feedback
from moatcheck.store.database import transaction
from moatcheck.store.feedback import StoredFeedback

Entries = list[StoredFeedback]


@dataclass(frozen=True, slots=True)
class DecidedFeedback:
    changed: list[StoredFeedback]
    """Without the entries that this left as they were."""
    rulebook_version: str
    """The version now in force."""


def approve_feedback(
    ids: Iterable[int] | None, *, by: str, settings: Settings | None = None
) -> DecidedFeedback:
    """An entry that is named counts from now on, even one that was revoked or replaced.

    With `ids` None, all that is pending, less what a newer approved answer has replaced.
    """
    if ids is None:
        return approve_pending(None, by=by, settings=resolve_settings(settings))
    return _decide(lambda every: _to_approve(_named(ids, every)), "approved", by, settings)


def approve_pending(
    shown: Collection[int] | None, *, by: str, settings: Settings
) -> DecidedFeedback:
    """With `shown`, only among those: none that has come or been decided since then."""

    def waiting(every: Entries) -> Entries:
        return [e for e in every if e.waiting and (shown is None or e.id in shown)]

    return _decide(waiting, "approved", by, settings)


def revoke_feedback(
    ids: Iterable[int], *, by: str, settings: Settings | None = None
) -> DecidedFeedback:
    """The entries stay on record. Revoking a pending one declines it."""

    def not_yet_revoked(every: Entries) -> Entries:
        return [entry for entry in _named(ids, every) if entry.status != "revoked"]

    return _decide(not_yet_revoked, "revoked", by, settings)


def _named(ids: Iterable[int], every: Entries) -> Entries:
    wanted = set(ids)
    if unknown := ", ".join(map(str, sorted(wanted - {entry.id for entry in every}))):
        raise InputError(f"Feedback {unknown}: no such id. See them with: moatcheck feedback list")
    return [entry for entry in every if entry.id in wanted]


def _to_approve(named: Entries) -> Entries:
    """So that, of those about one claim, the newest ends up in force."""
    fresh = {entry.id: corrected_claim(entry) for entry in named if entry.status != "approved"}
    newest = {corrected_claim(entry): entry for entry in named if entry.corrects}
    again = {e.id for claim, e in newest.items() if e.replaced_by or claim in fresh.values()}
    return [entry for entry in named if entry.id in fresh or entry.id in again]


def _decide(
    choose: Callable[[Entries], Entries],
    status: Literal["approved", "revoked"],
    by: str,
    settings: Settings | None,
) -> DecidedFeedback:

    with transaction(resolve_settings(settings)) as connection:
        rulebook = rulebook_to_change(connection)
        chosen = choose(feedback_as_it_stands(connection))
        touched = set(map(example_id, chosen))
        examples = [example for example in rulebook.feedback if example.id not in touched]
        if status == "approved":
            examples += filter(None, map(as_example, chosen))
        changed = rulebook.model_copy(update={"feedback": tuple(examples)})
        note = f"Feedback {', '.join(str(entry.id) for entry in chosen)} {status} by {by}"
        version = add_version(connection, rulebook, changed, note)
        for entry in chosen:
            feedback.add_decision(connection, entry.id, status, by, version)
        decided = [e for e in feedback_as_it_stands(connection) if example_id(e) in touched]
    return DecidedFeedback(decided, version)
