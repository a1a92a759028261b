"""The few instructions by which linkers send a call through a slot of the GOT or of an import table."""

import re
from typing import Final

from codegendb.ingest.readers.binary.image import Image

# A landing mark and mold's index may come first.
_JUMP: Final = re.compile(
    rb"(?:\xf3\x0f\x1e[\xfa\xfb])?(?:(?:\x41\xbb|\xb9)....)?\xf2?\xff([\x25\xa3])(....)", re.DOTALL
)


def slot_of(image: Image, address: int) -> int | None:
    """jmp *slot(%rip) | jmp *slot | jmp *slot@GOT(%ebx)"""
    code = image.stored(address, 24)
    found = _JUMP.match(code)
    if found is None:
        return None
    if image.bits == 64:
        return address + found.end() + int.from_bytes(found[2], "little", signed=True)
    return (int.from_bytes(found[2], "little") + (0 if found[1] == b"\x25" else image.anchor or 0)) % (1 << 32)
