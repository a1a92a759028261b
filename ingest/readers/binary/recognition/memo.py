"""A linked file's memo: an entry for each of its functions that can be recognised."""

import marshal
import zlib
from bisect import bisect_right
from contextlib import suppress
from pathlib import Path
from typing import Final

from codegendb.ingest.readers.binary.code_map import Extent
from codegendb.ingest.readers.binary.contents import Binary
from codegendb.ingest.rows.batch import pack

# Less code than this is read sooner than a disassembler of its own is started for the rest.
_LEAST_CODE_BYTES: Final = 1 << 12
_LARGEST_MEMO_BYTES: Final = 900_000_000  # SQLite stores no value of 1 GB
# Functions mostly keep their order, so of many of one name and size, those around the last match are tried.
_TRIED: Final = (0, 1, -1, 2)

# A function's name if it has one, and its size.
_Key = tuple[str | None, int]


def keeps_memo(program: Binary) -> bool:
    code_bytes = sum([each.end - each.start for each in program.code_map.extents if each.is_sized])
    return program.image.is_linked and code_bytes >= _LEAST_CODE_BYTES


def memo_of(program: Binary, entries: list[tuple[Extent, bytes]]) -> bytes | None:
    if not entries:
        return None
    data = zlib.compress(pack((_setting(program), [(_key(extent), entry) for extent, entry in entries])), 1)
    return data if len(data) <= _LARGEST_MEMO_BYTES else None


class Memo:
    def __init__(self, file: Path | None, program: Binary) -> None:
        """One that is damaged, or is of another kind of program, is empty."""
        self.entries: list[bytes] = []
        self.latest = -1  # the position of the last entry that matched
        self._positions: dict[_Key, list[int]] = {}
        with suppress(zlib.error):
            setting, entries = marshal.loads(zlib.decompress(file.read_bytes())) if file else (None, [])
            for key, entry in entries if setting == _setting(program) else []:
                self._positions.setdefault(key, []).append(len(self.entries))
                self.entries.append(entry)

    def candidates(self, extent: Extent) -> list[int]:
        positions = self._positions.get(_key(extent), [])
        following = bisect_right(positions, self.latest)
        return [positions[following + step] for step in _TRIED if 0 <= following + step < len(positions)]


def _key(extent: Extent) -> _Key:
    return None if extent.name is None else extent.name.name, extent.end - extent.start


def _setting(program: Binary) -> tuple[object, ...]:
    """What reading a function takes from the file as a whole, without asking."""
    image, rules = program.image, program.image.isa.binary
    decoding = image.isa.name, image.bits, image.byte_order, rules.llvm_features(image), rules.elf_flags(image)
    layout = image.is_fixed, program.is_low, bool(program.anchor), program.thread_start is None
    return *decoding, image.attributes, image.container, image.lacks_names, *layout
