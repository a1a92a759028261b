"""Loads a Mach-O file's sections, symbols and relocations."""

import mmap
import re
import struct
from functools import partial
from typing import Final

from codegendb.ingest import isa as isas
from codegendb.ingest.isa.common.binary import Unwound
from codegendb.ingest.machine.addresses import relocations
from codegendb.ingest.machine.addresses.program import Relocation
from codegendb.ingest.machine.addresses.relocations import MARKER, RELATIVE, SLOT_OF, SUBTRACT, Kind
from codegendb.ingest.readers.binary.cursor import Cursor
from codegendb.ingest.readers.binary.image import (
    CODE,
    CONSTANTS,
    DATA,
    FUNCTION,
    GOT,
    LABEL,
    STUBS,
    VARIABLES,
    Image,
    Name,
    Section,
    text_at,
)
from codegendb.ingest.readers.binary.macho import fixups
from codegendb.ingest.readers.job import NotOurs, ReadError
from codegendb.model.symbol_names import is_made_up

# By CPU: the ISA, its bits, its name in a file format, and the prefix of its relocations.
_MACHINES: Final = {
    7: ("x86", 32, "i386", "GENERIC_RELOC_"),
    0x1000007: ("x86", 64, "x86-64", "X86_64_RELOC_"),
    0x100000C: ("aarch64", 64, "arm64", "ARM64_RELOC_"),
    0x200000C: ("aarch64", 64, "arm64_32", "ARM64_RELOC_"),
}
_OTHER_MACHINES: Final = {12: "32-bit ARM", 18: "PowerPC", 0x1000012: "PowerPC"}

_OBJECT, _DEBUG_COMPANION = 1, 10
_SEGMENT, _SYMTAB, _DYSYMTAB, _SEGMENT_64, _FUNCTION_STARTS, _DATA_IN_CODE = 1, 2, 0xB, 0x19, 0x26, 0x29
_DYLD_INFO, _ENCRYPTED, _ENCRYPTED_64, _CHAINED_FIXUPS = 0x22, 0x21, 0x2C, 0x34
_ZEROS: Final = (1, 0xC, 0x12)
_POINTERS: Final = (6, 7, 0x10, 0x14)
_STRINGS, _STUBS = 2, 8
_LITERAL_SIZES: Final = {3: 4, 4: 8, 0xE: 16}
_INSTRUCTIONS: Final = 0x80000400
_FUNCTIONS: Final = ("_", "l_", "-[", "+[")  # how compilers' names begin, unlike labels in assembly
_PRIVATE: Final = re.compile(r"L|l[_A-Z]|ltmp\d|EH_frame")


def load(data: mmap.mmap) -> Image:
    return _Loader(Image(data, "mach-o")).load()


class _Loader:
    def __init__(self, image: Image) -> None:
        self._image = image
        self._is_64 = image.data[0] == 0xCF
        self._has_code = True
        self._kinds: dict[int, Kind] = {}
        self._sections: list[Section] = []
        self._rows: list[tuple[int, ...]] = []  # of each section: where and how many relocations, flags, two more
        self._segments: list[int] = []  # addresses
        self._base = 0
        self._symbols: list[tuple[str | None, int | None]] = []

    def load(self) -> Image:
        image = self._image
        commands = self._commands()
        for kind, at in commands:
            if kind in (_SEGMENT, _SEGMENT_64):
                self._read_segment(at)
        image.add_sections([each for each in self._sections if not each.name.startswith("__DWARF")])
        for kind, at in sorted(commands):
            self._read_command(kind, at)
        for section, row in zip(self._sections, self._rows, strict=True):
            if section.name.startswith("__DWARF,__debug_") and section.offset is not None:
                # Its addresses need no relocating: a Mach-O object's sections already have their own.
                contents = partial(image.whole, section.offset, section.end - section.address, section.name)
                image.debug[section.name.removeprefix("__DWARF,__debug_")] = contents
            elif not image.is_linked:
                self._read_relocations(section, row[0], row[1])
        image.sort_relocations()
        return image

    def _commands(self) -> list[tuple[int, int]]:
        image = self._image
        is_big = image.data[0] == 0xFE
        cpu, kind, count = image.fields(">4xI4xII" if is_big else "<4xI4xII", 0, "the header")
        if cpu not in _MACHINES or is_big:
            raise NotOurs(f"a Mach-O file for {_OTHER_MACHINES.get(cpu, f'CPU type {cpu}')}, which is not read")
        isa, image.bits, spelling, prefix = _MACHINES[cpu]
        image.isa = isas.load(isa)
        image.target, image.pointer_bytes = f"mach-o-{spelling}", 8 if self._is_64 else 4
        image.is_linked = kind != _OBJECT
        image.has_implicit_addends = image.names_every_function = not image.is_linked
        self._has_code, self._kinds = kind != _DEBUG_COMPANION, relocations.by_number(isa, prefix)
        commands, at = [], 32 if self._is_64 else 28
        for _ in range(count):
            command, size = image.fields("<II", at, "a load command")
            if size < 8:
                raise ReadError(f"the file is damaged: the load command at byte {at} is empty")
            commands.append((command & 0x7FFFFFFF, at))
            at += size
        return commands

    def _read_segment(self, at: int) -> None:
        image = self._image
        segment, section = (
            ("<24xQ8xQQ8xI4x", "<16s16sQQI4x5I4x") if self._is_64 else ("<24xI4xII8xI4x", "<16s16sIII4x5I")
        )
        address, start, length, count = image.fields(segment, at, "a segment")
        self._segments.append(address)
        if start == 0 and length:
            self._base = address
        if start + length > len(image.data):
            image.problems.append(f"the file is cut short: a segment should end at byte {start + length}")
        for number in range(count):
            position = at + struct.calcsize(segment) + number * struct.calcsize(section)
            own_name, segment_name, address, size, offset, *row = image.fields(section, position, "a section")
            name, kind = f"{text_at(segment_name, 0)},{text_at(own_name, 0)}", row[2] & 0xFF
            is_stored = kind not in _ZEROS and (self._has_code or name.startswith("__DWARF"))
            holds = _holds(name, row[2]) if is_stored else VARIABLES
            made = Section(name, holds, address, size, offset if is_stored else None)
            made.string_width, made.entry_size = int(kind == _STRINGS), _LITERAL_SIZES.get(kind, 0)
            self._sections.append(made)
            self._rows.append(tuple(row))

    def _read_command(self, kind: int, at: int) -> None:
        image = self._image
        if kind == _SYMTAB:
            self._read_symbols(at)
        elif kind == _DYSYMTAB and self._has_code:
            self._read_indirect_symbols(at)
        elif kind in (_ENCRYPTED, _ENCRYPTED_64) and image.fields("<16xI", at, "a load command")[0]:
            raise NotOurs("a Mach-O file whose code is encrypted")
        elif kind == _FUNCTION_STARTS and self._has_code:
            cursor, address = Cursor(self._payload(at)), self._base
            while cursor.at < len(cursor.data) and (distance := cursor.unsigned()):
                address += distance
                image.unwound.append(Unwound(address, None))
            image.names_every_function = True
        elif kind == _DATA_IN_CODE:
            entries = self._payload(at)
            for start, length in struct.iter_unpack("<IH2x", entries[: len(entries) & ~7]):
                start += self._base if image.is_linked else 0
                image.data_in_code.append((start, start + length))
        elif kind == _CHAINED_FIXUPS:
            fixups.read_chains(image, self._payload(at), self._base)
        elif kind == _DYLD_INFO:
            fixups.read_rebases(image, self._payload(at), self._segments)
            fixups.read_binds(image, self._payload(at + 8), self._segments)

    def _payload(self, at: int) -> bytes:
        offset, size = self._image.fields("<8xII", at, "a load command")
        return self._image.whole(offset, size, "a table for the loader")

    def _read_symbols(self, at: int) -> None:
        image = self._image
        offset, count, strings_at, strings_size = image.fields("<8x4I", at, "a load command")
        layout = struct.Struct("<IBBHQ" if self._is_64 else "<IBBHI")
        entries = image.whole(offset, count * layout.size, "the symbol table")
        strings = image.whole(strings_at, strings_size, "the names of symbols")
        for name_at, flags, number, description, value in layout.iter_unpack(entries):
            name = text_at(strings, name_at)
            linkage = "local" if not flags & 1 else "weak" if description & 0xC0 else "global"
            if flags & 0xE0:  # a debugger's note
                self._symbols.append((None, None))
            elif flags & 0xE == 0xE and 0 < number <= len(self._sections):
                section = self._sections[number - 1]
                if _PRIVATE.match(name) and linkage == "local" and not (section.holds == CODE and name[:2] == "l_"):
                    name = ".L" + name
                kind = (
                    DATA if section.holds != CODE else FUNCTION if flags & 1 or name.startswith(_FUNCTIONS) else LABEL
                )
                self._symbols.append((None if is_made_up(name) else name, value))
                if section.address <= value <= section.end:
                    image.names.append(Name(name, kind, linkage, section, value))
            else:
                self._symbols.append((name, None))
                is_common = flags & 0xE == 0 and value > 0
                size, is_defined = value if is_common else None, is_common or flags & 0xE == 2
                image.names.append(Name(name, DATA if is_common else LABEL, linkage, None, 0, size, is_defined))

    def _read_indirect_symbols(self, at: int) -> None:
        """They say, in order, what each stub calls and each GOT slot points to."""
        image = self._image
        offset, count = image.fields("<56xII", at, "a load command")
        numbers = [number for (number,) in struct.iter_unpack("<I", image.whole(offset, count * 4, "a table of stubs"))]
        for section, (_, _, flags, first, stub_size) in zip(self._sections, self._rows, strict=True):
            is_stubs = flags & 0xFF == _STUBS
            step = stub_size if is_stubs else image.pointer_bytes
            if (is_stubs or flags & 0xFF in _POINTERS) and step:
                for address, number in zip(range(section.address, section.end, step), numbers[first:], strict=False):
                    name, base = self._symbols[number] if number < len(self._symbols) else (None, None)
                    if name is not None and is_stubs:
                        image.stubs[address] = name
                    elif name is not None:
                        section.relocations.append(Relocation(address, Kind(SLOT_OF, step), name, 0, base))

    def _read_relocations(self, section: Section, offset: int, count: int) -> None:
        image = self._image
        addend = 0
        subtracted: list[Relocation] = []
        for place, info in struct.iter_unpack("<iI", image.whole(offset, count * 8, "a table of relocations")):
            number, is_relative, is_named = info & 0xFFFFFF, info >> 24 & 1, info >> 27 & 1
            kind = self._kinds.get(info >> 28, relocations.UNKNOWN)
            if place < 0:  # scattered, in 32-bit code: the field is already right
                continue
            if kind.mode == MARKER:
                addend = (number ^ 0x800000) - 0x800000
                continue
            if kind.width:
                kind = kind._replace(width=1 << (info >> 25 & 3), mode=RELATIVE if is_relative else kind.mode)
            if is_named and number >= len(self._symbols):
                raise ReadError(f"the file is damaged: section {section.name} names a symbol that is not there")
            name, base = self._symbols[number] if is_named else (None, 0)
            address = section.address + place
            addend += address if is_relative and image.bits == 32 else kind.bias
            # A relative field that names only a section is already right.
            if is_named or not is_relative:
                into = subtracted if kind.mode == SUBTRACT else section.relocations
                into.append(Relocation(address, kind, name, addend, base))
            addend = 0
        section.relocations += subtracted


def _holds(name: str, flags: int) -> str:
    if flags & 0xFF == _STUBS or name == "__TEXT,__stub_helper":
        return STUBS
    if flags & _INSTRUCTIONS:
        return CODE
    if flags & 0xFF in _POINTERS:
        return GOT
    is_constant = name.startswith(("__TEXT,", "__DATA_CONST,")) or name.endswith(("__const", "__cfstring", "refs"))
    return CONSTANTS if is_constant else VARIABLES
