"""codegendb from Python. The commands are thin wrappers of this."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from codegendb.ingest.request import IngestOptions, IngestSummary
from codegendb.model.connection import connect
from codegendb.model.errors import CodegendbError
from codegendb.queries import sql
from codegendb.queries.snapshots import Snapshot, choose, list_snapshots, narrow

StrPath = str | os.PathLike[str]


class Database:
    """A read-only database. Its views show the latest snapshot unless told otherwise."""

    def __init__(
        self,
        path: StrPath,
        *,
        snapshot: str | None = None,
        series: str | None = None,
        all_snapshots: bool = False,
    ) -> None:
        if all_snapshots and snapshot is not None:
            raise CodegendbError("choose one snapshot or all snapshots, not both")
        self.path = Path(path)
        self.connection = connect(self.path)
        self.snapshot: Snapshot | None = None
        self._shown: list[str] | None = None
        try:
            if not all_snapshots:
                self.snapshot = choose(self.connection, snapshot, series)
                self._shown = [self.snapshot.name]
            elif series is not None:
                self._shown = [each.name for each in self.snapshots(series)]
            if self._shown is not None:
                narrow(self.connection, self._shown)
        except BaseException:
            self.close()
            raise

    def sql(self, statement: str, parameters: sql.Parameters = ()) -> sql.Rows:
        return sql.run(self.connection, statement, parameters)

    def snapshots(self, series: str | None = None) -> list[Snapshot]:
        return list_snapshots(self.connection, series)

    def close(self) -> None:
        self.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def index(
    paths: StrPath | Sequence[StrPath], db: StrPath = "codegen.db", options: IngestOptions | None = None
) -> IngestSummary:
    """Index files and folders as one snapshot, as `codegendb ingest` does."""
    from codegendb.ingest.pipeline import ingest

    return ingest([paths] if isinstance(paths, str | os.PathLike) else paths, Path(db), options or IngestOptions())
