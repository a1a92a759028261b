"""Writes what is new in a shard as Parquet."""

import sqlite3
import uuid
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Final

from sqlalchemy import Table

from codegendb.model.parquet.columns import COPIED_TABLES, copied
from codegendb.model.parquet.writing import write_rows, write_table
from codegendb.model.schema.pools import CACHES, POOLS, owner_column
from codegendb.model.schema.tables.targets import RegisterRow
from codegendb.model.store.connection import connect
from codegendb.model.store.snapshot_values import SnapshotValues
from codegendb.model.store.target_rows import TARGET_TABLES
from codegendb.model.warehouse.layout import shard_file, table_file
from codegendb.model.warehouse.manifest import Piece, Shard

MOST_SHARDS: Final = 256  # the last step of an ingest has them all open
SHARD_SHIFT: Final = 40  # an id in Parquet has its shard above this bit
_MOST_PIECES: Final = 8  # of one shard, since a query opens every file of the tables that it reads
_SNAPSHOT: Final = "_snapshot"


def pieces_to_keep(shard: Shard) -> list[Piece]:
    """The next piece holds all that comes after these."""
    if shard.is_closed:
        return []
    return shard.pieces if len(shard.pieces) < _MOST_PIECES else shard.pieces[:1]


def write_content(connection: sqlite3.Connection, folder: Path, shard: int, kept: list[Piece], token: str) -> Piece:
    """Starts a piece, with what the readers have found."""
    piece = Piece(f"{shard}-{token}", [], {})
    return _write_pools(connection, folder, shard, kept, piece, [name for name in POOLS if name not in CACHES])


def write_snapshots(connection: sqlite3.Connection, folder: Path, shard: int, kept: list[Piece], piece: Piece) -> Piece:
    """Completes a piece, with the snapshots' own rows and what follows from whole snapshots."""
    piece = _write_pools(connection, folder, shard, kept, piece, [name for name in POOLS if name in CACHES])
    thin = [(COPIED_TABLES[name], "snapshot_id") for name in ("_file", "_function")]
    return _write_after(connection, folder, shard, kept, piece, _SNAPSHOT, thin)


def write_common(folder: Path, snapshots: list[SnapshotValues]) -> Piece:
    piece = Piece(f"all-{uuid.uuid4().hex[:12]}", [], {})
    if snapshots:
        write_rows(iter(snapshots), copied(_SNAPSHOT), folder / table_file(_SNAPSHOT, piece.name))
        piece.tables.append(_SNAPSHOT)
        with closing(connect(shard_file(folder, 1))) as first:
            for name in (RegisterRow.__tablename__, *(table.name for table in TARGET_TABLES)):
                file = folder / table_file(name, piece.name)
                if write_table(first, copied(name), "1", file, {}):
                    piece.tables.append(name)
    return piece


def _write_pools(
    connection: sqlite3.Connection, folder: Path, shard: int, kept: list[Piece], piece: Piece, names: Iterable[str]
) -> Piece:
    for name in names:
        head, members = POOLS[name]
        tables = [(head, "id"), *((table, owner_column(table)) for table in members if table.name in COPIED_TABLES)]
        piece = _write_after(connection, folder, shard, kept, piece, name, tables)
    return piece


def _write_after(
    connection: sqlite3.Connection,
    folder: Path,
    shard: int,
    kept: list[Piece],
    piece: Piece,
    head: str,
    tables: list[tuple[Table, str]],
) -> Piece:
    """Each table comes with its column that holds an id of `head`."""
    written_up_to = kept[-1].last_ids[head] if kept else 0
    [(last,)] = connection.execute(f"SELECT coalesce(max(id), 0) FROM {head}")
    offsets = {name: shard << SHARD_SHIFT for name in COPIED_TABLES if name != _SNAPSHOT}
    written = []
    for table, key in tables:
        file = folder / table_file(table.name, piece.name)
        if write_table(connection, copied(table.name), f"{key} > {written_up_to}", file, offsets):
            written.append(table.name)
    return Piece(piece.name, piece.tables + written, piece.last_ids | {head: last})
