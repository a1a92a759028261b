"""The few instructions by which linkers send a call through a slot of the GOT or of an import table."""

from codegendb.ingest.formats.architecture import code_words
from codegendb.ingest.formats.image import Image
from codegendb.ingest.isa.riscv.binary import pair_distance


def slot_of(image: Image, address: int) -> int | None:
    if code_words(image, address, 1)[0] & 0xFFF == 0x017:  # lpad
        address += 4
    auipc, load = code_words(image, address, 2)
    # auipc t3, %pcrel_hi(slot); lw or ld t3, %pcrel_lo(slot)(t3)
    if auipc & 0xFFF != 0xE17 or load & 0xFEFFF != 0xE2E03:
        return None
    return address + pair_distance(auipc, load)
