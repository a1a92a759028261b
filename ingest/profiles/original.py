"""The very file that a profile was made from, where it is still on this machine.

A few samples can fit any number of builds. Where a profile has no build id, this file tells them apart.
"""

import fcntl
import hashlib
import mmap
import os
import sqlite3
import struct
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Final, NamedTuple

from codegendb.ingest.common.errors import ReadError
from codegendb.ingest.formats import magic
from codegendb.ingest.formats.image import Image
from codegendb.ingest.profiles.hits import PAGE, Hit, Recorded
from codegendb.ingest.readers.binary import reader

# Linux's request for an inode's generation, which tells a file from an earlier one that had its number.
_FS_IOC_GETVERSION: Final = 0x80007601 | struct.calcsize("l") << 16
_STORED: Final = """SELECT s.root, f.path, f.sha256, b.build_id
FROM files f JOIN binaries b USING (file_id) JOIN snapshots s ON s.snapshot = f.snapshot WHERE f.file_id = ?"""
_CODE: Final = "SELECT section, address, file_offset, file_size FROM sections WHERE file_id = ? AND kind = 'code'"
_FUNCTIONS: Final = "SELECT name, address, size FROM symbols WHERE file_id = ? AND kind = 'function' AND defined"


class Original(NamedTuple):
    image: Image
    is_certain: bool  # the profile names its inode, and not only its path and symbols

    def has_code_of(self, connection: sqlite3.Connection, file_id: int) -> bool | None:
        """Says whether a stored file is this build, or None if that is not known. A stripped copy is the same build."""
        [(root, path, sha256, build_id)] = connection.execute(_STORED, (file_id,))
        data = self.image.data
        if hashlib.sha256(data).hexdigest() == sha256:
            return True
        if build_id and self.image.facts.build_id:
            return bool(build_id == self.image.facts.build_id)
        stored = _mapped_if_unchanged(Path(root or "", path), sha256)
        ours = {each.name: each for each in self.image.sections}
        compared = False
        for name, address, offset, size in connection.execute(_CODE, (file_id,)).fetchall():
            if (section := ours.get(name)) is None or section.offset is None or offset is None:
                continue
            if (section.address, section.end - section.address) != (address, size):
                return False
            if stored is not None:
                if stored[offset : offset + size] != data[section.offset : section.offset + size]:
                    return False
                compared = True
        if compared:
            return True
        return None if self._has_functions(connection.execute(_FUNCTIONS, (file_id,))) else False

    def _has_functions(self, functions: Iterable[tuple[str, int, int | None]]) -> bool:
        """Only the names that both files have are compared, since either may have been stripped."""
        ours: dict[str, set[tuple[int, int]]] = {}
        theirs: dict[str, set[tuple[int, int | None]]] = {}
        for each in self.image.names:
            if each.kind == "function" and each.size and each.section is not None:
                ours.setdefault(each.name, set()).add((each.section.shown(each.address), each.size))
        for name, address, size in functions:
            theirs.setdefault(name, set()).add((address, size))
        return all(theirs[name] & ours[name] for name in ours.keys() & theirs.keys())


@contextmanager
def original_of(recorded: Recorded, path: str) -> Iterator[Original | None]:
    """Gives the file at a path of the profile's, but only if there is evidence that it is the one that ran."""
    with ExitStack() as stack:
        found = None
        with suppress(OSError, ValueError, ReadError):  # it has gone, is empty, or is no program
            if Path(path).is_absolute() and Path(path).is_file():
                descriptor = stack.enter_context(open(path, "rb")).fileno()
                data = stack.enter_context(mmap.mmap(descriptor, 0, access=mmap.ACCESS_READ))
                if _may_have_run(descriptor, recorded, path) and (container := magic.container(data[:4096])):
                    image, has_inode = reader.load(container, data), path in recorded.inodes
                    if has_inode or _has_symbols(image, {hit for hit, _ in recorded.weights[path]}):
                        found = Original(image, has_inode)
        yield found


def _may_have_run(descriptor: int, recorded: Recorded, path: str) -> bool:
    """A linker's new output often gets the number of the inode that it replaces, so that alone proves nothing."""
    status, inodes = os.fstat(descriptor), recorded.inodes.get(path, set())
    if recorded.written_ns is not None and status.st_ctime_ns >= recorded.written_ns:
        return False
    if any(each.number != status.st_ino for each in inodes):
        return False
    # A generation of 0 means that the file system keeps none.
    generations = {each.generation for each in inodes if each.generation}
    if generations and (generation := _generation(descriptor)):
        return generations == {generation}
    return recorded.written_ns is not None


def _generation(descriptor: int) -> int:
    try:
        return int(struct.unpack_from("I", fcntl.ioctl(descriptor, _FS_IOC_GETVERSION, bytes(8)))[0])
    except OSError:
        return 0


def _has_symbols(image: Image, hits: set[Hit]) -> bool:
    """Says whether the file names some of the profile's symbols, and has all of those where the profile does."""
    starts: dict[str | None, set[int]] = {}
    for name in image.names:
        if name.is_defined:
            starts.setdefault(name.name, set()).add(name.address % PAGE)
    agreements = [
        (address - hit.symbol_offset) % PAGE in starts[hit.symbol]
        for hit in hits
        if hit.symbol in starts and hit.symbol_offset is not None
        for address in (hit.file_offset, hit.runtime_address)
        if address is not None
    ]
    return bool(agreements) and all(agreements)


def _mapped_if_unchanged(file: Path, sha256: str) -> mmap.mmap | None:
    """The database holds no bytes of code, so they come from the file that was ingested, if that is still there."""
    with suppress(OSError, ValueError):
        if file.is_file():
            with file.open("rb") as stream:
                data = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
            return data if hashlib.sha256(data).hexdigest() == sha256 else None
    return None
