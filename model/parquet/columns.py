"""The columns that a private table has in Parquet, where each has one type."""

from functools import cache
from typing import Final

from sqlalchemy import Float, Integer, Table

from codegendb.model.parquet.writing import BIGINT, DOUBLE, VARCHAR, CopiedColumn, CopiedTable
from codegendb.model.schema.pools import OWNERS, TABLES, references
from codegendb.model.schema.tables.base import Number

# No view reads the memos.
COPIED_TABLES: Final = {name: table for name, table in TABLES.items() if name != "_memo"}


@cache
def copied(name: str) -> CopiedTable:
    """SQLAlchemy's names are of its own subclass of `str`. These are plain, so that a worker need not import it."""
    columns = _columns_of(COPIED_TABLES[name])
    # SQLite's JSON rounds a real number, so a table that has one is copied row by row.
    is_grouped = name in OWNERS and all(each.type != DOUBLE for each in columns)
    return CopiedTable(str(name), columns, str(OWNERS[name]) if is_grouped else None)


def _columns_of(table: Table) -> list[CopiedColumn]:
    found, targets = [], references(table) | {"id": table.name}
    for column in table.columns:
        name = str(column.name)
        if isinstance(column.type, Number):
            # No Parquet type holds both every 64-bit integer and every float.
            found.append(CopiedColumn(name, BIGINT, f"iif(typeof({name}) = 'integer', {name}, NULL)"))
            found.append(CopiedColumn(f"{name}_real", DOUBLE, f"iif(typeof({name}) = 'real', {name}, NULL)"))
        elif column.info.get("may_hold_text"):
            found.append(CopiedColumn(name, VARCHAR, f"CAST({name} AS TEXT)"))
        elif name != "digest":
            type = (
                BIGINT
                if isinstance(column.type, Integer) or column.foreign_keys
                else DOUBLE
                if isinstance(column.type, Float)
                else VARCHAR
            )
            found.append(CopiedColumn(name, type, name, str(targets[name]) if name in targets else None))
    return found
