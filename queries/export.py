"""The public views as typed Parquet: a folder a view, partitioned by snapshot."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Final, NamedTuple
from urllib.parse import quote

from codegendb.model.errors import CodegendbError, MissingExtra
from codegendb.model.schema.describing import SNAPSHOT, View
from codegendb.model.schema.views import VIEWS

_GROUP_ROWS: Final = 65_536  # a row group: long enough to compress well, and only tens of MB as Python tuples
# They describe the database, not one snapshot (`is_latest` changes), so each export writes them anew.
_REWRITTEN: Final = ("snapshots", *(name for name, view in VIEWS.items() if SNAPSHOT not in view.columns))


class Exported(NamedTuple):
    view: str
    snapshot: str | None
    rows: int


def export(
    connection: sqlite3.Connection, folder: Path, snapshots: Sequence[str], views: Sequence[str] = ()
) -> Iterator[Exported]:
    """Write each partition that is not there yet. A file appears only once it is whole."""
    try:
        import pyarrow  # noqa: F401
    except ImportError:
        raise MissingExtra("export", "parquet", "pyarrow") from None
    if unknown := set(views) - set(VIEWS):
        raise CodegendbError(f"there is no view {min(unknown)!r}; `codegendb schema` lists them")
    chosen = [view for name, view in VIEWS.items() if name in views or not views]
    for snapshot in snapshots:
        for view in chosen:
            file = folder / view.name / f"snapshot={quote(snapshot, safe='')}" / "data.parquet"
            if view.name not in _REWRITTEN and not file.exists():
                yield Exported(view.name, snapshot, _write(connection, view, snapshot, file))
    for view in chosen:
        if view.name in _REWRITTEN:
            yield Exported(view.name, None, _write(connection, view, None, folder / view.name / "data.parquet"))


def _write(connection: sqlite3.Connection, view: View, snapshot: str | None, file: Path) -> int:
    import pyarrow as pa
    import pyarrow.parquet as pq

    fields = list(_fields(view, is_partitioned=snapshot is not None))
    schema = pa.schema([(name, pa.type_for_alias(type)) for name, type, _ in fields])
    select = f"SELECT {', '.join(sql for _, _, sql in fields)} FROM main.{view.name}"
    cursor = (
        connection.execute(select)
        if snapshot is None
        else connection.execute(f"{select} WHERE snapshot = ?", [snapshot])
    )
    file.parent.mkdir(parents=True, exist_ok=True)
    partial, count = file.with_name(".data.partial"), 0
    try:
        with pq.ParquetWriter(partial, schema, compression="zstd") as writer:
            while rows := cursor.fetchmany(_GROUP_ROWS):
                columns: list[Any] = list(zip(*rows, strict=True))
                writer.write_batch(pa.record_batch(columns, schema=schema))
                count += len(rows)
        os.replace(partial, file)
    finally:
        partial.unlink(missing_ok=True)
    return count


def _fields(view: View, is_partitioned: bool) -> Iterator[tuple[str, str, str]]:
    """Each column's name, Arrow type and SQL. A partition's snapshot is in its folder's name."""
    for column in view.columns:
        name, sql = column.name, f'"{column.name}"'
        if column.type == "number":
            # No Parquet type holds both every 64-bit integer and every float.
            yield name, "int64", f"CASE typeof({sql}) WHEN 'integer' THEN {sql} END"
            yield f"{name}_real", "double", f"CASE typeof({sql}) WHEN 'real' THEN {sql} END"
        elif column.type == "integer":
            yield name, "int64", sql
        elif not (is_partitioned and column == SNAPSHOT):
            yield name, "string", f"CAST({sql} AS TEXT)" if column.type == "any" else sql
