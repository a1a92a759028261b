"""The files besides its own that a reading uses or looks for. Its result is reused only while they are the same."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Final

# What a name may hold, so that it stays the same wherever the files are.
OWN_NAME: Final = "{file}"  # the name of the file being read
OWN_STEM: Final = "{stem}"  # that name less its last suffix
OWN_FOLDER: Final = "{folder}"  # the absolute path of its folder
DEBUG_FOLDER: Final = "{debug}/"  # at the start: each of the folders for debug files in turn
_LARGE_BYTES: Final = 16 << 20


class OtherFiles:
    """A name is absolute, or relative to the folder of the file being read: so a copy elsewhere has its own."""

    def __init__(self, origin: Path = Path(), debug_folders: Sequence[Path] = (), finds_nothing: bool = False) -> None:
        """`origin` is the file as it was found: the archive, for a member."""
        self.origin = origin
        self.states: dict[str, str | None] = {}  # by name: the SHA-256s, or None if there is no file to read
        self._debug_folders = debug_folders
        self._finds_nothing = finds_nothing
        self._found: dict[str, list[Path]] = {}

    def find(self, name: str) -> Path | None:
        return next(iter(self.find_all(name)), None)

    def find_all(self, name: str) -> list[Path]:
        """Ask before reading a file, so that a change in between is seen next time."""
        if name not in self._found:
            rest = name.removeprefix(DEBUG_FOLDER).replace(OWN_NAME, self.origin.name)
            rest = rest.replace(OWN_STEM, self.origin.stem)
            rest = rest.replace(OWN_FOLDER, str(self.origin.parent).lstrip("/"))
            folders = self._debug_folders if name.startswith(DEBUG_FOLDER) else [self.origin.parent]
            digests = {folder / rest: _sha256(folder / rest) for folder in folders if not self._finds_nothing}
            self._found[name] = [file for file, digest in digests.items() if digest is not None]
            self.states[name] = " ".join(dict.fromkeys(filter(None, digests.values()))) or None
        return self._found[name]

    def are_as(self, states: dict[str, str | None]) -> bool:
        for name in states:
            self.find_all(name)
        return all(self.states[name] == state for name, state in states.items())


def _sha256(file: Path) -> str | None:
    try:
        if not file.is_file():  # the name comes from an input, and a device or a pipe might never end
            return None
        status = file.stat()
        stamp = status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
        return (_remembered_digest if status.st_size > _LARGE_BYTES else _digest)(file, stamp)
    except (OSError, ValueError):
        return None


def _digest(file: Path, _stamp: tuple[int, ...]) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


# One debug file may serve hundreds of programs. A small one could be written twice within a tick of the clock.
_remembered_digest: Final = lru_cache(maxsize=64)(_digest)
