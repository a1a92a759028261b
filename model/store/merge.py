"""Combining databases: their snapshots are kept, shards of one name are joined, and content stays shared."""

import json
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Final

from sqlalchemy import Connection, Table

from codegendb.model.errors import CodegendbError
from codegendb.model.records import compact_json
from codegendb.model.schema.pools import ADDED_LATER, POOLS, owner_column, references
from codegendb.model.store.connection import connect, one_state
from codegendb.model.store.file import READERS_TIMEOUT, StrPath, stored_format
from codegendb.model.store.profile_rows import Event, add_events, events_of
from codegendb.model.store.snapshot_rows import File, add_snapshot, next_seq, remove_snapshots
from codegendb.model.store.writing import Notify, driver, transaction

_FILES: Final = "SELECT path, unit_id, size, sha256 FROM _file WHERE snapshot_id = ?"


@dataclass
class _StoredSnapshot:
    """A snapshot or shard in one of the databases."""

    origin: Path
    values: dict[str, Any]  # its row of `_snapshot`
    files: list[File]
    events: list[Event] = field(default_factory=list)


def merge(
    out: StrPath, sources: Sequence[StrPath], notify: Notify | None = None, timeout: float = READERS_TIMEOUT
) -> list[str]:
    """Add the sources' snapshots to `out`, which is made if need be. Returns the names added or extended."""
    target, inputs = Path(out), [Path(source) for source in sources]
    for path in inputs:
        if path.exists() and target.exists() and path.samefile(target):
            raise CodegendbError(f"{path} is both an input and the output")
    _refuse_clashes([*([target] if stored_format(target) else []), *inputs])
    with transaction(target, notify, timeout) as connection:
        present = {snapshot.values["name"]: snapshot for snapshot in _snapshots(driver(connection), target)}
        incoming: dict[str, list[_StoredSnapshot]] = {}
        for path in inputs:
            with closing(connect(path)) as source, one_state(source):
                _copy_content(source, connection)
                units = dict(driver(connection).execute("SELECT old, new FROM temp.ids_unit"))
                for snapshot in _snapshots(source, path):
                    snapshot.files = [file._replace(unit_id=units[file.unit_id]) for file in snapshot.files]
                    snapshot.events = events_of(source, snapshot.values["id"])
                    incoming.setdefault(snapshot.values["name"], []).append(snapshot)
        names = sorted(incoming, key=lambda name: min(snapshot.values["created_at"] for snapshot in incoming[name]))
        for name in names:
            earlier = [present[name]] if name in present else []
            values, files = _joined([*earlier, *incoming[name]])
            if earlier:
                earlier[0].events = events_of(driver(connection), earlier[0].values["id"])
                remove_snapshots(connection, [earlier[0].values["id"]])
            seq = earlier[0].values["seq"] if earlier else next_seq(connection, values["series"])
            added = add_snapshot(connection, {**values, "id": None, "seq": seq}, files)
            add_events(
                driver(connection), added, [each for part in (*earlier, *incoming[name]) for each in part.events]
            )
    return names


def _refuse_clashes(paths: Sequence[Path]) -> None:
    """Before any work, and before the output is made."""
    by_name: dict[str, list[_StoredSnapshot]] = {}
    for path in paths:
        with closing(connect(path)) as source, one_state(source):
            for snapshot in _snapshots(source, path):
                by_name.setdefault(snapshot.values["name"], []).append(snapshot)
    for snapshots in by_name.values():
        _joined(snapshots)


def _snapshots(source: sqlite3.Connection, origin: Path) -> list[_StoredSnapshot]:
    cursor = source.execute("SELECT * FROM _snapshot ORDER BY series, seq")
    rows = [dict(zip([column[0] for column in cursor.description], row, strict=True)) for row in cursor.fetchall()]
    return [
        _StoredSnapshot(origin, row, [File(*file) for file in source.execute(_FILES, (row["id"],))]) for row in rows
    ]


def _joined(snapshots: list[_StoredSnapshot]) -> tuple[dict[str, Any], list[File]]:
    first = snapshots[0]
    if len(snapshots) == 1:
        return first.values, first.files
    name = first.values["name"]
    holders: dict[tuple[str, str], Path] = {}
    labels: dict[str, str] = {}
    for snapshot in snapshots:
        both = f"{first.origin} and {(snapshots[1] if snapshot is first else snapshot).origin}"
        if snapshot.values["shards"] is None:
            raise CodegendbError(f"{both} both have a snapshot {name!r}; only shards (--shard) of one name are joined")
        if snapshot.values["series"] != first.values["series"]:
            raise CodegendbError(f"{both} have snapshot {name!r} in different series")
        shards = [("shard", shard) for shard in json.loads(snapshot.values["shards"])]
        for held in (*shards, *(("path", file.path) for file in snapshot.files)):
            if held in holders:
                raise CodegendbError(f"{holders[held]} and {snapshot.origin} both have {' '.join(held)} of {name!r}")
            holders[held] = snapshot.origin
        theirs = json.loads(snapshot.values["labels"])
        if "commit" in labels and theirs.get("commit", labels["commit"]) != labels["commit"]:
            raise CodegendbError(f"the shards of {name!r} are of different commits")
        labels = theirs | labels
    numbers = sorted(shard for kind, shard in holders if kind == "shard")
    totals = {int(shard.partition("/")[2]) for shard in numbers}
    if len(totals) > 1:
        raise CodegendbError(f"the shards of {name!r} were cut differently: {', '.join(numbers)}")
    values = first.values | {
        "created_at": min(snapshot.values["created_at"] for snapshot in snapshots),
        "labels": compact_json(labels),
        "shards": None if totals == {len(numbers)} else compact_json(numbers),
    }
    return values, [file for snapshot in snapshots for file in snapshot.files]


def _copy_content(source: sqlite3.Connection, connection: Connection) -> None:
    """Copy what the target lacks. For each pool, a temporary table (`ids_unit`...) maps source ids to target ids.

    Rows pass through Python because an attached database cannot be detached within a transaction.
    """
    target = driver(connection)
    for name, (head, members) in POOLS.items():
        ids = f"temp.ids{name}"
        target.execute(f"CREATE TABLE IF NOT EXISTS {ids} (old INTEGER PRIMARY KEY, new INTEGER, is_new INTEGER)")
        target.execute(f"DELETE FROM {ids}")
        [(last,)] = target.execute(f"SELECT coalesce(max(id), 0) FROM {name}")
        target.executemany(
            f"""INSERT INTO {ids} SELECT ?1, coalesce(id, ?1 + {last}), id IS NULL
            FROM (SELECT (SELECT id FROM {name} WHERE digest = ?2) AS id)""",
            source.execute(f"SELECT id, digest FROM {name}"),
        )
        _copy_rows(source, target, head, "id", ids)
        for table in members:
            _copy_rows(source, target, table, owner_column(table), ids)
    target.executemany(
        "INSERT OR IGNORE INTO _register VALUES (?, ?, ?, ?, ?)", source.execute("SELECT * FROM _register")
    )


def _copy_rows(source: sqlite3.Connection, target: sqlite3.Connection, table: Table, key: str, ids: str) -> None:
    """Copy the rows whose `key` is new to the target, or all that it lacks if they may have been added since."""
    verb, wanted = ("INSERT OR IGNORE", "1") if table.name in ADDED_LATER else ("INSERT", "is_new")
    names = [key, *(column.name for column in table.columns if column.name not in (key, "id"))]
    pools = references(table)
    values = [
        f"(SELECT new FROM temp.ids{pools[name]} WHERE old = ?{number})" if name in pools else f"?{number}"
        for number, name in enumerate(names[1:], 2)
    ]
    target.executemany(
        f"""{verb} INTO {table.name} ({", ".join(names)})
        SELECT {", ".join(["new", *values])} FROM {ids} WHERE old = ?1 AND {wanted}""",
        source.execute(f"SELECT {', '.join(names)} FROM {table.name} NOT INDEXED"),
    )
