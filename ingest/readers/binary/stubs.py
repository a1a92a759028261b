"""Recognises the few instructions by which linkers send a call through a slot of the GOT or of an import table."""

import re
import struct
from typing import Final

from codegendb.ingest.machine.addresses.rewriter import wrapped
from codegendb.ingest.readers.binary.image import Image

# A landing mark and mold's index may come first.
_X86: Final = re.compile(
    rb"(?:\xf3\x0f\x1e[\xfa\xfb])?(?:(?:\x41\xbb|\xb9)....)?\xf2?\xff([\x25\xa3])(....)", re.DOTALL
)
_BTI: Final = 0xD503245F
_THUMB_TO_ARM: Final = 0x4778


def slot_of(image: Image, address: int) -> int | None:
    """The slot that the stub at the address jumps through; None if no stub is there."""
    code = image.stored(address, 24).ljust(24, b"\0")
    if image.isa == "x86":
        return _x86(image, address, code)
    words = struct.unpack("<6I", code)
    if words[0] == _BTI or (image.isa == "arm" and words[0] & 0xFFFF == _THUMB_TO_ARM):
        address, words = address + 4, words[1:]
    if image.isa == "aarch64":
        return _aarch64(address, words)
    return _arm(address, words) if image.isa == "arm" else _riscv(address, words)


def _x86(image: Image, address: int, code: bytes) -> int | None:
    """jmp *slot(%rip) | jmp *slot | jmp *slot@GOT(%ebx)"""
    found = _X86.match(code)
    if found is None:
        return None
    if image.bits == 64:
        return address + found.end() + int.from_bytes(found[2], "little", signed=True)
    return (int.from_bytes(found[2], "little") + (0 if found[1] == b"\x25" else image.anchor or 0)) % (1 << 32)


def _aarch64(address: int, words: tuple[int, ...]) -> int | None:
    """adrp x16, slot; ldr x16 or x17, [x16, :lo12:slot]"""
    if words[0] & 0x9F00001F != 0x90000010 or words[1] & 0xFFC003FE != 0xF9400210:
        return None
    pages = wrapped((words[0] >> 5 & 0x7FFFF) << 2 | words[0] >> 29 & 3, 21)
    return (address & ~0xFFF) + (pages << 12) + (words[1] >> 10 & 0xFFF) * 8


def _arm(address: int, words: tuple[int, ...]) -> int | None:
    """add ip, pc, #high; { add ip, ip, #next }; ldr pc, [ip, #low]! | ldr ip, far; add ip, ip, pc; ldr pc, [ip]"""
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


def _riscv(address: int, words: tuple[int, ...]) -> int | None:
    """auipc t3, %pcrel_hi(slot); ld t3, %pcrel_lo(slot)(t3)"""
    if words[0] & 0xFFF != 0xE17 or words[1] & 0xFEFFF != 0xE2E03:
        return None
    return address + wrapped(words[0] & 0xFFFFF000, 32) + wrapped(words[1] >> 20, 12)
