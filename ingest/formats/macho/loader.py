"""Loads a Mach-O file."""

import mmap
from functools import partial
from typing import Final

from codegendb.ingest.common.errors import NotOurs, ReadError
from codegendb.ingest.formats.architecture import LoadIsa, Unwound
from codegendb.ingest.formats.cursor import Cursor
from codegendb.ingest.formats.image import CODE, CONSTANTS, GOT, STUBS, VARIABLES, Image, Section, SymbolRef, text_at
from codegendb.ingest.formats.layout import Table
from codegendb.ingest.formats.macho import chains, layout, opcodes, spec
from codegendb.ingest.formats.macho.facts import NEEDS, facts_of, paths
from codegendb.ingest.formats.macho.relocations import read_relocations
from codegendb.ingest.formats.macho.symbols import dynamic_symbols, read_indirect_symbols, read_symbols
from codegendb.ingest.formats.macho.unwind import find_exception_tables
from codegendb.ingest.formats.magic import byte_order, machine_name
from codegendb.ingest.formats.structs import Structs
from codegendb.model.records import DynamicSymbol
from codegendb.model.sizes import HEADERS
from codegendb.model.targets import find_machine

_ZEROS: Final = (spec.S_ZEROFILL, spec.S_GB_ZEROFILL, spec.S_THREAD_LOCAL_ZEROFILL)
_LITERAL_SIZES: Final = {spec.S_4BYTE_LITERALS: 4, spec.S_8BYTE_LITERALS: 8, spec.S_16BYTE_LITERALS: 16}
_DEBUG_PREFIX: Final = "__DWARF,__debug_"
_CUT_NAMES: Final = {"str_offs": "str_offsets"}  # a section's name has 16 bytes
_COMMAND: Final = "a load command"


def add_debug_file(image: Image, data: mmap.mmap) -> None:
    """Reads a dSYM's DWARF file, whose sections have no bytes."""
    twin = load(data, image.load_isa)
    own = {each.name: each for each in image.sections}
    twin.names = [
        name._replace(section=name.section and own.get(name.section.name, name.section)) for name in twin.names
    ]
    image.take_from(twin)


def load(data: mmap.mmap, load_isa: LoadIsa) -> Image:
    order = byte_order(data[:4])
    structs = Structs(order, 8 if int.from_bytes(data[:4], order) == spec.MH_MAGIC_64 else 4)
    header = structs.read(spec.MachHeader, data, 0, "the header")
    found = find_machine("mach-o", header.cputype)
    if found is None or order == "big":
        raise NotOurs(f"a Mach-O file for {machine_name('mach-o', header.cputype)}, which is not read")
    image = Image(data, structs, *found, load_isa)
    image.is_linked = header.filetype != spec.MH_OBJECT
    image.has_implicit_addends = image.names_every_function = not image.is_linked
    return _Loader(image, header).load()


class _Loader:
    def __init__(self, image: Image, header: spec.MachHeader) -> None:
        self._image = image
        self._header = header
        self._has_code = header.filetype != spec.MH_DSYM
        self._sections: list[tuple[Section, spec.SectionHeader]] = []
        self._segments: list[int] = []  # addresses
        self._read_only_slots: list[bool] = []
        self._base = 0  # the address of the header
        self._symbols: list[SymbolRef] = []

    def load(self) -> Image:
        image = self._image
        commands = self._commands()
        for cmd, at in commands:
            if cmd in (spec.LC_SEGMENT, spec.LC_SEGMENT_64):
                self._read_segment(at)
        image.add_sections([each for each, _ in self._sections if not each.name.startswith("__DWARF")])
        for cmd, at in sorted(commands):  # which puts the symbols before what needs them
            self._read_command(cmd, at)
            layout.add_command(image, cmd, at, self._base)
        for section, row in self._sections:
            if section.name.startswith(_DEBUG_PREFIX) and section.offset is not None:
                # Its addresses need no relocating: a Mach-O object's sections already have their own.
                name = section.name.removeprefix(_DEBUG_PREFIX)
                image.debug[_CUT_NAMES.get(name, name)] = partial(image.whole, row.offset, row.size, section.name)
            elif not image.is_linked:
                read_relocations(image, section, row, self._symbols)
        image.sort_relocations()
        find_exception_tables(image, self._base)
        image.facts = facts_of(image, self._header, commands, self._read_only_slots)
        layout.add_roots(image, self._sections, self._base)
        if image.is_linked:
            self._read_dynamic_symbols(commands)
        return image

    def _read_dynamic_symbols(self, commands: list[tuple[int, int]]) -> None:
        image = self._image
        libraries = paths(image, commands, *NEEDS) if self._header.flags & spec.MH_TWOLEVEL else []
        for cmd, at in commands:
            if cmd == spec.LC_SYMTAB:
                image.dynamic_symbols += dynamic_symbols(image, image.read(spec.SymtabCommand, at, _COMMAND), libraries)
        for library in paths(image, commands, spec.LC_REEXPORT_DYLIB):
            image.dynamic_symbols.append(DynamicSymbol(None, True, library=library))

    def _padded_size(self, kind: type) -> int:
        size = self._image.structs.size(kind)
        return size + -size % self._image.pointer_bytes

    def _commands(self) -> list[tuple[int, int]]:
        """Returns the type of each load command, and where its own fields start."""
        image = self._image
        commands, at = [], self._padded_size(spec.MachHeader)
        for _ in range(self._header.ncmds):
            command, size = image.read(spec.LoadCommand, at, _COMMAND), image.structs.size(spec.LoadCommand)
            if command.cmdsize < size:
                raise ReadError(f"the file is damaged: the load command at byte {at} is empty")
            commands.append((command.cmd & ~spec.LC_REQ_DYLD, at + size))
            at += command.cmdsize
        if at != self._padded_size(spec.MachHeader) + self._header.sizeofcmds:
            image.problems.append("the file is damaged: its load commands do not add up to their stated size")
        image.layout.outside.append(Table(0, at, HEADERS))
        return commands

    def _read_segment(self, at: int) -> None:
        image = self._image
        segment = image.read(spec.SegmentCommand, at, "a segment")
        self._segments.append(segment.vmaddr)
        layout.add_segment(image, segment)
        if segment.fileoff == 0 and segment.filesize:
            self._base = segment.vmaddr
        if (end := segment.fileoff + segment.filesize) > len(image.data):
            image.problems.append(f"the file is cut short: a segment should end at byte {end}")
        first, step = at + image.structs.size(spec.SegmentCommand), self._padded_size(spec.SectionHeader)
        for number in range(segment.nsects):
            row = image.read(spec.SectionHeader, first + number * step, "a section")
            name, kind = f"{text_at(row.segname, 0)},{text_at(row.sectname, 0)}", row.flags & spec.SECTION_TYPE
            is_stored = kind not in _ZEROS and (self._has_code or name.startswith("__DWARF"))
            holds = VARIABLES if kind in _ZEROS else _holds(name, row.flags)
            section = Section(name, holds, row.addr, row.size, row.offset if is_stored else None)
            section.string_width, section.entry_size = int(kind == spec.S_CSTRING_LITERALS), _LITERAL_SIZES.get(kind, 0)
            self._sections.append((section, row))
            layout.add_section(image, section, row)
            if holds == GOT and kind != spec.S_THREAD_LOCAL_VARIABLE_POINTERS:
                self._read_only_slots.append(bool(segment.flags & spec.SG_READ_ONLY))

    def _read_command(self, cmd: int, at: int) -> None:
        image = self._image
        if cmd == spec.LC_SYMTAB:
            sections = [section for section, _ in self._sections]
            self._symbols += read_symbols(image, image.read(spec.SymtabCommand, at, _COMMAND), sections, self._base)
        elif cmd == spec.LC_DYSYMTAB and self._has_code:
            command = image.read(spec.DysymtabCommand, at, _COMMAND)
            read_indirect_symbols(image, command, self._sections, self._symbols)
            if count := command.nextrel + command.nlocrel:
                image.problems.append(f"{count} relocations for the loader were not read: they are in LC_DYSYMTAB")
        elif cmd in (spec.LC_ENCRYPTION_INFO, spec.LC_ENCRYPTION_INFO_64):
            if image.read(spec.EncryptionInfoCommand, at, _COMMAND).cryptid:
                raise NotOurs("a Mach-O file whose code is encrypted")
        elif cmd == spec.LC_FUNCTION_STARTS and self._has_code:
            cursor, address = Cursor(self._linkedit_data(at), image.byte_order), self._base
            while cursor.at < len(cursor.data) and (distance := cursor.unsigned()):
                address += distance
                image.unwound.append(Unwound(address, None))
            image.names_every_function = True
        elif cmd == spec.LC_DATA_IN_CODE:
            for entry in image.structs.entries(spec.DataInCodeEntry, self._linkedit_data(at)):
                start = entry.offset + (self._base if image.is_linked else 0)
                image.data_in_code.append((start, start + entry.length))
        elif cmd == spec.LC_DYLD_CHAINED_FIXUPS:
            chains.read_chains(image, self._linkedit_data(at), self._base)
        elif cmd == spec.LC_DYLD_INFO:
            info, what = image.read(spec.DyldInfoCommand, at, _COMMAND), "a table for the loader"
            opcodes.read_rebases(image, image.whole(info.rebase_off, info.rebase_size, what), self._segments)
            opcodes.read_binds(image, image.whole(info.bind_off, info.bind_size, what), self._segments)

    def _linkedit_data(self, at: int) -> bytes:
        command = self._image.read(spec.LinkeditDataCommand, at, _COMMAND)
        return self._image.whole(command.dataoff, command.datasize, "a table for the loader")


def _holds(name: str, flags: int) -> str:
    if flags & spec.SECTION_TYPE == spec.S_SYMBOL_STUBS or name == "__TEXT,__stub_helper":
        return STUBS
    if flags & (spec.S_ATTR_PURE_INSTRUCTIONS | spec.S_ATTR_SOME_INSTRUCTIONS):
        return CODE
    if flags & spec.SECTION_TYPE in spec.POINTER_SECTIONS:
        return GOT
    is_constant = name.startswith(("__TEXT,", "__DATA_CONST,")) or name.endswith(("__const", "__cfstring", "refs"))
    return CONSTANTS if is_constant else VARIABLES
