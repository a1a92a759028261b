"""The source files that the server may read: those under the snapshot's root, or under a folder that was named."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from codegendb.queries.contents.own_lines import is_library
from codegendb.queries.contents.snapshots import Snapshot
from codegendb.queries.listing.show import source_lines


class SourceFile(NamedTuple):
    path: Path
    short_path: Path  # within the folder that allows it
    lines: list[bytes]
    is_newer: bool  # than the snapshot, so that its lines may have moved


def find_source(file: str, snapshot: Snapshot, named: Sequence[Path]) -> SourceFile | None:
    """`file` is what the debug information says, which whoever made the binary chose."""
    root = [Path(snapshot.root)] if snapshot.root else []
    allowed = [Path(os.path.realpath(folder)) for folder in (*root, *named)]
    for candidate in _candidates(file.replace("\\", "/"), root, named):
        with suppress(OSError, ValueError):
            path = Path(os.path.realpath(candidate))
            folder = next((each for each in allowed if path.is_relative_to(each)), None)
            if folder is not None and (lines := source_lines(path)):
                is_newer = path.stat().st_mtime > datetime.fromisoformat(snapshot.created_at).timestamp()
                return SourceFile(path, path.relative_to(folder), lines, is_newer)
    return None


def _candidates(file: str, root: list[Path], named: Sequence[Path]) -> Iterator[Path]:
    yield from (folder / file for folder in (*root, *named))
    # It may have been built on another machine. Then the longest end of its path that a named folder has will do.
    parts = [] if is_library(file) else [part for part in file.split("/") if part not in ("", ".", "..")]
    for first in range(len(parts)):
        yield from (folder.joinpath(*parts[first:]) for folder in named)
