"""Stores a snapshot's bindings, once all its files are there. Equal sets of them are stored once."""

import sqlite3
from collections.abc import Sequence
from hashlib import blake2b
from typing import Final

from sqlalchemy import Connection, bindparam, insert, update

from codegendb.model.binding.binder import Binder, BindingSet
from codegendb.model.binding.files import File, NamedCall, files_of
from codegendb.model.schema.driver import driver
from codegendb.model.schema.pools import TABLES

_Row = tuple[object, ...]

# The order in which a row here has its values.
_COLUMNS: Final = {
    "_path": ("digest", "path"),
    "_binding_set": ("digest",),
    "_binding": ("binding_set_id", "name_id", "pos", "provider_id", "target", "program_id"),
    "_loaded_library": ("binding_set_id", "pos", "library_id"),
    "_unresolved": ("binding_set_id", "symbol"),
    "_named_call": ("binding_set_id", "pos", *NamedCall._fields),
}
_PREVIOUS: Final = """SELECT earlier.id FROM _snapshot own CROSS JOIN _snapshot earlier
  ON earlier.series = own.series AND earlier.seq < own.seq
WHERE own.id = ? ORDER BY earlier.seq DESC LIMIT 1"""
_SETS: Final = "SELECT path, binding_set_id FROM _file WHERE snapshot_id = ? AND binding_set_id NOT NULL"


def bind_snapshots(connection: Connection, snapshots: list[int]) -> None:
    """The snapshot before each in its series must be bound already, since an unchanged night takes its sets."""
    reader, file = driver(connection), TABLES["_file"]
    marking = (
        update(file)
        .values(binding_set_id=bindparam("set"))
        .where(file.c.snapshot_id == bindparam("snapshot"), file.c.path == bindparam("importer"))
    )
    for snapshot in snapshots:
        files, previous = files_of(reader, snapshot), reader.execute(_PREVIOUS, (snapshot,)).fetchone()
        if previous is not None and files_of(reader, previous[0]) == files:
            sets = dict(reader.execute(_SETS, previous))
        else:
            sets = _Pools(connection, reader).bind(files)
        # `execute` would handle each value in Python, at several times the cost of storing it.
        reader.executemany(marking.compile(connection).string, [(key, snapshot, path) for path, key in sets.items()])


class _Pools:
    def __init__(self, connection: Connection, reader: sqlite3.Connection) -> None:
        self._connection = connection
        self._reader = reader
        self._paths: dict[str | None, int | None] = {None: None}
        self._inserts: dict[str, tuple[str, list[int]]] = {}

    def bind(self, files: list[File]) -> dict[str, int]:
        """By path, the id of each file's set. A file that has nothing to do with others has none."""
        binder = Binder(self._reader, files)
        return {file.path: self._binding_set(found) for file in files if any(found := binder.bind(file))}

    def _binding_set(self, found: BindingSet) -> int:
        """The digest is of ids. Those keep their meaning while the set refers to them, and `merge` copies no set."""
        path = self._path
        members: dict[str, list[_Row]] = {
            "_binding": [
                (name_id, pos, path(each.provider), each.function, path(each.program))
                for name_id, bindings in sorted(found.bindings.items())
                for pos, each in enumerate(bindings)
            ],
            "_loaded_library": [(pos, path(each)) for pos, tied in enumerate(found.libraries, 1) for each in tied],
            "_unresolved": [(pos,) for pos in found.unresolved],
            "_named_call": [(pos, *call) for pos, call in enumerate(found.named_calls)],
        }
        key, is_new = self._entry("_binding_set", repr(members))
        for table, rows in members.items():
            if is_new and rows:
                self._insert(table, [(key, *row) for row in rows])
        return key

    def _path(self, path: str | None) -> int | None:
        if path is not None and path not in self._paths:
            self._paths[path], _ = self._entry("_path", path, path)
        return self._paths[path]

    def _entry(self, pool: str, content: str, *values: object) -> tuple[int, bool]:
        """The id of the pool's row for this content, and whether it was added now."""
        digest = blake2b(content.encode(), digest_size=16).digest()
        search = f"SELECT id FROM {pool} WHERE digest = ?"
        if (found := self._reader.execute(search, (digest,)).fetchone()) is not None:
            return found[0], False
        self._insert(pool, [(digest, *values)])
        return self._reader.execute(search, (digest,)).fetchone()[0], True

    def _insert(self, table: str, rows: Sequence[_Row]) -> None:
        if table not in self._inserts:
            statement = insert(TABLES[table]).values(dict.fromkeys(_COLUMNS[table])).compile(self._connection)
            self._inserts[table] = (
                statement.string,
                [_COLUMNS[table].index(name) for name in statement.positiontup or []],
            )
        sql, order = self._inserts[table]
        self._reader.executemany(sql, [[row[at] for at in order] for row in rows])
