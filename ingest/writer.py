"""The one writer: it adds to the pools what they lack, and swaps digests for row ids."""

import marshal
from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from pathlib import Path
from typing import Any, Final

from sqlalchemy import Connection, Table
from sqlalchemy.exc import IntegrityError, InterfaceError, ProgrammingError

from codegendb.ingest import bulk
from codegendb.ingest.batch import Columns, entry, member_table, pack
from codegendb.ingest.output import PART_OF_TABLE
from codegendb.ingest.task import Result, batches, failure
from codegendb.model.fingerprint import RECIPE
from codegendb.model.pools import POOLS, TABLES, references

_CACHED_IDS: Final = 60_000
_DIGESTS_A_QUERY: Final = 512
_PARTS: Final = tuple(dict.fromkeys(PART_OF_TABLE.values()))
# What a reader's mistake on odd input can cause, as against a fault of the database or the disk.
_BAD_ROWS: Final = (IntegrityError, InterfaceError, ProgrammingError, OverflowError, ValueError, KeyError)


class Writer:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._ids: dict[str, dict[bytes | None, int | None]] = {}
        self._last_id: dict[str, int] = {}
        self._references = {name: references(table) for name, table in TABLES.items()}
        self._forget_ids()

    def known_units(self, keys: Iterable[bytes]) -> dict[bytes, int]:
        return self._look_up("_unit", list(keys))

    def add_unit(self, key: bytes | None, format: str | None, result: Result, spool: Path | None = None) -> int:
        """Store a file's result, under `key` if it is repeatable. Rows that cannot be stored fail that file alone."""
        run = self._connection.exec_driver_sql
        run("SAVEPOINT unit")
        try:
            unit = self._add_unit(key, format, result, spool)
        except _BAD_ROWS as error:
            run("ROLLBACK TO unit")
            self._forget_ids()
            cause = getattr(error, "orig", error)
            unit = self._add_unit(None, format, failure(f"what was read cannot be stored: {cause!r:.300}"), None)
        run("RELEASE unit")
        return unit

    def _add_unit(self, key: bytes | None, format: str | None, result: Result, spool: Path | None) -> int:
        parts = dict.fromkeys(result.parts.values(), pack(((),)))
        new_parts = self._add_entries("_part", parts)
        if new_parts and spool is not None:
            wanted = {table: result.parts[part] for table, part in PART_OF_TABLE.items() if part in result.parts}
            for batch in batches(spool):
                self._add_batch(batch, {table: part for table, part in wanted.items() if part in new_parts})
        head = (format, result.status, result.isa, result.target, result.producer, result.data_layout, RECIPE)
        own_digest, payload = entry(((*head, *map(result.parts.get, _PARTS)), member_table(result.diagnostics)))
        key = key if key is not None and result.is_repeatable else own_digest
        self._add_entries("_unit", {key: payload})
        unit = self._ids["_unit"][key]
        assert unit is not None
        return unit

    def _add_batch(self, batch: bytes, new_parts: dict[str, bytes]) -> None:
        pools, runs = marshal.loads(batch)
        for pool, entries in pools.items():
            self._add_entries(pool, entries)
        for name, data in runs:
            if name in new_parts:
                table, columns = TABLES[name], marshal.loads(data)
                part = [self._ids["_part"][new_parts[name]]] * len(columns[0])
                names = [column.name for column in table.columns if column.name not in ("id", "part_id")]
                self._insert(table, {"part_id": part}, names, columns)

    def _add_entries(self, pool: str, entries: dict[bytes, bytes]) -> set[bytes]:
        """Afterwards every entry has an id in `_ids`, until this pool's next turn. Returns those that were new."""
        if len(self._ids[pool]) > _CACHED_IDS:
            self._ids[pool] = {None: None}
        ids = self._ids[pool]
        new = [key for key in entries if key not in ids]
        if len(ids) <= self._last_id[pool]:  # or else the whole pool is in the cache
            ids.update(self._look_up(pool, new).items())
            new = [key for key in new if key not in ids]
        if not new:
            return set()
        first = self._last_id[pool] + 1
        self._last_id[pool] += len(new)
        new_ids = range(first, first + len(new))
        ids.update(zip(new, new_ids, strict=True))
        head, members = POOLS[pool]
        heads, *contents = zip(*[marshal.loads(entries[key]) for key in new], strict=True)
        keys = {"id": new_ids, "digest": list(map(bytearray, new))}
        self._insert(head, keys, head.columns.keys()[2:], list(zip(*heads, strict=True)))
        for table, content in zip(members, contents, strict=False):
            self._insert_members(table, new_ids, content)
        return set(new)

    def _insert_members(self, table: Table, owners: Sequence[int], contents: Sequence[Sequence[Any]]) -> None:
        filled = [content for content in contents if content[0]]
        if not filled:
            return
        owner, position, *names = table.columns.keys()
        counts = [content[0] for content in contents]
        keys = {
            owner: list(chain.from_iterable(map(repeat, owners, counts))),
            position: list(chain.from_iterable(map(range, counts))),
        }
        lengths, *pieces = zip(*filled, strict=True)
        columns = []
        for column in pieces:
            if any(column) and not all(column):
                column = tuple(piece or [None] * length for piece, length in zip(column, lengths, strict=True))
            columns.append(list(chain.from_iterable(column)))
        self._insert(table, keys, names, columns)

    def _insert(self, table: Table, keys: dict[str, Any], names: Sequence[str], columns: Columns) -> None:
        values: dict[str, Sequence[Any]] = dict(zip(names, columns, strict=True))
        for name, pool in self._references[table.name].items():
            if name in values:
                values[name] = list(map(self._ids[pool].__getitem__, values[name]))
        bulk.insert(self._connection, table, keys | values)

    def _look_up(self, pool: str, digests: list[bytes]) -> dict[bytes, int]:
        found: dict[bytes, int] = {}
        for start in range(0, len(digests), _DIGESTS_A_QUERY):
            some = digests[start : start + _DIGESTS_A_QUERY]
            # Padded to a power of two, so that few statements are compiled.
            some += some[:1] * ((1 << (len(some) - 1).bit_length()) - len(some))
            select = f"SELECT digest, id FROM {pool} WHERE digest IN ({','.join('?' * len(some))})"
            found.update(self._connection.exec_driver_sql(select, tuple(map(bytearray, some))).all())
        return found

    def _forget_ids(self) -> None:
        for pool in POOLS:
            self._ids[pool] = {None: None}
            self._last_id[pool] = self._connection.exec_driver_sql(f"SELECT max(id) FROM {pool}").scalar() or 0
