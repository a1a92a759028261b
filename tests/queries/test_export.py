import shutil
from collections import Counter

import pytest

from codegendb.model.schema.views import VIEWS
from support import cli, index

pytest.importorskip("pyarrow", reason="the parquet extra is not installed")
duckdb = pytest.importorskip("duckdb", reason="DuckDB is not installed")

WIDE = "define double @f(i64 %x) {\n  %y = add i64 %x, 9007199254740993\n  ret double 1.5\n}\n"


def test_duckdb_gives_the_same_answers_and_only_new_snapshots_are_added(tmp_path, examples):
    db, folder = shutil.copy(examples.db, tmp_path / "test.db"), tmp_path / "warehouse"
    assert "added 1 snapshot " in cli("export", folder, "--db", db).stderr
    written = {file: file.stat().st_mtime_ns for file in folder.glob("*/snapshot=first/*")}
    sqlite = index(tmp_path, {"wide.ll": WIDE}, snapshot="../odd: name")
    assert "added 1 snapshot " in cli("export", folder, "--db", db).stderr
    assert written == {file: file.stat().st_mtime_ns for file in written}

    warehouse = duckdb.connect()
    for name, view in VIEWS.items():
        warehouse.execute(f"CREATE VIEW {name} AS FROM read_parquet('{folder}/{name}/**/*.parquet')")
        columns = ", ".join(f'"{column.name}"' for column in view.columns if column.type not in ("number", "any"))
        select = f"SELECT {columns} FROM {name}"
        assert Counter(warehouse.execute(select).fetchall()) == Counter(sqlite.rows(select)), name
    numbers = "SELECT value, value_real FROM operands WHERE path = 'wide.ll' AND kind = 'immediate' ORDER BY idx"
    assert warehouse.execute(numbers).fetchall() == [(9007199254740993, None), (None, 1.5)]
