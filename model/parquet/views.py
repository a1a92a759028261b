"""The statements that give DuckDB the public views."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import Final

from codegendb.model.parquet.columns import COPIED_TABLES, copied
from codegendb.model.parquet.writing import BIGINT, DOUBLE, VARCHAR
from codegendb.model.schema.describing import View
from codegendb.model.schema.dialects import Translation
from codegendb.model.schema.instruction_text import PATCH_ROWS

_TYPES: Final = {"integer": BIGINT, "number": BIGINT, "real": DOUBLE, "text": VARCHAR, "json": VARCHAR, "any": VARCHAR}


def quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def table_sql(name: str, files: Collection[str], snapshot_ids: Collection[int] | None = None) -> str:
    """Makes a private table of its files. With `snapshot_ids`, the public views then show only those snapshots."""
    rows = _rows_of(name, files)
    if name == "_instruction":
        # DuckDB hashes the side of a join that it takes for the smaller, and underestimates our joins many times over.
        # Told that there is no end of instructions, it streams them and never holds them in memory.
        endless = _rows_of(name, files, f", explicit_cardinality = {10**12}")
        return f"{_view(name, endless)};\n{_view(PATCH_ROWS, rows)}"
    if files and snapshot_ids is not None and "snapshot_id" in COPIED_TABLES[name].columns:
        rows += f" WHERE snapshot_id IN ({', '.join(map(str, snapshot_ids)) or 'NULL'})"
    return _view(name, rows)


def _rows_of(table: str, files: Collection[str], options: str = "") -> str:
    if files:
        return f"SELECT * FROM read_parquet([{', '.join(map(quoted, files))}], hive_partitioning = false{options})"
    nothing = ", ".join(f'CAST(NULL AS {each.type}) AS "{each.name}"' for each in copied(table).columns)
    return f"SELECT {nothing} WHERE false"


def _view(name: str, select: str) -> str:
    return f"CREATE OR REPLACE TEMP VIEW {name} AS {select}".rstrip()


def view_sql(view: View) -> str:
    translation = Translation()
    source = translation.of(view.source)
    columns = ",\n  ".join(_columns(view, translation))
    ending = translation.of(view.ending)
    return _view(view.name, f"SELECT\n  {columns}\n{source}\n{translation.joins()}{ending}")


def tables_read_by(statements: Iterable[str]) -> set[str]:
    return {word for each in statements for word in re.findall(r"\b_\w+", each.lower()) if word in COPIED_TABLES}


def _columns(view: View, translation: Translation) -> Iterator[str]:
    for each in view.columns:
        yield f'CAST({translation.of(each.sql)} AS {_TYPES[each.type]}) AS "{each.name}"'
    yield from (f'{each.sql}_real AS "{each.name}_real"' for each in view.columns if each.type == "number")
