"""Refuses a name or path that matches nothing in the snapshot, since no rows would read as an answer."""

import sqlite3
from collections.abc import Mapping
from typing import Final, NamedTuple

from codegendb.model.errors import CodegendbError
from codegendb.queries.contents.nearest import nearest
from codegendb.queries.sql import piece
from codegendb.queries.text.wording import code

_OFFERED: Final = 3
_LONGEST_OFFER: Final = 200


class _Kind(NamedTuple):
    noun: str
    values: str  # a query of one column, `value`
    separator: str = "/"  # of the parts of a value


_KINDS: Final = {
    "path": _Kind("file", "SELECT path AS value FROM files"),
    "source": _Kind("source file", "SELECT source_file AS value FROM instructions"),
    "section": _Kind("section", "SELECT section AS value FROM sizes"),
    "library": _Kind("library", "SELECT library AS value FROM sizes"),
}
_NAMES: Final = _Kind("symbol", "SELECT coalesce(demangled, name) AS value FROM symbols WHERE NOT is_anonymous", "::")
# Wherever a query may find a name. SQLite stops at the first that has it.
_IS_NAMED: Final = f"""WITH {piece("_named")}
SELECT CASE WHEN EXISTS (SELECT 1 FROM named CROSS JOIN symbols USING (name)) THEN 1
  WHEN EXISTS (SELECT 1 FROM functions WHERE name = :function) THEN 1
  WHEN EXISTS (SELECT 1 FROM symbols WHERE plain_name GLOB :function) THEN 1
  WHEN EXISTS (SELECT 1 FROM remarks WHERE function = :function) THEN 1
  ELSE EXISTS (SELECT 1 FROM calls WHERE callee = :function) END"""


def refuse_misses(connection: sqlite3.Connection, values: Mapping[str, object]) -> None:
    """`values` are those of a shipped query, in which a parameter's name always means the same."""
    for parameter, value in values.items():
        if value == "*":
            continue
        if parameter in ("function", "symbol"):
            kind, found = _NAMES, connection.execute(_IS_NAMED, {"function": value})
        elif parameter in _KINDS:
            kind = _KINDS[parameter]
            query = f"SELECT EXISTS (SELECT 1 FROM ({kind.values}) WHERE value = :text OR value GLOB :text)"
            found = connection.execute(query, {"text": value})
        else:
            continue
        if not found.fetchone()[0]:
            raise _miss(connection, kind, str(value))


def _miss(connection: sqlite3.Connection, kind: _Kind, text: str) -> CodegendbError:
    rows = connection.execute(f"SELECT DISTINCT value FROM ({kind.values}) WHERE value NOT NULL ORDER BY 1")
    near = [code(each, _LONGEST_OFFER) for each in nearest(text, [value for (value,) in rows], kind.separator)]
    offer = f"; did you mean {' or '.join(near[:_OFFERED])}?" if near else ""
    return CodegendbError(f"no {kind.noun} in the snapshot matches {code(text, _LONGEST_OFFER)}{offer}")
