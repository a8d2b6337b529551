"""A team's own rulebook: export it, edit it, import it."""

from collections.abc import Iterator
from dataclasses import dataclass

from moatcheck.kb.rulebook import Rulebook, read_rulebook, write_rulebook
from moatcheck.service.feedback.in_force import example_id
from moatcheck.service.knowledge.rulebook import add_version, current_rulebook, rulebook_to_change
from moatcheck.service.options import PathLike, parse_path, resolve_settings
from moatcheck.settings import Settings
from moatcheck.store.database import transaction
from moatcheck.store.feedback import list_feedback

NAMED_BY = {
    "rules": ("rule", "id"),
    "patterns": ("pattern", "id"),
    "signals": ("signal", "id"),
    "categories": ("category", "name"),
}


@dataclass(frozen=True, slots=True)
class ImportedRulebook:
    version: str
    changes: list[str]
    """What differs from the version before, such as `added pattern H`. Empty if nothing does."""
    warnings: list[str]


def export_rulebook(folder: PathLike, *, settings: Settings | None = None) -> str:
    """Write the rulebook in force into a new or empty folder. Returns its version."""

    rulebook = current_rulebook(resolve_settings(settings))
    write_rulebook(rulebook, parse_path(folder))
    return rulebook.version


def import_rulebook(folder: PathLike, *, settings: Settings | None = None) -> ImportedRulebook:
    """Validate a folder, and put it in force as a new version.

    This workspace's own feedback stays as it was decided, so that an older export neither drops
    an approval nor undoes a revocation. So do its categories, unless the folder has some.
    """

    settings, path = resolve_settings(settings), parse_path(folder)
    edited = read_rulebook(path)
    with transaction(settings) as connection:
        current = rulebook_to_change(connection)
        own = set(map(example_id, list_feedback(connection)))
        approved = [example for example in current.feedback if example.id in own]
        brought = [example for example in edited.feedback if example.id not in own]
        merged = edited.model_copy(
            update={
                "feedback": (*brought, *approved),
                "categories": edited.categories or current.categories,
            }
        )
        version = add_version(connection, current, merged, f"Imported from {path.absolute().name}")
    warnings = []
    if [example for example in edited.feedback if example.id in own] != approved:
        warnings.append(
            f"{path / 'feedback.yaml'} differs from the feedback approved here, which was kept. "
            "Change that with `moatcheck feedback approve` or `revoke`."
        )
    return ImportedRulebook(version, list(_differences(current, merged)), warnings)


def _differences(old: Rulebook, new: Rulebook) -> Iterator[str]:
    for field in type(new).model_fields:
        before, after = getattr(old, field), getattr(new, field)
        if before == after:
            continue
        if field not in NAMED_BY:
            yield f"changed {field}"
            continue
        kind, key = NAMED_BY[field]
        was, now = ({getattr(part, key): part for part in parts} for parts in (before, after))
        yield from (f"added {kind} {name}" for name in now if name not in was)
        yield from (f"removed {kind} {name}" for name in was if name not in now)
        yield from (
            f"changed {kind} {name}" for name in now if was.get(name, now[name]) != now[name]
        )
        if was == now:
            yield f"reordered {field}"
