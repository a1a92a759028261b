"""The few instructions by which linkers send a call through a slot of the GOT or of an import table."""

import struct
from typing import Final

from codegendb.ingest.readers.binary.image import Image

_THUMB_TO_ARM: Final = 0x4778  # bx pc


def slot_of(image: Image, address: int) -> int | None:
    """add ip, pc, #high; { add ip, ip, #next }; ldr pc, [ip, #low]! | ldr ip, far; add ip, ip, pc; ldr pc, [ip]"""
    words: tuple[int, ...] = struct.unpack("<6I", image.stored(address, 24).ljust(24, b"\0"))
    if words[0] & 0xFFFF == _THUMB_TO_ARM:
        address, words = address + 4, words[1:]
    if words[:3] == (0xE59FC004, 0xE08CC00F, 0xE59CF000):
        return (address + 12 + words[3]) % (1 << 32)
    slot = address + 8
    for position, word in enumerate(words):
        if word & 0xFFFFF000 == 0xE5BCF000 and position:
            return (slot + (word & 0xFFF)) % (1 << 32)
        if word & 0xFFFFF000 != (0xE28CC000 if position else 0xE28FC000):
            break
        slot += ((word & 0xFF) * 0x100000001 >> (word >> 8 & 15) * 2) % (1 << 32)
    return None
