"""Copying a private table to Parquet."""

import sqlite3
from contextlib import closing

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from codegendb.model.parquet import writing
from codegendb.model.parquet.writing import BIGINT, VARCHAR, CopiedColumn, CopiedTable, write_table

pq = pytest.importorskip("pyarrow.parquet")

COLUMNS = [CopiedColumn(name, type, name) for name, type in (("owner", BIGINT), ("number", BIGINT), ("text", VARCHAR))]
ROW = st.tuples(st.integers(1, 5), st.none() | st.integers(-(2**63), 2**63 - 1), st.none() | st.text())


@pytest.mark.parametrize("grouped_by", [None, "owner"])
@settings(deadline=None, derandomize=True)
@given(rows=st.lists(ROW, max_size=30))
@example(rows=[(1, 2**63 - 1, 'a\0b\\"\n\U0001f600'), (1, -(2**63), "[1]"), (2, None, "null"), (2, 0, "")])
def test_each_value_arrives_as_it_is_stored(tmp_path_factory, grouped_by, rows):
    file = tmp_path_factory.mktemp("copy") / "rows.parquet"
    with closing(sqlite3.connect(":memory:")) as connection, pytest.MonkeyPatch.context() as patch:
        patch.setattr(writing, "_ROWS_AT_ONCE", 4)
        patch.setattr(writing, "_PACKED_ROWS_AT_ONCE", 4)
        patch.setattr(writing, "_ROW_GROUP_ROWS", 10)
        patch.setattr(writing, "_LEAST_MEAN_PACK", 2)
        connection.execute("CREATE TABLE t (owner INTEGER, number INTEGER, text TEXT)")
        connection.executemany("INSERT INTO t VALUES (?, ?, ?)", rows)
        assert write_table(connection, CopiedTable("t", COLUMNS, grouped_by), "1", file, {}) == bool(rows)
    found = [tuple(row.values()) for row in pq.read_table(file).to_pylist()] if file.exists() else []
    assert sorted(found, key=repr) == sorted(rows, key=repr)


def test_a_pack_with_too_much_text_for_sqlite_is_copied_by_rows(tmp_path, monkeypatch):
    rows = [(owner, n, "x" * length) for owner, length in ((1, 1), (2, 1), (3, 1), (4, 500)) for n in range(10)]
    monkeypatch.setattr(writing, "_PACKED_ROWS_AT_ONCE", 4)
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute("CREATE TABLE t (owner INTEGER, number INTEGER, text TEXT)")
        connection.executemany("INSERT INTO t VALUES (?, ?, ?)", rows)
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 1000)
        assert write_table(connection, CopiedTable("t", COLUMNS, "owner"), "1", tmp_path / "rows.parquet", {})
    assert [tuple(row.values()) for row in pq.read_table(tmp_path / "rows.parquet").to_pylist()] == rows
    assert [each.name for each in tmp_path.iterdir()] == ["rows.parquet"]
