"""Where a Mach-O file's sections, segments and tables lie."""

from typing import Final

from codegendb.ingest.formats.image import Image, Section
from codegendb.ingest.formats.layout import Placement, Table
from codegendb.ingest.formats.macho import spec
from codegendb.ingest.formats.section_names import kind_of
from codegendb.model import sizes
from codegendb.model.sizes import SectionHeader, Segment, segment_flags

# The commands that give the offset and size of one table.
_LINKEDIT_DATA: Final = {
    spec.LC_CODE_SIGNATURE: sizes.OTHER,
    spec.LC_DYLIB_CODE_SIGN_DRS: sizes.OTHER,
    spec.LC_SEGMENT_SPLIT_INFO: sizes.RELOCATIONS,
    spec.LC_DYLD_CHAINED_FIXUPS: sizes.RELOCATIONS,
    spec.LC_FUNCTION_STARTS: sizes.SYMBOLS,
    spec.LC_DYLD_EXPORTS_TRIE: sizes.SYMBOLS,
    spec.LC_DATA_IN_CODE: sizes.LINKING,
    spec.LC_LINKER_OPTIMIZATION_HINT: sizes.LINKING,
}
_COMMAND: Final = "a load command"
_LARGEST_ALIGNMENT: Final = 15  # as a power of two


def add_segment(image: Image, command: spec.SegmentCommand) -> None:
    """`__PAGEZERO` cannot be read, and only keeps addresses free."""
    if image.is_linked and command.initprot:
        bits = (spec.VM_PROT_READ, spec.VM_PROT_WRITE, spec.VM_PROT_EXECUTE)
        flags = segment_flags(*[command.initprot & bit for bit in bits])
        address = command.vmaddr
        image.layout.segments.append(
            Segment(address, address, command.fileoff, command.filesize, command.vmsize, flags)
        )


def add_section(image: Image, section: Section, row: spec.SectionHeader) -> None:
    is_loaded = not section.name.startswith("__DWARF") and not row.flags & spec.S_ATTR_DEBUG
    address, memory_size = (row.addr, row.size) if is_loaded else (None, 0)
    file_size = 0 if section.offset is None else row.size
    header = SectionHeader(section.name, kind_of(section, is_loaded), address, section.offset, file_size, memory_size)
    image.layout.placements.append(Placement(header, address, 1 << min(row.align, _LARGEST_ALIGNMENT)))
    _add(image, row.reloff, row.nreloc * image.structs.size(spec.RelocationInfo), sizes.RELOCATIONS)


def add_command(image: Image, cmd: int, at: int, base: int) -> None:
    """`at` is where its own fields start, and `base` is the address of the file's header."""
    if cmd in _LINKEDIT_DATA:
        table = image.read(spec.LinkeditDataCommand, at, _COMMAND)
        _add(image, table.dataoff, table.datasize, _LINKEDIT_DATA[cmd])
    elif cmd == spec.LC_SYMTAB:
        symbols = image.read(spec.SymtabCommand, at, _COMMAND)
        _add(image, symbols.symoff, symbols.nsyms * image.structs.size(spec.Nlist), sizes.SYMBOLS)
        _add(image, symbols.stroff, symbols.strsize, sizes.SYMBOLS)
    elif cmd == spec.LC_DYSYMTAB:
        dynamic, entry = image.read(spec.DysymtabCommand, at, _COMMAND), image.structs.size(spec.RelocationInfo)
        _add(image, dynamic.indirectsymoff, dynamic.nindirectsyms * 4, sizes.LINKING)
        _add(image, dynamic.extreloff, dynamic.nextrel * entry, sizes.RELOCATIONS)
        _add(image, dynamic.locreloff, dynamic.nlocrel * entry, sizes.RELOCATIONS)
    elif cmd == spec.LC_DYLD_INFO:
        info = image.read(spec.DyldInfoCommand, at, _COMMAND)
        _add(image, info.export_off, info.export_size, sizes.SYMBOLS)
        for offset, size in zip(info[0:8:2], info[1:8:2], strict=True):
            _add(image, offset, size, sizes.RELOCATIONS)
    elif cmd == spec.LC_MAIN:
        image.layout.entry = image.code_address(base + image.read(spec.EntryPointCommand, at, _COMMAND).entryoff)


def add_roots(image: Image, sections: list[tuple[Section, spec.SectionHeader]], base: int) -> None:
    """A program exports its globals too, but the linker does not keep them for that."""
    layout = image.layout
    if image.facts.kind == "library":
        layout.exports += [name.address for name in image.names if name.section and name.linkage != "local"]
    for _, row in sections:
        if row.flags & spec.SECTION_TYPE == spec.S_INIT_FUNC_OFFSETS:
            layout.initialisers += [
                base + each for each in image.structs.numbers("I", image.stored(row.addr, row.size))
            ]


def _add(image: Image, offset: int, size: int, kind: str) -> None:
    if size:
        image.layout.outside.append(Table(offset, offset + size, kind))
