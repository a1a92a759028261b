"""A snapshot as one side of a comparison."""

import sqlite3

from codegendb.model.canonical.fingerprint import RECIPE, outline_of, seal
from codegendb.queries import stored
from codegendb.queries.diff.records import Entry, File, Problem, Side
from codegendb.queries.sizes import binaries_of
from codegendb.queries.snapshots import Snapshot
from codegendb.queries.stored import Loader
from codegendb.queries.totals import Totals


def side_of(connection: sqlite3.Connection, snapshot: Snapshot, totals: Totals) -> Side:
    files = stored.files_of(connection, snapshot.name)
    problems = [Problem(file.path, file.status, _reason(connection, file)) for file in files if file.status != "ok"]
    [(shards,)] = connection.execute("SELECT shards FROM main.snapshots WHERE snapshot = ?", (snapshot.name,))
    return Side(snapshot, files, problems, totals.of(snapshot.name), shards, binaries_of(connection, snapshot.name))


def differing(old: list[File], new: list[File]) -> tuple[list[File], list[File]]:
    """Each side's files, less those that have the same bytes or the same code and data on the other side."""

    def likenesses(file: File) -> list[tuple[object, ...]]:
        rows = file.path, file.functions_bundle, file.symbols_bundle
        return [rows, (file.path, file.sha256)] if file.sha256 and file.status == "ok" else [rows]

    ours, theirs = ({each for file in files for each in likenesses(file)} for files in (old, new))
    alike = ours & theirs
    before, after = ([file for file in files if alike.isdisjoint(likenesses(file))] for files in (old, new))
    return before, after


def with_current_fingerprint(entry: Entry, loader: Loader) -> Entry:
    if entry.file.recipe == RECIPE or not entry.function_id:
        return entry
    function = loader.function(entry.function_id)
    fingerprint, links = seal(outline_of(function), function.referents)
    return entry._replace(fingerprint=fingerprint, links=links)


def _reason(connection: sqlite3.Connection, file: File) -> str:
    line, message = stored.first_diagnostic(connection, file)
    return f"line {line}: {message}" if line else message
