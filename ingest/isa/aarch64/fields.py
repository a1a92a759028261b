"""The bits of AArch64 instructions that hold addresses, as the Arm Architecture Reference Manual lays them out."""

from typing import Final

from codegendb.ingest.isa.addresses.disassembly import PAGE, Disassembly
from codegendb.ingest.isa.addresses.fields import FROM_PAGE, FROM_PLACE, Bits, Field

# The mask and value that tell a class of instructions, and for each run: its first bit, length, shift and sign.
_ENCODINGS: Final = (
    (0x7C000000, 0x14000000, ((0, 26, 2, True),)),  # b, bl
    (0xFF000000, 0x54000000, ((5, 19, 2, True),)),  # b.cond
    (0x7E000000, 0x34000000, ((5, 19, 2, True),)),  # cbz, cbnz
    (0x7E000000, 0x36000000, ((5, 14, 2, True),)),  # tbz, tbnz
    (0x3B000000, 0x18000000, ((5, 19, 2, True),)),  # load register (literal)
    (0x9F000000, 0x10000000, ((5, 19, 2, True), (29, 2, 0, False))),  # adr
    (0x9F000000, 0x90000000, ((5, 19, 14, True), (29, 2, 12, False))),  # adrp
    (0xFFC00000, 0x91000000, ((10, 12, 0, False),)),  # add (immediate)
    # Load and store register (unsigned immediate), whose offset is scaled by the size: 16 bytes, then 1, 2, 4 and 8.
    (0xFF800000, 0x3D800000, ((10, 12, 4, False),)),
    (0xFB000000, 0x39000000, ((10, 12, 0, False),)),
    (0xFB000000, 0x79000000, ((10, 12, 1, False),)),
    (0xFB000000, 0xB9000000, ((10, 12, 2, False),)),
    (0xFB000000, 0xF9000000, ((10, 12, 3, False),)),
)


def fields_of(disassembly: Disassembly, code: bytes) -> list[tuple[Field, int]] | None:
    held = [(FROM_PAGE, [high, low], address) for high, low, address in disassembly.halves]
    held += [(FROM_PLACE, [idx], address) for idx, address in disassembly.fixups_outside(but=PAGE)]
    found: list[tuple[Field, int]] = []
    for origin, instructions, address in held:
        offsets = [disassembly.addresses[idx] - disassembly.start for idx in instructions]
        runs = [_runs(code, offset) for offset in offsets]
        if not all(runs):
            return None
        found.append(((origin, offsets[0], tuple([run for each in runs for run in each])), address))
    return found


def _runs(code: bytes, offset: int) -> list[Bits]:
    word = int.from_bytes(code[offset : offset + 4], "little")
    for mask, value, runs in _ENCODINGS:
        if word & mask == value:
            return [(offset, *run) for run in runs]
    return []
