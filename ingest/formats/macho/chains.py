"""The pointers that a linked Mach-O file asks its loader to fill in, in the form of chained fixups."""

from typing import Final, NamedTuple

from codegendb.ingest.common.errors import ReadError
from codegendb.ingest.common.numbers import wrapped
from codegendb.ingest.formats.cursor import Cursor
from codegendb.ingest.formats.image import Image, text_at
from codegendb.ingest.formats.macho import spec
from codegendb.ingest.formats.relocations import Kind, Relocation
from codegendb.ingest.formats.structs import whole

_POINTER: Final = Kind(width=8)
_WHAT: Final = "a table for the loader"
DYLD_CHAINED_PTR_START_NONE: Final = 0xFFFF
DYLD_CHAINED_IMPORT, DYLD_CHAINED_IMPORT_ADDEND, DYLD_CHAINED_IMPORT_ADDEND64 = 1, 2, 3
# An import's `struct` codes, and the lowest bit of name_offset in its first field. An addend may be the second.
_IMPORTS: Final = {
    DYLD_CHAINED_IMPORT: ("I", 9),
    DYLD_CHAINED_IMPORT_ADDEND: ("Ii", 9),
    DYLD_CHAINED_IMPORT_ADDEND64: ("Qq", 32),
}


class _Format(NamedTuple):
    has_auth: bool  # the layout for pointer authentication
    stride: int  # the unit of `next`
    is_offset: bool  # `target` counts from the file's header


_FORMATS: Final = {
    1: _Format(True, 8, False),  # DYLD_CHAINED_PTR_ARM64E
    2: _Format(False, 4, False),  # DYLD_CHAINED_PTR_64
    6: _Format(False, 4, True),  # DYLD_CHAINED_PTR_64_OFFSET
    9: _Format(True, 8, True),  # DYLD_CHAINED_PTR_ARM64E_USERLAND
    12: _Format(True, 8, True),  # DYLD_CHAINED_PTR_ARM64E_USERLAND24
}


def read_chains(image: Image, table: bytes, base: int) -> None:
    """Each page has a chain of pointers, each of which holds the distance to the next."""
    structs = image.structs
    header = structs.read(spec.ChainedFixupsHeader, table, 0, _WHAT)
    if header.fixups_version or header.symbols_format or header.imports_format not in _IMPORTS:
        image.problems.append("the pointers for the loader were not read: their table is of an unknown version")
        return
    codes, shift = _IMPORTS[header.imports_format]
    entries = whole(table, header.imports_offset, header.imports_count * structs.layout(codes).size, _WHAT)
    imports = [
        (text_at(table, header.symbols_offset + (bits >> shift)), sum(addend))
        for bits, *addend in image.rows(codes, entries)
    ]
    segments, seen = Cursor(table, image.byte_order, header.starts_offset), set[int]()
    for seg_info_offset in filter(None, [segments.fixed(4) for _ in range(segments.fixed(4))]):
        at = header.starts_offset + seg_info_offset
        starts = structs.read(spec.ChainedStartsInSegment, table, at, _WHAT)
        form = _FORMATS.get(starts.pointer_format)
        if form is None:
            image.problems.append(
                f"some pointers for the loader were not read: chained format {starts.pointer_format} is unknown"
            )
            continue
        page_start = whole(table, at + structs.size(spec.ChainedStartsInSegment), starts.page_count * 2, _WHAT)
        for page, first in enumerate(structs.numbers("H", page_start)):
            address = base + starts.segment_offset + page * starts.page_size + first
            step: int = first != DYLD_CHAINED_PTR_START_NONE
            while step:
                if address in seen:
                    raise ReadError(f"the file is damaged: two chains of pointers meet at {address:#x}")
                seen.add(address)
                step = _read_pointer(image, address, form, base, imports)
                address += step


def _read_pointer(image: Image, address: int, form: _Format, base: int, imports: list[tuple[str, int]]) -> int:
    """Returns the distance to the next, or 0."""
    word = image.word(address, 8)
    auth = form.has_auth and word >> 63
    if auth:  # target:32 or ordinal:24, diversity:16, addrDiv:1, key:2, next:11, bind:1, auth:1
        bind, following, target, addend = word >> 62 & 1, word >> 51 & 0x7FF, word % (1 << 32), 0
    elif form.has_auth:  # target:43, high8:8 or ordinal:24, zero:8, addend:19; then as above
        bind, following, target, addend = word >> 62 & 1, word >> 51 & 0x7FF, word % (1 << 43), wrapped(word >> 32, 19)
    else:  # target:36, high8:8, reserved:7 or ordinal:24, addend:8, reserved:19; then next:12, bind:1
        bind, following, target, addend = word >> 63, word >> 51 & 0xFFF, word % (1 << 36), word >> 24 & 0xFF
    if bind:
        name, import_addend = imports[word & 0xFFFFFF]
        image.add_relocation(Relocation(address, _POINTER, name, import_addend + addend, None))
    else:
        image.add_relocation(Relocation(address, _POINTER, None, target + (base if auth or form.is_offset else 0), 0))
    return following * form.stride
