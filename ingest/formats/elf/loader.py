"""Loads an ELF file."""

import mmap
import re
from typing import Final

from codegendb.ingest.common.errors import NotOurs
from codegendb.ingest.formats.architecture import LoadIsa, Unwound
from codegendb.ingest.formats.dwarf.frames import eh_frame
from codegendb.ingest.formats.elf import spec
from codegendb.ingest.formats.elf.debug import find_debug_sections
from codegendb.ingest.formats.elf.facts import facts_of
from codegendb.ingest.formats.elf.headers import Headers
from codegendb.ingest.formats.elf.layout import read_layout
from codegendb.ingest.formats.elf.relocations import Relocations
from codegendb.ingest.formats.elf.symbols import read_symbols
from codegendb.ingest.formats.image import CODE, CONSTANTS, FIRST_ADDRESS, GOT, STUBS, VARIABLES, Image, Section, after
from codegendb.ingest.formats.magic import byte_order
from codegendb.ingest.formats.structs import Structs, whole
from codegendb.model.symbol_names import GOT_SYMBOL
from codegendb.model.targets import elf_machine

_THREAD_ADDRESSES: Final = 1 << 65  # thread-local sections overlap others, so they go where nothing else can
_OVERLAY_ADDRESSES: Final = 1 << 66  # an overlay lies this many times its number above its real place
_MADE_BY_LLD: Final = re.compile(rb"Linker: [\w ]{0,40}LLD")  # Linker: Debian LLD 22.1.8


def load(data: mmap.mmap, load_isa: LoadIsa, entered: int = 0) -> Image:
    """`entered` is the displacement of the overlay that is to lie at its real addresses."""
    image, header = _identify(data, load_isa)
    headers = Headers(image, header)
    image.mixes_stubs = headers.are_stand_ins
    _place_sections(headers, entered)
    symbols = read_symbols(headers)
    if any(name.name == "__gnu_lto_slim" for name in image.names):
        raise NotOurs("a GCC LTO object without machine code; build it with -ffat-lto-objects, or read the linked file")
    relocations = Relocations(headers, symbols)
    relocations.read_loaded()
    find_debug_sections(headers, relocations)
    _read_other_sections(headers)
    image.facts = facts_of(headers, header)
    read_layout(headers, header)
    if image.is_linked:
        _note_entry(image, header.e_entry)
        _find_anchor(headers)
    if frames := image.section_named(".eh_frame"):
        image.unwound += eh_frame(image, frames)
    for overlay in [each for each in image.sections if each.displacement and each.holds == CODE]:
        start, end = overlay.shown_address, overlay.shown(overlay.end)  # an entry there may be of any overlay
        image.unwound = [each for each in image.unwound if not start <= each.start < end]
        image.exception_tables = {at: each for at, each in image.exception_tables.items() if not start <= at < end}
    image.isa.binary.amend(image, _property_tables(headers, relocations))
    return image


def add_debug_file(image: Image, data: mmap.mmap) -> None:
    """A debug file's sections have no bytes, so its symbols are put in the image's sections."""
    twin, header = _identify(data, image.load_isa)
    headers = Headers(twin, header)
    _place_sections(headers, max([each.displacement for each in image.sections if not each.is_displaced], default=0))
    own = {(each.name, each.address): each for each in image.sections}
    for index, section in headers.sections.items():
        is_loaded = section.end > section.address and headers.rows[index].sh_flags & spec.SHF_ALLOC
        around = image.section_at(section.address) if is_loaded else None
        headers.sections[index] = own.get((section.name, section.address)) or around or section
    find_debug_sections(headers, Relocations(headers, read_symbols(headers)))
    twin.producer = next(
        (
            _producer(headers.contents(at))
            for at, name in enumerate(headers.names)
            if name == ".comment" and headers.is_stored(at)
        ),
        None,
    )
    image.take_from(twin)
    image.names_every_function |= twin.names_every_function
    image.modes, image.knows_modes = image.modes | twin.modes, image.knows_modes or twin.knows_modes
    if image.is_linked and (symbol := image.isa.binary.global_pointer):
        image.anchor = _address_of(image, symbol)
    image.isa.binary.amend(image, [])


def _property_tables(headers: Headers, relocations: Relocations) -> list[bytes]:
    prefix = headers.image.isa.binary.property_sections
    return [
        relocations.applied(index, headers.contents(index))
        for index, name in enumerate(headers.names if prefix else [])
        if name.startswith(prefix or "") and headers.is_stored(index)
    ]


def _address_of(image: Image, symbol: str) -> int | None:
    return next((each.address for each in image.names if each.name == symbol and each.is_defined), None)


def _identify(data: mmap.mmap, load_isa: LoadIsa) -> tuple[Image, spec.Ehdr]:
    e_ident = whole(data, 0, spec.EI_NIDENT, "the header")
    structs = Structs(byte_order(e_ident), 8 if e_ident[spec.EI_CLASS] == spec.ELFCLASS64 else 4)
    header = structs.read(spec.Ehdr, data, 0, "the header")
    target, machine = elf_machine(header.e_machine)
    spelling = (structs.byte_order == "big" and machine.big_spelling) or machine.spelling
    image = Image(data, structs, target, machine, load_isa)
    image.target, image.flags = f"elf{structs.word_bytes * 8}-{spelling}", header.e_flags
    image.bits = image.isa.binary.bits(image) or image.bits
    image.is_linked, image.is_fixed = header.e_type != spec.ET_REL, header.e_type == spec.ET_EXEC
    return image, header


def _place_sections(headers: Headers, entered: int) -> None:
    image, free = headers.image, FIRST_ADDRESS
    overlays = _overlays(headers) if image.is_linked else set()
    loaded = []
    for index, row in sorted(enumerate(headers.rows), key=lambda each: not each[1].sh_flags & spec.SHF_EXECINSTR):
        name, address = headers.names[index], 0
        if row.sh_flags & spec.SHF_ALLOC and image.is_linked:
            address = row.sh_addr + (_THREAD_ADDRESSES if row.sh_flags & spec.SHF_TLS else 0)
        elif row.sh_flags & spec.SHF_ALLOC:
            address = after(free, row.sh_addralign)
            free = address + row.sh_size
        offset = None if row.sh_type == spec.SHT_NOBITS else row.sh_offset
        displacement = index * _OVERLAY_ADDRESSES if index in overlays else 0
        is_displaced = displacement not in (0, entered)
        address += displacement if is_displaced else 0
        holds = image.isa.binary.holds(name) or _holds(name, row)
        section = headers.sections[index] = Section(name, holds, address, row.sh_size, offset)
        section.shown_address, section.displacement, section.is_displaced = row.sh_addr, displacement, is_displaced
        section.has_variables |= section.holds == CODE and bool(row.sh_flags & spec.SHF_WRITE) and name != ".text"
        if row.sh_flags & spec.SHF_TLS:
            section.is_thread_local, image.thread_alignment = True, max(image.thread_alignment, row.sh_addralign)
        if row.sh_flags & spec.SHF_STRINGS and not image.is_linked:
            section.string_width = row.sh_entsize
        elif row.sh_flags & spec.SHF_MERGE and not image.is_linked:
            section.entry_size = row.sh_entsize
        if row.sh_flags & spec.SHF_ALLOC:
            loaded.append(section)
        elif row.sh_type != spec.SHT_NULL and offset is not None and not headers.is_stored(index):
            image.problems.append(f"the file is cut short: section {name} runs past its end")
    image.add_sections(loaded)
    image.thread_start = next(
        (each.address for each in image.sections if each.is_thread_local and image.is_linked), None
    )


def _overlays(headers: Headers) -> set[int]:
    """Returns the indexes of the sections that share addresses.

    One that only reserves room moves no stored one aside.
    """
    loaded = [
        (index, row)
        for index, row in sorted(enumerate(headers.rows), key=lambda each: each[1].sh_addr)
        if row.sh_flags & spec.SHF_ALLOC and row.sh_size and not row.sh_flags & spec.SHF_TLS
    ]
    reserved = {index for index, row in loaded if row.sh_type == spec.SHT_NOBITS}
    return (_overlapping(loaded) & reserved) | _overlapping([each for each in loaded if each[0] not in reserved])


def _overlapping(sections: list[tuple[int, spec.Shdr]]) -> set[int]:
    found: set[int] = set()
    reached, furthest = 0, 0
    for index, row in sections:
        if row.sh_addr < reached:
            found |= {index, furthest}
        if row.sh_addr + row.sh_size > reached:
            reached, furthest = row.sh_addr + row.sh_size, index
    return found


def _holds(name: str, row: spec.Shdr) -> str:
    if row.sh_flags & spec.SHF_EXECINSTR and row.sh_type != spec.SHT_NOBITS:
        return STUBS if name in (".plt", ".iplt") or name.startswith(".plt.") else CODE
    if name in (".got", ".got.plt", ".igot.plt"):
        return GOT
    is_constant = not row.sh_flags & spec.SHF_WRITE or name.startswith(".data.rel.ro")
    return CONSTANTS if is_constant and row.sh_type != spec.SHT_NOBITS else VARIABLES


def _read_other_sections(headers: Headers) -> None:
    image, rules = headers.image, headers.image.isa.binary
    for index, row in enumerate(headers.rows):
        if not headers.is_stored(index):
            continue
        if row.sh_type == spec.SHT_ATTRIBUTES and rules.attributes_section:
            image.attributes = headers.contents(index)
        elif headers.names[index] == ".comment":
            image.producer = _producer(headers.contents(index))
            image.layout.reserves_thread_zeros = _MADE_BY_LLD.search(headers.contents(index)) is not None
        elif (section := headers.sections.get(index)) is not None:
            image.unwound += rules.unwind_index(image, section, row.sh_type) if image.is_linked else []
            image.exception_tables |= rules.exception_tables(image, section, row.sh_type)


def _producer(comment: bytes) -> str | None:
    """A linked file also names the compiler of its start-up code, nearly always GCC, and some name their linker."""
    tools = [text.decode("utf-8", "backslashreplace") for text in comment.split(b"\0") if text]
    return min(tools, key=lambda tool: (tool.startswith("Linker"), tool.startswith("GCC")), default=None)


def _note_entry(image: Image, e_entry: int) -> None:
    if e_entry or image.is_fixed:
        address = image.note_function_pointer(e_entry)
        section = image.section_at(address)
        if section is not None and section.holds == CODE:
            image.unwound.append(Unwound(address, None))


def _find_anchor(headers: Headers) -> None:
    image = headers.image
    symbol = image.isa.binary.global_pointer or (GOT_SYMBOL if image.isa.binary.has_got_pointer(image) else None)
    if symbol is not None:
        image.anchor = _address_of(image, symbol)
    if symbol == GOT_SYMBOL:
        table = image.section_named(".got.plt") or image.section_named(".got")
        stated = image.anchor or headers.dynamic_tags().get(spec.DT_PLTGOT) or (table.address if table else None)
        image.anchor, image.anchor_name = stated and (_got_in_code(image) or stated), symbol


def _got_in_code(image: Image) -> int | None:
    """mold's code counts from the start of `.got`, though the symbol and the dynamic table point to `.got.plt`."""
    for section in image.sections:
        code = image.contents(section) if section.holds == CODE else b""
        for offset in image.isa.binary.likely_gots(code):
            home = image.section_at(section.address + offset)
            if home is not None and home.holds == (VARIABLES if image.mixes_stubs else GOT):
                return section.address + offset
    return None
