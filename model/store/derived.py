"""Stores what follows from a whole snapshot, once all its files are there: copies, bindings and depths of stack.

A file's bindings are one set of rows, and its depths another. Equal sets are stored once.
"""

import json
from collections.abc import Mapping, Sequence
from hashlib import blake2b
from operator import itemgetter
from typing import Final

from sqlalchemy import Connection, bindparam, insert, update

from codegendb.model.binding.binder import Binder, BindingSet
from codegendb.model.binding.files import File, NamedCall, files_of
from codegendb.model.copies.marking import mark_copies
from codegendb.model.schema.driver import driver
from codegendb.model.schema.pools import TABLES
from codegendb.model.stack.storing import DepthRow, depth_rows

_Row = tuple[object, ...]

# The order in which a row here has its values.
_COLUMNS: Final = {
    "_path": ("digest", "path"),
    "_binding_set": ("digest",),
    "_binding": ("binding_set_id", "name_id", "pos", "provider_id", "target", "program_id"),
    "_loaded_library": ("binding_set_id", "pos", "library_id"),
    "_unresolved": ("binding_set_id", "symbol"),
    "_named_call": ("binding_set_id", "pos", *NamedCall._fields),
    "_depth_set": ("digest",),
    "_stack_depth": ("depth_set_id", *DepthRow._fields),
}
_NAME_AND_PREVIOUS: Final = """SELECT name,
  (SELECT id FROM _snapshot WHERE series = own.series AND seq < own.seq ORDER BY seq DESC)
FROM _snapshot own WHERE id = ?"""


def store_derived(connection: Connection, snapshots: list[int]) -> None:
    """The snapshot before each in its series must be done already, since an unchanged night takes its sets."""
    mark_copies(connection, snapshots)
    reader, pools = driver(connection), _Pools(connection)
    for snapshot in snapshots:
        [(name, previous)] = reader.execute(_NAME_AND_PREVIOUS, (snapshot,))
        files = files_of(reader, snapshot)
        if previous is not None and files_of(reader, previous) == files:
            for column in ("binding_set_id", "depth_set_id"):
                query = f"SELECT path, {column} FROM _file WHERE snapshot_id = ? AND {column} NOT NULL"
                _give_sets(connection, snapshot, column, dict(reader.execute(query, (previous,))))
        else:
            _give_sets(connection, snapshot, "binding_set_id", pools.binding_sets(files))
            _give_sets(connection, snapshot, "depth_set_id", pools.depth_sets(name))


def _give_sets(connection: Connection, snapshot: int, column: str, sets: dict[str, int]) -> None:
    file = TABLES["_file"]
    marking = (
        update(file)
        .values({column: bindparam("set")})
        .where(file.c.snapshot_id == bindparam("snapshot"), file.c.path == bindparam("owner"))
    )
    # `execute` would handle each value in Python, at several times the cost of storing it.
    rows = [(key, snapshot, path) for path, key in sets.items()]
    driver(connection).executemany(marking.compile(connection).string, rows)


class _Pools:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._reader = driver(connection)
        self._paths: dict[str | None, int | None] = {None: None}
        self._inserts: dict[str, tuple[str, list[int]]] = {}

    def binding_sets(self, files: list[File]) -> dict[str, int]:
        """By path, the id of each file's set. A file that has nothing to do with others has none."""
        binder = Binder(self._reader, files)
        return {file.path: self._binding_set(found) for file in files if any(found := binder.bind(file))}

    def depth_sets(self, snapshot: str) -> dict[str, int]:
        found = depth_rows(self._reader, snapshot, self._path)
        return {path: self._set("_depth_set", {"_stack_depth": rows}) for path, rows in found.items()}

    def _binding_set(self, found: BindingSet) -> int:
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
        return self._set("_binding_set", members)

    def _set(self, pool: str, members: Mapping[str, Sequence[_Row]]) -> int:
        """The digest is of ids. Those keep their meaning while the set refers to them, and `merge` copies no set."""
        key, is_new = self._entry(pool, json.dumps(members))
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
        self._reader.executemany(sql, map(itemgetter(*order), rows) if len(order) > 1 else rows)
