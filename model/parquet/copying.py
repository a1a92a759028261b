"""Does one task of staging. This needs no SQLAlchemy, so its processes start fast."""

import sqlite3
from collections import defaultdict
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from codegendb.model.parquet.imports import spare_imports
from codegendb.model.parquet.writing import CopiedTable, write_table


class Task(NamedTuple):
    table: CopiedTable
    condition: str
    file: Path
    offsets: Mapping[str, int]
    pools: Mapping[str, str]  # by column, the pool to which it refers


class Copied(NamedTuple):
    task: Task
    referred_to: dict[str, list[int]] | None  # by pool; None if there were no rows


def copier(connection: sqlite3.Connection) -> "partial[Copied]":
    return partial(_copy, connection)


def copier_of_worker(connection: sqlite3.Connection) -> "partial[Copied]":
    spare_imports()
    return copier(connection)


def _copy(connection: sqlite3.Connection, task: Task) -> Copied:
    if not write_table(connection, task.table, task.condition, task.file, task.offsets):
        return Copied(task, None)
    import pyarrow.parquet as pq

    found: defaultdict[str, list[Any]] = defaultdict(list)
    with open(task.file, "rb") as stream:
        columns = pq.ParquetFile(stream).read(list(task.pools), use_threads=False)
    for column, pool in task.pools.items():
        found[pool] += columns[column].unique().drop_null().to_pylist()
    return Copied(task, dict(found))
