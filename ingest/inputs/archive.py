"""The members of static libraries and the slices of fat Mach-O files."""

import os
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, Final, NamedTuple

from codegendb.ingest.inputs import magic
from codegendb.ingest.readers.job import ReadError

_HEADER_BYTES: Final = 60
_LONGEST_NAME: Final = 4096
_INDEXES: Final = (b"/", b"/SYM64/", b"/<ECSYMBOLS>/", b"/<HYBRIDMAP>/", b"/<XFGHASHMAP>/")
_SLICE_NAMES: Final = {
    7: "i386",
    0x1000007: "x86_64",
    12: "arm",
    0x100000C: "arm64",
    0x200000C: "arm64_32",
    18: "ppc",
    0x1000012: "ppc64",
}
_SLICE_VARIANTS: Final = {(0x1000007, 8): "x86_64h", (0x100000C, 2): "arm64e", (12, 9): "armv7", (12, 11): "armv7s"}


class Member(NamedTuple):
    """`size` bytes at `offset` of `file`. A thin archive's members are other files, which may be gone."""

    name: str
    file: Path
    offset: int
    size: int


class DamagedArchive(ReadError):
    """The rest of an archive cannot be read. `members` are the whole ones before that."""

    def __init__(self, message: str, members: list[Member]) -> None:
        super().__init__(message)
        self.members = members


def members(file: Path) -> list[Member]:
    """In stored order, and so a name may repeat. A fat file's slice may be an archive itself."""
    found: list[Member] = []
    with file.open("rb") as stream:
        is_fat = stream.read(4) in magic.FAT
        try:
            for member in _slices(file, stream) if is_fat else _archived(file, stream):
                found.append(member)
        except ReadError as error:
            raise DamagedArchive(error.message, found) from None
    return found


def _slices(file: Path, stream: BinaryIO) -> Iterator[Member]:
    end = stream.seek(0, os.SEEK_END)
    stream.seek(0)
    header = stream.read(8)
    entry = struct.Struct(">IIII4x" if header.startswith(magic.FAT[0]) else ">IIQQ8x")
    for _ in range(int.from_bytes(header[4:], "big")):
        fields = stream.read(entry.size)
        if len(fields) < entry.size:
            raise ReadError("the file ends within its table of slices")
        cpu, variant, offset, size = entry.unpack(fields)
        name = _SLICE_VARIANTS.get((cpu, variant & 0xFFFFFF)) or _SLICE_NAMES.get(cpu, f"cpu{cpu}")
        if offset < stream.tell() or offset + size > end:
            raise ReadError(f"the file does not hold the whole of its {name} slice")
        yield Member(name, file, offset, size)


def _archived(file: Path, stream: BinaryIO) -> Iterator[Member]:
    end = stream.seek(0, os.SEEK_END)
    stream.seek(0)
    is_thin = stream.read(8) == magic.THIN_AR
    long_names = b""
    position = 8
    while position < end:
        field, size = _header(stream, position)
        start = position + _HEADER_BYTES
        is_table = field == b"//" or field in _INDEXES
        if is_thin and not is_table:
            yield _thin_member(file, field, long_names, size)
            position = start
            continue
        if start + size > end:
            raise ReadError(f"the archive is cut short: the member at byte {position} lacks {start + size - end} bytes")
        position = start + size + size % 2
        if field == b"//":
            long_names = stream.read(size)
        elif not is_table:
            member = _stored_member(Member("", file, start, size), field, long_names, stream)
            if not member.name.startswith("__.SYMDEF"):
                yield member


def _header(stream: BinaryIO, position: int) -> tuple[bytes, int]:
    """The name field and the size of the member whose header is at `position`."""
    stream.seek(position)
    header = stream.read(_HEADER_BYTES)
    if len(header) < _HEADER_BYTES:
        raise ReadError(f"the archive is cut short within the header at byte {position}")
    if not header.endswith(b"`\n") or not header[48:58].strip().isdigit():
        raise ReadError(f"the archive is damaged: byte {position} is not the start of a member")
    return header[:16].rstrip(), int(header[48:58])


def _stored_member(extent: Member, field: bytes, long_names: bytes, stream: BinaryIO) -> Member:
    if field.startswith(b"#1/") and field[3:].isdigit():  # BSD: the name leads the contents
        length = int(field[3:])
        if length > min(extent.size, _LONGEST_NAME):
            raise ReadError(f"the archive is damaged: the member at byte {extent.offset} has an impossible name")
        name = _text(stream.read(length).rstrip(b"\0"))
        return Member(name, extent.file, extent.offset + length, extent.size - length)
    return extent._replace(name=_text(_name(field, long_names)))


def _thin_member(archive: Path, field: bytes, long_names: bytes, size: int) -> Member:
    field, _, nested_at = field.partition(b":")
    name = _name(field, long_names)
    file = archive.resolve().parent / os.fsdecode(name)
    if not file.is_file():
        return Member(_text(name), file, 0, size)
    if nested_at.isdigit():  # a member of an ordinary archive, by the position of its header
        with file.open("rb") as stream:
            if stream.read(8) == magic.AR:
                for member in _archived(file, stream):
                    if member.offset >= int(nested_at):
                        return member
        raise ReadError(f"{_text(name)} no longer has the member that this thin archive names")
    return Member(_text(name), file, 0, file.stat().st_size)


def _name(field: bytes, long_names: bytes) -> bytes:
    if field.startswith(b"/") and field[1:].rstrip(b" /").isdigit():
        start = int(field[1:].rstrip(b" /"))
        if start >= len(long_names):
            raise ReadError("the archive is damaged: a member's name lies outside the table of names")
        field = long_names[start : start + _LONGEST_NAME].partition(b"\n")[0]
    return field.partition(b"\0")[0].removesuffix(b"/")


def _text(name: bytes) -> str:
    return name.decode("utf-8", "backslashreplace")
