"""Inserting many rows quickly: columns in, multi-row statements out."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Final

from sqlalchemy import Connection, Table

_MOST_PARAMETERS: Final = 2000
# SQLite stores NaN as NULL, and Python binds a float several times faster than None.
NULL: Final = float("nan")


def insert(connection: Connection, table: Table, columns: dict[str, Sequence[Any]]) -> None:
    """Columns that are left out or empty are NULL."""
    count = max(map(len, columns.values()))
    present = {}
    for name, values in columns.items():
        nulls = values.count(None) if table.columns[name].nullable else 0
        if nulls < len(values):
            present[name] = [NULL if value is None else value for value in values] if nulls else values
    if not present:
        return
    names, width = tuple(present), len(present)
    flat: list[Any] = [None] * (count * width)
    for position, values in enumerate(present.values()):
        flat[position::width] = values
    # Two statements serve every count, and so are compiled only once.
    start = 0
    for rows in (_MOST_PARAMETERS // width, 1):
        step = rows * width
        end = start + (len(flat) - start) // step * step
        if end > start:
            parameters = [tuple(flat[at : at + step]) for at in range(start, end, step)]
            connection.exec_driver_sql(_statement(table.name, names, rows), parameters)
        start = end


@lru_cache(maxsize=1024)
def _statement(table: str, names: tuple[str, ...], rows: int) -> str:
    # With FAIL, SQLite keeps no journal to undo the one statement; the writer undoes the whole file.
    row = "(" + ",".join("?" * len(names)) + ")"
    return f"INSERT OR FAIL INTO {table} ({', '.join(names)}) VALUES {','.join([row] * rows)}"
