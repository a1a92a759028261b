"""How the tables hang together, read off the models."""

from typing import Final, NamedTuple

from sqlalchemy import Table

from codegendb.model.schema.tables import Base

TABLES: Final = Base.metadata.tables


class Pool(NamedTuple):
    head: Table
    members: tuple[Table, ...]  # the tables whose rows belong to a row of `head`, in the models' order


def references(table: Table) -> dict[str, str]:
    """Each foreign key, with the table that it names."""
    return {column.name: key.column.table.name for column in table.columns for key in column.foreign_keys}


def owner_column(table: Table) -> str:
    return next(iter(references(table)))


def _members(head: Table) -> tuple[Table, ...]:
    return tuple(
        table
        for table in TABLES.values()
        if "digest" not in table.columns and next(iter(references(table).values()), None) == head.name
    )


# A pool refers only to those before it.
POOLS: Final = {name: Pool(table, _members(table)) for name, table in TABLES.items() if "digest" in table.columns}
