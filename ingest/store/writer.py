"""The one writer: it adds to the pools what they lack, and swaps digests for row ids."""

import marshal
import sqlite3
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Final

from sqlalchemy import Connection, Table

from codegendb.ingest.rows.batch import entry, member_table, pack
from codegendb.ingest.rows.columns import gathered, looked_up, owners_and_positions, transposed
from codegendb.ingest.rows.output import BUNDLE_OF_TABLE
from codegendb.ingest.run.task import Result, batches, failure
from codegendb.ingest.store import bulk
from codegendb.model.canonical.fingerprint import RECIPE
from codegendb.model.schema.pools import POOLS, TABLES, owner_column, references
from codegendb.model.store.writing import driver

_CACHED_IDS: Final = 60_000
_DIGESTS_A_QUERY: Final = 512
_BUNDLES: Final = tuple(dict.fromkeys(BUNDLE_OF_TABLE.values()))
_REFERENCES: Final = {name: references(table) for name, table in TABLES.items()}
_COLUMNS: Final = {name: table.columns.keys() for name, table in TABLES.items()}
# What a reader's mistake on odd input can cause, as against a fault of the database or the disk.
_BAD_ROWS: Final = (sqlite3.IntegrityError, sqlite3.DataError, sqlite3.ProgrammingError, OverflowError, ValueError)


class _Ids(dict[bytes | None, int | None]):
    """One pool's ids by digest: a bounded cache that fetches what it lacks."""

    def __init__(self, connection: sqlite3.Connection, pool: str) -> None:
        super().__init__({None: None})
        self._connection = connection
        self._pool = pool
        self.last: int = connection.execute(f"SELECT coalesce(max(id), 0) FROM {pool}").fetchone()[0]

    def __missing__(self, key: bytes) -> int:
        [found] = self.stored([key]).values()
        self[key] = found
        return found

    def claim(self, keys: Iterable[bytes]) -> list[bytes]:
        """Give the next ids to the keys that the pool lacks, and return those keys."""
        if len(self) > _CACHED_IDS:
            self.clear()
            self[None] = None
        new = [key for key in keys if key not in self]
        if len(self) <= self.last:  # or else the whole pool is here
            self.update(self.stored(new).items())
            new = [key for key in new if key not in self]
        self.update(zip(new, range(self.last + 1, self.last + 1 + len(new)), strict=True))
        self.last += len(new)
        return new

    def stored(self, keys: list[bytes]) -> dict[bytes, int]:
        found: dict[bytes, int] = {}
        for start in range(0, len(keys), _DIGESTS_A_QUERY):
            some = keys[start : start + _DIGESTS_A_QUERY]
            # Padded to a power of two, so that few statements are compiled.
            some += some[:1] * ((1 << (len(some) - 1).bit_length()) - len(some))
            select = f"SELECT digest, id FROM {self._pool} WHERE digest IN ({','.join('?' * len(some))})"
            found.update(self._connection.execute(select, _bindable(some)))
        return found


class Writer:
    def __init__(self, connection: Connection) -> None:
        self._connection = driver(connection)
        self._forget_ids()

    def known_units(self, keys: Iterable[bytes]) -> dict[bytes, int]:
        return self._ids["_unit"].stored(list(keys))

    def add_unit(self, key: bytes | None, format: str | None, result: Result, spool: Path | None = None) -> int:
        """Store a file's result, under `key` if it is repeatable. Rows that cannot be stored fail that file alone."""
        before = {pool: ids.last for pool, ids in self._ids.items()}
        try:
            return self._add_unit(key, format, result, spool)
        except _BAD_ROWS as error:
            self._undo(before)
            return self._add_unit(None, format, failure(f"what was read cannot be stored: {error!r:.300}"), None)

    def _undo(self, last_ids: dict[str, int]) -> None:
        """Pools only grow, so this needs no savepoint, which would copy every index page that a file touches."""
        for pool, (head, members) in POOLS.items():
            for table, key in [(head, "id"), *((member, owner_column(member)) for member in members)]:
                self._connection.execute(f"DELETE FROM {table.name} WHERE {key} > ?", (last_ids[pool],))
        self._forget_ids()

    def _forget_ids(self) -> None:
        self._ids = {pool: _Ids(self._connection, pool) for pool in POOLS}

    def _add_unit(self, key: bytes | None, format: str | None, result: Result, spool: Path | None) -> int:
        new_bundles = self._add_entries("_bundle", dict.fromkeys(result.bundles.values(), pack(((),))))
        if new_bundles and spool is not None:
            wanted = {
                table: result.bundles[bundle] for table, bundle in BUNDLE_OF_TABLE.items() if bundle in result.bundles
            }
            for batch in batches(spool):
                self._add_batch(batch, {table: bundle for table, bundle in wanted.items() if bundle in new_bundles})
        head = (format, result.status, result.isa, result.target, result.producer, result.data_layout, RECIPE)
        own_digest, payload = entry(((*head, *map(result.bundles.get, _BUNDLES)), member_table(result.diagnostics)))
        key = key if key is not None and result.is_repeatable else own_digest
        self._add_entries("_unit", {key: payload})
        unit = self._ids["_unit"][key]
        assert unit is not None
        return unit

    def _add_batch(self, batch: bytes, new_bundles: dict[str, bytes]) -> None:
        pools, runs = marshal.loads(batch)
        for pool, entries in pools.items():
            self._add_entries(pool, entries)
        for table, data in runs:
            if table in new_bundles:
                columns = marshal.loads(data)
                bundle = [self._ids["_bundle"][new_bundles[table]]] * len(columns[0])
                names = [name for name in _COLUMNS[table] if name not in ("id", "bundle_id")]
                self._insert(table, {"bundle_id": bundle}, names, columns)

    def _add_entries(self, pool: str, entries: dict[bytes, bytes]) -> list[bytes]:
        """Returns those that were new."""
        first = self._ids[pool].last + 1
        new = self._ids[pool].claim(entries)
        if new:
            heads, *members = transposed([marshal.loads(entries[key]) for key in new])
            keys = {"id": list(range(first, first + len(new))), "digest": _bindable(new)}
            self._insert(pool, keys, _COLUMNS[pool][2:], transposed(heads))
            for table, contents in zip(POOLS[pool].members, members, strict=False):
                self._insert_members(table, first, contents)
        return new

    def _insert_members(self, table: Table, first_owner: int, contents: list[Any]) -> None:
        owner, position, *names = _COLUMNS[table.name]
        keys = dict(zip((owner, position), owners_and_positions(first_owner, contents), strict=True))
        self._insert(table.name, keys, names, [gathered(contents, 1 + n) for n in range(len(names))])

    def _insert(self, table: str, keys: dict[str, Any], names: Sequence[str], columns: list[list[object]]) -> None:
        values = dict(zip(names, columns, strict=True))
        for name, pool in _REFERENCES[table].items():
            if name in values:
                values[name] = looked_up(values[name], self._ids[pool])
        bulk.insert(self._connection, table, keys | values)


def _bindable(digests: list[bytes]) -> list[bytearray]:
    """Python looks for an adapter before it binds bytes, but not before a bytearray."""
    return list(map(bytearray, digests))
