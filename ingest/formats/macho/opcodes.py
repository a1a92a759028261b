"""The pointers that a linked Mach-O file asks its loader to fill in, in the older form of two small programs.

A byte holds an opcode in its high half, and an immediate in its low half.
"""

from codegendb.ingest.common.errors import ReadError
from codegendb.ingest.formats.cursor import Cursor
from codegendb.ingest.formats.image import Image
from codegendb.ingest.formats.relocations import Kind, Relocation


class _Rebase:
    DONE, SET_TYPE_IMM, SET_SEGMENT_AND_OFFSET_ULEB, ADD_ADDR_ULEB, ADD_ADDR_IMM_SCALED = range(5)
    DO_REBASE_IMM_TIMES, DO_REBASE_ULEB_TIMES = 5, 6
    DO_REBASE_ADD_ADDR_ULEB, DO_REBASE_ULEB_TIMES_SKIPPING_ULEB = 7, 8


class _Bind:
    DONE, SET_DYLIB_ORDINAL_IMM, SET_DYLIB_ORDINAL_ULEB, SET_DYLIB_SPECIAL_IMM, SET_SYMBOL_TRAILING_FLAGS_IMM = range(5)
    SET_TYPE_IMM, SET_ADDEND_SLEB, SET_SEGMENT_AND_OFFSET_ULEB, ADD_ADDR_ULEB, DO_BIND = range(5, 10)
    DO_BIND_ADD_ADDR_ULEB, DO_BIND_ADD_ADDR_IMM_SCALED, DO_BIND_ULEB_TIMES_SKIPPING_ULEB = range(10, 13)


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
    cursor, places, kind = Cursor(program, image.byte_order), _Places(image), Kind(width=image.pointer_bytes)
    while cursor.at < len(program):
        opcode, immediate = divmod(cursor.byte(), 16)
        found = []
        match opcode:
            case _Rebase.SET_SEGMENT_AND_OFFSET_ULEB:
                places.address = segments[immediate] + cursor.unsigned()
            case _Rebase.ADD_ADDR_ULEB:
                places.address += cursor.unsigned()
            case _Rebase.ADD_ADDR_IMM_SCALED:
                places.address += immediate * kind.width
            case _Rebase.DO_REBASE_IMM_TIMES:
                found = places.take(immediate)
            case _Rebase.DO_REBASE_ULEB_TIMES:
                found = places.take(cursor.unsigned())
            case _Rebase.DO_REBASE_ADD_ADDR_ULEB:
                found = places.take(1, cursor.unsigned())
            case _Rebase.DO_REBASE_ULEB_TIMES_SKIPPING_ULEB:
                found = places.take(cursor.unsigned(), cursor.unsigned())
            case _ if opcode > _Rebase.DO_REBASE_ULEB_TIMES_SKIPPING_ULEB:
                _give_up(image, "rebase", opcode)
                return
        for place in found:
            image.add_relocation(Relocation(place, kind, None, image.word(place, kind.width), 0))


def read_binds(image: Image, program: bytes, segments: list[int]) -> None:
    cursor, places, kind = Cursor(program, image.byte_order), _Places(image), Kind(width=image.pointer_bytes)
    name, addend = "", 0
    while cursor.at < len(program):
        opcode, immediate = divmod(cursor.byte(), 16)
        found = []
        match opcode:
            case _Bind.SET_DYLIB_ORDINAL_ULEB:
                cursor.unsigned()
            case _Bind.SET_SYMBOL_TRAILING_FLAGS_IMM:
                name = cursor.text()
            case _Bind.SET_ADDEND_SLEB:
                addend = cursor.signed()
            case _Bind.SET_SEGMENT_AND_OFFSET_ULEB:
                places.address = segments[immediate] + cursor.unsigned()
            case _Bind.ADD_ADDR_ULEB:
                places.address += cursor.unsigned()
            case _Bind.DO_BIND:
                found = places.take(1)
            case _Bind.DO_BIND_ADD_ADDR_ULEB:
                found = places.take(1, cursor.unsigned())
            case _Bind.DO_BIND_ADD_ADDR_IMM_SCALED:
                found = places.take(1, immediate * kind.width)
            case _Bind.DO_BIND_ULEB_TIMES_SKIPPING_ULEB:
                found = places.take(cursor.unsigned(), cursor.unsigned())
            case _ if opcode > _Bind.DO_BIND_ULEB_TIMES_SKIPPING_ULEB:  # such as BIND_OPCODE_THREADED
                _give_up(image, "bind", opcode)
                return
        for place in found:
            image.add_relocation(Relocation(place, kind, name, addend, None))


def _give_up(image: Image, program: str, opcode: int) -> None:
    image.problems.append(f"some pointers for the loader were not read: {program} opcode {opcode << 4:#x} is unknown")
