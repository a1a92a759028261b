"""What a named query may say that it needs. Without that it would give no rows, which reads as an answer."""

import sqlite3
from collections.abc import Callable, Mapping
from typing import Final

from codegendb.model.errors import CodegendbError
from codegendb.queries.contents.sizes import require_sizes

Values = Mapping[str, object]


def _sizes(connection: sqlite3.Connection, query: str, _: Values) -> None:
    require_sizes(connection, query)


def _profile(connection: sqlite3.Connection, query: str, values: Values) -> None:
    if _has(connection, "profiles WHERE profile GLOB ?", values.get("profile", "*")):
        return
    if names := [name for (name,) in connection.execute("SELECT DISTINCT profile FROM profiles ORDER BY 1")]:
        raise CodegendbError(f"the snapshot has no profile {values['profile']!r}; it has {', '.join(names)}")
    latest = connection.execute("SELECT snapshot FROM main.profiles ORDER BY created_at DESC").fetchone()
    hint = f", or ask `--snapshot {latest[0]}`, which has one" if latest else ""
    raise CodegendbError(f"{query} needs a profile: attach one with `codegendb profile`{hint}")


def _remarks(connection: sqlite3.Connection, query: str, _: Values) -> None:
    if not _has(connection, "files WHERE format = 'remarks'"):
        raise CodegendbError(f"{query} needs the compiler's remarks: build with -fsave-optimization-record")


def _estimates(connection: sqlite3.Connection, query: str, _: Values) -> None:
    if not _has(connection, "loop_costs"):
        raise CodegendbError(f"{query} needs estimates: make them with `codegendb estimate --cpu CPU`")


def _inlines(connection: sqlite3.Connection, query: str, _: Values) -> None:
    if not _has(connection, "inline_frames"):
        raise CodegendbError(f"{query} needs inline frames: build with -g, and ingest with --inlines")


def _regions(connection: sqlite3.Connection, query: str, _: Values) -> None:
    if not _has(connection, "regions"):
        remedy = "link with GNU ld and -Map=NAME.map beside the program, or ingest with --linker-script"
        raise CodegendbError(f"{query} needs the regions of firmware: {remedy}")


def _map(connection: sqlite3.Connection, query: str, _: Values) -> None:
    if not _has(connection, "binaries WHERE map_file NOT NULL"):
        remedy = "link with -Map=NAME.map beside the program, and ingest it again"
        raise CodegendbError(f"{query} needs the linker's map of this very link: {remedy}")


def _has(connection: sqlite3.Connection, rows: str, *values: object) -> bool:
    return bool(connection.execute(f"SELECT EXISTS (SELECT 1 FROM {rows})", values).fetchone()[0])


NEEDS: Final[dict[str, Callable[[sqlite3.Connection, str, Values], None]]] = {
    "-- needs sizes": _sizes,
    "-- needs regions": _regions,
    "-- needs a map": _map,
    "-- needs a profile": _profile,
    "-- needs inline frames": _inlines,
    "-- needs remarks": _remarks,
    "-- needs estimates": _estimates,
}
