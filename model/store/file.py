"""The database file as readers and writers both see it: whose it is, and which format it has."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Final

from codegendb.model.errors import CodegendbError

StrPath = str | os.PathLike[str]

APPLICATION_ID: Final = 0x43474442  # "CGDB"
# The number of the last migration, kept in `PRAGMA user_version`.
FORMAT: Final = 2
# The longest that a reader waits: a writer shuts readers out only to change the journal mode or to give space back.
_BUSY_SECONDS: Final = 600


def existing_format(path: Path) -> int:
    if not path.exists():
        raise CodegendbError(f"there is no database {path}: make one with `codegendb ingest`, or name yours with --db")
    found = stored_format(path)
    if found is None:
        raise CodegendbError(f"{path} is empty: fill it with `codegendb ingest`")
    return found


def stored_format(path: Path) -> int | None:
    """The file's format; None if it is absent or empty. A file that is not ours, or is too new, is refused."""
    if not path.exists():
        return None
    if not path.is_file():
        raise CodegendbError(f"{path} is not a database file")
    try:
        with closing(open_read_only(path)) as connection:
            return format_of(connection, path)
    except sqlite3.Error as error:
        raise CodegendbError(f"cannot open {path} as a database: {error}") from None


def format_of(connection: sqlite3.Connection, path: Path) -> int | None:
    application, version, objects = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if not (application or version or objects):
        return None
    if application != APPLICATION_ID:
        raise CodegendbError(f"{path} is another program's database; choose another file with --db")
    if version > FORMAT:
        raise CodegendbError(f"{path} has format {version}, from a newer codegendb; this one reads up to {FORMAT}")
    return int(version)


def open_read_only(path: Path) -> sqlite3.Connection:
    try:
        return _open(path, "mode=ro")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname == "SQLITE_READONLY_ROLLBACK":
            _open(path, "mode=rw").close()  # undoes what a killed writer left half done
            return _open(path, "mode=ro")
        log = path.with_name(path.name + "-wal")
        cannot_share = error.sqlite_errorname.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY"))
        if cannot_share and not (log.exists() and log.stat().st_size):
            return _open(path, "immutable=1")  # left in WAL mode, on a disk where the log cannot be made
        raise


def _open(path: Path, options: str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        f"{path.resolve().as_uri()}?{options}", uri=True, timeout=_BUSY_SECONDS, isolation_level=None
    )
    try:
        connection.execute("PRAGMA schema_version")
    except sqlite3.Error:
        connection.close()
        raise
    return connection
