"""The few instructions by which linkers send a call through a slot of the GOT or of an import table."""

import struct
from typing import Final

from codegendb.ingest.machine.addresses.rewriter import wrapped
from codegendb.ingest.readers.binary.image import Image

_BTI: Final = 0xD503245F


def slot_of(image: Image, address: int) -> int | None:
    """adrp x16, slot; ldr x16 or x17, [x16, :lo12:slot]"""
    words: tuple[int, ...] = struct.unpack("<6I", image.stored(address, 24).ljust(24, b"\0"))
    if words[0] == _BTI:
        address, words = address + 4, words[1:]
    if words[0] & 0x9F00001F != 0x90000010 or words[1] & 0xFFC003FE != 0xF9400210:
        return None
    pages = wrapped((words[0] >> 5 & 0x7FFFF) << 2 | words[0] >> 29 & 3, 21)
    return (address & ~0xFFF) + (pages << 12) + (words[1] >> 10 & 0xFFF) * 8
