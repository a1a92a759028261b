"""Adding and removing the thin rows that make a snapshot, and the content that none uses any more."""

from collections.abc import Iterable, Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple

from sqlalchemy import Column, Connection, Integer, MetaData, Table, delete, func, insert, select

from codegendb.model.schema.driver import driver
from codegendb.model.schema.pools import OWNERS, POOLS, TABLES, references
from codegendb.model.schema.tables.bundles import DefinitionRow, UnitRow
from codegendb.model.schema.tables.snapshots import FileRow, FunctionRow, SnapshotRow
from codegendb.model.store.derived import store_derived
from codegendb.model.store.profile_rows import remove_profiles
from codegendb.model.store.target_rows import store_targets

# A `select` of a model's attributes would first configure every mapper, which slows a small ingest by a twentieth.
_SNAPSHOT, _FILE, _UNIT, _DEFINITION = (each.__table__ for each in (SnapshotRow, FileRow, UnitRow, DefinitionRow))


class File(NamedTuple):
    path: str
    unit_id: int
    size: int | None
    sha256: str | None


def next_seq(connection: Connection, series: str) -> int:
    return (connection.scalar(select(func.max(_SNAPSHOT.c.seq)).where(_SNAPSHOT.c.series == series)) or 0) + 1


def add_snapshot(connection: Connection, values: Mapping[str, object], files: Iterable[File]) -> int:
    snapshot = add_part_of_snapshot(connection, values, files)
    store_derived([connection], snapshot)
    return snapshot


def add_part_of_snapshot(connection: Connection, values: Mapping[str, object], files: Iterable[File]) -> int:
    """Adds all but what follows from the whole snapshot."""
    snapshot = connection.execute(insert(SnapshotRow), values).lastrowid
    add_files(connection, snapshot, files)
    add_functions(connection, snapshot)
    store_targets(connection)
    return snapshot


def add_files(connection: Connection, snapshot: int, files: Iterable[File]) -> None:
    """Ids follow the order of paths, so they do not depend on which file was read first."""
    # `execute` would handle each value in Python, at several times the cost of storing it.
    names = ("snapshot_id", *File._fields)
    statement = insert(FileRow).values(dict.fromkeys(names)).compile(connection)
    in_order = itemgetter(*[names.index(name) for name in statement.positiontup or []])
    driver(connection).executemany(statement.string, [in_order((snapshot, *file)) for file in sorted(files)])


def add_functions(connection: Connection, snapshot: int) -> None:
    definitions = (
        select(_FILE.c.id, _FILE.c.snapshot_id, _DEFINITION.c.id, _DEFINITION.c.body_id)
        .join(_UNIT, _UNIT.c.id == _FILE.c.unit_id)
        .join(_DEFINITION, _DEFINITION.c.bundle_id == _UNIT.c.definitions_id)
        .where(_FILE.c.snapshot_id == snapshot)
        .order_by(_FILE.c.path, _DEFINITION.c.pos)
    )
    connection.execute(
        insert(FunctionRow).from_select(["file_id", "snapshot_id", "definition_id", "body_id"], definitions)
    )


def remove_snapshots(connection: Connection, snapshots: Sequence[int]) -> None:
    for snapshot in snapshots:
        remove_profiles(connection, snapshot)
        files = select(FileRow.id).where(FileRow.snapshot_id == snapshot)
        connection.execute(delete(FunctionRow).where(FunctionRow.file_id.in_(files)))
        connection.execute(delete(FileRow).where(FileRow.snapshot_id == snapshot))
        connection.execute(delete(SnapshotRow).where(SnapshotRow.id == snapshot))


def remove_unused_content(connection: Connection) -> None:
    """Removes what no snapshot uses, from units and derived sets down to names.

    A pool is searched only if something that refers to it has gone.
    """
    run = connection.execute
    suspects = {"_unit", "_binding_set", "_depth_set", "_flow"}
    unused = Table("unused", MetaData(), Column("id", Integer, primary_key=True), prefixes=["TEMP"])
    unused.create(connection)
    for name, pool in reversed(POOLS.items()):
        if name not in suspects:
            continue
        run(delete(unused))
        run(insert(unused).from_select(["id"], select(pool.head.c.id)))
        for table in TABLES.values():
            for column, target in references(table).items():
                if target == name and column != OWNERS.get(table.name):
                    run(delete(unused).where(unused.c.id.in_(select(table.c[column]))))
        for key in pool.keys:
            if run(delete(key.table).where(key.in_(select(unused.c.id)))).rowcount:
                suspects.update(references(key.table).values())
    unused.drop(connection)
