"""codegendb from Python. The commands are thin wrappers of this."""

import os
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Self

from codegendb.ingest.request import IngestOptions, IngestSummary
from codegendb.model.errors import CodegendbError
from codegendb.model.store.connection import connect
from codegendb.model.store.file import StrPath
from codegendb.queries import sql
from codegendb.queries.snapshots import Snapshot, choose, list_snapshots, narrow
from codegendb.queries.sql import Rows

if TYPE_CHECKING:
    from sqlalchemy.orm import Session

    from codegendb.queries.diff.records import Diff
    from codegendb.queries.export import Exported
    from codegendb.queries.history import FunctionState, TreeState
    from codegendb.queries.rules.check import Finding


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
        self._series = series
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

    def query(self, name: str | Path, parameters: Mapping[str, object] | None = None) -> Rows:
        """Run a named query, or a .sql file of your own."""
        from codegendb.queries import named

        return named.find(name).run(self.connection, parameters)

    def show(self, function: str, path: str | None = None) -> str:
        """One function's code, as `codegendb show` prints it."""
        from codegendb.queries import find, show

        listing = show.load(self.connection, find.find_one(self.connection, function, path).function_id)
        return "\n".join(show.as_text(listing, show.Sources(self.snapshot.root if self.snapshot else None)))

    def snapshots(self, series: str | None = None) -> list[Snapshot]:
        return list_snapshots(self.connection, series)

    def diff(
        self,
        old: str | None = None,
        new: str | None = None,
        *,
        function: str | None = None,
        path: str | None = None,
        context: int = 3,
    ) -> "Diff":
        """What changed, by default up to the snapshot that the views show. With `function`, its aligned code too."""
        from codegendb.queries.diff import compare

        if path is not None and function is None:
            raise CodegendbError("a path chooses among functions of one name, so give the function too")
        with closing(connect(self.path)) as connection:
            if new is None and old is None:
                new = self._current().name
            snapshots = compare.choose_pair(connection, old, new, self._series)
            if function is None:
                return compare.compare(connection, *snapshots)
            return compare.compare_function(connection, *snapshots, function, path, context)

    def report(self, diff: "Diff", format: str = "text", top: int = 10, colour: bool = False) -> str:
        """A diff as `text`, `markdown`, `json` or `html`."""
        from codegendb.queries.report import render

        return render(self.connection, diff, format, top, colour)

    def history(self, function: str, path: str | None = None, last: int | None = None) -> "list[FunctionState]":
        """The functions that a name or glob finds, in each snapshot of the series, or in its `last` few."""
        from codegendb.queries.history import function_history

        with closing(connect(self.path)) as connection:
            return function_history(connection, self.snapshots(self._current().series)[-(last or 0) :], function, path)

    def tree_history(self, path: str | None = None, last: int | None = None) -> "list[TreeState]":
        """The size of the tree, or of the files that match `path`, in each snapshot of the series."""
        from codegendb.queries.history import tree_history

        return tree_history(self.connection, self.snapshots(self._current().series)[-(last or 0) :], path)

    def check(self, rules: StrPath, against: str | None = None, allow_first: bool = False) -> "list[Finding]":
        """Check a TOML file of rules. Growth is measured from `against`, by default the snapshot before."""
        from codegendb.queries.rules.check import check
        from codegendb.queries.rules.parse import read_rules
        from codegendb.queries.snapshots import previous

        with closing(connect(self.path)) as connection:
            earlier = previous(connection, self._current()) if against is None else choose(connection, against)
            return check(connection, read_rules(Path(rules)), self._current(), earlier, allow_first)

    def _current(self) -> Snapshot:
        return self.snapshot or choose(self.connection, None, self._series)

    def session(self) -> "Session":
        """An SQLAlchemy session for the classes in `codegendb.orm`, on the snapshots that the views show."""
        from codegendb.model.schema.orm import session

        def connect_alike() -> sqlite3.Connection:
            connection = connect(self.path)
            narrow(connection, self._shown)
            return connection

        return session(connect_alike)

    def export(
        self, folder: StrPath, views: Sequence[str] = (), on_file: "Callable[[Exported], None] | None" = None
    ) -> "list[Exported]":
        """Write the snapshots that the views show as Parquet, less those that are in `folder` already."""
        from codegendb.queries.export import export

        written = []
        for each in export(
            self.connection, Path(folder), self._shown or [each.name for each in self.snapshots()], views
        ):
            written.append(each)
            if on_file:
                on_file(each)
        return written

    def serve(self, port: int = 8001, on_ready: Callable[[str], None] = print) -> None:
        """Run Datasette on loopback until stopped. `on_ready` is given the address."""
        from codegendb.queries.serve import serve

        tables = [name for (name,) in self.sql("SELECT name FROM sqlite_master WHERE type = 'table'")]
        serve(self.path, tables, self._shown, port, on_ready)

    def close(self) -> None:
        self.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open(
    db: StrPath = "codegen.db", *, snapshot: str | None = None, series: str | None = None, all_snapshots: bool = False
) -> Database:
    return Database(db, snapshot=snapshot, series=series, all_snapshots=all_snapshots)


def index(
    paths: StrPath | Sequence[StrPath], db: StrPath = "codegen.db", options: IngestOptions | None = None
) -> IngestSummary:
    """Index files and folders as one snapshot, as `codegendb ingest` does."""
    from codegendb.ingest.pipeline import ingest

    return ingest([paths] if isinstance(paths, str | os.PathLike) else paths, Path(db), options or IngestOptions())
