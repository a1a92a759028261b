"""The few instructions by which linkers send a call through a slot of the GOT or of an import table."""

from typing import Final

from codegendb.ingest.formats.architecture import code_words
from codegendb.ingest.formats.image import Image
from codegendb.ingest.isa.arm.scan import modified_immediate, thumb_immediate

_BX_PC: Final = 0x4778  # Thumb, which goes on as ARM at the next word
_FAR: Final = [0xE59FC004, 0xE08CC00F, 0xE59CF000]  # ldr ip, distance; add ip, ip, pc; ldr pc, [ip]


def slot_of(image: Image, address: int) -> int | None:
    address = image.code_address(address)
    if code_words(image, address, 1)[0] & 0xFFFF == _BX_PC:
        address += 4
    words = code_words(image, address, 4)
    distance = 12 + words[3] if words[:3] == _FAR else _added(words) or _thumb_only(words)
    return None if distance is None else (address + distance) % (1 << 32)


def _added(words: list[int]) -> int | None:
    distance = 8
    for position, word in enumerate(words):
        if word & 0xFFFFF000 == 0xE5BCF000 and position:  # ldr pc, [ip, #low]!
            return distance + (word & 0xFFF)
        if word & 0xFFFFF000 != (0xE28CC000 if position else 0xE28FC000):  # add ip, ip, #next; add ip, pc, #high
            break
        distance += modified_immediate(word)
    return None


def _thumb_only(words: list[int]) -> int | None:
    movw, movt, rest = words[:3]
    # movw ip, #low; movt ip, #high; add ip, pc; ldr.w pc, [ip]
    if (movw & 0x8F00FBF0, movt & 0x8F00FBF0, rest) != (0x0C00F240, 0x0C00F2C0, 0xF8DC44FC):
        return None
    low, high = ((word & 15) << 12 | thumb_immediate(word & 0xFFFF, word >> 16) for word in (movw, movt))
    return 12 + (high << 16 | low)
