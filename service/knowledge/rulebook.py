"""The rulebook in force: the workspace's latest version, or else the starter."""

from sqlalchemy import Connection

from moatcheck.kb.rulebook import Rulebook, starter_rulebook
from moatcheck.settings import Settings
from moatcheck.store.database import snapshot
from moatcheck.store.rulebooks import add_rulebook, get_rulebook, lock_rulebooks


def current_rulebook(settings: Settings) -> Rulebook:
    with snapshot(settings) as connection:
        return rulebook_in_force(connection)


def rulebook_to_change(connection: Connection) -> Rulebook:
    """Nobody else can change it until the transaction ends."""
    lock_rulebooks(connection)
    return rulebook_in_force(connection)


def add_version(connection: Connection, old: Rulebook, new: Rulebook, note: str) -> str:
    """Put `new` in force, if it differs. Returns its version."""
    if new.version != old.version:
        content = new.model_dump(mode="json", exclude_defaults=True)
        add_rulebook(connection, new.version, content, note)
    return new.version


def rulebook_in_force(connection: Connection) -> Rulebook:
    stored = get_rulebook(connection)
    return Rulebook.model_validate(stored) if stored else starter_rulebook()
