"""The snapshot that an ingest makes: its name, its labels, and its place in its series."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from sqlalchemy import Connection, insert, select

from codegendb.ingest import isa
from codegendb.model.errors import CodegendbError
from codegendb.model.json_text import compact_json
from codegendb.model.paths import storable
from codegendb.model.schema.tables import RegisterRow, SnapshotRow
from codegendb.model.store.snapshot_rows import File, add_snapshot, next_seq, remove_snapshots, remove_unused_content
from codegendb.model.version import VERSION


@dataclass(frozen=True)
class SeriesPosition:
    name: str
    series: str
    seq: int
    replaced: int | None


def find_position(connection: Connection, name: str | None, series: str | None, replace: bool) -> SeriesPosition:
    """A snapshot that replaces another takes its place in the series."""
    taken = {row.name: row for row in connection.execute(select(SnapshotRow.__table__))}
    if name is None:
        now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        name = next(each for n in count(1) if (each := now if n == 1 else f"{now}-{n}") not in taken)
    old = taken.get(name)
    if old is not None and not replace:
        raise CodegendbError(f"there is a snapshot {name!r} already: choose another name, or pass --replace")
    series = series or (old.series if old else "main")
    seq = old.seq if old and old.series == series else next_seq(connection, series)
    return SeriesPosition(name, series, seq, old.id if old else None)


def publish(
    connection: Connection,
    position: SeriesPosition,
    root: Path | None,
    labels: Mapping[str, str],
    shard: tuple[int, int] | None,
    files: Iterable[File],
) -> int:
    if position.replaced is not None:
        remove_snapshots(connection, [position.replaced])
    values = {
        "name": position.name,
        "series": position.series,
        "seq": position.seq,
        "created_at": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ"),
        "root": None if root is None else storable(str(root)),
        "labels": storable(compact_json(dict(labels))),
        "tool_version": VERSION,
        "shards": compact_json([f"{shard[0]}/{shard[1]}"]) if shard and shard[1] > 1 else None,
    }
    snapshot = add_snapshot(connection, values, files)
    if position.replaced is not None:
        remove_unused_content(connection)
    return snapshot


def store_registers(connection: Connection) -> None:
    rows = [{"isa": name, **each._asdict()} for name in isa.NAMES for each in isa.registers_of(name).values()]
    connection.execute(insert(RegisterRow).prefix_with("OR REPLACE"), rows)
