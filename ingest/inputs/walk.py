"""Lists the files under some folders."""

import os
from collections import deque
from collections.abc import Iterator
from operator import attrgetter
from pathlib import Path
from typing import Final, NamedTuple

from codegendb.ingest.inputs.selection import Selection
from codegendb.ingest.inputs.sources import Unreadable
from codegendb.model.paths import storable

_VERSION_CONTROL: Final = (".git", ".hg", ".svn")


class Candidate(NamedTuple):
    path: str  # as stored
    file: str  # as found
    real: str  # with links resolved
    is_link: bool


def relative(file: Path, root: Path) -> str:
    return storable(os.path.relpath(file, root).replace(os.sep, "/"))


def candidate(file: Path, root: Path) -> Candidate:
    return Candidate(relative(file, root), str(file), os.path.realpath(file), file.is_symlink())


def walk(folders: list[Path], root: Path, selection: Selection, scratch: Path) -> Iterator[Candidate | Unreadable]:
    """Linked folders wait until last, so that what can be reached without a link has that path."""
    pending, seen = deque(folders), set()
    above = {parent for folder in folders for parent in folder.resolve().parents} | {scratch.resolve()}
    while pending:
        folder = pending.popleft()
        real = folder.resolve()
        if real in seen or (real in above and folder not in folders):
            continue
        seen.add(real)
        stored, real_folder = relative(folder, root), os.path.join(real, "")
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=attrgetter("name"))
        except OSError as error:
            yield Unreadable(stored, None, "failed", f"cannot list the folder: {error.strerror}")
            continue
        prefix = "" if stored == "." else f"{stored}/"
        for entry in entries:
            if entry.is_file(follow_symlinks=False):
                yield Candidate(prefix + storable(entry.name), entry.path, real_folder + entry.name, False)
            elif not os.path.isdir(child := Path(entry.path)):
                yield candidate(child, root)
            elif entry.name not in _VERSION_CONTROL and not selection.excludes(relative(child, root)):
                (pending.append if entry.is_symlink() else pending.appendleft)(child)
