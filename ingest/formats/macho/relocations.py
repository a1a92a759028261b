"""A Mach-O object's relocations."""

from codegendb.ingest.common.errors import ReadError
from codegendb.ingest.common.numbers import wrapped
from codegendb.ingest.formats.image import Image, Section, SymbolRef
from codegendb.ingest.formats.macho import spec
from codegendb.ingest.formats.relocations import MARKER, RELATIVE, SUBTRACT, Relocation


def read_relocations(image: Image, section: Section, row: spec.SectionHeader, symbols: list[SymbolRef]) -> None:
    table = image.whole(row.reloff, row.nreloc * image.structs.size(spec.RelocationInfo), "a table of relocations")
    addend = 0
    subtracted: list[Relocation] = []  # applied after the others of their field
    for r_address, bits in image.rows(spec.RelocationInfo, table):
        if r_address < 0:  # scattered, in 32-bit code: the field is already right
            continue
        r_symbolnum, r_pcrel, r_length = bits & 0xFFFFFF, bits >> 24 & 1, bits >> 25 & 3
        r_extern, r_type = bits >> 27 & 1, bits >> 28
        kind = image.kinds.get(r_type) or image.unknown_kind(r_type)
        if kind.mode == MARKER:  # it holds the next one's addend
            addend = wrapped(r_symbolnum, 24)
            continue
        if kind.width:
            kind = kind._replace(width=1 << r_length, mode=RELATIVE if r_pcrel else kind.mode)
        if r_extern and r_symbolnum >= len(symbols):
            raise ReadError(f"the file is damaged: section {section.name} names a symbol that is not there")
        name, base = symbols[r_symbolnum] if r_extern else (None, 0)
        address = section.address + r_address
        addend += address if r_pcrel and image.bits == 32 else kind.bias
        # A relative field that names only a section is already right.
        if r_extern or not r_pcrel:
            into = subtracted if kind.mode == SUBTRACT else section.relocations
            into.append(Relocation(address, kind, name, addend, base))
        addend = 0
    section.relocations += subtracted
