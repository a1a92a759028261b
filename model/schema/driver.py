"""The way from SQLAlchemy's connection to the one of `sqlite3` under it, which handles many rows much faster."""

import sqlite3

from sqlalchemy import Connection


def driver(connection: Connection) -> sqlite3.Connection:
    found = connection.connection.driver_connection
    assert isinstance(found, sqlite3.Connection)
    return found
