"""How large a snapshot's binaries are, in the file and in memory."""

import json
import sqlite3
from collections.abc import Iterable
from typing import Final, NamedTuple

from codegendb.model.errors import CodegendbError
from codegendb.queries.contents.copies import counted_once
from codegendb.queries.contents.stored import File

_WITHOUT_SIZES: Final = """SELECT snapshot FROM files f
WHERE format = 'binary' AND status = 'ok' AND NOT EXISTS (SELECT 1 FROM binaries b WHERE b.file_id = f.file_id)"""
_BINARIES: Final = """SELECT f.file_id, b.kind, b.code_bytes, b.constant_bytes, b.data_bytes, b.flash, b.ram, f.size
FROM json_each(?) j CROSS JOIN main.files f ON f.file_id = j.value LEFT JOIN main.binaries b USING (file_id)"""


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
    held_by: tuple[str, ...] = ()


def require_sizes(connection: sqlite3.Connection, what: str) -> None:
    """Of the snapshots that the connection's views show."""
    for (snapshot,) in connection.execute(f"{_WITHOUT_SIZES} LIMIT 1"):
        raise without_sizes(what, snapshot)


def without_sizes(what: str, snapshot: str) -> CodegendbError:
    return CodegendbError(
        f"{what} needs the sizes of binaries, and codegendb 0.1 stored snapshot {snapshot} without them: "
        "ingest that tree again"
    )


def binaries_of(connection: sqlite3.Connection, files: Iterable[File], with_skipped: bool = False) -> list[SizedFile]:
    binaries = [file for file in files if file.format == "binary" and (with_skipped or file.status != "skipped")]
    by_id = {file.file_id: file for file in binaries}
    return [
        SizedFile(by_id[file_id].path, kind, Sizes(*sizes), by_id[file_id].held_by)
        for file_id, kind, *sizes in connection.execute(_BINARIES, (json.dumps(list(by_id)),))
    ]


def final_binaries(files: list[SizedFile]) -> list[SizedFile]:
    """The linked files, or the objects if there are none. An object's bytes are not in flash until it is linked."""
    return [each for each in files if each.kind != "object"] if has_linked(files) else files


def counted_files(files: list[SizedFile]) -> list[SizedFile]:
    """Those whose bytes make up a total."""
    return counted_once(final_binaries(files))


def has_linked(files: list[SizedFile]) -> bool:
    return any(each.kind not in ("object", None) for each in files)


def totals_of_nights(nights: list[list[SizedFile]]) -> list[Sizes]:
    """Where some nights have linked files, one without them has no figures: its objects' bytes are not comparable."""
    is_linked = any(map(has_linked, nights))
    return [total_of(counted_files(files)) if has_linked(files) == is_linked else Sizes() for files in nights]


def total_of(files: list[SizedFile]) -> Sizes:
    """A figure that is not known of one file is not known of all."""
    columns = zip(*[each.sizes for each in files], strict=True)
    return Sizes(*[None if None in column else sum(column) for column in columns])
