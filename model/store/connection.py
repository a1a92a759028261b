"""Opening a database to read it. This needs no SQLAlchemy, so reading commands start fast."""

import sqlite3
from pathlib import Path

from codegendb.model.store.file import FORMAT, existing_format, open_read_only


def connect(path: Path) -> sqlite3.Connection:
    """A read-only connection to all snapshots. A database of an older format is migrated first."""
    if existing_format(path) < FORMAT:
        from codegendb.model.store.writing import migrate

        migrate(path)
    connection = open_read_only(path)
    connection.execute("PRAGMA cache_size = -65536")  # in KiB
    return connection
