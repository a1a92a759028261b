"""Opening a database to change it: one writer at a time, one transaction, and readers undisturbed."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from importlib import resources
from pathlib import Path
from typing import Final

from sqlalchemy import Connection, create_engine
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import NullPool

from codegendb.model.errors import CodegendbError
from codegendb.model.store.file import APPLICATION_ID, FORMAT, StrPath, format_of, stored_format

Notify = Callable[[str], None]

_SETTINGS: Final = ("page_size = 8192", "cache_size = -32768", "synchronous = FULL", "secure_delete = OFF")


@contextmanager
def transaction(path: Path, notify: Notify | None = None) -> Iterator[Connection]:
    """All that is done inside is kept, or none of it. The database is made or migrated first, if that is due."""
    migrate(path, notify)
    try:
        with _connected(path) as connection:
            _in_turn(connection, "PRAGMA journal_mode = WAL", path, notify)
            _in_turn(connection, "BEGIN IMMEDIATE", path, notify)
            yield connection
            connection.exec_driver_sql("COMMIT")
    finally:
        _leave_one_file(path)


def migrate(db: StrPath, notify: Notify | None = None) -> int | None:
    """Bring the file to the current format, in one transaction. Returns the format that it had."""
    path = Path(db)
    if stored_format(path) == FORMAT:
        return FORMAT
    with _connected(path) as connection:
        _in_turn(connection, "BEGIN IMMEDIATE", path, notify)
        found = format_of(driver(connection), path)  # another process may have been quicker
        if found != FORMAT:
            _upgrade(connection)
        _in_turn(connection, "COMMIT", path, notify)
        return found


def compact(path: Path, notify: Notify | None = None) -> None:
    """Give free pages back to the file system."""
    with _connected(path) as connection:
        _in_turn(connection, "VACUUM", path, notify)
    _leave_one_file(path)


def driver(connection: Connection) -> sqlite3.Connection:
    found = connection.connection.driver_connection
    assert isinstance(found, sqlite3.Connection)
    return found


@contextmanager
def _connected(path: Path) -> Iterator[Connection]:
    # Transactions are begun by hand, since only BEGIN IMMEDIATE takes the writer's turn at once.
    engine = create_engine(
        "sqlite://",
        creator=lambda: sqlite3.connect(path, timeout=0.2, isolation_level=None, cached_statements=1024),
        poolclass=NullPool,
    )
    try:
        with engine.connect() as connection:
            for setting in _SETTINGS:
                _in_turn(connection, f"PRAGMA {setting}", path, None)
            yield connection
    except DBAPIError as error:
        raise CodegendbError(f"cannot write to {path}: {error.orig}") from error
    except sqlite3.Error as error:
        raise CodegendbError(f"cannot write to {path}: {error}") from error


def _in_turn(connection: Connection, statement: str, path: Path, notify: Notify | None) -> None:
    """Run a statement that needs a lock, waiting in short steps so that Ctrl-C still works."""
    attempts = 0
    while True:
        try:
            connection.exec_driver_sql(statement).close()
            return
        except DBAPIError as error:
            if not getattr(error.orig, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
                raise
        attempts += 1
        if notify and attempts == 2:
            notify(f"waiting for another process to finish with {path}")
        time.sleep(0.05)


def _leave_one_file(path: Path) -> None:
    """Leave WAL mode, which a read-only folder cannot open. While others are connected, a later writer will."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(path, timeout=0)) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")


def _upgrade(connection: Connection) -> None:
    """Migrations change only tables. Views and statistics hold no data, so they are made anew."""
    from alembic import command
    from alembic.config import Config

    from codegendb.model.schema.views import STATISTICS, VIEWS

    run = connection.exec_driver_sql
    for name in VIEWS:
        run(f"DROP VIEW IF EXISTS {name}")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(resources.files("codegendb.migrations")).replace("%", "%%"))
    command.upgrade(config, "head")
    for view in VIEWS.values():
        run(view.sql)
    run("ANALYZE sqlite_master")
    run("DELETE FROM sqlite_stat1")
    rows = [(table, index, stat) for table, indexes in STATISTICS.items() for index, stat in indexes.items()]
    run("INSERT INTO sqlite_stat1 VALUES (?, ?, ?)", rows)
    run(f"PRAGMA application_id = {APPLICATION_ID}")
    run(f"PRAGMA user_version = {FORMAT}")
