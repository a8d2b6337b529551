"""Bring a database up to this release.

Each file in `versions/` is named `vNNNN_what_it_adds.py` and has the revision `NNNN`, so that a
new or up-to-date database is opened without the time that importing Alembic takes.
"""

import importlib
import pkgutil
import threading
from pathlib import Path

from sqlalchemy import Connection, Engine, inspect, text

from moatcheck import store
from moatcheck.errors import InputError
from moatcheck.store.tables import metadata

FOLDER = Path(__file__).parent
# Any number that other users of the same PostgreSQL database are unlikely to pick.
ADVISORY_LOCK = 0x6D6F6174

# Alembic keeps the running migration in module globals.
_one_at_a_time = threading.Lock()


def revisions() -> list[str]:
    """Oldest first."""
    return sorted(path.name[1:5] for path in (FOLDER / "versions").glob("v*.py"))


def migrate(engine: Engine) -> None:
    """Safe when several processes start at once: one migrates while the others wait."""
    with engine.connect() as connection:
        current = _current_revision(connection)
    if current == revisions()[-1]:
        return
    if current is not None and current not in revisions():
        raise InputError(
            f"{engine.url.database}: the database was written by a newer moatcheck. "
            "Upgrade moatcheck to open it."
        )

    with (
        _one_at_a_time,
        engine.execution_options(writes=True, migrates=True).begin() as connection,
    ):
        if connection.dialect.name == "postgresql":
            connection.execute(text(f"SELECT pg_advisory_xact_lock({ADVISORY_LOCK})"))
        (upgrade if _current_revision(connection) else _create)(connection)


def upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    command.upgrade(config, "head")


def _create(connection: Connection) -> None:
    """A new database gets the declared tables, which are what the migrations lead to."""
    for module in pkgutil.iter_modules(store.__path__, f"{store.__name__}."):
        importlib.import_module(module.name)
    metadata.create_all(connection, checkfirst=False)
    connection.execute(text("CREATE TABLE alembic_version (version_num VARCHAR(32) PRIMARY KEY)"))
    connection.execute(text("INSERT INTO alembic_version VALUES (:at)"), {"at": revisions()[-1]})


def _current_revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.execute(text("SELECT version_num FROM alembic_version")).scalar()
