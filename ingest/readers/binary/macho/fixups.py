"""The pointers that a linked Mach-O file asks its loader to fill in, as relocations."""

import struct
from typing import Final

from codegendb.ingest.machine.addresses.program import Relocation
from codegendb.ingest.machine.addresses.relocations import Kind
from codegendb.ingest.readers.binary.cursor import Cursor
from codegendb.ingest.readers.binary.image import Image, text_at
from codegendb.ingest.readers.job import ReadError

_POINTER: Final = Kind(width=8)
# Formats of chained pointers.
_PLAIN_ADDRESSES, _PLAIN_OFFSETS = 2, 6
_AUTHENTICATED_ADDRESSES: Final = 1
_AUTHENTICATED: Final = (_AUTHENTICATED_ADDRESSES, 9, 12)
_NO_CHAIN: Final = 0xFFFF
# By format: the field of an import that holds where its name is, and how far up.
_IMPORTS: Final = {1: ("<I", 9), 2: ("<I4x", 9), 3: ("<4xI8x", 0)}


def read_chains(image: Image, table: bytes, base: int) -> None:
    """Each page has a chain of pointers, each of which holds the distance to the next."""
    starts_at, imports_at, names_at, count, form = struct.unpack_from("<4x5I", table)
    layout, shift = _IMPORTS[form]
    entries = struct.iter_unpack(layout, table[imports_at : imports_at + count * struct.calcsize(layout)])
    imports = [text_at(table, names_at + (entry >> shift)) for (entry,) in entries]
    segments = Cursor(table, starts_at)
    for _ in range(segments.fixed(4)):
        if distance := segments.fixed(4):
            page_size, kind, offset, pages = struct.unpack_from("<4xHHQ4xH", table, starts_at + distance)
            for page, first in enumerate(struct.unpack_from(f"<{pages}H", table, starts_at + distance + 22)):
                if first != _NO_CHAIN and (kind in (_PLAIN_ADDRESSES, _PLAIN_OFFSETS) or kind in _AUTHENTICATED):
                    _follow(image, base + offset + page * page_size + first, kind, base, imports)


def _follow(image: Image, address: int, kind: int, base: int, imports: list[str]) -> None:
    while True:
        word = image.word(address, 8)
        if kind in _AUTHENTICATED:
            is_signed, is_bound, step = word >> 63, word >> 62 & 1, (word >> 51 & 0x7FF) * 8
            number, addend = word & 0xFFFFFF, 0 if is_signed else word >> 32 & 0x7FFFF
            target = word % (1 << 32 if is_signed else 1 << 43)
            target += base if is_signed or kind != _AUTHENTICATED_ADDRESSES else 0
        else:
            is_bound, step = word >> 63, (word >> 51 & 0xFFF) * 4
            number, addend = word & 0xFFFFFF, word >> 24 & 0xFF
            target = word % (1 << 36) + (base if kind == _PLAIN_OFFSETS else 0)
        if is_bound:
            image.add_relocation(Relocation(address, _POINTER, imports[number], addend, None))
        else:
            image.add_relocation(Relocation(address, _POINTER, None, target, 0))
        if not step:
            return
        address += step


class _Places:
    """The address that a program for the loader has reached."""

    def __init__(self, image: Image) -> None:
        self.address = 0
        self._width = image.pointer_bytes
        self._left = len(image.data) // image.pointer_bytes

    def take(self, count: int, skip: int = 0) -> list[int]:
        self._left -= count
        if self._left < 0:
            raise ReadError("the file is damaged: it asks its loader for more pointers than it could hold")
        step = self._width + skip
        places = [(self.address + number * step) % (1 << 64) for number in range(count)]
        self.address += count * step
        return places


def read_rebases(image: Image, program: bytes, segments: list[int]) -> None:
    cursor, places, kind = Cursor(program), _Places(image), Kind(width=image.pointer_bytes)
    while cursor.at < len(program):
        operation, small = divmod(cursor.byte(), 16)
        found = []
        if operation == 2:
            places.address = segments[small] + cursor.unsigned()
        elif operation in (3, 4):
            places.address += cursor.unsigned() if operation == 3 else small * kind.width
        elif operation in (5, 6):
            found = places.take(small if operation == 5 else cursor.unsigned())
        elif operation in (7, 8):
            found = places.take(1 if operation == 7 else cursor.unsigned(), cursor.unsigned())
        for place in found:
            image.add_relocation(Relocation(place, kind, None, image.word(place, kind.width), 0))


def read_binds(image: Image, program: bytes, segments: list[int]) -> None:
    cursor, places, kind = Cursor(program), _Places(image), Kind(width=image.pointer_bytes)
    name, addend = "", 0
    while cursor.at < len(program):
        operation, small = divmod(cursor.byte(), 16)
        found = []
        if operation == 2 or (operation == 13 and small == 0):
            cursor.unsigned()
        elif operation == 4:
            name = cursor.text()
        elif operation == 6:
            addend = cursor.signed()
        elif operation == 7:
            places.address = segments[small] + cursor.unsigned()
        elif operation == 8:
            places.address += cursor.unsigned()
        elif operation in (9, 11):
            found = places.take(1, 0 if operation == 9 else small * kind.width)
        elif operation in (10, 12):
            found = places.take(1 if operation == 10 else cursor.unsigned(), cursor.unsigned())
        for place in found:
            image.add_relocation(Relocation(place, kind, name, addend, None))
