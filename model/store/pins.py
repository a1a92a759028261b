"""Pinning a snapshot, so that `prune` keeps it unless it is named."""

from pathlib import Path

from sqlalchemy import update

from codegendb.model.errors import CodegendbError
from codegendb.model.paths import storable
from codegendb.model.schema.tables.snapshots import SnapshotRow
from codegendb.model.store.file import READERS_TIMEOUT, StrPath, existing_format
from codegendb.model.store.writing import Notify, transaction


def pin(
    db: StrPath, snapshot: str, *, remove: bool = False, notify: Notify | None = None, timeout: float = READERS_TIMEOUT
) -> None:
    """Keep a snapshot from `prune --keep` and `--keep-days`, or with `remove` let them take it again."""
    existing_format(Path(db))  # a transaction would make the database if it were not there
    with transaction(Path(db), notify, timeout) as connection:
        named = update(SnapshotRow).where(SnapshotRow.name == storable(snapshot))
        if not connection.execute(named.values(is_pinned=not remove)).rowcount:
            raise CodegendbError(f"there is no snapshot {snapshot!r}; `codegendb snapshots` lists them")
