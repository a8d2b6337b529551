"""The rulebook in force: the workspace's latest version, or else the starter."""

from moatcheck.kb.rulebook import Rulebook, starter_rulebook
from moatcheck.settings import Settings
from moatcheck.store.database import snapshot
from moatcheck.store.rulebooks import get_rulebook


def current_rulebook(settings: Settings) -> Rulebook:
    with snapshot(settings) as connection:
        stored = get_rulebook(connection)
    return Rulebook.model_validate(stored.content) if stored else starter_rulebook()
