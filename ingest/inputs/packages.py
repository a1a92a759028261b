"""The regular files in a `.deb`, an `.rpm`, a zip file or a tarball, and the hard links to them."""

import io
import stat
import struct
import tarfile
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import IO, Any, Final, NamedTuple

from codegendb.ingest import limits
from codegendb.ingest.common import zstd
from codegendb.ingest.common.errors import ReadError
from codegendb.ingest.formats import magic
from codegendb.ingest.formats.archive import members
from codegendb.ingest.inputs.rpm_header import CpioMember, RpmHeader
from codegendb.ingest.inputs.sources import COMPRESSIONS

_LARGEST_READ: Final = 1 << 24  # only a header that lies asks for more at once
_CHUNK_BYTES: Final = 1 << 20
_CPIO_MAGIC: Final = (b"070701", b"070702")  # then 13 fields of 8 hexadecimal digits, and the name
_STRIPPED_CPIO_MAGIC: Final = b"07070X"  # then one such field: the member's place in rpm's header
_CPIO_FIELD_BYTES: Final = 8


class Entry(NamedTuple):
    name: str
    stream: IO[bytes]  # good until the next entry is asked for


class HardLink(NamedTuple):
    name: str
    target: str  # the name of an earlier entry


class Budget:
    """What a package may still unpack to, with all the packages in it."""

    def __init__(self) -> None:
        self._bytes = limits.DECOMPRESSED_BYTES
        self._members = limits.PACKAGE_MEMBERS

    def spend(self, size: int, members: int = 1) -> None:
        self._bytes -= size
        self._members -= members
        if self._bytes < 0:
            raise ReadError(f"it unpacks to more than the limit of {limits.DECOMPRESSED_BYTES:,} bytes")
        if self._members < 0:
            raise ReadError(f"it has more than the limit of {limits.PACKAGE_MEMBERS:,} members")


def entries(file: Path, budget: Budget) -> Iterator[Entry | HardLink]:
    """Raises ReadError, or whatever the library for its format does, once it has given all that is whole."""
    with file.open("rb") as stream:
        head = stream.peek(len(magic.DEB))
        if head.startswith(magic.ZIP):
            yield from _zip_entries(stream, budget)
        elif head.startswith(magic.RPM):
            header = RpmHeader(stream)
            yield from _cpio_entries(_Forward(_decompressed(stream)), header, budget)
        elif head.startswith(magic.DEB):
            data = next((each for each in members(file) if each.name.startswith("data.tar")), None)
            if data is None:
                raise ReadError("the package is cut short: it has no data.tar")
            stream.seek(data.offset)
            yield from _tar_entries(_Forward(_decompressed(io.BufferedReader(_Part(stream, data.size)))), budget)
        else:
            yield from _tar_entries(_Forward(_decompressed(stream)), budget)


class _Part(io.RawIOBase):
    """The next so many bytes of a stream."""

    def __init__(self, stream: Any, size: int) -> None:
        self._stream = stream
        self.left = size

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(min(len(buffer), self.left))
        if self.left and len(buffer) and not data:
            raise EOFError("it ends within a member")
        buffer[: len(data)] = data
        self.left -= len(data)
        return len(data)


class _Forward:
    """A stream that is read once, from start to end."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._at = 0
        self.latest = b""

    def tell(self) -> int:
        return self._at

    def seekable(self) -> bool:
        return True

    def read(self, size: int) -> bytes:
        if not 0 <= size <= _LARGEST_READ:
            raise ReadError("the package is damaged: a member's header has an impossible size")
        self.latest = self._stream.read(size)
        self._at += len(self.latest)
        if self._at > limits.DECOMPRESSED_BYTES:
            Budget().spend(self._at)  # raises the usual error
        return self.latest

    def seek(self, position: int) -> None:
        if position < self._at:
            raise ReadError("the package is damaged: its members overlap")
        while self._at < position and self.read(min(position - self._at, _CHUNK_BYTES)):
            pass

    def finish(self) -> None:
        """A compressed stream's checksum comes last."""
        self.seek(1 << 63)


def _decompressed(stream: io.BufferedReader) -> IO[bytes]:
    if suffix := magic.compression_of(stream.peek()):
        opened: IO[bytes] = import_module(COMPRESSIONS[suffix]).open(stream)
        return opened
    return stream


def _zip_entries(stream: IO[bytes], budget: Budget) -> Iterator[Entry]:
    with zstd.zipfile.ZipFile(stream) as archive:
        budget.spend(sum(each.file_size for each in archive.infolist()), len(archive.infolist()))
        for member in archive.infolist():
            if not member.is_dir() and not stat.S_ISLNK(member.external_attr >> 16):
                with archive.open(member) as content:
                    yield Entry(member.filename.replace("\\", "/"), content)


def _tar_entries(stream: Any, budget: Budget) -> Iterator[Entry | HardLink]:
    archive = tarfile.TarFile(fileobj=stream)
    for member in iter(archive.next, None):
        budget.spend(max(member.size, 0))
        if member.isreg() and (content := archive.extractfile(member)) is not None:
            yield Entry(member.name, content)
        elif member.islnk():
            yield HardLink(member.name, member.linkname)
    # The library stops in silence at a header that is missing or damaged.
    if stream.latest != bytes(tarfile.BLOCKSIZE):
        raise ReadError(f"the package is cut short or damaged: it has no header at byte {archive.offset:,}")
    stream.finish()


def _cpio_entries(stream: _Forward, header: RpmHeader, budget: Budget) -> Iterator[Entry | HardLink]:
    described: list[CpioMember] = []
    other_names: dict[tuple[int, ...], list[str]] = {}  # by inode, while its contents are yet to come
    while True:
        start = stream.read(len(_STRIPPED_CPIO_MAGIC))
        if start == _STRIPPED_CPIO_MAGIC:
            described = described or header.members()
            [number] = _cpio_fields(stream, 1)
            member = described[number]
        elif start in _CPIO_MAGIC:
            inode, mode, _, _, links, _, size, major, minor, _, _, name_size, _ = _cpio_fields(stream, 13)
            name = stream.read(name_size).rstrip(b"\0").decode("utf-8", "surrogateescape")
            if name == "TRAILER!!!":
                return stream.finish()
            member = CpioMember(name, mode, size, (inode, major, minor) if links > 1 else None)
        else:
            raise ReadError("the package is cut short or damaged: a member has no header")
        budget.spend(member.size)
        stream.seek(stream.tell() + 3 & ~3)
        end = stream.tell() + member.size
        if stat.S_ISREG(member.mode) and member.inode is not None and not member.size:
            other_names.setdefault(member.inode, []).append(member.name)
        elif stat.S_ISREG(member.mode):
            yield Entry(member.name, io.BufferedReader(_Part(stream, member.size)))
            yield from (HardLink(each, member.name) for each in other_names.pop(member.inode or (), []))
        stream.seek(end + 3 & ~3)


def _cpio_fields(stream: _Forward, count: int) -> tuple[int, ...]:
    digits = stream.read(count * _CPIO_FIELD_BYTES)
    if len(digits) < count * _CPIO_FIELD_BYTES:
        raise ReadError("the package is cut short: it ends within a member's header")
    return struct.unpack(f">{count}I", bytes.fromhex(digits.decode()))
