"""Lists a snapshot's files and symbols, and who uses them, from the private tables.

Those say what the views do not, such as which files are alike. The rest of `queries/`, outside this folder, reads the
views.
"""

import json
import sqlite3
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import Final, NamedTuple

from codegendb.model.canonical.fingerprint import NO_LINKS, Links, links_within
from codegendb.model.forms import Stage, stage_of
from codegendb.model.links import Link
from codegendb.model.memory.totals import MemoryUse
from codegendb.model.records import LoadedSection
from codegendb.model.referent_json import from_json, links_from_json, one_from_json
from codegendb.model.referents import Referent
from codegendb.model.schema.describing import (
    HAS_STRINGS,
    IS_OF_FORMAT_1,
    JOIN_DISPATCH_TARGETS,
    MAY_HOLD_CODE,
    USE_NAME_ID,
    USE_TARGET,
    function_at,
    name_of,
)
from codegendb.model.uses import TAIL_CALL
from codegendb.model.vectors import SCALABLE

# The unary plus keeps SQLite from starting at the name, which every snapshot may have.
_IS_NAMED: Final = "(:names ISNULL OR +n.name IN (SELECT value FROM json_each(:names)))"
# The names of the functions that were inlined anywhere, as a table.
INLINED_NAMES: Final = "(SELECT name, demangled FROM _name WHERE id IN (SELECT name_id FROM _inline_site))"


class File(NamedTuple):
    file_id: int
    path: str
    status: str
    format: str | None
    target: str | None
    producer: str | None
    recipe: int
    # Two files with the same bundle have the same functions, or the same symbols.
    functions_bundle: int | None
    symbols_bundle: int | None
    sha256: str | None = None
    snapshot: str = ""
    held_by: tuple[str, ...] = ()  # the paths of the more final files that hold its code
    is_linked: bool | None = None
    may_hold_code: bool = True
    unexpanded: str | None = None  # what in its assembly may hide whole functions
    hides_code: bool = False  # it has that, or a function of which some is unexpanded
    includes: int | None = None  # of assembly that includes other files, a number that changes when one of them does
    is_of_format_1: bool = False

    @property
    def copy_of(self) -> str | None:
        """Returns the path of the file that stands for this one in totals."""
        return self.held_by[0] if self.held_by else None

    @property
    def stage(self) -> Stage | None:
        return stage_of(self.path, self.format, self.is_linked)

    def has_same_text(self, other: "File") -> bool:
        """Returns whether the two have the same bytes, and so do the files that they include as far
        as that was stored.
        """
        has_same_includes = self.includes is None or other.includes is None or self.includes == other.includes
        return self.sha256 is not None and self.sha256 == other.sha256 and has_same_includes

    @property
    def was_read(self) -> bool:
        """A file counts whether it was read in full or in part."""
        return self.status in ("ok", "partial")


class Entry(NamedTuple):
    """A function or a data symbol, in one snapshot."""

    file: File
    name: str
    demangled: str | None
    kind: str  # a function's ISA, or a symbol's kind
    fingerprint: str
    linkage: str | None
    size: int | None
    function_id: int = 0
    instructions: int = 0
    parent: str | None = None
    source_file: str | None = None
    value: str | None = None
    key: Link = Link()  # what the links of others call it
    links: Links = NO_LINKS
    contents: Referent | None = None
    version: str | None = None
    unexpanded: str | None = None  # what in a function's assembly hides some of its code
    n_expanded: int | None = None  # its instructions, if some of its rows stand for several
    exception_table: str | None = None  # a digest of it


class User(NamedTuple):
    """What refers to something: a function, or else data, which may have no name."""

    function_id: int | None
    name: str | None
    is_call: bool
    times: int
    address: int | None = None  # of data in a binary, which tells it from others of its name


class BuildFolder(NamedTuple):
    """Where the compiler ran, for a binary's code from an address on."""

    address: int
    folder: str | None


def build_folders(connection: sqlite3.Connection, file_id: int) -> list[BuildFolder]:
    """The folders come in the order of their addresses.

    There are none without DWARF's line tables, or before format 3.
    """
    query = "SELECT b.build_folders FROM _file fi JOIN _binary b USING (unit_id) WHERE fi.id = ?"
    found = [each for (text,) in connection.execute(query, (file_id,)) for each in json.loads(text or "[]")]
    return sorted(map(BuildFolder._make, found), key=lambda each: each.address)


def build_folder_at(folders: list[BuildFolder], address: int | None) -> str | None:
    """Returns the folder in which the code at that address was compiled. `folders` must not be empty."""
    return folders[max(bisect_right(folders, address or 0, key=lambda each: each.address) - 1, 0)].folder


def memory_of_images(connection: sqlite3.Connection, file_ids: list[int]) -> dict[int, MemoryUse]:
    """Returns the flash and RAM of the linked ones among these files, as far as their images alone tell."""
    query = """SELECT fi.id, b.image_flash, b.image_ram FROM json_each(?) j CROSS JOIN _file fi ON fi.id = j.value
        JOIN _binary b USING (unit_id) WHERE b.image_flash NOT NULL"""
    return {file_id: MemoryUse(*use) for file_id, *use in connection.execute(query, (json.dumps(file_ids),))}


def files_of(connection: sqlite3.Connection, snapshot: str) -> list[File]:
    rows = connection.execute(
        f"""SELECT fi.id, fi.path, u.status, u.format, u.target, u.producer, u.recipe, u.definitions_id, u.symbols_id,
          fi.sha256, sn.name, fi.held_by, (SELECT kind != 'object' FROM _binary WHERE unit_id = u.id), {MAY_HOLD_CODE},
          u.unexpanded, u.unexpanded NOT NULL OR EXISTS (
            SELECT 1 FROM _definition WHERE bundle_id = u.definitions_id AND unexpanded NOT NULL),
          iif(u.format = 'assembly' AND u.other_files NOT NULL, u.id, NULL), {IS_OF_FORMAT_1}
        FROM _snapshot sn JOIN _file fi ON fi.snapshot_id = sn.id JOIN _unit u ON u.id = fi.unit_id
        WHERE sn.name = ? ORDER BY fi.path""",
        (snapshot,),
    )
    at = File._fields.index("held_by")
    return [File._make((*row[:at], tuple(json.loads(row[at])) if row[at] else (), *row[at + 1 :])) for row in rows]


def functions_of(
    connection: sqlite3.Connection, files: Iterable[File], names: Collection[str] | None = None
) -> list[Entry]:
    found: list[Entry] = []
    for file in files:
        rows = connection.execute(
            f"""SELECT n.name, n.demangled, d.isa, d.fingerprint, d.linkage, d.size, f.id, b.n_instructions,
              (SELECT name FROM _name WHERE id = d.parent_id), (SELECT text FROM _text WHERE id = d.source_file_id),
              d.links, d.unexpanded, d.n_expanded, d.exception_table
            FROM _function f JOIN _definition d ON d.id = f.definition_id
            JOIN _name n ON n.id = d.name_id CROSS JOIN _body b ON b.id = f.body_id
            WHERE f.file_id = :file AND {_IS_NAMED} ORDER BY f.id""",
            {"file": file.file_id, "names": None if names is None else json.dumps(list(names))},
        )
        found += _with_keys(
            Entry(file, *row)._replace(
                links=links_from_json(links), unexpanded=unexpanded, n_expanded=n_expanded, exception_table=table
            )
            for *row, links, unexpanded, n_expanded, table in rows
        )
    return found


def symbols_of(
    connection: sqlite3.Connection, files: Iterable[File], names: Collection[str] | None = None
) -> list[Entry]:
    """Returns defined data and aliases, and imports that have a version.

    Numbered constants count where code names them.
    """
    found: list[Entry] = []
    for file in files:
        rows = connection.execute(
            f"""SELECT n.name, n.demangled, iif(y.defined, y.kind, 'import'), coalesce(y.fingerprint, ''), y.linkage,
              y.size, (SELECT text FROM _text WHERE id = y.value_id), (SELECT text FROM _text WHERE id = y.contents_id),
              y.version
            FROM _symbol y CROSS JOIN _name n ON n.id = y.name_id
            WHERE y.bundle_id = :bundle AND NOT y.is_anonymous AND {_IS_NAMED}
              AND iif(y.defined, y.kind IN ('data', 'alias', 'ifunc'), y.version NOT NULL)
            ORDER BY y.pos""",
            {"bundle": file.symbols_bundle, "names": None if names is None else json.dumps(list(names))},
        )
        found += _with_keys(_symbol(Entry(file, *row), *more) for row, more in ((each[:6], each[6:]) for each in rows))
    return found


def sections_of(connection: sqlite3.Connection, file: File) -> list[LoadedSection]:
    rows = connection.execute(
        """SELECT n.name, s.size, (SELECT text FROM _text WHERE id = s.contents_id), s.follows_code
        FROM _section s CROSS JOIN _name n ON n.id = s.name_id WHERE s.bundle_id = ? ORDER BY s.pos""",
        (file.symbols_bundle,),
    )
    return [
        LoadedSection(name, size, text and one_from_json(text), bool(follows)) for name, size, text, follows in rows
    ]


def exports_of(connection: sqlite3.Connection, file: File) -> list[str]:
    """Returns what a linked file offers the loader.

    A version follows `@`, and an export with no name is its ordinal.
    """
    query = f"""SELECT coalesce({name_of("name_id")}, 'ordinal ' || ordinal, 'all of ' || library)
        || coalesce('@' || version, '') FROM _dynamic_symbol WHERE bundle_id = ? AND is_export"""
    return [name for (name,) in connection.execute(query, (file.symbols_bundle,)) if name]


def hosts_of(connection: sqlite3.Connection, inlined: str) -> dict[int, dict[int, str]]:
    """Returns the ids and names of the functions that hold inlined copies of one, by file id."""
    rows = connection.execute(
        """SELECT f.file_id, f.id, (SELECT name FROM _name WHERE id = d.name_id)
        FROM _function f JOIN _definition d ON d.id = f.definition_id WHERE d.source_map_id IN (
          SELECT source_map_id FROM _inline_site WHERE name_id = (SELECT id FROM _name WHERE name = ?))""",
        (inlined,),
    )
    found: dict[int, dict[int, str]] = {}
    for file_id, function_id, name in rows:
        found.setdefault(file_id, {})[function_id] = name
    return found


def defines(connection: sqlite3.Connection, snapshot: str, name: str) -> bool:
    query = "SELECT EXISTS (SELECT 1 FROM main.symbols WHERE snapshot = ? AND name = ? AND defined)"
    return bool(connection.execute(query, (snapshot, name)).fetchone()[0])


def _symbol(entry: Entry, value: str | None, text: str | None, version: str | None) -> Entry:
    contents = None if text is None else one_from_json(text)
    return entry._replace(value=value, contents=contents, version=version, links=links_within(contents))


def _with_keys(entries: Iterable[Entry]) -> Iterator[Entry]:
    seen: Counter[str] = Counter()
    for entry in entries:
        yield entry._replace(key=Link(entry.name, seen[entry.name]))
        seen[entry.name] += 1


def first_diagnostic(connection: sqlite3.Connection, file: File) -> tuple[int | None, str]:
    """Returns the line and message of the file's first diagnostic. Errors come before warnings."""
    row = connection.execute(
        """SELECT g.line, g.message FROM _file fi JOIN _diagnostic g ON g.unit_id = fi.unit_id
        WHERE fi.id = ? ORDER BY g.severity != 'error', g.pos""",
        (file.file_id,),
    ).fetchone()
    return row or (None, "")


def totals_by_isa(connection: sqlite3.Connection, bundle: int) -> list[tuple[str, int, int, int | None]]:
    """Returns the functions, instructions and bytes in one bundle of functions."""
    return connection.execute(
        """SELECT d.isa, count(*), sum(b.n_instructions), sum(d.size)
        FROM _definition d JOIN _body b ON b.id = d.body_id WHERE d.bundle_id = ? GROUP BY d.isa""",
        (bundle,),
    ).fetchall()


def loop_blocks(connection: sqlite3.Connection, function_id: int) -> list[tuple[int, int, int]]:
    """Returns for each block that is in a loop: the loop's header, the block's first idx, and its length."""
    return connection.execute(
        """SELECT b.loop_header, b.first_idx, b.n_instructions
        FROM _function f JOIN _block b ON b.body_id = f.body_id WHERE f.id = ? AND b.loop_depth > 0""",
        (function_id,),
    ).fetchall()


def loop_widths(connection: sqlite3.Connection, function_id: int) -> dict[int, int]:
    """Returns the bits of each vector loop, by its header."""
    query = f"""SELECT loop_header, iif(is_scalable, {SCALABLE}, vector_bits) AS bits FROM main.loops
      WHERE function_id = ? AND bits NOT NULL"""
    return dict(connection.execute(query, (function_id,)))


def unclassed_opcodes(connection: sqlite3.Connection) -> list[str]:
    """Returns the opcodes that a reader had no table for, in any snapshot.

    There are few, and `instructions` has an index on them.
    """
    query = "SELECT DISTINCT opcode FROM _operation WHERE category ISNULL AND features ISNULL"
    return [opcode for (opcode,) in connection.execute(query)]


def demangled(connection: sqlite3.Connection, name: str) -> str | None:
    row = connection.execute("SELECT demangled FROM _name WHERE name = ?", (name,)).fetchone()
    return None if row is None else row[0]


def has_name(connection: sqlite3.Connection, name: str) -> bool:
    """Returns whether it is a symbol's, in any snapshot."""
    return connection.execute("SELECT 1 FROM _name WHERE name = ?", (name,)).fetchone() is not None


def names_demangled_as(connection: sqlite3.Connection, text: str) -> list[str]:
    return [name for (name,) in connection.execute("SELECT name FROM _name WHERE demangled = ?", (text,))]


def referents_of(connection: sqlite3.Connection, function_id: int) -> dict[str, Referent]:
    query = """SELECT t.text FROM _function f JOIN _definition d ON d.id = f.definition_id
      JOIN _text t ON t.id = d.referents_id WHERE f.id = ?"""
    return from_json((connection.execute(query, (function_id,)).fetchone() or ["{}"])[0])


def users_of_function(connection: sqlite3.Connection, function_id: int) -> list[User]:
    """Returns the function's users within its own file.

    The `uses` view would look up the target of every row, and a large library has a million.
    """
    query = "SELECT f.file_id, d.pos FROM _function f JOIN _definition d ON d.id = f.definition_id WHERE f.id = ?"
    [(file_id, pos)] = connection.execute(query, (function_id,))
    return _users(connection, file_id, f"{USE_TARGET} = ?2", pos)


def users_of_name(connection: sqlite3.Connection, file_id: int, name: str, address: int | None = None) -> list[User]:
    """Returns the users of data, or of an import. An address chooses among the file's variables of that name."""
    condition = f"{USE_NAME_ID} = (SELECT id FROM _name WHERE name = ?2)"
    condition += "" if address is None else f" AND coalesce(t.address, x.address) = {address:d}"
    return _users(connection, file_id, condition, name)


def addresses_of_data(connection: sqlite3.Connection, file_id: int, name: str) -> list[int | None]:
    """Returns the addresses of the file's variables and aliases of one name, in the order in which `symbols_of` numbers
    them.
    """
    rows = connection.execute(
        """SELECT y.address FROM _file fi CROSS JOIN _unit u ON u.id = fi.unit_id
        CROSS JOIN _symbol y ON y.bundle_id = u.symbols_id
        WHERE fi.id = ? AND y.name_id = (SELECT id FROM _name WHERE name = ?) AND y.defined AND y.kind != 'function'
        ORDER BY +y.pos""",
        (file_id, name),
    )
    return [address for (address,) in rows]


def has_uses(connection: sqlite3.Connection, file_id: int) -> bool:
    """Returns whether its reader looked for them, as codegendb 0.1 did not."""
    query = f"SELECT NOT {IS_OF_FORMAT_1} FROM _file fi JOIN _unit u ON u.id = fi.unit_id WHERE fi.id = ?"
    return bool(connection.execute(query, (file_id,)).fetchone()[0])


def _users(connection: sqlite3.Connection, file_id: int, condition: str, value: object) -> list[User]:
    rows = connection.execute(
        f"""SELECT {function_at("x.definition")}, {name_of("x.source_name_id")}, x.is_call, x.times, x.source_address
        FROM _file fi CROSS JOIN _unit u ON u.id = fi.unit_id CROSS JOIN (
          SELECT max(definition, -1) AS definition, source_name_id, source_address,
            max(kind <= {TAIL_CALL}) AS is_call,
            coalesce(nullif(sum(kind <= {TAIL_CALL}), 0), count(*)) AS times
          FROM _use x {JOIN_DISPATCH_TARGETS} WHERE {condition}
            AND x.bundle_id = (SELECT uses_id FROM _unit WHERE id = (SELECT unit_id FROM _file WHERE id = ?1))
          GROUP BY 1, 2, 3) x
        WHERE fi.id = ?1""",
        (file_id, value),
    )
    return [User(function_id, name, bool(is_call), *rest) for function_id, name, is_call, *rest in rows]


def added_later(connection: sqlite3.Connection) -> tuple[object, ...]:
    """This changes when `profile`, `estimate` or `analyse` adds to a snapshot."""
    profiles = connection.execute("SELECT count(*), max(created_at) FROM _profile")
    costs = connection.execute("SELECT tool_version, count(*), total(cycles) FROM _loop_cost GROUP BY 1")
    names = [name for (name,) in connection.execute("SELECT name FROM _snapshot")]
    return (*profiles, *costs, *not_analysed(connection, names))


def without_strings(connection: sqlite3.Connection) -> list[str]:
    """Returns the paths of the files that the views show, and that have no rows in `strings` since they are too old."""
    query = f"""SELECT files.path FROM files CROSS JOIN _file fi ON fi.id = files.file_id
      CROSS JOIN _unit u ON u.id = fi.unit_id WHERE {MAY_HOLD_CODE} AND NOT {HAS_STRINGS}"""
    return [path for (path,) in connection.execute(query)]


def not_analysed(connection: sqlite3.Connection, snapshots: list[str] | None = None) -> list[str]:
    """It looks at these snapshots, or else at those that the views show.

    One function tells, as a snapshot is analysed whole.
    """
    among = "SELECT snapshot FROM files" if snapshots is None else "SELECT value FROM json_each(:names)"
    query = f"""SELECT name FROM _snapshot sn WHERE name IN ({among}) AND (SELECT f.flow_id ISNULL
      FROM _file fi CROSS JOIN _function f ON f.file_id = fi.id WHERE fi.snapshot_id = sn.id) ORDER BY series, seq"""
    return [name for (name,) in connection.execute(query, {"names": json.dumps(snapshots)})]


def baseline_of(connection: sqlite3.Connection, function_id: int) -> str | None:
    query = """SELECT u.baseline FROM _function f JOIN _file fi ON fi.id = f.file_id JOIN _unit u ON u.id = fi.unit_id
      WHERE f.id = ?"""
    row = connection.execute(query, (function_id,)).fetchone()
    return None if row is None else row[0]
