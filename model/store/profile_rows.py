"""A snapshot's profiles, in a form that holds no ids, and so can go from one database to another."""

import sqlite3
from collections.abc import Iterable
from typing import Final, NamedTuple

from sqlalchemy import Connection, delete, func, select
from sqlalchemy.dialects.sqlite import insert

from codegendb.model.schema.driver import driver
from codegendb.model.schema.pools import TABLES

_PROFILE, _SAMPLE = TABLES["_profile"], TABLES["_sample"]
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


def add_events(connection: Connection, snapshot: int, events: Iterable[Event]) -> None:
    """Shards each hold their own files' part of one profile, so those of one name are joined."""
    ids: dict[str, dict[int, int]] = {}

    def function_id(sample: Sample) -> int:
        if sample.path not in ids:
            query = f"SELECT d.pos, f.id FROM {_FUNCTIONS} WHERE fi.snapshot_id = ? AND fi.path = ?"
            ids[sample.path] = dict(driver(connection).execute(query, (snapshot, sample.path)))
        return ids[sample.path][sample.function]

    for event in events:
        placed = sum(each.weight for each in event.samples)
        row = {"snapshot_id": snapshot, "name": event.profile, "event": event.event, "is_main": event.is_main}
        row |= {"total": event.total, "created_at": event.created_at, "placed": placed}
        joined = {"placed": _PROFILE.c.placed + placed}
        joined["total"] = func.max(_PROFILE.c.total, event.total, joined["placed"])
        key = connection.scalar(
            insert(_PROFILE).values(row).on_conflict_do_update(set_=joined).returning(_PROFILE.c.id)
        )
        samples = [
            {"function_id": function_id(each), "idx": each.idx, "profile_id": key, "weight": each.weight}
            for each in event.samples
        ]
        if samples:
            connection.execute(insert(_SAMPLE), samples)


def remove_profiles(connection: Connection, snapshot: int, name: str | None = None) -> None:
    chosen = [_PROFILE.c.snapshot_id == snapshot] + ([] if name is None else [_PROFILE.c.name == name])
    connection.execute(delete(_SAMPLE).where(_SAMPLE.c.profile_id.in_(select(_PROFILE.c.id).where(*chosen))))
    connection.execute(delete(_PROFILE).where(*chosen))
