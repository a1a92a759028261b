"""A snapshot's profiles, in a form that holds no ids, and so can go from one database to another."""

import sqlite3
from collections.abc import Iterable
from typing import Final, NamedTuple

_FUNCTIONS: Final = "_function f JOIN _file fi ON fi.id = f.file_id JOIN _definition d ON d.id = f.definition_id"


class Sample(NamedTuple):
    path: str
    function: int  # its position in the file
    idx: int
    weight: int


class Event(NamedTuple):
    """A row of `profiles`, with its samples."""

    profile: str
    event: str
    is_main: bool
    total: int
    created_at: str
    samples: list[Sample]


def events_of(connection: sqlite3.Connection, snapshot: int) -> list[Event]:
    rows = "SELECT id, name, event, is_main, total, created_at FROM _profile WHERE snapshot_id = ? ORDER BY id"
    samples = (
        f"SELECT fi.path, d.pos, idx, weight FROM {_FUNCTIONS} JOIN _sample ON function_id = f.id WHERE profile_id = ?"
    )
    return [
        Event._make((*row, list(map(Sample._make, connection.execute(samples, (key,))))))
        for key, *row in connection.execute(rows, (snapshot,)).fetchall()
    ]


def add_events(connection: sqlite3.Connection, snapshot: int, events: Iterable[Event]) -> None:
    """Shards each hold their own files' part of one profile, so those of one name are joined."""
    ids: dict[str, dict[int, int]] = {}

    def function_id(sample: Sample) -> int:
        if sample.path not in ids:
            query = f"SELECT d.pos, f.id FROM {_FUNCTIONS} WHERE fi.snapshot_id = ? AND fi.path = ?"
            ids[sample.path] = dict(connection.execute(query, (snapshot, sample.path)))
        return ids[sample.path][sample.function]

    for event in events:
        [(key,)] = connection.execute(
            """INSERT INTO _profile (snapshot_id, name, event, is_main, total, created_at, placed)
            VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
            SET placed = placed + excluded.placed, total = max(total, excluded.total, placed + excluded.placed)
            RETURNING id""",
            (snapshot, *event[:-1], sum(each.weight for each in event.samples)),
        )
        rows = [(function_id(each), each.idx, key, each.weight) for each in event.samples]
        connection.executemany("INSERT INTO _sample (function_id, idx, profile_id, weight) VALUES (?, ?, ?, ?)", rows)


def remove_profiles(connection: sqlite3.Connection, snapshot: int, name: str | None = None) -> None:
    chosen = "FROM _profile WHERE snapshot_id = ? AND name = coalesce(?, name)"
    connection.execute(f"DELETE FROM _sample WHERE profile_id IN (SELECT id {chosen})", (snapshot, name))
    connection.execute(f"DELETE {chosen}", (snapshot, name))
