"""Checking that a database is sound: its pages, its references and its stored counts."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Final, NamedTuple

from codegendb.model.schema.views import VIEWS
from codegendb.model.store.connection import connect
from codegendb.model.store.file import StrPath

# What is wrong with the rows that each query counts.
_COUNTS: Final = {
    "bodies have another number of instructions than they state": """_body b
        WHERE n_instructions != (SELECT count(*) FROM _instruction WHERE body_id = b.id)""",
    "bodies have another number of blocks than they state": """_body b
        WHERE n_blocks != (SELECT count(*) FROM _block WHERE body_id = b.id)""",
    "bodies have blocks that do not add up": """_body b
        WHERE n_instructions != (SELECT total(n_instructions) FROM _block WHERE body_id = b.id)""",
    "bodies have an opcode histogram that does not add up": """_body b
        WHERE n_instructions != (SELECT total(value) FROM json_each(b.opcode_counts))""",
    "edges lead to no block": """_body b JOIN _block k ON k.body_id = b.id, json_each(k.successors) e
        WHERE e.value NOT BETWEEN 0 AND b.n_blocks - 1""",
    "files have another number of functions than were read": """_file f JOIN _unit u ON u.id = f.unit_id
        WHERE (SELECT count(*) FROM _function WHERE file_id = f.id)
           != (SELECT count(*) FROM _definition WHERE bundle_id = u.definitions_id)""",
    "functions disagree with their file or definition": """_function f
        JOIN _file fi ON fi.id = f.file_id JOIN _definition d ON d.id = f.definition_id
        WHERE f.snapshot_id != fi.snapshot_id OR f.body_id != d.body_id""",
    "files are not ok and have no diagnostic": """_unit u
        WHERE status != 'ok' AND NOT EXISTS (SELECT 1 FROM _diagnostic WHERE unit_id = u.id)""",
}


class Fault(NamedTuple):
    check: str
    message: str


def verify(db: StrPath) -> list[Fault]:
    faults = []
    with closing(connect(Path(db))) as connection:
        connection.execute("BEGIN")
        for check, find in (("integrity", _pages), ("references", _references), ("counts", _counts), ("views", _views)):
            try:
                faults += [Fault(check, message) for message in find(connection)]
            except sqlite3.DatabaseError as error:
                faults.append(Fault(check, str(error)))
    return faults


def _pages(connection: sqlite3.Connection) -> Iterator[str]:
    return (message for (message,) in connection.execute("PRAGMA integrity_check(20)") if message != "ok")


def _references(connection: sqlite3.Connection) -> Iterator[str]:
    broken = Counter((table, parent) for table, _, parent, _ in connection.execute("PRAGMA foreign_key_check"))
    return (f"{count} rows of {table} refer to no row of {parent}" for (table, parent), count in broken.items())


def _counts(connection: sqlite3.Connection) -> Iterator[str]:
    for fault, rows in _COUNTS.items():
        if count := connection.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]:
            yield f"{count} {fault}"


def _views(connection: sqlite3.Connection) -> Iterator[str]:
    for view in VIEWS.values():
        stored = [name for (name,) in connection.execute("SELECT name FROM pragma_table_info(?)", (view.name,))]
        if stored != [column.name for column in view.columns]:
            yield f"the view {view.name} is missing or has other columns"
