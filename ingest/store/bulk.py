"""Inserting many rows quickly: columns in, multi-row statements out."""

import sqlite3
from functools import lru_cache
from typing import Final

from codegendb.ingest.rows.columns import has_values, interleaved

# A few statements serve every number of rows, and so are compiled only once.
_ROWS_A_STATEMENT: Final = (128, 8, 1)


def insert(connection: sqlite3.Connection, table: str, columns: dict[str, list[object]]) -> None:
    """Columns that are left out or empty are NULL."""
    present = {name: values for name, values in columns.items() if has_values(values)}
    if not present:
        return
    names, values = tuple(present), list(present.values())
    [count] = set(map(len, values))
    start = 0
    for rows in _ROWS_A_STATEMENT:
        if starts := range(start, count - rows + 1, rows):
            connection.executemany(
                _statement(table, names, rows), (interleaved(values, at, at + rows) for at in starts)
            )
            start = starts[-1] + rows


@lru_cache(maxsize=1024)
def _statement(table: str, names: tuple[str, ...], rows: int) -> str:
    # With FAIL, SQLite keeps no journal to undo the one statement; the writer undoes the whole file.
    row = "(" + ",".join("?" * len(names)) + ")"
    return f"INSERT OR FAIL INTO {table} ({', '.join(names)}) VALUES {','.join([row] * rows)}"
