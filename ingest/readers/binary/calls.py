"""Finds what is called without disassembling, for code that has neither symbols nor unwind tables."""

import re
from typing import Final

from codegendb.ingest.machine.addresses.rewriter import wrapped
from codegendb.ingest.readers.binary.image import CODE, Image

# Each matches where a call may begin. Other bytes match too, but those seldom lead to just after a return.
_CALLS: Final = {
    "x86": (rb"\xe8(?=...[\0\xff])", 1),
    "aarch64": (rb"(?=...[\x94\x97])", 4),
    "riscv": (rb"\xef(?=[\0\x10\x20\x30\x40\x50\x60\x70\x80\x90\xa0\xb0\xc0\xd0\xe0\xf0])|\x97(?=...\xe7\x80)", 2),
}


def likely_targets(image: Image) -> set[int]:
    if image.isa not in _CALLS:
        return set()
    pattern, alignment = _CALLS[image.isa]
    targets = set()
    for section in image.sections:
        code = image.stored(section.address, section.end - section.address) if section.holds == CODE else b""
        for found in re.finditer(pattern, code, re.DOTALL):
            at = found.start()
            if at % alignment == 0:
                targets.add(section.address + at + _distance(image.isa, int.from_bytes(code[at : at + 8], "little")))
    return targets


def _distance(isa: str, bits: int) -> int:
    if isa == "x86":
        return 5 + wrapped(bits >> 8, 32)
    if isa == "aarch64":
        return wrapped(bits, 26) * 4
    if bits & 0xFF == 0x97:  # auipc ra; jalr ra
        return wrapped(bits & 0xFFFFF000, 32) + wrapped(bits >> 52, 12)
    return wrapped((bits >> 31 & 1) << 20 | bits & 0xFF000 | (bits >> 20 & 1) << 11 | bits >> 20 & 0x7FE, 21)
