"""Copies rows of the private tables from SQLite to Parquet."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Final, NamedTuple

from codegendb.model.groups import in_groups, in_groups_by_weight
from codegendb.model.whole_files import replacing

BIGINT: Final = "BIGINT"
DOUBLE: Final = "DOUBLE"
VARCHAR: Final = "VARCHAR"
_ARROW_TYPES: Final = {BIGINT: "int64", DOUBLE: "double", VARCHAR: "string"}
_ROWS_AT_ONCE: Final = 2048  # so few stay in the processor's cache as Python's tuples
_PACKED_ROWS_AT_ONCE: Final = 16_384
# A row group is what one of DuckDB's threads scans. The second limit is for tables of long texts.
_ROW_GROUP_ROWS: Final = 122_880
_ROW_GROUP_BYTES: Final = 64 << 20
# A pack is the rows of one owner, such as a body's instructions, fetched together. These limits are in rows.
_LEAST_MEAN_PACK: Final = 8
_LARGEST_PACK: Final = 250_000


class CopiedColumn(NamedTuple):
    name: str
    type: str  # as DuckDB calls it
    sql: str  # in SQLite
    holds_ids_of: str | None = None  # a table


class CopiedTable(NamedTuple):
    name: str
    columns: list[CopiedColumn]
    grouped_by: str | None = None  # the column by which its rows may be fetched in packs, as JSON


def write_table(
    connection: sqlite3.Connection, table: CopiedTable, condition: str, file: Path, offsets: Mapping[str, int]
) -> bool:
    """Returns whether any row meets the condition. If none does, there is no file.

    `offsets` has, by a table's name, what is added to its ids, here and in the columns that refer to it.
    """
    values = [
        f"{each.sql} + {offset}" if (offset := offsets.get(each.holds_ids_of or "")) else each.sql
        for each in table.columns
    ]
    source = f"FROM main.{table.name} WHERE {condition}"
    grouped = f"{source} GROUP BY {table.grouped_by}"
    if table.grouped_by is not None and _has_handy_packs(connection, grouped):
        # Python's sqlite3 takes several locks for each cell, so a JSON array of a pack's cells comes in half the time.
        arrays = ", ".join(f"json_group_array({each})" for each in values)
        with (
            suppress(sqlite3.DataError),  # a pack has more text than one of SQLite's strings can hold
            closing(connection.execute(f"SELECT count(*), {arrays} {grouped}")) as packs,
        ):
            return _write(_batches_of_packs(packs, table), table, file)
    with closing(connection.execute(f"SELECT {', '.join(values)} {source}")) as rows:
        return write_rows(rows, table, file)


def _has_handy_packs(connection: sqlite3.Connection, grouped: str) -> bool:
    """A pack is held in memory whole, and tiny ones cost more than their rows do."""
    query = f"SELECT avg(size) >= ? AND max(size) <= ? FROM (SELECT count(*) AS size {grouped})"
    return bool(connection.execute(query, (_LEAST_MEAN_PACK, _LARGEST_PACK)).fetchone()[0])


def write_rows(rows: Iterator[tuple[Any, ...]], table: CopiedTable, file: Path) -> bool:
    return _write(_batches_of_rows(rows, table), table, file)


def _batches_of_rows(rows: Iterator[tuple[Any, ...]], table: CopiedTable) -> Iterator[Any]:
    for some in in_groups(rows, _ROWS_AT_ONCE):
        import pyarrow as pa

        yield pa.RecordBatch.from_struct_array(pa.array(some, pa.struct(_fields_of(table))))


def _batches_of_packs(packs: Iterator[tuple[Any, ...]], table: CopiedTable) -> Iterator[Any]:
    """A pack comes as its number of rows, and then a JSON array for each column."""
    for some in in_groups_by_weight(((arrays, count) for count, *arrays in packs), _PACKED_ROWS_AT_ONCE):
        yield _batch_of_arrays(some, table)


def _batch_of_arrays(packs: list[list[str]], table: CopiedTable) -> Any:
    import pyarrow as pa

    columns = []
    for column, arrays in zip(table.columns, zip(*packs, strict=True), strict=True):
        cells = ",".join([array[1:-1] for array in arrays])
        columns.append(_integers(cells) if column.type == BIGINT else json.loads(f"[{cells}]"))
    return pa.RecordBatch.from_arrays(columns, schema=pa.schema(_fields_of(table)))


def _integers(cells: str) -> Any:
    """Arrow reads JSON's integers and nulls as a column of CSV, with no Python object for each."""
    import pyarrow as pa
    from pyarrow import csv

    # The text is copied to Arrow's memory, since a thread of Arrow's frees it, and must not need Python to do so.
    text = pa.scalar(cells.replace(",", "\n"), pa.large_string()).as_buffer()
    table = csv.read_csv(
        pa.BufferReader(text),
        csv.ReadOptions(use_threads=False, column_names=["cell"]),
        convert_options=csv.ConvertOptions(column_types={"cell": pa.int64()}, null_values=["null"]),
    )
    return table["cell"].combine_chunks()


def _fields_of(table: CopiedTable) -> list[tuple[str, Any]]:
    import pyarrow as pa

    return [(each.name, pa.type_for_alias(_ARROW_TYPES[each.type])) for each in table.columns]


def _write(batches: Iterator[Any], table: CopiedTable, file: Path) -> bool:
    if (batch := next(batches, None)) is None:
        return False
    import pyarrow as pa
    import pyarrow.parquet as pq

    options = {
        "compression": "zstd",
        "column_encoding": {each.name: "DELTA_BINARY_PACKED" for each in table.columns if each.type == BIGINT},
        "use_dictionary": [each.name for each in table.columns if each.type != BIGINT],
    }
    with (
        replacing(file) as partial,
        open(partial, "wb") as stream,
        pq.ParquetWriter(stream, batch.schema, **options) as writer,
    ):
        while batch is not None:
            group, rows, size = list[Any](), 0, 0
            while batch is not None and rows < _ROW_GROUP_ROWS and size < _ROW_GROUP_BYTES:
                group.append(batch)
                rows, size, batch = rows + batch.num_rows, size + batch.nbytes, next(batches, None)
            writer.write_table(pa.Table.from_batches(group))
    return True
