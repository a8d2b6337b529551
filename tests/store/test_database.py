import shutil
import socket
import subprocess
import sys

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import func, inspect, select, text

from moatcheck.errors import InputError, OutsideServiceError
from moatcheck.settings import Settings
from moatcheck.store import migrations
from moatcheck.store.database import snapshot, transaction
from moatcheck.store.files import add_file, file_id, files, get_file
from moatcheck.store.tables import metadata

WRITER = """
import sys
from moatcheck.settings import Settings
from moatcheck.store.database import transaction
from moatcheck.store.files import add_file, get_file

print(flush=True)
input()
for number in range(25):
    with transaction(Settings()) as connection:
        get_file(connection, "reads first")
        add_file(connection, f"everyone's {number}".encode())
        add_file(connection, f"{sys.argv[1]} {number}".encode())
"""

KILLED_MIDWAY = """
import os
from moatcheck.settings import Settings
from moatcheck.store.database import transaction
from moatcheck.store.files import add_file

with transaction(Settings()) as connection:
    add_file(connection, bytes(20_000_000))
    os.kill(os.getpid(), 9)
"""


def count_files(settings):
    with snapshot(settings) as connection:
        return connection.execute(select(func.count()).select_from(files)).scalar()


def test_migrations_build_exactly_the_tables_of_a_new_database(settings):
    def described(connection):
        found = inspect(connection)
        return {
            table: (
                {c["name"]: (str(c["type"]), c["nullable"]) for c in found.get_columns(table)},
                found.get_pk_constraint(table),
                sorted(found.get_foreign_keys(table), key=str),
                found.get_unique_constraints(table),
                sorted(found.get_indexes(table), key=str),
            )
            for table in found.get_table_names()
            if table != "alembic_version"
        }

    with transaction(settings) as connection:
        new = described(connection)
        migrations.upgrade(connection)
        assert described(connection) == new
        metadata.drop_all(connection)
        connection.execute(text("DROP TABLE alembic_version"))
        migrations.upgrade(connection)
        assert described(connection) == new
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_migrations_form_one_chain_in_the_order_of_their_file_names():
    chain = list(ScriptDirectory(str(migrations.FOLDER)).walk_revisions())[::-1]
    names = migrations.revisions()
    assert [script.revision for script in chain] == names
    assert [script.down_revision for script in chain] == [None, *names[:-1]]


def test_processes_that_migrate_and_write_at_once_lose_nothing(settings):
    writers = [
        subprocess.Popen(
            [sys.executable, "-c", WRITER, name], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        for name in "abc"
    ]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.write(b"\n")
        writer.stdin.flush()
    for writer in writers:
        writer.communicate(timeout=120)
    assert [writer.returncode for writer in writers] == [0, 0, 0]
    assert count_files(settings) == 4 * 25


def test_a_failed_transaction_leaves_nothing(settings):
    with pytest.raises(ZeroDivisionError), transaction(settings) as connection:
        add_file(connection, b"half")
        raise ZeroDivisionError
    assert count_files(settings) == 0


def test_a_process_killed_in_a_write_leaves_the_database_whole():
    with transaction(Settings()) as connection:
        add_file(connection, b"before")
    assert subprocess.run([sys.executable, "-c", KILLED_MIDWAY]).returncode == -9
    assert count_files(Settings()) == 1


def test_a_reader_neither_waits_for_a_writer_nor_sees_its_draft(settings):
    with transaction(settings) as connection:
        add_file(connection, bytes(5_000_000))
        assert count_files(settings) == 0
    assert count_files(settings) == 1


def test_a_database_from_a_newer_release_is_refused(settings):
    with transaction(settings) as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(InputError, match="newer moatcheck"):
        migrations.migrate(connection.engine)


def test_a_full_disk_is_one_line_and_loses_nothing():
    with transaction(Settings()) as connection:
        add_file(connection, b"before")
    with pytest.raises(InputError, match="disk is full"), transaction(Settings()) as connection:
        connection.exec_driver_sql("PRAGMA max_page_count = 1")
        add_file(connection, bytes(1_000_000))
    with snapshot(Settings()) as connection:
        assert get_file(connection, file_id(b"before")) == b"before"


def test_a_damaged_database_is_named_and_left_alone(home):
    home.mkdir()
    (home / "moatcheck.db").write_bytes(b"not a database" * 100)
    with pytest.raises(InputError, match=r"moatcheck\.db.*not a database"):
        count_files(Settings())
    assert (home / "moatcheck.db").read_bytes() == b"not a database" * 100


def test_a_workspace_that_is_a_file_is_refused(home):
    home.touch()
    with pytest.raises(InputError, match="MOATCHECK_HOME"):
        count_files(Settings())


def test_a_workspace_deleted_under_a_live_process_is_made_again(home):
    count_files(Settings())
    shutil.rmtree(home)
    assert count_files(Settings()) == 0


def test_a_workspace_path_may_hold_any_characters(tmp_path):
    folder = tmp_path / "分析 100% a?b#c"
    assert count_files(Settings(home=folder)) == 0
    assert (folder / "moatcheck.db").exists()


@pytest.mark.parametrize("url", ["hunter2", "mysql://me:hunter2@127.0.0.1/x", "sqlite://"])
def test_a_bad_database_url_is_refused_without_being_repeated(url):
    with pytest.raises(InputError, match="MOATCHECK_DATABASE_URL") as refusal:
        count_files(Settings(database_url=url))
    assert "hunter2" not in str(refusal.value)


def test_a_postgresql_that_is_down_is_an_outside_failure():
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        url = f"postgres://me:hunter2@127.0.0.1:{unanswered.getsockname()[1]}/books"
        with pytest.raises(OutsideServiceError, match="books") as failure:
            count_files(Settings(database_url=url))
    assert "hunter2" not in str(failure.value)
    assert "\n" not in str(failure.value)
