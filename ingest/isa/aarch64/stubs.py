"""The few instructions by which linkers send a call through a slot of the GOT or of an import table."""

from typing import Final

from codegendb.ingest.common.numbers import wrapped
from codegendb.ingest.formats.architecture import code_words
from codegendb.ingest.formats.image import Image

_BTI_C: Final = 0xD503245F


def slot_of(image: Image, address: int) -> int | None:
    if code_words(image, address, 1) == [_BTI_C]:
        address += 4
    adrp, ldr = code_words(image, address, 2)
    # adrp x16, slot; ldr x16 or x17, [x16, :lo12:slot]
    if adrp & 0x9F00001F != 0x90000010 or ldr & 0xFFC003FE != 0xF9400210:
        return None
    immhi, immlo, imm12 = adrp >> 5 & 0x7FFFF, adrp >> 29 & 3, ldr >> 10 & 0xFFF
    return (address & ~0xFFF) + (wrapped(immhi << 2 | immlo, 21) << 12) + imm12 * 8
