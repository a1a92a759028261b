"""Dropping old snapshots, or only their metadata."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, func, insert, literal, select, update

from codegendb.model.errors import CodegendbError
from codegendb.model.schema.tables.bundles import DiagnosticRow, UnitRow
from codegendb.model.schema.tables.snapshots import FileRow
from codegendb.model.store.connection import connect
from codegendb.model.store.file import READERS_TIMEOUT, StrPath
from codegendb.model.store.snapshot_rows import remove_snapshots, remove_unused_content
from codegendb.model.store.writing import Notify, compact, transaction

_SNAPSHOTS = "SELECT id, name, series, created_at, is_pinned FROM _snapshot ORDER BY series, seq"


class Pruned(NamedTuple):
    snapshot: str
    series: str
    created_at: str


@dataclass(frozen=True, kw_only=True)
class Retention:
    """What `prune` takes: the snapshots named, or all that neither `keep`, `keep_days` nor a pin keeps."""

    snapshots: Sequence[str] = ()
    keep: int | None = None  # the last so many of each series
    keep_days: float | None = None  # those younger than this, and the last of each series
    series: str | None = None
    metadata_only: bool = False


def prune(
    db: StrPath,
    retention: Retention,
    dry_run: bool = False,
    notify: Notify | None = None,
    timeout: float = READERS_TIMEOUT,
) -> list[Pruned]:
    """Returns the snapshots that were dropped, or would be."""
    path = Path(db)
    with closing(connect(path)) as reader:
        chosen = choose_to_prune(reader.execute(_SNAPSHOTS).fetchall(), retention)
        has_free_pages = reader.execute("PRAGMA freelist_count").fetchone()[0] > 0
    if chosen and not dry_run:
        with transaction(path, notify, timeout) as connection:
            # Chosen anew, now that no other writer can change the answer.
            chosen = choose_to_prune([tuple(row) for row in connection.exec_driver_sql(_SNAPSHOTS)], retention)
            (drop_metadata if retention.metadata_only else remove_snapshots)(connection, list(chosen))
            remove_unused_content(connection)
    if (chosen or has_free_pages) and not dry_run:
        try:
            compact(path, notify, timeout)
        except CodegendbError as error:
            if notify:
                notify(f"the freed space stays in the file for later snapshots, or the next prune: {error}")
    return list(chosen.values())


def choose_to_prune(rows: Sequence[tuple[int, str, str, str, bool]], retention: Retention) -> dict[int, Pruned]:
    keep, days = retention.keep, retention.keep_days
    if bool(retention.snapshots) == (keep is not None or days is not None):
        raise CodegendbError("say what to prune: either snapshots by name, or --keep or --keep-days")
    # The bound on days, 273 years, keeps the date arithmetic in range.
    if (keep is not None and keep < 1) or (days is not None and not 0 <= days < 100_000):
        raise CodegendbError("--keep takes a number from 1, and --keep-days a number of days from 0")
    every = {key: Pruned(name, series, created_at) for key, name, series, created_at, _ in rows}
    snapshots = {key: each for key, each in every.items() if retention.series in (None, each.series)}
    pinned = {key for key, *_, is_pinned in rows if is_pinned}
    if retention.series is not None and not snapshots:
        raise CodegendbError(f"there is no series {retention.series!r}")
    if retention.snapshots:
        if missing := set(retention.snapshots) - {each.snapshot for each in snapshots.values()}:
            raise CodegendbError(f"there is no snapshot {min(missing)!r}")
        return {key: each for key, each in snapshots.items() if each.snapshot in retention.snapshots}
    by_series: dict[str, list[int]] = {}
    for key, each in snapshots.items():
        by_series.setdefault(each.series, []).append(key)
    oldest_kept = datetime.now(UTC) - timedelta(days=days or 0)
    return {
        key: snapshots[key]
        for keys in by_series.values()
        for key in keys[: -(keep or 1)]
        if key not in pinned and (days is None or datetime.fromisoformat(snapshots[key].created_at) < oldest_kept)
    }


def drop_metadata(connection: Connection, snapshots: Sequence[int]) -> None:
    """Point the files at copies of their units without metadata, since a kept snapshot may share the originals."""
    for snapshot in snapshots:
        in_snapshot = FileRow.snapshot_id == snapshot
        units = select(UnitRow).where(UnitRow.id.in_(select(FileRow.unit_id).where(in_snapshot)))
        for unit in connection.execute(units.where(UnitRow.metadata_id.is_not(None))).all():
            digest = blake2b(unit.digest + b"without metadata", digest_size=16).digest()
            twin = connection.scalar(select(func.max(UnitRow.id)).where(UnitRow.digest == digest))
            if twin is None:
                values = {**unit._asdict(), "id": None, "digest": digest, "metadata_id": None}
                twin = connection.execute(insert(UnitRow), values).lastrowid
                owner = DiagnosticRow.__table__.c.unit_id
                rest = [column for column in DiagnosticRow.__table__.columns if column is not owner]
                diagnostics = select(literal(twin), *rest).where(owner == unit.id)
                connection.execute(insert(DiagnosticRow).from_select([owner, *rest], diagnostics))
            connection.execute(update(FileRow).where(in_snapshot, FileRow.unit_id == unit.id).values(unit_id=twin))
