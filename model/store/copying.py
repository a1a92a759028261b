"""Copies one database's content into another in SQL. What both have is kept once."""

import sqlite3
from typing import Final

from sqlalchemy import Table

from codegendb.model.schema.pools import ADDED_LATER, CACHES, POOLS, owner_column, references
from codegendb.model.store.target_rows import TARGET_TABLES

# An attached database stays so until the transaction ends, and SQLite attaches no more than this by default.
SOURCES_A_TRANSACTION: Final = 10


def copy_content(target: sqlite3.Connection, uri: str, number: int) -> None:
    """Within a transaction. For each pool, a temporary table (`ids_unit`...) maps the source's ids to the target's."""
    source = f"source{number}"
    target.execute("PRAGMA temp.cache_size = -65536")  # in KiB; the maps are read at random
    target.execute(f"ATTACH ? AS {source}", (uri,))
    for name, (head, members) in POOLS.items():
        if name in CACHES:
            continue
        ids = f"temp.ids{name}"
        target.execute(f"CREATE TABLE IF NOT EXISTS {ids} (old INTEGER PRIMARY KEY, new INTEGER, is_new INTEGER)")
        target.execute(f"DELETE FROM {ids}")
        [(last,)] = target.execute(f"SELECT coalesce(max(id), 0) FROM main.{name}")
        target.execute(
            f"INSERT INTO {ids} SELECT s.id, t.id, 0 FROM {source}.{name} s CROSS JOIN main.{name} t USING (digest)"
        )
        target.execute(
            f"""INSERT INTO {ids} SELECT id, {last} + row_number() OVER (ORDER BY id), 1
            FROM {source}.{name} WHERE id NOT IN (SELECT old FROM {ids})"""
        )
        _copy_rows(target, source, head, "id", ids)
        for table in members:
            if table.name not in CACHES:
                _copy_rows(target, source, table, owner_column(table), ids)
    target.execute(f"INSERT OR IGNORE INTO main._register SELECT * FROM {source}._register")
    for table in TARGET_TABLES:
        new_isas = f"isa NOT IN (SELECT isa FROM main.{table.name})"
        target.execute(f"INSERT INTO main.{table.name} SELECT * FROM {source}.{table.name} WHERE {new_isas}")


def _copy_rows(target: sqlite3.Connection, source: str, table: Table, key: str, ids: str) -> None:
    """Copies the rows whose `key` is new to the target, or all that it lacks if they may have been added since."""
    # With FAIL, SQLite keeps no journal to undo the one statement. An error undoes the whole transaction.
    on_conflict, wanted = ("IGNORE", "1") if table.name in ADDED_LATER else ("FAIL", "owner.is_new")
    names = [column.name for column in table.columns if column.name not in (key, "id")]
    pools = references(table)
    values = [
        f"(SELECT new FROM temp.ids{pools[name]} WHERE old = s.{name})" if name in pools else f"s.{name}"
        for name in names
    ]
    target.execute(
        f"""INSERT OR {on_conflict} INTO main.{table.name} ({", ".join([key, *names])})
        SELECT {", ".join(["owner.new", *values])}
        FROM {ids} owner CROSS JOIN {source}.{table.name} s ON s.{key} = owner.old WHERE {wanted}"""
    )
