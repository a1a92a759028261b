"""Adding and removing the thin rows that make a snapshot, and the content that none uses any more."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select

from codegendb.model.schema.pools import POOLS, TABLES, owner_column, references
from codegendb.model.schema.tables import DefinitionRow, FileRow, FunctionRow, SnapshotRow, UnitRow


class File(NamedTuple):
    path: str
    unit_id: int
    size: int | None
    sha256: str | None


def next_seq(connection: Connection, series: str) -> int:
    return (connection.scalar(select(func.max(SnapshotRow.seq)).where(SnapshotRow.series == series)) or 0) + 1


def add_snapshot(connection: Connection, values: Mapping[str, object], files: Iterable[File]) -> int:
    """Ids follow the order of paths, so they do not depend on which file was read first."""
    snapshot = connection.execute(insert(SnapshotRow), values).lastrowid
    if rows := [{"snapshot_id": snapshot, **file._asdict()} for file in sorted(files)]:
        connection.execute(insert(FileRow), rows)
    definitions = (
        select(FileRow.id, FileRow.snapshot_id, DefinitionRow.id, DefinitionRow.body_id)
        .join(UnitRow, UnitRow.id == FileRow.unit_id)
        .join(DefinitionRow, DefinitionRow.bundle_id == UnitRow.definitions_id)
        .where(FileRow.snapshot_id == snapshot)
        .order_by(FileRow.path, DefinitionRow.pos)
    )
    connection.execute(
        insert(FunctionRow).from_select(["file_id", "snapshot_id", "definition_id", "body_id"], definitions)
    )
    return snapshot


def remove_snapshots(connection: Connection, snapshots: Sequence[int]) -> None:
    for snapshot in snapshots:
        files = select(FileRow.id).where(FileRow.snapshot_id == snapshot)
        connection.execute(delete(FunctionRow).where(FunctionRow.file_id.in_(files)))
        connection.execute(delete(FileRow).where(FileRow.snapshot_id == snapshot))
        connection.execute(delete(SnapshotRow).where(SnapshotRow.id == snapshot))


def remove_unused_content(connection: Connection) -> None:
    """From units down to names. A pool is searched only if something that refers to it has gone."""
    run = connection.exec_driver_sql
    suspects = {"_unit"}
    run("CREATE TEMP TABLE unused (id INTEGER PRIMARY KEY)")
    for name, (head, members) in reversed(POOLS.items()):
        if name not in suspects:
            continue
        run("DELETE FROM unused")
        run(f"INSERT INTO unused SELECT id FROM {name}")
        for table in TABLES.values():
            for column, target in references(table).items():
                if target == name and not (table in members and column == owner_column(table)):
                    run(f"DELETE FROM unused WHERE id IN (SELECT {column} FROM {table.name})")
        for table, key in [*((table, owner_column(table)) for table in members), (head, "id")]:
            if run(f"DELETE FROM {table.name} WHERE {key} IN unused").rowcount:
                suspects.update(references(table).values())
    run("DROP TABLE unused")
