"""Stores which files of a snapshot are copies, once all its files are there."""

import sqlite3
from collections.abc import Iterator
from typing import Final

from sqlalchemy import Connection, bindparam, update

from codegendb.model.copies.definitions import Definitions
from codegendb.model.copies.holders import BuildFile, holders_of
from codegendb.model.forms import stage_of
from codegendb.model.json_text import compact_json
from codegendb.model.schema.driver import driver
from codegendb.model.schema.pools import TABLES

_FILES: Final = """SELECT f.path, u.format, b.kind != 'object', u.isa, f.sha256, u.producer NOT NULL,
  coalesce(b.is_stripped AND b.debug_file ISNULL, 0), b.build_id, b.loaded_digest,
  iif(b.kind != 'object', (SELECT group_concat(address || '+' || memory_size) FROM _section_header
    WHERE bundle_id = u.sizes_id), NULL),
  u.definitions_id, u.symbols_id
FROM _file f CROSS JOIN _unit u ON u.id = f.unit_id LEFT JOIN _binary b ON b.unit_id = u.id
WHERE f.snapshot_id = ? AND u.status IN ('ok', 'partial')"""


def mark_copies(connection: Connection, snapshots: list[int]) -> None:
    reader = driver(connection)
    definitions, file = Definitions(reader), TABLES["_file"]
    marking = update(file).where(file.c.snapshot_id == bindparam("snapshot"), file.c.path == bindparam("copy"))
    for snapshot in snapshots:
        found = holders_of(list(_files(reader, snapshot)), definitions)
        rows = [
            {"snapshot": snapshot, "copy": path, "held_by": compact_json(holders)} for path, holders in found.items()
        ]
        if rows:
            connection.execute(marking, rows)


def _files(connection: sqlite3.Connection, snapshot: int) -> Iterator[BuildFile]:
    for path, format, is_linked, *facts in connection.execute(_FILES, (snapshot,)):
        if (stage := stage_of(path, format, is_linked)) is not None:
            yield BuildFile(path, stage, *facts)
