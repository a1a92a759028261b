"""A snapshot as one side of a comparison."""

import sqlite3
from collections.abc import Callable

from codegendb.model.canonical.fingerprint import RECIPE, fingerprint
from codegendb.model.referents import digest_text
from codegendb.queries import stored
from codegendb.queries.diff.records import Entry, File, Problem, Side
from codegendb.queries.snapshots import Snapshot
from codegendb.queries.stored import Loader
from codegendb.queries.totals import Totals


def side_of(connection: sqlite3.Connection, snapshot: Snapshot, totals: Totals) -> Side:
    files = stored.files_of(connection, snapshot.name)
    problems = [Problem(file.path, file.status, _reason(connection, file)) for file in files if file.status != "ok"]
    [(shards,)] = connection.execute("SELECT shards FROM main.snapshots WHERE snapshot = ?", (snapshot.name,))
    return Side(snapshot, files, problems, totals.of(snapshot.name), shards)


def differing(old: list[File], new: list[File], bundle: Callable[[File], int | None]) -> tuple[list[File], list[File]]:
    """Each side's files, less those whose `bundle` is the same on the other side."""
    alike = {(file.path, bundle(file)) for file in old} & {(file.path, bundle(file)) for file in new}
    before, after = ([file for file in files if (file.path, bundle(file)) not in alike] for files in (old, new))
    return before, after


def with_current_fingerprint(entry: Entry, loader: Loader) -> Entry:
    if entry.file.recipe == RECIPE:
        return entry
    return entry._replace(fingerprint=fingerprint(loader.function(entry.function_id)))


def with_plain_fingerprint(symbol: Entry) -> Entry:
    """A symbol's fingerprint cannot be made anew, so across recipes its stored value stands in."""
    return symbol._replace(fingerprint=digest_text(f"{symbol.size} {symbol.value}"))


def _reason(connection: sqlite3.Connection, file: File) -> str:
    line, message = stored.first_diagnostic(connection, file)
    return f"line {line}: {message}" if line else message
