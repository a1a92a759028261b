"""Lists a snapshot's files, functions and data. It reads the private tables, which say when two files are alike."""

import sqlite3
from collections.abc import Callable, Iterable

from codegendb.model.canonical.fingerprint import RECIPE, digest_text, fingerprint
from codegendb.queries.diff.records import Entry, File, Problem, Side
from codegendb.queries.load import Loader
from codegendb.queries.snapshots import Snapshot
from codegendb.queries.totals import Totals


def side_of(connection: sqlite3.Connection, snapshot: Snapshot, totals: Totals) -> Side:
    files = files_of(connection, snapshot)
    problems = [Problem(file.path, file.status, _reason(connection, file)) for file in files if file.status != "ok"]
    [(shards,)] = connection.execute("SELECT shards FROM main.snapshots WHERE snapshot = ?", (snapshot.name,))
    return Side(snapshot, files, problems, totals.of(snapshot.name), shards)


def files_of(connection: sqlite3.Connection, snapshot: Snapshot) -> list[File]:
    rows = connection.execute(
        """SELECT fi.id, fi.path, u.status, u.format, u.target, u.producer, u.recipe, u.definitions_id, u.symbols_id
        FROM _snapshot sn JOIN _file fi ON fi.snapshot_id = sn.id JOIN _unit u ON u.id = fi.unit_id
        WHERE sn.name = ? ORDER BY fi.path""",
        (snapshot.name,),
    )
    return list(map(File._make, rows))


def differing(old: list[File], new: list[File], bundle: Callable[[File], int | None]) -> tuple[list[File], list[File]]:
    """Each side's files, less those whose `bundle` is the same on the other side."""
    alike = {(file.path, bundle(file)) for file in old} & {(file.path, bundle(file)) for file in new}
    before, after = ([file for file in files if (file.path, bundle(file)) not in alike] for files in (old, new))
    return before, after


def functions_of(connection: sqlite3.Connection, files: Iterable[File], name: str | None = None) -> list[Entry]:
    return [
        Entry(file, *row)
        for file in files
        for row in connection.execute(
            f"""SELECT n.name, n.demangled, d.isa, d.fingerprint, d.linkage, d.size, f.id, b.n_instructions,
              (SELECT name FROM _name WHERE id = d.parent_id), (SELECT text FROM _text WHERE id = d.source_file_id)
            FROM _function f JOIN _definition d ON d.id = f.definition_id
            JOIN _name n ON n.id = d.name_id CROSS JOIN _body b ON b.id = f.body_id
            WHERE f.file_id = :file {"" if name is None else "AND n.name = :name"} ORDER BY f.id""",
            {"file": file.file_id, "name": name},
        )
    ]


def symbols_of(connection: sqlite3.Connection, files: Iterable[File]) -> list[Entry]:
    """Defined data and aliases. Numbered constants are seen through the code that names them."""
    return [
        Entry(file, *row)._replace(value=value)
        for file in files
        for *row, value in connection.execute(
            """SELECT n.name, n.demangled, y.kind, coalesce(y.fingerprint, ''), y.linkage, y.size,
              (SELECT text FROM _text WHERE id = y.value_id)
            FROM _symbol y CROSS JOIN _name n ON n.id = y.name_id
            WHERE y.bundle_id = ? AND y.defined AND NOT y.is_anonymous AND y.kind IN ('data', 'alias', 'ifunc')
            ORDER BY y.pos""",
            (file.symbols_bundle,),
        )
    ]


def with_current_fingerprint(entry: Entry, loader: Loader) -> Entry:
    if entry.file.recipe == RECIPE:
        return entry
    return entry._replace(fingerprint=fingerprint(loader.function(entry.function_id)))


def with_plain_fingerprint(symbol: Entry) -> Entry:
    """A symbol's fingerprint cannot be made anew, so across recipes its stored value stands in."""
    return symbol._replace(fingerprint=digest_text(f"{symbol.size} {symbol.value}"))


def _reason(connection: sqlite3.Connection, file: File) -> str:
    row = connection.execute(
        """SELECT g.line, g.message FROM _file fi JOIN _diagnostic g ON g.unit_id = fi.unit_id
        WHERE fi.id = ? ORDER BY g.severity != 'error', g.pos""",
        (file.file_id,),
    ).fetchone()
    line, message = row or (None, "")
    return f"line {line}: {message}" if line else str(message)
