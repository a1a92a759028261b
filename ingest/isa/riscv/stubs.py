"""The few instructions by which linkers send a call through a slot of the GOT or of an import table."""

import struct

from codegendb.ingest.machine.addresses.rewriter import wrapped
from codegendb.ingest.readers.binary.image import Image


def slot_of(image: Image, address: int) -> int | None:
    """auipc t3, %pcrel_hi(slot); ld t3, %pcrel_lo(slot)(t3)"""
    words: tuple[int, ...] = struct.unpack("<6I", image.stored(address, 24).ljust(24, b"\0"))
    if words[0] & 0xFFF != 0xE17 or words[1] & 0xFEFFF != 0xE2E03:
        return None
    return address + wrapped(words[0] & 0xFFFFF000, 32) + wrapped(words[1] >> 20, 12)
