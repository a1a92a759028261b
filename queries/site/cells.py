"""Which cells of a result are links, and to where."""

from collections.abc import Mapping
from typing import Final

from codegendb.queries.site.addresses import Addresses

_PATHS: Final = ("path", "ir_path", "machine_path")
_SYMBOLS: Final = ("function", "caller", "callee", "symbol", "parent", "source", "target", "inlined", "demangled")


def address_of(to: Addresses, row: Mapping[str, object], column: str, has_symbols: bool) -> str | None:
    """`has_symbols` says whether a column called `name` holds them, and not labels or registers."""
    value, snapshot = row.get(column), row.get("snapshot")
    if not isinstance(value, str) or not value:
        return None
    to = to.at(snapshot) if isinstance(snapshot, str) else to
    if column in _PATHS:
        return to.file(value)
    # A file's `target` is its triple.
    if (column in _SYMBOLS and not (column == "target" and "source" not in row)) or (column == "name" and has_symbols):
        path = row.get("path") or row.get("machine_path")
        return to.symbol(path if isinstance(path, str) else None, value)
    return to.at(value).front() if column == "snapshot" else None
