"""The files besides its own that a reading uses or looks for. Its result is reused only while they are the same."""

import hashlib
from pathlib import Path
from typing import Final

OWN_NAME: Final = "{file}"  # in a name, stands for the name of the file being read


class OtherFiles:
    """A name is absolute, or relative to the folder of the file being read: so a copy elsewhere has its own."""

    def __init__(self, origin: Path = Path()) -> None:
        """`origin` is the file as it was found: the archive, for a member."""
        self.origin = origin
        self.states: dict[str, str | None] = {}  # by name: the SHA-256, or None if there is no file to read

    def find(self, name: str) -> Path | None:
        """Ask before reading the file, so that a change in between is seen next time."""
        file = self.origin.parent / name.replace(OWN_NAME, self.origin.name)
        if name not in self.states:
            self.states[name] = _sha256(file)
        return None if self.states[name] is None else file


def _sha256(file: Path) -> str | None:
    try:
        if not file.is_file():  # the name comes from an input, and a device or a pipe might never end
            return None
        with file.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError:
        return None
