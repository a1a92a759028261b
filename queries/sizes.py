"""How large a snapshot's binaries are, in the file and in memory."""

import sqlite3
from collections.abc import Callable, Iterable
from typing import Final, NamedTuple

from codegendb.model.errors import CodegendbError

_WITHOUT_SIZES: Final = """SELECT snapshot FROM files f
WHERE format = 'binary' AND status = 'ok' AND NOT EXISTS (SELECT 1 FROM binaries b WHERE b.file_id = f.file_id)"""
_BINARIES: Final = """SELECT f.path, b.kind, b.code_bytes, b.constant_bytes, b.data_bytes, b.flash, b.ram, f.size
FROM main.files f LEFT JOIN main.binaries b USING (file_id)
WHERE f.snapshot = ? AND f.format = 'binary' AND f.status != 'skipped' ORDER BY f.path"""


class Sizes(NamedTuple):
    """Bytes. None is not known."""

    code_bytes: int | None = None
    constant_bytes: int | None = None
    data_bytes: int | None = None
    flash: int | None = None
    ram: int | None = None
    file_bytes: int | None = None


LABELS: Final = dict(zip(Sizes._fields, ("code", "constants", "data", "flash", "RAM", "file"), strict=True))


class SizedFile(NamedTuple):
    path: str
    kind: str | None  # None if it could not be read, or if codegendb 0.1 stored it
    sizes: Sizes


def require_sizes(connection: sqlite3.Connection, what: str) -> None:
    """Of the snapshots that the connection's views show."""
    for (snapshot,) in connection.execute(f"{_WITHOUT_SIZES} LIMIT 1"):
        raise without_sizes(what, snapshot)


def without_sizes(what: str, snapshot: str) -> CodegendbError:
    return CodegendbError(
        f"{what} needs the sizes of binaries, and codegendb 0.1 stored snapshot {snapshot} without them: "
        "ingest that tree again"
    )


def binaries_of(connection: sqlite3.Connection, snapshot: str) -> list[SizedFile]:
    return [SizedFile(path, kind, Sizes(*rest)) for path, kind, *rest in connection.execute(_BINARIES, (snapshot,))]


def counted_files(files: Iterable[SizedFile], wanted: Callable[[str], bool] | None = None) -> list[SizedFile]:
    """The linked files, if there are any: to add their objects would count the same bytes twice."""
    chosen = [each for each in files if wanted is None or wanted(each.path)]
    is_linked = any(each.kind not in ("object", None) for each in chosen)
    return [each for each in chosen if each.kind != "object"] if is_linked else chosen


def total_of(files: list[SizedFile]) -> Sizes:
    """A figure that is not known of one file is not known of all."""
    columns = zip(*[each.sizes for each in files], strict=True)
    return Sizes(*[None if None in column else sum(column) for column in columns])
